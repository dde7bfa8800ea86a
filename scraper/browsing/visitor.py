"""Visiting a forum's pages as its member: opening them, logging in when needed, finding forms."""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

from scraper.addresses import fill, places, public, same_site
from scraper.browsing.forms import fill_form, find_form, follow
from scraper.dates import time_zone
from scraper.engines import GENERIC, load_profile
from scraper.errors import ScraperError
from scraper.pages.document import Document, parse_document
from scraper.pages.notices import (
    asks_for_password,
    boxes,
    is_garbled,
    obstacle,
    quoted,
    says,
    sentences,
    why_no_posts,
)
from scraper.pages.page import Page, read_page
from scraper.profile import Form, Profile
from scraper.selectors import Element, all_matches, first_matches, select
from scraper.web.client import Client, Step
from scraper.web.login_guard import LoginGuard
from scraper.web.wire import Answer, is_overloaded

_OPENS, _CLOSES = re.compile("<body", re.I), re.compile("</(?:body|html)", re.I)


@dataclass(frozen=True, slots=True)
class Visit:
    page: Page
    status: int

    @property
    def document(self) -> Document:
        return self.page.document

    @property
    def profile(self) -> Profile:
        return self.page.profile or load_profile(GENERIC)

    @property
    def logged_in(self) -> bool:
        return bool(first_matches(self.document.root, self.profile.login.logged_in))

    @property
    def offers_login(self) -> bool:
        return asks_for_password(self.document) or bool(
            first_matches(self.document.root, self.profile.login.link)
        )

    def failure(self) -> ScraperError:
        return why_no_posts(self.page, self.status)


@dataclass(frozen=True, slots=True)
class Search:
    """How the search for a form ended. Where it found none, the pages opened on the way may say why."""

    found: tuple[Visit, Element] | None
    opened: tuple[Visit, ...] = ()


