"""What a game needs from its GM next, and the checklists of a turn."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from resolver.text import Text
from turnwright.config import RoomConfig
from turnwright.errors import EXPECTED, wording
from turnwright.game import Game
from turnwright.play.deadlines import due_dates
from turnwright.play.drafting import current_draft
from turnwright.play.reading import unread_rooms
from turnwright.reports.status import Overview, overview
from turnwright.store.outbox import Delivery

Step = Literal["read", "deliver", "open", "answer", "approve", "paste", "wait"]


@dataclass(frozen=True, slots=True)
class RoomCheck:
    room: RoomConfig
    read_at: datetime | None
    posts: int  # of this turn
    # A pasted room is due again when a turn opens, and when its deadline has passed.
    is_due: bool


@dataclass(frozen=True, slots=True)
class Agenda:
    view: Overview
    step: Step
    questions: int
    problems: tuple[Text, ...]
    rooms: tuple[RoomCheck, ...]
    deliveries: tuple[Delivery, ...]  # all of each approved draft that has some left to deliver

    @property
    def last_read(self) -> datetime | None:
        """Of the forum's room that was read longest ago; with none on a forum, the last paste."""
        if polled := [check.read_at for check in self.rooms if check.room.url]:
            return min(filter(None, polled)) if all(polled) else None
        return max((check.read_at for check in self.rooms if check.read_at), default=None)


def agenda(game: Game) -> Agenda:
    """Asks nothing of the forum."""
    obstacle = None
    try:
        current_draft(game)
    except EXPECTED as error:
        obstacle = wording(error)
    view = overview(game)
    rooms = tuple(_check(game, room, view) for room in game.config.rooms)
    unfinished = dict.fromkeys(delivery.draft for delivery in view.deliveries if delivery.draft)
    deliveries = tuple(delivery for number in unfinished for delivery in game.outbox.of_draft(number))
    # One wrong password fails every room, and is said once.
    problems = tuple(dict.fromkeys(trouble.text for trouble in view.troubles))
    return Agenda(
        view=view,
        step="deliver" if deliveries else _step(view, rooms),
        questions=len(view.draft.draft.questions) if view.draft else 0,
        problems=problems or ((obstacle,) if obstacle and not unread_rooms(game) else ()),
        rooms=rooms,
        deliveries=deliveries,
    )


def _step(view: Overview, rooms: tuple[RoomCheck, ...]) -> Step:
    if view.draft is None:
        return "read"
    if view.draft.proposal.kind == "opening":
        return "open"
    if any(check.is_due for check in rooms):
        return "paste"
    if view.draft.draft.questions:
        return "answer"
    return "wait" if view.standing.stage == "open" else "approve"


def _check(game: Game, room: RoomConfig, view: Overview) -> RoomCheck:
    turn, read_at = view.standing.turn, view.read_at[room.name]
    since, closes = game.turns.life(turn)[0].since, due_dates(game, turn).closes()
    if closes and since < closes <= game.clock():
        since = closes
    is_due = not room.url and (read_at is None or read_at < since)
    return RoomCheck(room, read_at, len(game.posts.of_turn(room.name, turn)), is_due)
