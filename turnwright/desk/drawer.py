"""What waits in memory between two pages: a forum being tried, a sheet being checked, a form's outcome."""

import secrets
import threading
from typing import Generic, TypeVar

from resolver.text import Catalogue
from turnwright.errors import TurnwrightError

say = Catalogue(__file__)

T = TypeVar("T")

_MOST = 16


class Drawer(Generic[T]):
    def __init__(self) -> None:
        self._held: dict[str, T] = {}
        self._lock = threading.Lock()

    def put(self, thing: T, key: str = "") -> str:
        key = key or secrets.token_hex(8)
        with self._lock:
            self._held[key] = thing
            if len(self._held) > _MOST:
                del self._held[next(iter(self._held))]
        return key

    def get(self, key: str) -> T:
        if (thing := self._held.get(key)) is None:
            raise TurnwrightError(say("start_again"))
        return thing

    def take(self, key: str) -> T | None:
        with self._lock:
            return self._held.pop(key, None)
