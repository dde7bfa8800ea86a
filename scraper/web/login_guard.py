"""A refused password is left to rest: a few wrong ones in a row bring a CAPTCHA or a lock-out."""

import time

from scraper.addresses import public
from scraper.errors import ScraperError

_REST_SECONDS = 3600


class LoginGuard:
    def __init__(self) -> None:
        self._refusal: ScraperError | None = None
        self._until = 0.0

    def check(self) -> None:
        if self._refusal and time.monotonic() < self._until:
            raise ScraperError(self._refusal.code, **self._refusal.facts)

    def refused(self, username: str, url: str, notice: str) -> ScraperError:
        self._refusal = ScraperError(
            "login_refused", username=username, url=public(url), notice=notice or "—"
        )
        self._until = time.monotonic() + _REST_SECONDS
        return self._refusal
