"""The GM's edits of a game, from a chosen turn on: the last published one, this one, or a later one."""

from collections.abc import Mapping, Sequence
from typing import Literal

from resolver.text import Catalogue
from resolver.turn import State
from turnwright.editing.plans import foreseen, plan_edit
from turnwright.editing.players import renamings
from turnwright.editing.state import replace_state
from turnwright.errors import TurnwrightError
from turnwright.forms.entries import Edit, with_edits
from turnwright.game import Game
from turnwright.play.stages import editable_turn
from turnwright.setting_up.rooms import follow_renamings
from turnwright.workspace import Workspace

say = Catalogue(__file__)

When = Literal["amend", "now"] | int


def state_at(game: Game, when: When) -> State:
    if isinstance(when, int):
        return foreseen(game, when)
    return game.turns.state(editable_turn(game, amend=True)).state if when == "amend" else game.state


def make_edits(
    workspace: Workspace, name: str, edits: Sequence[Edit], reason: str, when: When = "now"
) -> bool:
    """All or none. False if they change nothing."""
    game = workspace.game(name)
    edits = [edit for edit in edits if edit.values or edit.remove or not edit.entry]
    with game.db.transaction():
        state = state_at(game, when)
        changed = with_edits(state, edits)
        if changed == state:
            return False
        if isinstance(when, int):
            for edit in edits:
                plan_edit(game, when, edit, reason)
            return True
        renamed = renamings(game, edits)
        _refuse_orphaned_rooms(game, state, changed, renamed)
        replace_state(game, changed, reason, amend=when == "amend")
    follow_renamings(workspace, name, renamed)
    return True


def _refuse_orphaned_rooms(game: Game, before: State, after: State, renamed: Mapping[str, str]) -> None:
    old, new = ({actor.name for actor in game.system.actors(state)} for state in (before, after))
    for room in game.config.rooms:
        if room.actor in old - new - set(renamed):
            raise TurnwrightError(say("has_a_room", name=room.actor, room=room.name))
