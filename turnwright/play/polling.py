"""One poll of a game: read its rooms, send what is approved, and redraft."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from resolver.text import Catalogue, Text
from turnwright.errors import EXPECTED, wording
from turnwright.game import Game
from turnwright.logs import log_path
from turnwright.play.deadlines import follow_schedule
from turnwright.play.drafting import current_draft
from turnwright.play.publishing import publish
from turnwright.play.reading import Progress, read_room, unread_rooms
from turnwright.store.database import StoreError
from turnwright.store.rooms import NOTIFYING, WHOLE_GAME, Trouble
from turnwright.telling.gm import notify_gm
from turnwright.telling.players import tell_players

say = Catalogue(__file__)
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Poll:
    changes: int  # new posts, edits and deletions
    troubles: tuple[Trouble, ...]
    due: datetime | None  # when the outbox wants another pass


def poll(game: Game, progress: Progress | None = None) -> Poll:
    """A room that fails is noted where the GM sees it, and the others are still read."""
    with game.exclusive():
        changes, due = read_rooms(game, progress=progress), None
        with noting_trouble(game, WHOLE_GAME):
            due = publish(game)
            follow_schedule(game)
            if not unread_rooms(game):
                due = _redraft(game) or due
        with noting_trouble(game, NOTIFYING):
            notify_gm(game)
        return Poll(changes, tuple(game.rooms.troubles()), due)


def _redraft(game: Game) -> datetime | None:
    """Returns when the outbox is next due, if a receipt or a reminder went into it."""
    saved = current_draft(game)
    # Nobody is reminded of orders that may be in a room that could not be read.
    if saved.proposal.kind != "result" or room_troubles(game):
        return None
    waiting = len(game.outbox.pending())
    tell_players(game, saved.draft)
    return publish(game) if len(game.outbox.pending()) > waiting else None


def room_troubles(game: Game) -> list[Trouble]:
    return [trouble for trouble in game.rooms.troubles() if trouble.place not in (WHOLE_GAME, NOTIFYING)]


def read_rooms(game: Game, *, look_back: bool = False, progress: Progress | None = None) -> int:
    rooms = {room.name: room for room in game.config.rooms if room.url}
    for trouble in room_troubles(game):
        if trouble.place not in rooms:
            game.rooms.clear(trouble.place)
    changes = 0
    for room in rooms.values():
        with noting_trouble(game, room.name):
            changes += read_room(game, room, look_back=look_back, progress=progress)
    return changes


@contextmanager
def noting_trouble(game: Game, place: str) -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise  # nothing may go out that the store could not then record
    except Exception as error:
        game.rooms.report(place, cause_of(error))
    else:
        game.rooms.clear(place)


def cause_of(error: Exception) -> Text:
    """In words for the GM. A fault of Turnwright's own goes to the log."""
    if isinstance(error, EXPECTED):
        return wording(error)
    log.error("unforeseen fault", exc_info=error)
    return say("own_fault", kind=type(error).__name__, log=log_path())
