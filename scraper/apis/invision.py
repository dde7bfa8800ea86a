"""Invision Community's REST API."""

import base64
from datetime import datetime
from urllib.parse import urlencode

from pydantic import Field

from scraper.addresses import public
from scraper.apis.engine import PagedApiEngine
from scraper.apis.shapes import Expected, Shape
from scraper.errors import ScraperError
from scraper.forum import Receipt
from scraper.posts import Post
from scraper.profile import Profile
from scraper.web.client import Client

_OAUTH = "Bearer "


class _Member(Shape):
    id: str | None = None
    name: str | None = None


class _Post(Shape):
    id: str
    author: _Member = _Member()
    date: datetime | None = None
    content: str = ""
    hidden: bool = False


class _Posts(Shape):
    results: list[_Post]
    pages: int = Field(alias="totalPages")


class _Members(Shape):
    results: list[_Member]


class _Topic(Shape):
    locked: bool = False


class InvisionEngine(PagedApiEngine):
    def __init__(self, client: Client, profile: Profile) -> None:
        super().__init__(client, profile)
        self._access = client.access
        self._folder = ""
        self._member = ""
        key = client.access.api_key
        basic = f"Basic {base64.b64encode(f'{key}:'.encode()).decode()}"
        client.headers["Authorization"] = key if key.startswith(_OAUTH) else basic

    def check_login(self, url: str) -> None:
        self._author(url)

    def check_reply(self, url: str) -> None:
        if self._get(_Topic, url, f"forums/topics/{self._api.place(url)[1]}").locked:
            raise ScraperError("thread_locked", url=public(url), notice="locked")

    def reply(self, url: str, body: str) -> Receipt:
        fields = [("topic", self._api.place(url)[1]), ("author", self._author(url)), ("post", body)]
        return Receipt(queued=self._api.send(_Post, self._address(url, "forums/posts"), fields).hidden)

    def send_message(self, url: str, recipient: Post, subject: str, body: str) -> Receipt:
        member = recipient.author_id or self._find(url, recipient.author)
        fields = [("from", self._author(url)), ("to[]", member), ("title", subject), ("body", body)]
        self._api.send(Shape, self._address(url, "core/messages"), fields)
        return Receipt()

    def sent_messages(self, url: str) -> tuple[str, ...] | None:
        return None

    def _author(self, url: str) -> str:
        """A key acts as anyone, so it must be told who; an OAuth token is one member's."""
        if not self._member and self._access.api_key.startswith(_OAUTH):
            self._member = self._get(_Member, url, "core/me").id or ""
        self._member = self._member or self._find(url, self._access.username)
        return self._member

    def _find(self, url: str, name: str) -> str:
        # The search matches parts of names too.
        found = self._get(_Members, url, "core/members", name=name, perPage=500).results if name else []
        for member in found:
            if member.id and (member.name or "").casefold() == name.casefold():
                return member.id
        raise ScraperError("no_member", username=name)

    def _address(self, url: str, path: str, **query: object) -> str:
        address = f"{self._api.place(url)[0]}{self._folder or 'api/'}{path}"
        return f"{address}{'&' if '?' in address else '?'}{urlencode(query)}" if query else address

    def _get(self, shape: type[Expected], url: str, path: str, **query: object) -> Expected:
        try:
            answer = self._api.get(shape, self._address(url, path, **query))
        except ScraperError as error:
            if self._folder or error.code != "not_found":
                raise
            # A server that does not rewrite addresses has the API behind its script.
            self._folder = "api/index.php?/"
            return self._api.get(shape, self._address(url, path, **query))
        self._folder = self._folder or "api/"
        return answer

    def _page(self, url: str, number: int) -> tuple[tuple[Post, ...], int]:
        page = self._get(
            _Posts, url, f"forums/topics/{self._api.place(url)[1]}/posts", page=number, sortDir="asc"
        )
        posts = (
            Post(
                id=post.id,
                author=post.author.name or "",
                author_id=post.author.id or "",
                text=self._api.words(post.content),
                posted=post.date,
                url=self._api.link(url, post.id),
                origin_known=False,
            )
            for post in page.results
            if not post.hidden
        )
        return tuple(posts), page.pages
