"""Trying a game's forum without posting: reading, logging in, finding the way to reply."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from scraper.addresses import public
from scraper.connect import Connection
from scraper.errors import Remark, ScraperError
from scraper.forum import Access

Subject = Literal["read", "login", "reply"]


@dataclass(frozen=True, slots=True)
class Check:
    subject: Subject
    ok: bool
    wording: Remark

    def say(self, language: str) -> str:
        return self.wording.say(language)


def check_forum(access: Access, url: str) -> list[Check]:
    """The checks in order, up to the first that fails: the later ones would only repeat its cause."""
    forum = Connection(access)

    def read() -> Remark:
        posts = forum.read_end(url).posts
        with forum.engine(url) as engine:
            return Remark("check_read", url=public(url), engine=engine.profile(url).name, count=len(posts))

    def log_in() -> Remark:
        if not (access.password or access.api_key or access.cookie_file):
            raise ScraperError("no_login", url=public(url))
        with forum.engine(url) as engine:
            engine.check_login(url)
        return Remark("check_login")

    def reply() -> Remark:
        with forum.engine(url) as engine:
            engine.check_reply(url)
        return Remark("check_reply")

    trials: dict[Subject, Callable[[], Remark]] = {"read": read, "login": log_in, "reply": reply}
    checks = []
    for subject, trial in trials.items():
        try:
            checks.append(Check(subject, True, trial()))
        except ScraperError as error:
            return [*checks, Check("login" if error.code == "login_refused" else subject, False, error)]
    return checks
