"""Changing a turn's state with a reason, and keeping such changes when the turn before is resolved again."""

from collections.abc import Mapping
from typing import Any

from resolver.text import Catalogue
from resolver.turn import State
from resolver.views import views_of
from turnwright.editing.plans import make_planned
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.stages import editable_turn
from turnwright.statetree import differences, merge, with_value

say = Catalogue(__file__)


def set_value(game: Game, path: str, value: Any, reason: str, *, amend: bool = False) -> bool:
    """`path` is such as `Oasis.resources.caps`; with slashes between its steps a name may hold dots."""
    with game.db.transaction():
        state = game.turns.state(editable_turn(game, amend=amend)).state
        steps = path.split("/" if "/" in path else ".")
        return replace_state(game, with_value(state, steps, value), reason, amend=amend)


def replace_state(game: Game, table: Mapping[str, Any], reason: str, *, amend: bool = False) -> bool:
    """False if it changes nothing."""
    if not reason.strip():
        raise TurnwrightError(say("reason_needed"))
    with game.db.transaction():
        old = game.turns.state(editable_turn(game, amend=amend)).state
        for fixed in ("rules", "turn"):
            if table.get(fixed) != old[fixed]:
                raise TurnwrightError(say("cannot_change", name=fixed, value=old[fixed]))
        new = system_of(old).load(table)
        changed = any(differences(old, new))
        if changed:
            game.turns.save_state(new, "edit", reason.strip())
        return changed


def with_later_edits(game: Game, fresh: State) -> State:
    """A turn's new result, keeping what the GM has changed by hand since its earlier result."""
    saved = game.turns.states(fresh["turn"])
    results = [entry.state for entry in saved if entry.source == "result"]
    if not results:
        return fresh
    system = system_of(fresh)
    return system.load(merge(results[-1], saved[-1].state, fresh, views_of(system).merged_list))


def carry_over(game: Game, fresh: State) -> None:
    """Store a turn's result as the start of the next."""
    edited = with_later_edits(game, fresh)
    game.turns.save_state(fresh, "result")
    if edited != fresh:
        game.turns.save_state(edited, "edit", say("edits_kept").say(fresh["language"]))
    make_planned(game, fresh["turn"])
