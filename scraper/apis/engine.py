"""What the engines that also post through their API have in common."""

from abc import ABC, abstractmethod
from functools import partial

from scraper.addresses import public
from scraper.apis.calls import Api, NumberedPages
from scraper.posts import Post
from scraper.profile import Profile
from scraper.walk import Thread
from scraper.web.client import Client


class ApiEngine:
    def __init__(self, client: Client, profile: Profile) -> None:
        self._api = Api(client, profile)
        self._client = client

    def profile(self, url: str) -> Profile:
        return self._api.profile

    def takes_messages(self, url: str) -> bool:
        return True


class PagedApiEngine(ApiEngine, ABC):
    """Its API gives a thread in numbered pages."""

    def thread(self, url: str) -> Thread:
        return NumberedPages(public(url), partial(self._page, url))

    @abstractmethod
    def _page(self, url: str, number: int) -> tuple[tuple[Post, ...], int]:
        """A page's posts, and the number of the last page."""
