"""The way into a forum, whatever its engine."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from scraper.addresses import fill, origin, places, public, same_site
from scraper.apis.discourse import DiscourseEngine
from scraper.apis.invision import InvisionEngine
from scraper.apis.mybbru import MybbRuEngine
from scraper.apis.xenforo import XenForoEngine
from scraper.browsing.engine import HtmlEngine
from scraper.browsing.visitor import Visitor
from scraper.engines import load_profile, profile_for_host
from scraper.errors import MaybeSent, ScraperError
from scraper.forum import Access, Bookmark, Forum, Posting, Reading, Receipt
from scraper.posts import Post
from scraper.profile import Profile
from scraper.walk import Thread, Walker
from scraper.web.client import Client, Step, not_sent


class Engine(Protocol):
    """One way of talking to a forum: by its pages, or by an API."""

    def profile(self, url: str) -> Profile: ...
    def takes_messages(self, url: str) -> bool: ...
    def thread(self, url: str) -> Thread: ...
    def check_login(self, url: str) -> None: ...
    def check_reply(self, url: str) -> None: ...
    def reply(self, url: str, body: str) -> Receipt: ...
    def send_message(self, url: str, recipient: Post, subject: str, body: str) -> Receipt: ...
    def sent_messages(self, url: str) -> tuple[str, ...] | None: ...


_APIS: dict[str, Callable[[Client, Profile], Engine]] = {
    "discourse": DiscourseEngine,
    "xenforo": XenForoEngine,
    "invision": InvisionEngine,
    "mybbru": MybbRuEngine,
}


def connect(access: Access) -> Forum:
    """Makes no request until it is used. The first address that it gets names the forum for good."""
    return Connection(access)


class Connection:
    def __init__(self, access: Access) -> None:
        self._access = access
        self._lock = threading.RLock()
        self._walker = Walker()
        self._client: Client | None = None
        self._engine: Engine | None = None

    @property
    def username(self) -> str:
        return self._access.username

    def posting(self, url: str) -> Posting:
        with self.engine(url) as engine:
            rules = engine.profile(url).posting
            return Posting(
                rules.markup,
                rules.max_length,
                rules.length_in_bytes,
                rules.private_tag,
                engine.takes_messages(url),
            )

    def read(
        self, url: str, since: Bookmark | None = None, on_page: Callable[[Reading], None] | None = None
    ) -> Reading:
        with self.engine(url) as engine:
            return self._walker.read(engine.thread(url), since, on_page)

    def read_end(self, url: str, pages: int = 1) -> Reading:
        with self.engine(url) as engine:
            return self._walker.read_end(engine.thread(url), pages)

    def reply(self, url: str, body: str) -> Receipt:
        with _sending(), self.engine(url) as engine:
            return engine.reply(url, body)

    def send_message(self, url: str, recipient: Post, subject: str, body: str) -> Receipt:
        with _sending(), self.engine(url) as engine:
            if not engine.takes_messages(url):
                raise ScraperError("no_messages", url=public(url))
            if not recipient.author:
                raise ScraperError("no_recipient")
            return engine.send_message(url, recipient, subject, body)

    def sent_messages(self, url: str) -> tuple[str, ...] | None:
        with self.engine(url) as engine:
            return engine.sent_messages(url)

    @contextmanager
    def engine(self, url: str) -> Iterator[Engine]:
        """The forum's engine, for this thread's use alone."""
        with self._lock:
            if origin(url) is None:
                raise ScraperError("bad_address", url=public(url))
            self._client = self._client or Client(self._access, url)
            if not (same_site(self._client.home, url) or same_site(url, self._client.home)):
                raise ScraperError("two_forums", url=public(url), home=public(self._client.home))
            self._engine = self._engine or _choose_engine(self._client, url)
            yield self._engine


def _choose_engine(client: Client, url: str) -> Engine:
    access = client.access
    profile = load_profile(access.profile) if access.profile else profile_for_host(url)
    if profile is None and access.api_key:
        # With a key, the thread's page may be closed to us.
        profiles = map(load_profile, ("discourse", "xenforo2", "invision"))
        profile = next((known for known in profiles if places(url, known.address)), None)
    if profile is None and (access.api_key or places(url, load_profile("discourse").address)):
        profile = _recognise(client, url)
    if profile and (profile.api == "discourse" or (profile.api and access.api_key)):
        return _APIS[profile.api](client, profile)
    return HtmlEngine(client, profile)


def _recognise(client: Client, url: str) -> Profile | None:
    discourse = load_profile("discourse")
    topic = fill("{root}t/{thread}.json", places(public(url), discourse.address))
    if topic and client.get(topic, crawl=True).is_json:
        return discourse
    visit = Visitor(client, None).visit(Step(public(url)), crawl=True)
    if visit.page.profile is None and (error := visit.failure()).code != "login_page":
        raise error
    return visit.page.profile


@contextmanager
def _sending() -> Iterator[None]:
    """An engine raises `MaybeSent` once its request has left, so any other error came before that."""
    try:
        yield
    except MaybeSent:
        raise
    except ScraperError as error:
        raise not_sent(error) from None
