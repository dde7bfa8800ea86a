"""A benny buys a second throw of one die."""

from collections.abc import Callable, Sequence

from resolver.text import Catalogue
from resolver.wasteland.orders.items import TASKS, Item, likeness
from resolver.wasteland.steps.asking import Supplied, ask_among, players_die, question
from resolver.wasteland.steps.checking import finish, roll_fault, usable
from resolver.wasteland.steps.matching import agreement, may_mean_either, mentions, narrowed
from resolver.wasteland.steps.play import Play, Side
from resolver.wasteland.steps.purse import BENNIES
from resolver.wasteland.steps.throws import Throw

say = Catalogue(__file__, "dice.messages.toml")


def reroll(
    play: Play,
    side: Side,
    dice: Sequence[Throw],
    kinds: Sequence[str | None],
    failed: Callable[[Throw], bool],
) -> None:
    """Gives the rerolls that continue one of `kinds` to these dice; None is a task's own die."""
    rolled = [throw.item for throw in side.rolled("reroll")]
    for item in rolled + [item for item in side.declared("reroll") if item not in side.throws]:
        if item.said.continues not in kinds or item.outcome != "pending":
            continue
        throw = side.throws.get(item)
        fitting = [die for die in dice if mentions(item.said, die.item.said)]
        if not item.said.continues:
            fitting = [die for die in fitting if die.item.said.kind in TASKS]
        likely = _likeliest(fitting, throw, item, failed)
        first = likely[-1] if likely else None
        if len(likely) != 1 and dice:
            choices = {die.item.id: die for die in likely or dice}
            text = say("reroll_of_what", words=item.words)
            answer = ask_among(play, side, "whose", item, text, (die.item for die in choices.values()))
            first = choices.get(answer) if answer else first
            if not answer and not first:
                continue
        if not first or not first.item.stands:
            item.void(say("nothing_to_reroll"))
        elif throw := throw or _missing(play, side, item, first):
            _pay(play, side, throw, first)


def _likeliest(
    dice: list[Throw], throw: Throw | None, item: Item, failed: Callable[[Throw], bool]
) -> list[Throw]:
    """Of the dice that fit a reroll's comment. What the comment says weighs more than how they fell."""
    likely = narrowed(
        dice,
        lambda die: die.item.stands,
        lambda die: not throw or die.place < throw.place,
        lambda die: agreement(item.said, die.item.said),
        lambda die: likeness(item.said, die.item.said),
        lambda die: not throw or die.sides == throw.sides,
    )
    guessed = narrowed(likely, failed)
    only_helpers = all(die.item.said.kind == "help" for die in guessed)
    return likely if only_helpers and may_mean_either(item.said, likely) else guessed


def _missing(play: Play, side: Side, item: Item, first: Throw) -> Throw | None:
    text = say("no_die", order=play.title(item))
    answer = players_die(
        play, side, question(side, "die", item, text, {"ignore": say("ignore_it")}), first.sides
    )
    if answer == "ignore":
        item.void(say("never_rolled"), "ruling")
    return answer.as_throw(item, first.sides) if isinstance(answer, Supplied) else None


def _pay(play: Play, side: Side, rolled: Throw, first: Throw) -> None:
    item = rolled.item
    if not side.purse[BENNIES]:
        message = say("no_benny", order=play.title(first.item))
        if play.docket.report(roll_fault(rolled, "no_benny", message)):
            item.void(say("no_benny_left"))
            return
    if throw := usable(play, side, rolled, first.sides):
        side.purse.spend({BENNIES: 1}, say("for_reroll"))
        finish(play, side, throw)
        first.rerolls.append(throw)
        item.outcome = "pending" if throw.waiting else "success"
        item.note(say("added_to", order=play.title(first.item)))
