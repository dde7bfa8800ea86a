"""What the APIs share: checked calls, sending once, and threads in numbered pages."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from scraper.addresses import fill, places, public
from scraper.apis.shapes import Expected, shaped
from scraper.browsing.verdict import REFUSALS, refusal
from scraper.errors import MaybeSent, ScraperError
from scraper.pages.document import parse_document
from scraper.pages.fragments import own_words
from scraper.pages.notices import obstacle, quoted, why_no_posts
from scraper.pages.page import Page
from scraper.posts import Post
from scraper.profile import Profile
from scraper.walk import Leaf
from scraper.web.client import Client, Step, not_sent
from scraper.web.wire import Answer


class Api:
    """One forum's API, with what its profile knows of the addresses and the markup."""

    def __init__(self, client: Client, profile: Profile) -> None:
        self.client = client
        self.profile = profile
        if not all(word.isascii() and word.isprintable() for word in client.access.api_key):
            raise ScraperError("bad_key")

    def place(self, url: str) -> tuple[str, str]:
        """The forum's root and the thread's id."""
        known = places(public(url), self.profile.address)
        if not {"root", "thread"} <= known.keys():
            raise ScraperError("no_thread_id", url=public(url), engine=self.profile.name)
        return known["root"], known["thread"]

    def link(self, url: str, post_id: str) -> str:
        root, thread = self.place(url)
        return fill(
            self.profile.posts.link, {"root": root, "thread": thread, "id": post_id, "page": public(url)}
        )

    def words(self, html: str) -> str:
        body = parse_document(f"<div>{html}</div>".encode(errors="replace")).root
        return own_words(body, self.profile.posts, paragraphs_are_lines=self.profile.posting.markup == "html")

    def get(self, shape: type[Expected], step: Step | str) -> Expected:
        # A key is the forum's own leave, so robots.txt binds only those who come without one.
        answer = self.client.get(step, crawl=not self.client.access.api_key and isinstance(step, str))
        if answer.status == 200 and answer.is_json:
            return shaped(shape, answer.content, answer.url)
        if answer.status in (400, 401, 403) and answer.is_json:
            if not (self.client.access.api_key or self.client.access.password):
                raise ScraperError("login_page", url=public(answer.url))
            raise ScraperError("api_refused", url=public(answer.url), notice=quoted([complaint(answer)]))
        error = why_no_posts(_as_page(answer), answer.status)
        raise (
            ScraperError("odd_answer", url=public(answer.url))
            if error.code in ("unknown_engine", "garbled")
            else error
        )

    def send(self, shape: type[Expected], url: str, fields: Iterable[tuple[str, str]]) -> Expected:
        answer = self.client.submit(Step.form(url, fields))
        if answer.status in REFUSALS:
            if not answer.is_json and (error := obstacle(_as_page(answer))):
                raise not_sent(error)
            raise refusal(complaint(answer), answer, self.profile)
        try:
            if answer.status in (200, 201, 202):
                return shaped(shape, answer.content, url)
        except ScraperError:
            pass
        raise MaybeSent("unclear_answer", url=public(url), status=answer.status)


def complaint(answer: Answer) -> str:
    """The words of an API's error, in any of the engines' shapes."""
    try:
        data = json.loads(answer.content)
    except (ValueError, RecursionError):
        return ""
    if isinstance(data, dict):
        data = data.get("errors") or data.get("errorMessage") or data.get("error") or ""
    errors = data if isinstance(data, list) else [data]
    texts = (
        error.get("message") or error.get("code") if isinstance(error, dict) else error for error in errors
    )
    return " ".join(map(str, texts)).encode(errors="replace").decode()


def _as_page(answer: Answer) -> Page:
    return Page(parse_document(answer.content, answer.url, answer.charset), None, ())


@dataclass(frozen=True, slots=True)
class NumberedPages:
    """`fetch` gives a page's posts and the number of the last page."""

    address: str
    fetch: Callable[[int], tuple[tuple[Post, ...], int]]
    can_shift: bool = True

    def start(self) -> Leaf:
        return self._leaf(1)

    def at(self, address: str) -> Leaf:
        number = re.search(r"#(\d{1,6})$", address)
        return self._leaf(max(1, int(number[1])) if number else 1)

    def _leaf(self, number: int) -> Leaf:
        posts, last = self.fetch(number)
        if number > max(last, 1):
            raise ScraperError("not_found", url=self.address)
        return Leaf(
            address=f"{self.address}#{number}",
            posts=posts,
            number=number,
            next=partial(self._leaf, number + 1) if number < last else None,
            previous=partial(self._leaf, number - 1) if number > 1 else None,
            last=partial(self._leaf, last) if number < last else None,
            again=partial(self._leaf, number) if self.can_shift else None,
        )
