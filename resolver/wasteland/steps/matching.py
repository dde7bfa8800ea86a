"""Which die the comment of an explosion, a reroll, a wild die, a damage roll or a helper means."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from grammar.wasteland.declarations import Declaration
from resolver.wasteland.orders.items import TASKS
from resolver.wasteland.steps.throws import Throw

T = TypeVar("T")


def narrowed(candidates: Iterable[T], *scores: Callable[[T], int]) -> list[T]:
    """Those that do best by the first score, of them those that do best by the second, and so on."""
    left = list(candidates)
    for score in scores:
        if len(left) > 1:
            best = max(map(score, left))
            left = [one for one in left if score(one) == best]
    return left


def mentions(comment: Declaration, die: Declaration) -> bool:
    """Whether the comment can mean this die."""
    if comment.continues and comment.continues not in (die.kind, die.continues):
        return False
    if die.kind == "soak" and not comment.continues:
        return not names_a_task(comment)
    group = "lieutenant" if die.kind == "damage" else die.group
    pairs = ((comment.group, group), (comment.action, die.action), (comment.target, die.target))
    return not any(named and known and named != known for named, known in pairs)


def names_a_task(comment: Declaration) -> bool:
    return bool(comment.group or comment.action or comment.target)


def agreement(comment: Declaration, die: Declaration) -> int:
    """What tells two tasks of one kind apart: +1 for the same specialist or goods, and -1 for others."""
    pairs = ((comment.specialist, die.specialist), (comment.want, die.want), (comment.give, die.give))
    return sum(1 if named == known else -1 for named, known in pairs if named and known)


def may_mean_either(comment: Declaration, dice: Iterable[Throw]) -> bool:
    """A task's name fits both its own die and its helper's."""
    return bool(comment.action) and {die.item.said.kind for die in dice} >= set(TASKS)


def continued_by(explosion: Throw, throws: Iterable[Throw]) -> list[Throw]:
    """The latest unfinished die that fits the explosion's comment, or all that it cannot choose between."""
    said = explosion.item.said

    def is_own_die(die: Declaration) -> bool:
        return die.kind in (*TASKS, "reroll") and not die.continues

    def is_exact(die: Declaration) -> bool:
        return said.action in (None, die.action) and said.target in (None, die.target)

    unfinished = (throw for throw in throws if throw.owed and throw.place < explosion.place)
    likely = narrowed(
        (throw for throw in unfinished if mentions(said, throw.item.said)),
        lambda throw: throw.sides == explosion.sides,
        lambda throw: names_a_task(said) and not said.continues and is_own_die(throw.item.said),
        lambda throw: is_exact(throw.item.said),
        lambda throw: agreement(said, throw.item.said),
    )
    if (said.specialist and not any(die.item.said.specialist for die in likely)) or may_mean_either(
        said, likely
    ):
        return likely
    return narrowed(likely, lambda throw: max(one.place for one in (throw, *throw.explosions)))
