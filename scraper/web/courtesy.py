"""What all games owe one host: a pause between requests, a rest when it asks, and its robots.txt."""

import ipaddress
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from math import ceil

from protego import Protego

from scraper.errors import ScraperError

AGENT_NAME = "Turnwright"
DEFAULT_PAUSE = 1.0
LONGEST_WAIT = 10.0  # a longer rest is left to the next poll, so that no worker sleeps through it
_LONGEST_REST = 24 * 3600.0
_LONGEST_CRAWL_DELAY = 60.0
_ROBOTS_LIFE = 24 * 3600.0


@dataclass
class Host:
    name: str
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _next_turn: float = 0
    _resting_until: float = 0
    _failures: int = 0
    _robots: Protego | None = None
    _robots_until: float = 0

    def wait_turn(self, pause: float | None) -> None:
        """Sleep until a request may go, or raise where the host has asked for a long rest."""
        with self._lock:
            now = time.monotonic()
            if (rest := self._resting_until - now) > LONGEST_WAIT:
                raise ScraperError("slow_down", host=self.name, seconds=ceil(rest))
            turn = max(now, self._next_turn, self._resting_until)
            self._next_turn = turn + self._pause(pause)
        time.sleep(turn - now)

    def back_off(self, pause: float | None, retry_after: float | None) -> None:
        """Rest for as long as the host asked, or else twice as long after each failure in a row."""
        with self._lock:
            self._failures = min(self._failures + 1, 10)
            rest = self._pause(pause) * 2**self._failures if retry_after is None else retry_after
            self._resting_until = max(self._resting_until, time.monotonic() + min(rest, _LONGEST_REST))

    def answered(self) -> None:
        self._failures = 0

    @property
    def needs_robots(self) -> bool:
        return self._robots is None or time.monotonic() > self._robots_until

    def learn_robots(self, text: str) -> None:
        self._robots, self._robots_until = Protego.parse(text), time.monotonic() + _ROBOTS_LIFE

    def allows(self, url: str) -> bool:
        return self._robots is None or bool(self._robots.can_fetch(url, AGENT_NAME))

    def _pause(self, chosen: float | None) -> float:
        if chosen is not None:
            return chosen
        asked = self._robots.crawl_delay(AGENT_NAME) if self._robots else None
        return max(0 if _is_loopback(self.name) else DEFAULT_PAUSE, min(asked or 0, _LONGEST_CRAWL_DELAY))


_hosts: dict[tuple[str, int], Host] = {}


def host_at(name: str, port: int) -> Host:
    return _hosts.setdefault((name, port), Host(name))


def retry_after(header: str | None) -> float | None:
    """The seconds that a Retry-After header asks for, as a number or as a date."""
    if not header:
        return None
    if header.strip().isdecimal():
        return min(float(header), _LONGEST_REST)
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return max(0.0, (moment.replace(tzinfo=moment.tzinfo or UTC) - datetime.now(UTC)).total_seconds())


def _is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"
