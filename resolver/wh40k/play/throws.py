"""The dice of a check: Turnwright's own, or with no secret a number from the GM."""

from dataclasses import dataclass
from functools import cache

from grammar.rolls.model import Expression, Roll
from grammar.rolls.notation import read_notation
from resolver.draft import Die, Option, Question, Trust
from resolver.text import Catalogue, Text
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.sums import signed
from resolver.wh40k.play.table import Table
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Throw:
    value: int
    dice: tuple[Die, ...]
    text: Text


@dataclass(frozen=True, slots=True)
class Reroll:
    trait: Text
    best: bool  # a fear takes the best die, a passion the worst


@cache
def check_dice(notation: str) -> Expression:
    return read_notation(notation)


def throw(
    table: Table,
    figure: Figure,
    purpose: str,
    what: Text,
    rerolls: tuple[Reroll, ...] = (),
    deed: Deed | None = None,
    dice: str = "",
) -> Throw:
    """`dice` are the game's dice of a check, unless given."""
    expression = check_dice(dice or table.stage.game.check_dice)
    count, sides, shift = expression.terms[0].count, expression.terms[0].sides, expression.modifier
    tail = signed(shift) if shift else ""
    if not (secret := table.dice_for(deed)):
        given, trust = _ask(table, figure, purpose, what, rerolls, count, sides)
        die = Die(sides, (given,), say("dice_sum", dice=f"{count}d{sides}"), trust=trust)
        return Throw(given + shift, (die,), say(f"thrown_{trust}", sum=f"{given}{tail}"))
    faces = [
        table.dice.roll(secret, f"{purpose}/{n}" if count > 1 else purpose, sides)
        for n in range(1, count + 1)
    ]
    dropped, notes = [], []
    for number, reroll in enumerate(rerolls, 1):
        place = faces.index(max(faces) if reroll.best else min(faces))
        old, faces[place] = faces[place], table.dice.roll(secret, f"{purpose}/again{number}", sides)
        dropped.append(Die(sides, (old,), reroll.trait, counts=False, trust="turnwright"))
        notes.append(say("rerolled", trait=reroll.trait, old=old, new=faces[place]))
    kept = [Die(sides, (face,), say("die"), trust="turnwright") for face in faces]
    shown = say("thrown", n=count, sum="+".join(map(str, faces)) + tail)
    return Throw(sum(faces) + shift, (*kept, *dropped), Text.join([shown, *notes], " "))


def _ask(
    table: Table,
    figure: Figure,
    purpose: str,
    what: Text,
    rerolls: tuple[Reroll, ...],
    count: int,
    sides: int,
) -> tuple[int, Trust]:
    dice = f"{count}d{sides}"
    again = [say("reroll_best" if one.best else "reroll_worst", trait=one.trait) for one in rerolls]
    offered = {
        entry.id: (entry, entry.roll.total - entry.roll.modifier)
        for entry in table.forum_rolls.get(figure.name, ())
        if isinstance(entry.roll, Roll) and entry.roll.dice == dice and not (entry.held or rerolls)
    }
    question = Question(
        id=f"die:{purpose}",
        text=Text.join([say("give_sum", name=figure.name, what=what, dice=dice), *again], " "),
        options=tuple(
            Option(key, say("forum_roll", n=n, post=one.post.id)) for key, (one, n) in offered.items()
        ),
        actor=figure.name,
    )
    answer = table.number(question, count, count * sides)
    if isinstance(answer, int):
        return answer, "claim"
    entry, given = offered[answer]
    table.forum_rolls[figure.name].remove(entry)
    return given, entry.trust


def draw_lots(table: Table, figures: list[Figure], purpose: str, deed: Deed | None = None) -> list[Figure]:
    """The tied in a random order: one die picks the first, another the next."""
    left = list(figures)
    drawn: list[Figure] = []
    while len(left) > 1:
        key = f"{purpose}/{len(drawn) + 1}"
        if secret := table.dice_for(deed):
            place = table.dice.roll(secret, key, len(left)) - 1
        else:
            options = {one.key: Text.same(one.name) for one in left}
            place = list(options).index(table.fact(f"die:{key}", say("draw_lots"), options))
        drawn.append(left.pop(place))
    return drawn + left
