"""The life of a turn: open, ready, drafted, approved, published."""

from resolver.draft import Draft
from resolver.text import Catalogue
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.deadlines import due_dates, has_closed

say = Catalogue(__file__)


def is_under_way(game: Game) -> bool:
    """Something has been approved, so the game's start is settled."""
    return bool(game.drafts.approval_count())


def last_approved(game: Game) -> int | None:
    """The turn that can be undone, and once it is published, corrected."""
    last = game.turns.standing().gathering - 1
    return last if last in game.drafts.approved_turns() else None


def editable_turn(game: Game, *, amend: bool = False) -> int:
    """The turn that the GM's changes go to: the current one, or the last published one to amend it."""
    standing = game.turns.standing()
    if standing.stage == "approved":
        raise TurnwrightError(say("being_published", turn=standing.turn))
    if amend and last_approved(game) is None:
        raise TurnwrightError(say("nothing_published"))
    return standing.turn - amend


def awaited(game: Game, draft: Draft) -> list[str]:
    """The actors that have not posted, or still owe dice."""
    state = game.turns.state(draft.turn).state
    expected = (actor.name for actor in system_of(state).actors(state) if actor.gives_orders)
    turns = ((name, draft.actors.get(name)) for name in expected)
    return [name for name, turn in turns if not (turn and turn.posted and turn.complete)]


def is_ready(game: Game, draft: Draft) -> bool:
    due, names = due_dates(game, draft.turn), awaited(game, draft)
    if not names:
        return bool(draft.actors) or has_closed(game, due.closes())
    return game.config.absent != "wait" and all(has_closed(game, due.closes(name)) for name in names)


def follow_draft(game: Game, draft: Draft) -> None:
    """Move the current turn between open and drafted, as its latest draft says."""
    with game.db.transaction():
        standing = game.turns.standing()
        if standing.turn != draft.turn or standing.stage == "approved":
            return
        ready = is_ready(game, draft)
        if ready and standing.stage == "open":
            game.turns.enter(draft.turn, "ready")
            game.turns.enter(draft.turn, "drafted")
        elif not ready and standing.stage != "open":
            game.turns.enter(draft.turn, "open")
