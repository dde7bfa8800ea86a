"""What the scraper tells the GM, above all what can go wrong between an address and its posts."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def _wordings() -> dict[str, dict[str, str]]:
    tables = (path.read_text(encoding="utf-8") for path in Path(__file__).parent.rglob("messages.toml"))
    return {code: wording for table in tables for code, wording in tomllib.loads(table).items()}


class Remark:
    """`code` names a wording in a `messages.toml`, and `facts` fill it in."""

    def __init__(self, code: str, **facts: object) -> None:
        self.code = code
        self.facts = facts

    def say(self, language: str) -> str:
        return _wordings()[self.code][language].format(**self.facts)

    def __str__(self) -> str:
        return self.say("en")


class ScraperError(Remark, Exception):
    """Its wording gives the cause and the way out."""


class NotSent(ScraperError):
    """A post certainly did not reach the thread. `retry_after` is None when waiting will not help."""

    def __init__(self, code: str, *, retry_after: float | None = None, **facts: object) -> None:
        super().__init__(code, **facts)
        self.retry_after = retry_after


class MaybeSent(ScraperError):
    """A post left this machine, and no clear answer came back."""
