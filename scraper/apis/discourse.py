"""Discourse, through the JSON that its own pages use: as a guest, with a password, or with a key."""

from math import ceil
from urllib.parse import quote, urlencode

from scraper.addresses import public
from scraper.apis.calls import NumberedPages, complaint
from scraper.apis.discourse_posts import Entry, Topic, live_posts
from scraper.apis.engine import ApiEngine
from scraper.apis.shapes import Shape
from scraper.errors import ScraperError
from scraper.forum import Receipt
from scraper.posts import Post
from scraper.profile import Profile
from scraper.walk import Thread
from scraper.web.client import Client, Step
from scraper.web.login_guard import LoginGuard
from scraper.web.wire import is_overloaded

_CHUNK = 20


class _Token(Shape):
    csrf: str


class _User(Shape):
    username: str


class _Session(Shape):
    current_user: _User


class _Rights(Shape):
    can_create_post: bool = False


class _Details(Shape):
    details: _Rights = _Rights()


class _Created(Shape):
    id: str = ""
    action: str = ""


class _Title(Shape):
    title: str


class _Titles(Shape):
    topics: list[_Title]


class _Folder(Shape):
    topic_list: _Titles


class DiscourseEngine(ApiEngine):
    def __init__(self, client: Client, profile: Profile) -> None:
        super().__init__(client, profile)
        self._guard = LoginGuard()
        access = client.access
        client.headers |= {"Accept": "application/json", "X-Requested-With": "XMLHttpRequest"}
        if access.api_key and access.username:
            client.headers |= {
                "Api-Key": access.api_key,
                "Api-Username": access.username.encode().decode("latin-1"),
            }
        elif access.api_key:
            client.headers["User-Api-Key"] = access.api_key

    def thread(self, url: str) -> Thread:
        root, thread = self._api.place(url)
        if not self._client.access.api_key:
            self._enter(root)
        stream = self._api.get(Topic, f"{root}t/{thread}.json").post_stream
        if stream.stream is None:
            raise ScraperError("odd_answer", url=public(url))
        ids, known = stream.stream, {entry.id: entry for entry in stream.posts}

        def fetch(number: int) -> tuple[tuple[Post, ...], int]:
            wanted = ids[(number - 1) * _CHUNK : number * _CHUNK]
            entries: dict[str, Entry] = known
            if missing := [("post_ids[]", post_id) for post_id in wanted if post_id not in known]:
                more = self._api.get(Topic, f"{root}t/{thread}/posts.json?{urlencode(missing)}")
                entries = known | {entry.id: entry for entry in more.post_stream.posts}
            found = [entries[post_id] for post_id in wanted if post_id in entries]
            return live_posts(found, root), ceil(len(ids) / _CHUNK)

        return NumberedPages(f"{root}t/{thread}", fetch, can_shift=False)

    def check_login(self, url: str) -> None:
        self._member(self._api.place(url)[0])

    def check_reply(self, url: str) -> None:
        root, thread = self._api.place(url)
        if not self._api.get(_Details, f"{root}t/{thread}.json").details.can_create_post:
            raise ScraperError("no_reply_form", url=public(url))

    def reply(self, url: str, body: str) -> Receipt:
        root, thread = self._api.place(url)
        return self._post(root, {"topic_id": thread, "raw": body})

    def send_message(self, url: str, recipient: Post, subject: str, body: str) -> Receipt:
        fields = {
            "title": subject,
            "raw": body,
            "target_recipients": recipient.author,
            "archetype": "private_message",
        }
        return self._post(self._api.place(url)[0], fields)

    def sent_messages(self, url: str) -> tuple[str, ...] | None:
        root, _ = self._api.place(url)
        folder = Step(f"{root}topics/private-messages-sent/{quote(self._member(root))}.json")
        return tuple(topic.title for topic in self._api.get(_Folder, folder).topic_list.topics)

    def _post(self, root: str, fields: dict[str, str]) -> Receipt:
        if not self._client.access.api_key:
            self._member(root)
            self._fetch_token(root)
        created = self._api.send(_Created, f"{root}posts.json", fields.items())
        return Receipt(queued=created.action == "enqueued")

    def _member(self, root: str) -> str:
        if not (name := self._enter(root)):
            raise ScraperError("no_login", url=root)
        return name

    def _enter(self, root: str) -> str:
        """The member's name, after logging in if need be; "" for a guest."""
        access = self._client.access
        if not (access.password or access.cookie_file or access.api_key):
            return ""
        if name := self._whoami(root):
            return name
        if access.password and not access.api_key:
            self._log_in(root)
            name = self._whoami(root)
        if not name:
            raise ScraperError("login_lost", url=root)
        return name

    def _whoami(self, root: str) -> str:
        try:
            return self._api.get(_Session, Step(f"{root}session/current.json")).current_user.username
        except ScraperError as error:
            if error.code in ("not_found", "login_page") or (
                error.code == "api_refused" and not self._client.access.api_key
            ):
                return ""
            raise

    def _log_in(self, root: str) -> None:
        self._guard.check()
        access = self._client.access
        self._fetch_token(root)
        step = Step.form(f"{root}session", [("login", access.username), ("password", access.password)])
        answer = self._client.get(step)
        self._client.forget_pages()
        if is_overloaded(answer.status):
            raise ScraperError("overloaded", url=root, status=answer.status)
        # A wrong password is a 200 too.
        if (notice := complaint(answer)) or answer.status != 200:
            raise self._guard.refused(access.username, root, notice)

    def _fetch_token(self, root: str) -> None:
        self._client.headers["X-CSRF-Token"] = self._api.get(_Token, Step(f"{root}session/csrf.json")).csrf
