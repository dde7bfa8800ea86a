"""One roll against a difficulty, and the words that explain it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from resolver.draft import Basis, Modifier
from resolver.orders.verdicts import with_reason
from resolver.text import Catalogue, Text
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.sums import plain, total
from resolver.wh40k.play.table import Table
from resolver.wh40k.play.throws import Reroll, check_dice, throw
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Result:
    success: bool
    text: Text
    total: int | None = None  # None: the GM gave the outcome
    # The dice of a check are a house rule.
    basis: Basis = "house"


def roll(
    table: Table,
    figure: Figure,
    purpose: str,
    what: Text,
    value: Sequence[Modifier],
    against: int,
    rerolls: tuple[Reroll, ...] = (),
    deed: Deed | None = None,
    shot: int = 0,
) -> Result:
    """`deed` is what calls for the roll. If it is the roller's own, it keeps the dice and its best total."""
    own = deed if deed and deed.figure is figure else None
    if own and (verdict := own.ruled.verdict):
        success = verdict.outcome == "success"
        own.outcome = "success" if success else "failure"
        text = with_reason(say("by_ruling"), verdict.reason)
        return Result(success, Text(text.en[:-1], text.ru[:-1]), basis="ruling")  # it stands in mid-sentence
    thrown = throw(table, figure, purpose, what, rerolls, deed)
    reached = total(value) + thrown.value
    if own:
        own.dice += [
            replace(die, role=say("of_shot", n=shot)) if shot and die.counts else die for die in thrown.dice
        ]
        if own.total is None or own.difficulty is None or reached - against > own.total - own.difficulty:
            dice = table.stage.game.check_dice
            shift = Modifier(check_dice(dice).modifier, "check_dice", say("dice_shift", dice=dice), "house")
            own.modifiers, own.total, own.difficulty = (*value, shift), reached, against
            own.outcome = "success" if reached >= against else "failure"
    text = say(
        "rolled", base=plain(total(value)), dice=thrown.text, total=plain(reached), against=plain(against)
    )
    return Result(reached >= against, text, reached)
