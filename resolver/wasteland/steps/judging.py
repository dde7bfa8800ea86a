"""Rerolls and wild dice go to their orders, and each order gets its outcome."""

from resolver.wasteland.orders.items import TASKS
from resolver.wasteland.steps.checking import allowed_modifier
from resolver.wasteland.steps.damage import match_damage
from resolver.wasteland.steps.play import Play, Result, Side, Task
from resolver.wasteland.steps.rerolls import reroll
from resolver.wasteland.steps.scoring import all_modifiers, by_the_dice, result_of, waits
from resolver.wasteland.steps.sights import hidden_rules
from resolver.wasteland.steps.throws import Throw
from resolver.wasteland.steps.wild import place_wild, wild_dice


def judge(play: Play, side: Side) -> None:
    for task in side.tasks:
        rival = play.side_at(task.cell)
        is_the_rules_own = task.difficulty is not None and task.item.difficulty is None and not task.helped
        if rival and task.action.against and is_the_rules_own:
            task.difficulty = rival.derived[task.action.against]  # it may have paid for its defence since
    wilds = wild_dice(play, side)
    tasks = {task.throw: task for task in side.tasks if task.throw}
    lapsed = [throw for item, throw in side.throws.items() if item.said.kind in TASKS]
    in_play = {task.item for task in tasks.values()}
    lapsed = [throw for throw in lapsed if throw.item not in in_play]

    def failed(throw: Throw) -> bool:
        return throw in tasks and by_the_dice(play, tasks[throw]).outcome != "success"

    reroll(play, side, [*tasks, *lapsed, *wilds], [None, "help", "wild", "reroll"], failed)
    for task in tasks.values():
        _check_typed(play, side, task)
    for wild in wilds:
        place_wild(play, side, wild)
        group = [task for task in side.tasks if task.group == wild.item.said.group]
        choices = [_parts(play, side, task) for task in group]
        tell = not any(hidden_rules(play, side, task) for task in group)
        typed = allowed_modifier(play, wild, choices, tell=tell) if group else None
        for task in group:
            if task.wild is wild and typed is not None:
                task.typed = typed
    for task in side.tasks:
        unsettled = any(one.wild and one.wild.waiting for one in (task, *task.helpers))
        task.result = Result("pending") if unsettled and not task.item.verdict else result_of(play, task)
        task.item.outcome = task.result.outcome
    reroll(play, side, match_damage(play, side), ["damage"], lambda _: True)


def _check_typed(play: Play, side: Side, task: Task) -> None:
    if task.throw:
        choices = [_parts(play, side, task)]
        if task.helpers and (side.rolled("wild") or any(map(waits, task.helpers))):
            choices.append(choices[0] + [1] * play.house.help_limit)  # the help may yet grow
        throws, tell = (task.throw, *task.throw.rerolls), not hidden_rules(play, side, task)
        allowed = [allowed_modifier(play, throw, choices, tell=tell) for throw in throws]
        task.typed = next((typed for typed in allowed if typed is not None), None)


def _parts(play: Play, side: Side, task: Task) -> list[int]:
    """The modifiers as a player may count them: each wound and each point of help apart."""
    parts = []
    for modifier in all_modifiers(play, task):
        if modifier.rule == "wounds":
            parts += [play.settings.wound_penalty] * min(side.wounds, 100)
        elif modifier.rule == "help":
            parts += [1] * modifier.value
        elif modifier.rule != "typed":
            parts.append(modifier.value)
    return parts
