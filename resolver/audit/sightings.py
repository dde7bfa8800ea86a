"""A post through its versions: when its present words first stood there."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from resolver.turn import Room, Turn
from scraper.posts import Post


@dataclass(frozen=True, slots=True)
class Moment:
    seen: int  # its place among the turn's posts; -1 for an earlier turn
    time: datetime | None = None

    def before(self, other: "Moment") -> bool:
        """Rooms are read one after another, so the forum's times are believed over the order seen."""
        if self.time and other.time and (one := _aware(self.time)) != (two := _aware(other.time)):
            return one < two
        return self.seen < other.seen


EARLIER = Moment(-1)


@dataclass(frozen=True, slots=True)
class Sighted:
    versions: tuple[tuple[int, Post], ...]  # oldest first, each with its place; a settled one is at -1
    deleted: bool
    room: Room

    @property
    def post(self) -> Post:
        return self.versions[-1][1]

    @property
    def posted(self) -> Moment:
        seen, first = self.versions[0]
        return EARLIER if seen < 0 else Moment(seen, first.posted)

    def since(self, words: Callable[[Post], object], *, latest: bool) -> Moment:
        """When it came to have its present `words`. `latest` takes an unseen edit to have changed them."""
        index, present = len(self.versions) - 1, words(self.post)
        while index and words(self.versions[index - 1][1]) == present:
            index -= 1
        seen, post = self.versions[index]
        if seen < 0:
            return EARLIER
        if index:
            return Moment(seen, post.edited or (post.seen if latest else None))
        return Moment(seen, (latest and post.edited) or post.posted)


def _aware(time: datetime) -> datetime:
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def sightings(turn: Turn) -> Iterator[Sighted]:
    """Each post that is new or changed in this turn."""
    rooms = {room.name: room for room in turn.rooms}
    settled = {post.id: post for post in turn.settled if not post.deleted}
    versions: dict[str, list[tuple[int, Post]]] = {}
    deleted: dict[str, bool] = {}
    for seen, post in enumerate(turn.posts):
        known = versions.setdefault(post.id, [(-1, settled[post.id])] if post.id in settled else [])
        deleted[post.id] = post.deleted
        if not post.deleted:
            known.append((seen, post))
    for post_id, known in versions.items():
        if known:
            room = known[0][1].room
            yield Sighted(tuple(known), deleted[post_id], rooms.get(room, Room(room)))
