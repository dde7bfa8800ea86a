"""XenForo 2's REST API."""

from datetime import datetime
from urllib.parse import urlencode

from scraper.addresses import public
from scraper.apis.bbcode import bbcode_to_html
from scraper.apis.engine import PagedApiEngine
from scraper.apis.shapes import Shape
from scraper.errors import ScraperError
from scraper.forum import Receipt
from scraper.posts import Post
from scraper.profile import Profile
from scraper.web.client import Client


class _Post(Shape):
    post_id: str
    username: str = ""
    user_id: int = 0
    message: str = ""
    message_state: str = "visible"
    post_date: datetime | None = None
    last_edit_date: datetime | None = None


class _Pagination(Shape):
    last_page: int


class _Posts(Shape):
    posts: list[_Post]
    pagination: _Pagination


class _User(Shape):
    user_id: int = 0


class _Me(Shape):
    me: _User | None = None


class _Found(Shape):
    exact: _User | None = None


class _Rights(Shape):
    can_reply: bool = True


class _Thread(Shape):
    thread: _Rights


class _Created(Shape):
    success: bool
    post: _Post | None = None


class _Title(Shape):
    title: str


class _Conversations(Shape):
    conversations: list[_Title]


class XenForoEngine(PagedApiEngine):
    def __init__(self, client: Client, profile: Profile) -> None:
        super().__init__(client, profile)
        self._member: int | None = None
        client.headers["XF-Api-Key"] = client.access.api_key

    def check_login(self, url: str) -> None:
        self._enter(url)
        if not self._member:
            raise ScraperError("no_member", username=self._client.access.username)

    def check_reply(self, url: str) -> None:
        base, thread = self._enter(url)
        if not self._api.get(_Thread, f"{base}threads/{thread}/").thread.can_reply:
            raise ScraperError("no_reply_form", url=public(url))

    def reply(self, url: str, body: str) -> Receipt:
        self.check_login(url)
        base, thread = self._enter(url)
        post = self._api.send(_Created, f"{base}posts/", [("thread_id", thread), ("message", body)]).post
        return Receipt(queued=post is not None and post.message_state == "moderated")

    def send_message(self, url: str, recipient: Post, subject: str, body: str) -> Receipt:
        base, _ = self._enter(url)
        if not (member := recipient.author_id or self._find(base, recipient.author)):
            raise ScraperError("no_recipient")
        fields = [("recipient_ids[]", str(member)), ("title", subject), ("message", body)]
        self._api.send(_Created, f"{base}conversations/", fields)
        return Receipt()

    def sent_messages(self, url: str) -> tuple[str, ...] | None:
        base, _ = self._enter(url)
        listed = self._api.get(_Conversations, f"{base}conversations/?starter_id={self._member}")
        return tuple(conversation.title for conversation in listed.conversations)

    def _enter(self, url: str) -> tuple[str, str]:
        """The API's address and the thread's id. A super-user key is a guest until it names a member."""
        root, thread = self._api.place(url)
        base, name = f"{root}api/", self._client.access.username
        if self._member is None:
            me = self._api.get(_Me, f"{base}me/").me
            member = me.user_id if me else 0
            if not member and name and (member := self._find(base, name)):
                self._client.headers["XF-Api-User"] = str(member)
            self._member = member
        return base, thread

    def _find(self, base: str, name: str) -> int:
        exact = self._api.get(_Found, f"{base}users/find-name?{urlencode({'username': name})}").exact
        return exact.user_id if exact else 0

    def _page(self, url: str, number: int) -> tuple[tuple[Post, ...], int]:
        base, thread = self._enter(url)
        try:
            page = self._api.get(_Posts, f"{base}threads/{thread}/posts?page={number}")
        except ScraperError as error:
            past_the_end = number > 1 and error.code == "api_refused" and "page" in str(error.facts["notice"])
            raise (ScraperError("not_found", url=public(url)) if past_the_end else error) from None
        posts = (self._post(url, post) for post in page.posts if post.message_state == "visible")
        return tuple(posts), page.pagination.last_page

    def _post(self, url: str, post: _Post) -> Post:
        return Post(
            id=post.post_id,
            author=post.username,
            author_id=str(post.user_id or ""),
            text=self._api.words(bbcode_to_html(post.message)),
            posted=post.post_date,
            edited=post.last_edit_date if post.last_edit_date and post.last_edit_date.timestamp() else None,
            url=self._api.link(url, post.post_id),
            origin_known=False,
        )
