"""A room's posts reach the store: from its forum, or from the GM's clipboard."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from resolver.text import Catalogue
from scraper.forum import Access, Bookmark, Reading
from scraper.posts import Post
from turnwright.config import RoomConfig
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.room_addresses import follow_address, settle_first_reading, start_position
from turnwright.store.posts import Place
from turnwright.store.rooms import RoomRecord

say = Catalogue(__file__)

Progress = Callable[[str, int], None]  # a room's name, and how many of its posts have been read so far

# Players can add rolls to an old post, so the turn before is read again this often.
LOOK_BACK_EVERY = timedelta(hours=1)
_LANDMARKS = 40
_COMPARED_WITH_A_PASTE = 400


def unread_rooms(game: Game) -> list[RoomConfig]:
    """The forum's rooms that have never been read whole."""
    return [room for room in game.config.rooms if room.url and game.rooms.get(room.name).read_at is None]


def read_room(
    game: Game, room: RoomConfig, *, look_back: bool = False, progress: Progress | None = None
) -> int:
    """Read the open turn's pages, and say how many new posts, edits and deletions they held."""
    record, started = follow_address(game, room), game.clock()
    first = record.read_at is None or not record.url
    turn = game.turns.standing()
    look_back = look_back or not record.read_back_at or abs(started - record.read_back_at) > LOOK_BACK_EVERY
    if first:
        added = _read_for_the_first_time(game, room, progress)
    else:
        since = turn.turn - 1 if look_back and turn.turn - 1 in game.drafts.approved_turns() else turn.turn
        added = _read_again(game, room, game.posts.live_before(room.name, since, _LANDMARKS))
    record = replace(record, posting=game.forum.posting(room.url), read_at=started)
    with game.db.transaction():
        if first:
            settle_first_reading(game, room, was_pasted=not record.url)
        record = replace(record, url=room.url, read_back_at=started if look_back else record.read_back_at)
        _finish(game, room, record)
    return added


def _read_for_the_first_time(game: Game, room: RoomConfig, progress: Progress | None) -> int:
    """Each page is stored as it comes, so that a long reading resumes where it stopped."""
    counts = []

    def keep(page: Reading) -> None:
        counts.append(game.posts.take(room.name, page.posts, page.pages, game.turns.standing().gathering))
        if progress:
            progress(room.name, sum(counts))

    keep(game.forum.read(room.url, _bookmark(game.posts.live_before(room.name, None, _LANDMARKS)), keep))
    return sum(counts)


def _read_again(game: Game, room: RoomConfig, landmarks: Sequence[Place]) -> int:
    bookmark = _bookmark(landmarks)
    later = game.posts.live_after(room.name, landmarks[0].position if landmarks else float("-inf"))
    expected = [place for place in later if place.page]  # the others were pasted, or are in an earlier thread
    reading = game.forum.read(room.url, bookmark)
    missing = {place.forum_id for place in expected} - set(reading.pages)
    if missing:
        # A deletion between two pages of one reading hides a post that is still there.
        reading = game.forum.read(room.url, bookmark)
        missing -= set(reading.pages)
    gone = [Post(place.forum_id, deleted=True) for place in expected if place.forum_id in missing]
    return game.posts.take(room.name, [*reading.posts, *gone], reading.pages, game.turns.standing().gathering)


def _bookmark(landmarks: Sequence[Place]) -> Bookmark | None:
    if not landmarks or not landmarks[0].page:
        return None
    return Bookmark(landmarks[0].page, frozenset(place.forum_id for place in landmarks))


def take_by_hand(game: Game, room: RoomConfig, content: bytes, name: str) -> int:
    """Add a saved page or pasted text. What it lacks is never taken for deleted."""
    from scraper.paste.reconcile import reconcile
    from scraper.sources import read_content

    if room.url:
        raise TurnwrightError(say("room_is_polled", room=room.name))
    players = [author for actor in game.system.actors(game.state) for author in actor.authors]
    authors = list(filter(None, [*players, game.config.username, *game.config.gm]))
    posts = read_content(
        content, name, Access(profile=game.profile, zone=game.config.zone), game.clock(), authors
    )
    with game.exclusive(), game.db.transaction():
        known = game.posts.live_before(room.name, None, _COMPARED_WITH_A_PASTE)[::-1]
        stored = [
            replace(post, id=place.forum_id)
            for post, place in zip(game.posts.latest(known), known, strict=True)
        ]
        added = game.posts.take(room.name, reconcile(stored, posts), {}, game.turns.standing().gathering)
        record = game.rooms.get(room.name)
        # If the room gets its address back, the thread holds these posts too, and is read as a new one.
        _finish(game, room, replace(record, read_at=game.clock(), url="" if added else record.url))
        return added


def _finish(game: Game, room: RoomConfig, record: RoomRecord) -> None:
    """Note a whole reading, and set the posts before the room's `first_post` aside."""
    with game.db.transaction():
        if room.first_post != record.first_post and not game.drafts.approved_turns():
            game.posts.start_at(room.name, start_position(game, room), game.turns.standing().turn)
            record = replace(record, first_post=room.first_post)
        game.rooms.put(room.name, record)
