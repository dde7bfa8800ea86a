"""Every version of every post, with the turn that it belongs to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from resolver.rulings import fingerprint
from scraper.posts import Post
from turnwright.store.database import Row
from turnwright.store.shelf import Shelf, dump, load

BEFORE_THE_GAME = -1
_JUST_BEFORE = 1e-4  # positions are whole numbers, but for posts that were let in between two others


@dataclass(frozen=True, slots=True)
class Place:
    """Where a post stands: in its room, and in the game."""

    id: str
    room: str
    forum_id: str
    turn: int
    position: float
    page: str
    content: str  # empty once the post is deleted
    moved: bool


@dataclass(frozen=True, slots=True)
class Version:
    id: int
    turn: int
    post: Post


class Posts(Shelf):
    def take(self, room: str, posts: Sequence[Post], pages: Mapping[str, str], turn: int) -> int:
        """Keep what is new in a run of a room's posts, and say how many versions that was."""
        added = 0
        with self._db.transaction():
            # A deletion says nothing of where its neighbours in the run stand.
            places = [None if post.deleted else self.find(room, post.id) for post in posts]
            for post, position in zip(posts, self._positions(room, places), strict=True):
                added += self._take_one(room, post, position, pages.get(post.id, ""), turn)
        return added

    def _positions(self, room: str, places: Sequence[Place | None]) -> list[float]:
        """New posts go last, unless a known one follows: a moderator may have let them in late."""
        sql = "SELECT max(position) FROM posts WHERE game = ? AND room = ?"
        end = self._db.value(sql, self._game, room) or 0.0
        positions = [0.0] * len(places)
        following: float | None = None
        for index in reversed(range(len(places))):
            if place := places[index]:
                following = place.position
            elif following is not None:
                following -= _JUST_BEFORE
            positions[index] = end + index + 1 if following is None else following
        return positions

    def _take_one(self, room: str, post: Post, position: float, page: str, turn: int) -> bool:
        content = "" if post.deleted else fingerprint(post.text, post.rolls)
        place = self.find(room, post.id)
        if place is None and post.deleted:
            return False
        if place is None:
            post_id = f"{room}/{post.id}" if self.place(post.id) else post.id
            self._insert(
                "posts",
                id=post_id,
                room=room,
                forum_id=post.id,
                turn=turn,
                position=position,
                page=page,
                author=post.author,
                author_id=post.author_id,
                content=content,
            )
            self._add_version(replace(post, id=post_id, room=room), turn)
            return True
        if (place.content, place.page) != (content, page or place.page):
            sql = "UPDATE posts SET content = ?, page = ? WHERE game = ? AND id = ?"
            self._db.change(sql, content, page or place.page, self._game, place.id)
        if place.content != content:
            self._add_version(replace(post, id=place.id, room=room), max(turn, place.turn))
        return place.content != content

    def _add_version(self, post: Post, turn: int) -> None:
        self._insert("versions", post=post.id, turn=turn, data=dump(replace(post, seen=self._clock())))

    def find(self, room: str, forum_id: str) -> Place | None:
        return next(iter(self._places("room = ? AND forum_id = ?", room, forum_id)), None)

    def place(self, post_id: str) -> Place | None:
        return next(iter(self._places("id = ?", post_id)), None)

    def of_turn(self, room: str, turn: int) -> list[Place]:
        return self._places("room = ? AND turn = ? ORDER BY position", room, turn)

    def live_after(self, room: str, position: float) -> list[Place]:
        return self._places("room = ? AND position > ? AND content != '' ORDER BY position", room, position)

    def live_before(self, room: str, turn: int | None, count: int) -> list[Place]:
        """The last live posts that precede all of a turn and of later ones, the latest first."""
        sql = "SELECT min(position) FROM posts WHERE game = ? AND room = ? AND turn >= ?"
        start = self._db.value(sql, self._game, room, turn)
        condition = "room = ? AND position < ? AND content != '' ORDER BY position DESC LIMIT ?"
        return self._places(condition, room, float("inf") if start is None else start, count)

    def _places(self, condition: str, *values: object) -> list[Place]:
        columns = "id, room, forum_id, turn, position, page, content, moved"
        rows = self._db.rows(
            f"SELECT {columns} FROM posts WHERE game = ? AND {condition}", self._game, *values
        )
        return [Place(**row) for row in rows]

    def versions_in(self, turn: int) -> list[Version]:
        return self._versions("turn = ? ORDER BY id", turn)

    def versions_of(self, post_id: str) -> list[Version]:
        return self._versions("post = ? ORDER BY id", post_id)

    def last_version(self) -> int:
        return int(self._db.value("SELECT max(id) FROM versions") or 0)

    def latest(self, places: Iterable[Place]) -> list[Post]:
        """Each post as last seen alive."""
        histories = (self.versions_of(place.id) for place in places)
        return [next(v.post for v in reversed(history) if not v.post.deleted) for history in histories]

    def _versions(self, condition: str, *values: object) -> list[Version]:
        rows = self._db.rows(f"SELECT * FROM versions WHERE game = ? AND {condition}", self._game, *values)
        return [_version(row) for row in rows]

    def names_of(self, author_id: str) -> list[str]:
        """Every name that one member has posted under."""
        sql = "SELECT DISTINCT author FROM posts WHERE game = ? AND author_id = ?"
        return [row["author"] for row in self._db.rows(sql, self._game, author_id)]

    def members(self) -> dict[str, str]:
        """Each name that has posted, and its member id where the forum shows one."""
        sql = (
            "SELECT DISTINCT author_id, author FROM posts WHERE game = ? AND author != '' ORDER BY author_id"
        )
        return {row["author"]: row["author_id"] for row in self._db.rows(sql, self._game)}

    def move(self, post_id: str, old: int, new: int) -> None:
        """Move what a post gained in one turn to another. Its versions keep their order."""
        with self._db.transaction():
            passed = "turn BETWEEN min(?3, ?1) AND max(?3, ?1)" if new > old else "turn = ?3"
            sql = f"UPDATE versions SET turn = ?1 WHERE game = ?2 AND {passed} AND post = ?4"
            self._db.change(sql, new, self._game, old, post_id)
            first = "SELECT min(turn) FROM versions WHERE game = ?1 AND post = ?2"
            sql = f"UPDATE posts SET moved = 1, turn = ({first}) WHERE game = ?1 AND id = ?2"
            self._db.change(sql, self._game, post_id)

    def start_at(self, room: str, position: float, turn: int) -> None:
        """Posts before `position` were played without Turnwright; the rest open `turn`."""
        with self._db.transaction():
            self._db.change(
                "UPDATE posts SET turn = iif(position < ?, ?, ?) WHERE game = ? AND room = ?",
                *(position, BEFORE_THE_GAME, turn, self._game, room),
            )
            self._db.change(
                "UPDATE versions SET turn = posts.turn FROM posts WHERE posts.game = ? AND posts.room = ?"
                " AND versions.game = posts.game AND versions.post = posts.id",
                *(self._game, room),
            )

    def count_irreplaceable(self, room: str) -> int:
        """Posts that a fresh reading would not bring back whole: pasted, edited or deleted ones."""
        versions = "SELECT count(*) FROM versions WHERE game = ?1 AND post = posts.id"
        sql = f"SELECT count(*) FROM posts WHERE game = ?1 AND room = ?2 AND (page = '' OR ({versions}) > 1)"
        return int(self._db.value(sql, self._game, room))

    def forget(self, room: str) -> None:
        """Only while a game is being set up: the room was the wrong one, or was misread."""
        with self._db.transaction():
            theirs = "SELECT id FROM posts WHERE game = ?1 AND room = ?2"
            self._db.change(f"DELETE FROM versions WHERE game = ?1 AND post IN ({theirs})", self._game, room)
            self._db.change("DELETE FROM posts WHERE game = ? AND room = ?", self._game, room)

    def forget_pages(self, room: str) -> None:
        """The room has a new address, so the next reading cannot resume at an old page."""
        self._db.change("UPDATE posts SET page = '' WHERE game = ? AND room = ?", self._game, room)


def _version(row: Row) -> Version:
    return Version(row["id"], row["turn"], load(Post, row["data"]))
