"""The GM's approval of one draft's exact messages: the only way into the outbox for a result."""

from dataclasses import dataclass
from typing import Literal

from poster.delivery import READY
from resolver.text import Catalogue, Text
from turnwright.editing.state import carry_over
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.drafting import Grounds, grounds_of
from turnwright.play.grounds.unknown_results import fill_outbox, written_later
from turnwright.play.polling import noting_trouble, read_rooms, room_troubles
from turnwright.play.publishing import publish
from turnwright.play.stages import awaited, editable_turn, follow_draft, is_ready
from turnwright.play.staleness import Change, changes_since
from turnwright.store.drafts import SavedDraft
from turnwright.store.rooms import WHOLE_GAME

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Approval:
    verdict: Literal["approved", "already", "stale"]
    changes: tuple[Change, ...] = ()  # what made it stale


def approve(game: Game, number: int, *, early: bool = False) -> Approval:
    """Read the forum once more, and if draft `number` is still current, send it.

    `early` approves a turn that some players have not finished, before its deadline.
    """
    with game.exclusive():
        seen = game.drafts.get(number)
        if seen is None:
            raise TurnwrightError(say("no_such_draft", draft=number))
        approval = Approval("already") if game.drafts.is_approved(number) else _approve(game, seen, early)
        with noting_trouble(game, WHOLE_GAME):
            publish(game)
        return approval


def _approve(game: Game, seen: SavedDraft, early: bool) -> Approval:
    amend = seen.proposal.kind == "correction"
    if seen.turn != editable_turn(game, amend=amend):
        raise TurnwrightError(say("turn_is_over", turn=seen.turn))
    game.db.check()
    read_rooms(game, look_back=True)
    if troubles := room_troubles(game):
        raise TurnwrightError(say("cannot_approve_unread", room=troubles[0].place, cause=troubles[0].text))
    with game.db.transaction():
        grounds = grounds_of(game, seen.turn)
        if grounds.basis != seen.basis:
            return Approval("stale", tuple(changes_since(game, seen)))
        if obstacle := _obstacle(game, seen, early):
            raise TurnwrightError(obstacle)
        _commit(game, seen, grounds)
    return Approval("approved")


def _obstacle(game: Game, seen: SavedDraft, early: bool) -> Text | None:
    draft, kind = seen.draft, seen.proposal.kind
    if draft.questions:
        return say("questions_open", n=len(draft.questions))
    if kind == "result" and not early and not is_ready(game, draft):
        return say("too_early", names=", ".join(awaited(game, draft)) or "—")
    return say("nothing_to_correct") if corrects_nothing(game, seen) else None


def corrects_nothing(game: Game, saved: SavedDraft) -> bool:
    published = game.drafts.approved(saved.turn) if saved.proposal.kind == "correction" else None
    return published is not None and published.draft == saved.draft


def _commit(game: Game, seen: SavedDraft, grounds: Grounds) -> None:
    game.drafts.approve(seen.number, grounds.inputs)
    game.outbox.drop_notices(READY)
    later = written_later(game, seen.turn)  # asked first: the outbox may be about to learn their marks
    fill_outbox(game, seen)
    if grounds.kind == "opening":
        game.dice.promise(seen.turn, grounds.inputs.secrets)
        return
    game.dice.promise(seen.turn + 1, grounds.inputs.next_secrets)
    carry_over(game, seen.draft.next_state)
    for post_id in {*seen.draft.deferred, *later}:
        game.posts.move(post_id, seen.turn, seen.turn + 1)
    if grounds.kind == "result":
        follow_draft(game, seen.draft)
        game.turns.enter(seen.turn, "approved")
