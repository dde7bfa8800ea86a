"""A polite HTTP client that is bound to one forum's origin."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from urllib.parse import urlencode, urlsplit

import requests

from scraper.addresses import join, origin, public, same_site
from scraper.decoding import decode_text
from scraper.errors import MaybeSent, NotSent, ScraperError
from scraper.forum import Access
from scraper.limits import MEGABYTE
from scraper.pages.document import parse_document
from scraper.pages.notices import why_no_posts
from scraper.pages.page import read_page
from scraper.recent import Recent
from scraper.web.cookies import CookieKeeper
from scraper.web.courtesy import AGENT_NAME, Host, host_at, retry_after
from scraper.web.wire import Answer, NeverLeft, exchange, is_overloaded

USER_AGENT = f"{AGENT_NAME}/{version('turnwright')} (a game master's tool for play-by-post games)"
RETRY_LATER = 60.0
_TRIES = 3
_REDIRECTS = 8
_ROBOTS_BYTES = 512 * 1024
_PASSING = frozenset(
    [
        "unreachable",
        "timed_out",
        "cut_short",
        "garbled",
        "overloaded",
        "maintenance",
        "challenge",
        "odd_answer",
        "theme_changed",
        "unknown_engine",
        "thread_moving",
        "form_expired",
    ]
)

_unchanged: Recent[Answer] = Recent(capacity=24 * MEGABYTE)  # for conditional requests, of all games together


@dataclass(frozen=True, slots=True)
class Step:
    """A link to follow, or with a body a form to send."""

    url: str
    body: bytes | None = field(default=None, repr=False)
    referer: str = ""

    @classmethod
    def form(
        cls, url: str, fields: Iterable[tuple[str, str]], encoding: str = "utf-8", referer: str = ""
    ) -> "Step":
        # As a browser does with a letter that the page's encoding lacks.
        return cls(
            url, urlencode(list(fields), encoding=encoding, errors="xmlcharrefreplace").encode(), referer
        )


class Client:
    def __init__(self, access: Access, home: str) -> None:
        if origin(home) is None:
            raise ScraperError("bad_address", url=public(home))
        self.access = access
        self.home = home
        self.headers: dict[str, str] = {}  # an API's, which may hold its key
        self.session = requests.Session()
        self.session.headers["User-Agent"] = USER_AGENT
        self.session.auth = lambda request: request  # keeps a .netrc file's password at home
        self.cookies = CookieKeeper(self.session.cookies, access, home)
        self._login = object()

    def forget_pages(self) -> None:
        """A member's page differs from a guest's, though its validators may not."""
        self._login = object()

    def get(self, step: Step | str, *, crawl: bool = False) -> Answer:
        """A request that is safe to repeat, with its redirects followed.

        `crawl` marks the reading of a thread, which obeys robots.txt and may be answered "not modified".
        """
        step = Step(step) if isinstance(step, str) else step
        for _ in range(_REDIRECTS):
            if crawl:
                self._check_robots(step.url)
            answer = self._patiently(step, conditional=crawl and step.body is None)
            if not answer.location:
                return answer
            step = Step(answer.location, step.body if answer.status > 303 else None, step.referer)
        raise ScraperError("redirect_loop", url=public(step.url))

    def submit(self, step: Step) -> Answer:
        """Send a form once, and give the very first answer. Raises `NotSent` or `MaybeSent`."""
        try:
            host = self._admit(step)
        except ScraperError as error:
            raise not_sent(error) from None
        self.session.close()  # a failure on a connection that has been idle would leave doubt
        try:
            answer = self._exchange(step, {})
        except NeverLeft as error:
            raise not_sent(error) from None
        except ScraperError:
            raise MaybeSent("no_answer", url=public(step.url)) from None
        if is_overloaded(answer.status):
            host.back_off(self.access.pause, retry_after(answer.headers.get("Retry-After")))
        return answer

    def _patiently(self, step: Step, *, conditional: bool) -> Answer:
        key = (self._login, step.url)
        known = _unchanged.get(key) if conditional else None
        for tries_left in reversed(range(_TRIES)):
            host = self._admit(step)
            try:
                answer = self._exchange(step, _validators(known) if known else {})
            except ScraperError as error:
                # Only a broken connection is tried again: another time-out would hold the worker for long.
                if error.code != "cut_short" or not tries_left:
                    raise
                continue
            if not is_overloaded(answer.status):
                host.answered()
                break
            host.back_off(self.access.pause, retry_after(answer.headers.get("Retry-After")))
        if known and answer.status == 304:
            return known
        if conditional and answer.status == 200 and _validators(answer):
            _unchanged.put(key, answer, len(answer.content) + 2000)
        return answer

    def _admit(self, step: Step) -> Host:
        place = origin(step.url)
        if place is None or not (same_site(self.home, step.url) or self._may_stray(step)):
            raise ScraperError("other_site", url=public(step.url), home=urlsplit(public(self.home)).netloc)
        self.cookies.borrow()
        host = host_at(*place[1:])
        host.wait_turn(self.access.pause)
        return host

    def _may_stray(self, step: Step) -> bool:
        """A guest may follow the forum to its `www.` name or another port. Credentials go nowhere else."""
        access = self.access
        names = {(urlsplit(url).hostname or "").removeprefix("www.") for url in (self.home, step.url)}
        return len(names) == 1 and not (access.password or access.api_key or access.cookie_file)

    def _exchange(self, step: Step, extra: Mapping[str, str]) -> Answer:
        headers = {**self.headers, **extra}
        if step.body is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        if step.referer:
            headers["Referer"] = requests.utils.requote_uri(step.referer.partition("#")[0])
        answer = exchange(self.session, step.url, step.body, headers, self.access.timeout)
        self.cookies.save()
        return answer

    def _check_robots(self, url: str) -> None:
        if not self.access.obey_robots or (place := origin(url)) is None:
            return
        host = host_at(*place[1:])
        if host.needs_robots:
            host.learn_robots(self._robots_text(url))
        if not host.allows(url):
            raise ScraperError("robots", url=public(url))

    def _robots_text(self, url: str) -> str:
        try:
            answer = self.get(join(url, "/robots.txt"))
        except ScraperError as error:
            if error.code in ("other_site", "redirect_loop"):
                return ""
            if "url" in error.facts:
                error.facts["url"] = public(url)
            raise
        # RFC 9309: no file allows everything, and a server in trouble nothing.
        if is_overloaded(answer.status):
            page = read_page(parse_document(answer.content, url, answer.charset))
            raise why_no_posts(page, answer.status)
        return decode_text(answer.content[:_ROBOTS_BYTES]) if answer.status == 200 else ""


def not_sent(error: ScraperError) -> NotSent:
    """A failure before anything was sent, with the wait that may mend it."""
    if isinstance(error, NotSent):
        return error
    asked = error.facts.get("seconds")
    wait = float(asked) if isinstance(asked, int) else RETRY_LATER if error.code in _PASSING else None
    return NotSent(error.code, retry_after=wait, **error.facts)


def _validators(answer: Answer) -> dict[str, str]:
    headers = answer.headers
    if etag := headers.get("ETag"):
        return {"If-None-Match": etag}
    # A page that changed within its own second, or that forbids caching, may change under the same date.
    modified, control = headers.get("Last-Modified"), headers.get("Cache-Control", "")
    trusted = modified != headers.get("Date") and "no-" not in control
    return {"If-Modified-Since": modified} if modified and trusted else {}
