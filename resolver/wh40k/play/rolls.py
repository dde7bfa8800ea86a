"""One roll against a difficulty, and the words that explain it."""

from collections.abc import Sequence
from dataclasses import dataclass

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
) -> Result:
    """`deed` is the roller's own: it keeps the dice, and its best total."""
    if deed and (verdict := deed.ruled.verdict):
        deed.outcome = "success" if verdict.outcome == "success" else "failure"
        text = with_reason(say("by_ruling"), verdict.reason)
        return Result(verdict.outcome == "success", Text(text.en[:-1], text.ru[:-1]), basis="ruling")
    thrown = throw(table, figure, purpose, what, rerolls)
    reached = total(value) + thrown.value
    if deed:
        deed.dice += thrown.dice
        if deed.total is None or deed.difficulty is None or reached - against > deed.total - deed.difficulty:
            dice = table.stage.game.check_dice
            shift = Modifier(check_dice(dice).modifier, "check_dice", Text.same(dice), "house")
            deed.modifiers, deed.total, deed.difficulty = (*value, shift), reached, against
            deed.outcome = "success" if reached >= against else "failure"
    text = say(
        "rolled", base=plain(total(value)), dice=thrown.text, total=plain(reached), against=plain(against)
    )
    return Result(reached >= against, text, reached)
