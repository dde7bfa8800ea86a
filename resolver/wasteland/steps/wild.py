"""Each group's wild die, and the die that it replaces."""

from collections.abc import Sequence
from dataclasses import replace

from resolver.text import Catalogue
from resolver.wasteland.state import names
from resolver.wasteland.steps.asking import ask_among, question
from resolver.wasteland.steps.checking import finish, roll_fault, usable
from resolver.wasteland.steps.matching import agreement, mentions, names_a_task, narrowed
from resolver.wasteland.steps.play import Play, Result, Side, Task
from resolver.wasteland.steps.scoring import by_the_dice, waits
from resolver.wasteland.steps.throws import Throw

say = Catalogue(__file__, "dice.messages.toml")

_SIDES = 6


def wild_dice(play: Play, side: Side) -> list[Throw]:
    """Those that count: the first of each group."""
    counted: list[Throw] = []
    for rolled in side.rolled("wild"):
        item = rolled.item
        if item.said.continues in ("soak", "damage"):
            item.void(say("wild_is_for_tasks"))
            continue
        served = {throw.item.said.group for throw in counted}
        if not (group := item.said.group or _group_of(play, side, rolled, served)):
            continue
        item.said = replace(item.said, group=group)
        message = say("extra_wild_die", group=names.label(group)) if group in served else None
        if message and play.docket.report(roll_fault(rolled, "extra_wild_die", message)):
            item.void(say("first_wild_counts"))
        elif throw := usable(play, side, rolled, _SIDES):
            counted.append(throw)
    for item in side.declared("wild"):
        if item not in side.throws:
            item.void(say("never_rolled"))
    return counted


def _group_of(play: Play, side: Side, wild: Throw, served: set[str | None]) -> str | None:
    """For a comment that names no group: the only one that has rolled and has no wild die."""
    fitting = [task for task in side.tasks if task.throw and mentions(wild.item.said, task.item.said)]
    fitting = [task for task in fitting if task.throw and task.throw.place < wild.place] or fitting
    fitting.sort(key=lambda task: task.throw.place if task.throw else 0)
    named = {throw.item.said.group for throw in side.rolled("wild") if throw.item.said.group} | served
    unserved = [task for task in fitting if task.group not in named]
    groups = [task.group for task in unserved or fitting[-1:]]
    answer: str | None = groups[-1] if groups else "ignore"
    if len(set(groups)) > 1 or (groups and _may_be_for_soaking(side, wild)):
        options = {group: names.label(group) for group in groups} | {"ignore": say("ignore_it")}
        text = say("wild_of_whom", words=wild.item.words)
        answer = play.docket.ask(question(side, "whose", wild.item, text, options)) or answer
    if answer == "ignore":
        wild.item.void(say("wild_has_no_order"))
        return None
    return answer


def _may_be_for_soaking(side: Side, wild: Throw) -> bool:
    """It names no task and comes right after a Vigor roll, which takes no wild die."""
    earlier = [die.item.said for die in side.throws.values() if die.place < wild.place]
    own = [said for said in earlier if said.kind not in ("explosion", "reroll")]
    return bool(own) and own[-1].kind == "soak" and not names_a_task(wild.item.said)


def place_wild(play: Play, side: Side, wild: Throw) -> None:
    item = wild.item
    group = [task for task in side.tasks if task.group == item.said.group]
    ready = [task for task in group if not waits(task) and not task.item.verdict]
    named = narrowed(
        (task for task in group if _names(wild, task)), lambda task: agreement(item.said, task.item.said)
    )
    if ready and not named:
        text = say("wild_for_what", words=item.words)
        answer = ask_among(play, side, "whose", item, text, (task.item for task in ready))
        named = [task for task in ready if answer in (None, task.item.id)]
    candidates = [task for task in named if task in ready]
    if candidates:
        finish(play, side, wild)
    item.outcome = "pending" if wild.waiting and candidates else "success"
    best = max(candidates, key=lambda task: _benefit(play, task, wild), default=None)
    if best and (
        wild.owed or not wild.faces or _gain(play, best, wild) > 0 or any(one.waiting for one in wild.rerolls)
    ):
        best.wild = wild
        item.note(say("added_to", order=play.title(best.item)))
    else:
        item.note(say("wild_not_needed"))


def _names(wild: Throw, task: Task) -> bool:
    said, order = wild.item.said, task.item.said
    same_goods = not (said.want and order.want) or said.want == order.want
    return mentions(said, order) and same_goods


def _gain(play: Play, task: Task, wild: Throw) -> int:
    return play.value(wild) - max(play.value(throw) for throw in (task.throw, task.wild) if throw)


def _benefit(play: Play, task: Task, wild: Throw) -> list[int]:
    """How much the wild die would help, aim by aim. A helper's die helps through its order."""
    order = task.helped or task
    touched = dict.fromkeys((order, task))
    before = [by_the_dice(play, one) for one in touched]
    gain, previous = _gain(play, task, wild), task.wild
    task.wild = wild if gain > 0 else previous
    after = [by_the_dice(play, one) for one in touched]
    task.wild = previous
    aims = {
        "critical": _criticals(before) - _criticals(after),
        "failure": (after[0].outcome == "success") - (before[0].outcome == "success"),
        "raises": after[0].raises - before[0].raises,
        "total": (after[0].total or 0) - (before[0].total or 0) if gain > 0 else gain,
    }
    return [gain > 0, *(aims[aim] for aim in play.settings.wild_die_aims), task is order]


def _criticals(results: Sequence[Result]) -> int:
    return sum(result.outcome == "critical_failure" for result in results)
