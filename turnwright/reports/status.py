"""Where a game stands, from the store alone."""

from dataclasses import dataclass
from datetime import datetime

from poster.delivery import describe
from resolver.text import Catalogue, Text
from turnwright.game import Game
from turnwright.play.deadlines import due_dates
from turnwright.play.stages import awaited
from turnwright.store.drafts import SavedDraft
from turnwright.store.outbox import Delivery
from turnwright.store.rooms import Trouble
from turnwright.store.turns import Standing

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Overview:
    standing: Standing
    deadline: datetime | None
    draft: SavedDraft | None  # the latest made, which the next poll may replace
    awaited: tuple[str, ...]
    read_at: dict[str, datetime | None]  # by room
    troubles: tuple[Trouble, ...]
    deliveries: tuple[Delivery, ...]  # the unfinished ones


def overview(game: Game) -> Overview:
    standing = game.turns.standing()
    draft = game.drafts.latest(standing.turn)
    gathering = draft and draft.proposal.kind == "result" and standing.stage != "approved"
    return Overview(
        standing=standing,
        deadline=due_dates(game, standing.turn).common,
        draft=draft,
        awaited=tuple(awaited(game, draft.draft)) if draft and gathering else (),
        read_at={room.name: game.rooms.get(room.name).read_at for room in game.config.rooms},
        troubles=tuple(game.rooms.troubles()),
        deliveries=tuple(game.outbox.pending()),
    )


def headlines(game: Game) -> list[Text]:
    """The state of a game in a few lines that stay the same until something happens."""
    view = overview(game)
    lines = [say("turn_is", turn=view.standing.turn, stage=say(f"stage_{view.standing.stage}"))]
    if (
        view.draft
        and view.draft.proposal.kind == "opening"
        and not game.drafts.is_approved(view.draft.number)
    ):
        lines.append(say("opening_first"))
    if until := game.calendar.paused_until():
        lines.append(say("paused_until", time=game.local_time(until)))
    if view.awaited:
        lines.append(say("awaiting", names=", ".join(view.awaited)))
    if view.draft and view.draft.draft.questions:
        lines.append(say("questions_for_you", n=len(view.draft.draft.questions)))
    # One wrong password fails every room, and is said once.
    lines += dict.fromkeys(trouble.text for trouble in view.troubles)
    lines += map(describe_delivery, view.deliveries)
    return [Text.join([game.name, line], ": ") for line in lines]


def describe_delivery(delivery: Delivery) -> Text:
    entry = delivery.entry
    line = say(
        "delivery", part=entry.id, where=entry.part.destination.describe(), status=describe(entry.status)
    )
    return Text.join(filter(None, [line, delivery.note, delivery.url]), " ")