class Visitor:
    def __init__(self, client: Client, profile: Profile | None) -> None:
        self.client = client
        self.profile = profile
        self._zone = time_zone(client.access.zone)
        self._guard = LoginGuard()
        self._has_login = client.cookies.restored or client.access.cookie_file is not None
        self._shows_login = False  # whether this forum's pages are known to tell a member from a guest
        self._always_offers_login = False

    def visit(self, step: Step, *, crawl: bool = False) -> Visit:
        return self.read(self.client.get(step, crawl=crawl))

    def read(self, answer: Answer) -> Visit:
        document = parse_document(answer.content, answer.url, answer.charset)
        if answer.status == 200 and _is_cut_short(document.html):
            raise ScraperError("cut_short", url=public(answer.url))
        page = read_page(document, self.profile, self._zone)
        if answer.status != 200:
            page = Page(document, page.profile, ())
        if page.posts:
            self.profile = page.profile
        return Visit(page, answer.status)

    def thread_page(self, step: Step, *, crawl: bool = True) -> Visit:
        """A page with posts, as the member sees it."""
        visit = self.visit(step, crawl=crawl)
        if self._needs_login(visit):
            if self.client.access.password:
                self.log_in(visit)
                visit = self.visit(step, crawl=crawl)
                self._always_offers_login = bool(visit.page.posts) and visit.offers_login
            elif visit.page.posts and not self._shows_login:
                return visit
            # A guest may see fewer posts, which must not be taken for deleted.
            if self._shows_login and visit.page.posts and not visit.logged_in:
                raise ScraperError("login_lost", url=public(visit.document.url))
        if not visit.page.posts:
            raise visit.failure()
        return visit

    def _needs_login(self, visit: Visit) -> bool:
        access = self.client.access
        if not (access.password or access.cookie_file):
            return False
        if visit.logged_in:
            self._shows_login = self._has_login = True
            return False
        if not visit.page.posts:
            return visit.failure().code in ("login_page", "forbidden", "not_found", "forum_notice") or (
                visit.offers_login and visit.status == 200 and not obstacle(visit.page)
            )
        return (
            self._shows_login or not self._has_login or (visit.offers_login and not self._always_offers_login)
        )

    def log_in(self, start: Visit) -> None:
        self._guard.check()
        access, spec = self.client.access, start.profile.login
        if not (found := self.find_form(start, spec, "password").found):
            if not start.page.posts and start.failure().code != "login_page":
                raise start.failure()
            raise ScraperError("no_login_form", url=public(start.document.url))
        visit, form = found
        step = self.fill(visit, form, spec, {"username": access.username, "password": access.password})
        try:
            answer = self.client.submit(step)
        except ScraperError as error:
            lost = error.code == "no_answer"
            raise ScraperError("cut_short" if lost else error.code, **error.facts) from None
        self.client.forget_pages()
        self._judge_login(
            visit, self.visit(Step(answer.location)) if answer.location else self.read(answer), answer
        )
        self._has_login = True

    def _judge_login(self, before: Visit, after: Visit, answer: Answer) -> None:
        if after.logged_in:
            self._shows_login = True
            return
        if error := obstacle(after.page):
            raise error
        if is_overloaded(answer.status):
            raise after.failure()
        notices = before.profile.notices
        old = boxes(before.document, notices.error)
        errors = [text for text in boxes(after.document, notices.error) if text not in old]
        # Some themes show their login box to members too, so being sent on with a cookie counts as entry.
        moved_on = "Set-Cookie" in answer.headers and answer.location and _path(after) != _path(before)
        if errors or answer.status >= 400 or (asks_for_password(after.document) and not moved_on):
            said = errors or boxes(after.document, notices.notice)
            # A stale token says nothing of the password, which may then be tried again at once.
            if stale := [text for text in said or sentences(after.document) if says(notices.expired, text)]:
                raise ScraperError("form_expired", url=public(answer.url), notice=quoted(stale))
            raise self._guard.refused(self.client.access.username, before.document.url, quoted(said))

    def find_form(self, start: Visit, spec: Form, needs: str) -> Search:
        """The form on this page, or behind one of the profile's links and addresses."""
        own = find_form(start.document, spec, needs)
        # A guest's copy of a thread may come from a cache, with a stale token in its login box.
        if own is not None and not (needs == "password" and spec.url and start.page.posts):
            return Search((start, own))
        opened = []
        for step in ways(start, spec.link, spec.url):
            opened.append(visit := self.visit(step))
            if (form := find_form(visit.document, spec, needs)) is not None:
                return Search((visit, form))
            garbled = visit.status == 200 and is_garbled(visit.document)
            if is_overloaded(visit.status) or obstacle(visit.page) or garbled:
                raise visit.failure()
        return Search(None if own is None else (start, own), tuple(opened))

    def fill(self, visit: Visit, form: Element, spec: Form, values: dict[str, str]) -> Step:
        if all_matches(form, visit.profile.notices.captcha):
            raise ScraperError("captcha", url=public(visit.document.url))
        step = fill_form(visit.document, form, spec, values)
        time.sleep(spec.wait)
        return step


def ways(start: Visit, links: tuple[str, ...], urls: tuple[str, ...]) -> Iterator[Step]:
    """Where the first of the links leads, and then each address; none off the forum's own site."""
    document = start.document
    linked = (follow(document, link) for selector in links for link in select(document.root, selector))
    own = next((step for step in linked if step and same_site(document.url, step.url)), None)
    known = places(document.url, start.profile.address)
    addresses = [Step(document.address(url)) for template in urls if (url := fill(template, known))]
    yield from dict.fromkeys(filter(None, [own, *addresses]))


def _path(visit: Visit) -> str:
    return visit.document.url.partition("?")[0]


def _is_cut_short(html: str) -> bool:
    """A page whose end is missing would lack its last posts and its pager."""
    if _CLOSES.search(html, max(0, len(html) - 2000)) or _CLOSES.search(html):
        return False
    return bool(_OPENS.search(html) or re.search("<head", html, re.I))
