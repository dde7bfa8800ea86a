"""mybb.ru: read through `api.php`, written to through its pages, since the API takes no posts."""

from datetime import datetime
from functools import partial
from html import unescape
from urllib.parse import urlencode

from scraper.addresses import public
from scraper.apis.calls import Api, NumberedPages
from scraper.apis.shapes import Expected, Shape
from scraper.browsing.engine import HtmlEngine
from scraper.errors import ScraperError
from scraper.posts import Post
from scraper.profile import Profile
from scraper.walk import Thread
from scraper.web.client import Client

_PAGE = 50


class _Post(Shape):
    id: str
    username: str = ""
    user_id: str = ""
    message: str = ""
    posted: datetime | None = None


class _Posts(Shape):
    response: list[_Post]


class _Topic(Shape):
    num_replies: int


class _Topics(Shape):
    response: list[_Topic]


class MybbRuEngine(HtmlEngine):
    def __init__(self, client: Client, profile: Profile) -> None:
        super().__init__(client, profile)
        self._api = Api(client, profile)

    def thread(self, url: str) -> Thread:
        if not (topics := self._call(_Topics, url, "topic.get", fields="num_replies").response):
            raise ScraperError("not_found", url=public(url))
        return NumberedPages(public(url), partial(self._page, url, topics[0].num_replies // _PAGE + 1))

    def _page(self, url: str, last: int, number: int) -> tuple[tuple[Post, ...], int]:
        # One post more than a page shows whether another follows, whatever the topic's counter says.
        rows = self._call(
            _Posts,
            url,
            "post.get",
            fields="id,username,user_id,message,posted",
            sort_by="id",
            sort_dir="asc",
            skip=(number - 1) * _PAGE,
            limit=_PAGE + 1,
        ).response
        posts = tuple(
            Post(
                id=row.id,
                author=unescape(row.username),
                author_id=row.user_id,
                text=self._api.words(row.message),
                posted=row.posted,
                url=self._api.link(url, row.id),
                origin_known=False,
            )
            for row in rows[:_PAGE]
        )
        return posts, max(last, number + 1) if len(rows) > _PAGE else number if rows else number - 1

    def _call(self, shape: type[Expected], url: str, method: str, **query: object) -> Expected:
        root, thread = self._api.place(url)
        query |= {
            "method": method,
            "topic_id": thread,
            "charset": "utf-8",
            "token": self._api.client.access.api_key,
        }
        return self._api.get(shape, f"{root}api.php?{urlencode(query)}")
