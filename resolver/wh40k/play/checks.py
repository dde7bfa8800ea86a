"""One-sided checks, group checks and contests: whatever no rule of combat covers."""

import re
from dataclasses import replace

from resolver.draft import Modifier
from resolver.orders.answers import ask_for
from resolver.text import Catalogue, Text
from resolver.wh40k.book.entries import Skill
from resolver.wh40k.book.tables import ASPECTS, BASE_DIFFICULTY
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.rolls import Result, roll
from resolver.wh40k.play.sums import listed, total
from resolver.wh40k.play.table import Table, Unanswered
from resolver.wh40k.play.throws import Reroll, draw_lots
from resolver.wh40k.play.values import base_value, passions
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.stage import Figure, Stage

say = Catalogue(__file__)

_ANSWER = re.compile(
    r"(.+?)[\s,:]*([-−]?\d{1,2})?(?:[\s,]+(?:против|against|vs\.?)\s+(.+?)(?:\s*\((.+)\))?)?", re.I
)


def settle(table: Table, deed: Deed) -> None:
    """The GM picks the aspect and the difficulty in one answer, or says that no roll is needed."""
    action = deed.action
    if deed.ruled.verdict or (action.aspect and action.difficulty is not None):
        return
    usual = BASE_DIFFICULTY if action.difficulty is None else action.difficulty
    bases = [table.stage.book.bases[action.aspect]] if action.aspect else list(ASPECTS)
    options = {} if action.aspect else {"done": say("no_roll_needed")}
    options |= {one.id: say("check_option", aspect=one.name, n=usual) for one in bases}
    options |= {"ignore": say("not_an_action")}
    if deed.unread:
        options = {"ignore": say("only_story")} | {key: options[key] for key in options if key != "ignore"}
    text = say("ask_check_unread" if deed.unread else "ask_check", action=deed.title)
    asked = replace(deed.question("check", text, options), free="text")
    answer = ask_for(
        table.docket, asked, lambda words: _read(words, action.but(difficulty=usual), table.stage)
    )
    if answer is None:
        raise Unanswered
    if answer == "ignore":
        deed.withdraw(say("was_only_story" if deed.unread else "left_out"))
    elif answer != "done":
        deed.action = answer if isinstance(answer, Action) else action.but(aspect=answer, difficulty=usual)


def _read(words: str, action: Action, stage: Stage) -> Action | None:
    """«Координация 4», «Сила 3 против Ноб», «Обаяние 3 против Ноб (Воля)»."""
    if action.aspect and re.fullmatch(r"\d{1,2}", words):
        return action.but(difficulty=int(words))
    if not (found := _ANSWER.fullmatch(words[:200])) or not (base := stage.book.bases.find(found[1])):
        return None
    action = action.but(
        aspect=base.id, difficulty=int(found[2].replace("−", "-")) if found[2] else action.difficulty
    )
    if not found[3]:
        return action
    rival = stage.called(found[3])
    resist = stage.book.bases.find(found[4]) if found[4] else base
    return action.but(target=rival.name, resist=resist.id) if rival and resist else None


def rivals_of(deed: Deed, deeds: list[Deed], stage: Stage) -> list[Deed]:
    """The checks that are set against this one, or against one another through it."""
    rolled = [
        one
        for one in deeds
        if one.kind == "check" and one.stands and not (one.held or one.action.secret) and one.action.aspect
    ]
    targets = {one: stage.find(one.action.target) for one in rolled}
    # One who is busy with a third has a contest of their own.
    mutual = [
        one
        for one in rolled
        if any(targets[one] is two.figure and targets[two] is one.figure for two in rolled)
    ]
    group = [deed] if deed in rolled else []
    for member in group:
        for other in rolled:
            pairs = ((member, other), (other, member))
            opposed = any(targets[one] is two.figure and two in mutual for one, two in pairs)
            if opposed and other.figure not in (one.figure for one in group):
                group.append(other)
    return [one for one in group[1:] if one.figure.active and one.outcome == "pending"]


def check(table: Table, deed: Deed, rivals: list[Deed]) -> None:
    if not deed.action.aspect and not deed.ruled.verdict:
        deed.outcome = "success"
        return
    target = table.stage.find(deed.action.target)
    results = {deed.figure: _attempt(table, deed, deed.figure, target)}
    for rival in rivals:
        results[rival.figure] = _attempt(table, rival, rival.figure, table.stage.find(rival.action.target))
    if target and target not in results and target.active and not deed.ruled.verdict:
        results[target] = _attempt(table, deed, target, deed.figure)
    if len(results) > 1:
        winner = _winner(table, deed, results)
        for one in (deed, *rivals):
            one.outcome = "success" if one.figure is winner else "failure"


def _winner(table: Table, deed: Deed, results: dict[Figure, Result]) -> Figure | None:
    """A success that the GM gave beats any total."""
    totals = {
        one: float("inf") if got.total is None else got.total for one, got in results.items() if got.success
    }
    if not totals:
        table.tell(say("nobody_wins"), deed)
        return None
    best = [figure for figure, reached in totals.items() if reached == max(totals.values())]
    winner = draw_lots(table, best, f"{deed.id}/tie", deed)[0]
    table.tell(say("wins_by_lot" if len(best) > 1 else "wins", name=winner.name), deed)
    return winner


def _attempt(table: Table, deed: Deed, figure: Figure, rival: Figure | None) -> Result:
    """By the deed's own character, or by the target who resists it."""
    action, own = deed.action, figure is deed.figure
    base = (None if own else action.resist) or action.aspect
    value: list[Modifier] = []
    rerolls: tuple[Reroll, ...] = ()
    if base and not (own and deed.ruled.verdict):
        value = _best_value(table, deed, base) if own else base_value(table, figure, base)
        rage, rerolls = passions(table, figure, rival or deed)
        value += rage + (deed.ruled.modifiers if own else [])
        entry = table.stage.book.bases[base]
        table.remind(figure, (entry.check[0] if isinstance(entry, Skill) else base).partition("_")[0], deed)
    purpose = f"{deed.id}/{'check' if own else 'resist'}"
    result = roll(table, figure, purpose, deed.title, value, action.difficulty or 0, rerolls, deed)
    who = say("with_value", name=figure.name, parts=listed(value)) if value else Text.same(figure.name)
    table.tell(
        say("attack", who=who, roll=result.text, effect=say("success" if result.success else "failure")),
        deed,
        result.basis,
    )
    return result


def _best_value(table: Table, deed: Deed, base: str) -> list[Modifier]:
    """A group rolls its best value, with a bonus for each of the others."""
    helpers = [one for name in deed.action.helpers if (one := table.stage.find(name)) and one.active]
    group = list(dict.fromkeys([deed.figure, *helpers]))
    best = max((base_value(table, one, base) for one in group), key=total)
    bonus = table.stage.game.house.helper * (len(group) - 1)
    names = ", ".join(one.name for one in group[1:])
    return [*best, Modifier(bonus, "helpers", say("helped", names=names), "house")] if bonus else best
