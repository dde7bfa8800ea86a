"""One page of a thread becomes a profile, with the posts that the scraper then reads by it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, tzinfo
from urllib.parse import urlsplit

from scraper.addresses import origin, public
from scraper.browsing.pager import read_pager
from scraper.engines import GENERIC, Table, engine_names, load_profile, make_profile, profile_for_host
from scraper.errors import Remark, ScraperError
from scraper.forum import Markup
from scraper.learn.authors import rival
from scraper.learn.hints import Hint
from scraper.learn.layout import Layout, find_layout
from scraper.learn.paging import find_paging
from scraper.learn.times import is_ambiguous, posting_times
from scraper.learn.writing import form_tables, posts_table, profile_text
from scraper.pages.document import Document, parse_document
from scraper.pages.notices import why_no_posts
from scraper.pages.page import Page, read_page
from scraper.posts import Post
from scraper.selectors import select, text_of

MOST_ELEMENTS = 100_000
_FEW_POSTS = 4
_NOWHERE = "https://forum.invalid/"
_NOTABLE = 60  # letters left out of a post that are worth a look
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+)")


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str  # the forum's host, where the page tells it
    profile: str  # the text of a profile's file
    posts: tuple[Post, ...]
    doubts: tuple[Remark, ...]  # for the GM to check


def learn(
    content: bytes,
    url: str = "",
    hints: Sequence[Hint] = (),
    *,
    engine: str = "",
    markup: Markup | None = None,
    zone: tzinfo = UTC,
) -> Lesson:
    """Makes no request and writes no file. `url` is the page's address; a saved page may tell its own.

    `engine` names a shipped profile to stand on, for a site or a theme that the page does not give away.
    """
    document = parse_document(content, url)
    address = url if origin(url) else _own_address(document)
    # Links are compared with the page's own address, so it needs one.
    document = replace(document, url=address or _NOWHERE)
    layout = _layout(document, hints, public(url) or "—")
    name = urlsplit(address).hostname or "forum"
    table: Table = _foundation(document, engine) or {"name": name}
    guessed = markup is None and "extends" not in table
    if guessed:
        markup = "markdown" if re.search("markdown|easymde", document.html, re.IGNORECASE) else "bbcode"
    table["posts"] = posts_table(document, layout)
    table |= {"posting": {"markup": markup}} if markup else {}
    doubts = list(_structure_doubts(layout, hinted=bool(hints)))
    page = read_page(document, make_profile(table), zone)
    if not page.posts:
        raise ScraperError("learn_no_posts", url=public(url) or "—")
    table |= {"paging": find_paging(document), **form_tables(document, make_profile(table))}
    doubts += _reading_doubts(Page(document, make_profile(table), page.posts), len(layout.lineup.posts))
    doubts += [Remark("learn_markup", markup=markup)] if guessed else []
    posts = page.posts if address else tuple(replace(post, url="") for post in page.posts)
    return Lesson(name, profile_text(table), posts, tuple(doubts))


def _own_address(document: Document) -> str:
    saved = _SAVED_FROM.search(document.html, 0, 2000)
    links = select(document.root, "link[rel=canonical], meta[property='og:url'], base[href]")
    told = [
        *(saved.groups() if saved else ()),
        *(link.get("href") or link.get("content", "") for link in links),
    ]
    return next((address for address in told if origin(address)), "")


def _layout(document: Document, hints: Sequence[Hint], source: str) -> Layout:
    if sum(1 for _ in document.root.iter()) > MOST_ELEMENTS:
        raise ScraperError("learn_too_large", url=source, limit=MOST_ELEMENTS)
    layout = find_layout(document.root, hints)
    if layout and layout.ids and (layout.authors or layout.times):
        return layout
    if layout and layout.authors and layout.times:
        raise ScraperError("learn_no_ids", url=source)
    for hint in hints:
        if not hint.is_in(text_of(document.root)):
            raise ScraperError("learn_hint_words", words=hint.words)
    if hints:
        raise ScraperError("learn_hint_unmet", authors=", ".join(hint.author for hint in hints))
    cause = why_no_posts(Page(replace(document, url=source), load_profile(GENERIC), ()))
    raise (
        cause
        if cause.code in ("challenge", "maintenance", "login_page")
        else ScraperError("learn_no_posts", url=source)
    )


def _foundation(document: Document, engine: str) -> Table:
    """The engine asked for, or what is shipped for this site where that lacks only the markup."""
    if engine and engine.lower() not in engine_names():
        raise ScraperError("learn_no_engine", name=engine, known=", ".join(engine_names()))
    if engine:
        return {"extends": engine.lower()}
    known = profile_for_host(document.url)
    if known is None or known.reads_pages:
        return {}
    return {"extends": next(name for name in engine_names() if load_profile(name) == known)}


def _structure_doubts(layout: Layout, *, hinted: bool) -> Iterator[Remark]:
    if len(layout.lineup.posts) < _FEW_POSTS:
        yield Remark("learn_few_posts")
    if layout.ids[0].consecutive:
        yield Remark("learn_ids_in_a_row", first=next(filter(None, layout.ids[0].values)))
    if layout.authors and not hinted and (names := rival(layout.lineup, layout.authors[0])):
        yield Remark("learn_two_names", author=names[0], other=names[1])
    if (times := posting_times(layout.times)) and is_ambiguous(times[0]):
        yield Remark("learn_date_order", date=next(filter(None, times[0].values)), order=times[1])
    if len(layout.body.left_out) > _NOTABLE:
        yield Remark("learn_left_out", words=layout.body.left_out[:100])


def _reading_doubts(page: Page, found: int) -> Iterator[Remark]:
    assert page.profile is not None, "the page was read by the new profile"
    if len(page.posts) < found:
        yield Remark("learn_skipped", count=found - len(page.posts))
    if nameless := [post.id for post in page.posts if not post.author]:
        yield Remark("learn_no_author", ids=", ".join(nameless[:10]))
    if not all(post.posted for post in page.posts):
        yield Remark("learn_no_times")
    if not page.profile.posts.rolls:
        yield Remark("learn_no_rolls")
    pager = read_pager(page.document, page.profile.paging)
    if not (pager.next or pager.previous):
        yield Remark("learn_one_page")
