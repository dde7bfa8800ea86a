"""A look at a thread before it is trusted: by a known profile, or by one that is learned on the spot."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import tomlkit

from scraper.errors import Remark, ScraperError
from scraper.forum import Access, Markup
from scraper.learn.hints import Hint
from scraper.posts import Post

# What a new profile can mend. A wrong password or a forum that is down, it cannot.
_UNREADABLE = ("unknown_engine", "theme_changed", "no_next_page")
_PAGES = 2


@dataclass(frozen=True, slots=True)
class Teaching:
    hints: tuple[Hint, ...] = ()
    markup: Markup | None = None
    date_order: str = ""  # such as DMY
    page: bytes = field(default=b"", repr=False)  # a saved page, to learn from in place of the thread's


@dataclass(frozen=True, slots=True)
class Sample:
    posts: tuple[Post, ...] = ()
    pages: tuple[str, ...] = ()  # the addresses that they stand at
    problem: ScraperError | None = None  # why there are none
    profile: str = ""  # the text of the profile, if one was learned
    doubts: tuple[Remark, ...] = ()


def sample(access: Access, url: str) -> Sample:
    """The thread's end. If no known profile reads it, one is learned."""
    try:
        return _end(access, url)
    except ScraperError as error:
        if error.code not in _UNREADABLE:
            raise
    return teach(access, url, Teaching())


def teach(access: Access, url: str, teaching: Teaching, other_pages: Sequence[str] = ()) -> Sample:
    """Learn from the page at `url`, or from another that has the hints' words, and read as a poll would.

    With no `url`, the teaching's saved page is all that there is to read.
    """
    from scraper.dates import time_zone
    from scraper.learn.fetching import fetch_page
    from scraper.learn.lesson import learn

    problem = None
    for address in dict.fromkeys((url, *(() if teaching.page else other_pages))):
        page = (teaching.page, url) if teaching.page else fetch_page(address, access)
        try:
            lesson = learn(*page, teaching.hints, markup=teaching.markup, zone=time_zone(access.zone))
            return _tried(access, url, lesson.profile, lesson.doubts, teaching)
        except ScraperError as error:
            problem = error
            if error.code != "learn_hint_words":
                break
    return Sample(pages=tuple(other_pages), problem=problem)


def _tried(access: Access, url: str, profile: str, doubts: Sequence[Remark], teaching: Teaching) -> Sample:
    from scraper.sources import read_content

    if teaching.date_order:
        document = tomlkit.parse(profile)
        document.setdefault("posts", tomlkit.table())["date_order"] = teaching.date_order
        profile = tomlkit.dumps(document)
        doubts = [doubt for doubt in doubts if doubt.code != "learn_date_order"]
    with TemporaryDirectory() as folder:
        (path := Path(folder, "learned.toml")).write_text(profile, encoding="utf-8")
        access = replace(access, profile=str(path))
        seen = _end(access, url) if url else Sample(read_content(teaching.page, "page.html", access))
        return replace(seen, profile=profile, doubts=tuple(doubts))


def _end(access: Access, url: str) -> Sample:
    from scraper.connect import connect

    reading = connect(access).read_end(url, _PAGES)
    return Sample(reading.posts, tuple(dict.fromkeys(reading.pages.values())))
