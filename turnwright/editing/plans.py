"""A change of the rules for a later turn waits in the store, and is made when that turn opens."""

from contextlib import suppress

from resolver.text import Catalogue, Text
from resolver.turn import State
from turnwright.errors import EXPECTED, TurnwrightError, wording
from turnwright.forms.entries import Edit, describe, form_of, with_edits
from turnwright.game import Game
from turnwright.store.plans import Plan
from turnwright.store.shelf import dump, load

say = Catalogue(__file__)


def foreseen(game: Game, turn: int) -> State:
    """Today's state under the rules that will hold in a later turn."""
    state = game.state
    for plan in game.plans.waiting():
        if plan.turn <= turn:
            with suppress(TurnwrightError):
                state = with_edits(state, [load(Edit, plan.edit)])
    return state


def plan_edit(game: Game, turn: int, edit: Edit, reason: str) -> None:
    with game.db.transaction():
        if turn <= game.turns.standing().gathering:
            raise TurnwrightError(say("turn_has_begun", turn=turn))
        with_edits(foreseen(game, turn), [edit])
        game.plans.add(turn, reason, dump(edit))


def withdraw_plan(game: Game, plan: int) -> None:
    if not game.plans.settle(plan, "withdrawn"):
        raise TurnwrightError(say("plan_is_over"))


def planned(game: Game) -> list[tuple[Plan, Text]]:
    return [(plan, _described(game.state, plan)) for plan in game.plans.waiting()]


def make_planned(game: Game, turn: int) -> None:
    """One that no longer fits the game is noted in the turn's history, and never stops an approval."""
    for plan in game.plans.waiting():
        if plan.turn > turn:
            return
        state = game.turns.state(turn).state
        try:
            changed = with_edits(state, [load(Edit, plan.edit)])
        except EXPECTED as error:
            game.plans.settle(plan.id, "failed")
            game.turns.record(turn, say("plan_failed", change=_described(state, plan), cause=wording(error)))
        else:
            game.plans.settle(plan.id, "made")
            game.turns.save_state(changed, "edit", plan.reason)


def _described(state: State, plan: Plan) -> Text:
    edit = load(Edit, plan.edit)
    return describe(form_of(state, edit.form), edit)
