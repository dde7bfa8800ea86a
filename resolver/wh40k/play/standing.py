"""How everybody stands after the turn's actions, told to those who may know."""

from collections.abc import Iterator, Mapping

from resolver.draft import GM, PUBLIC, Line
from resolver.text import Catalogue, Text
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.table import Table
from resolver.wh40k.state.game import Character
from resolver.wh40k.state.stage import Figure, Stage

say = Catalogue(__file__)


def tell_standing(
    table: Table, deeds: list[Deed], before: Mapping[Figure, Character], *, fought: bool
) -> None:
    """After a round, of all in the scene. Else of those whose wounds or shots have changed."""
    stage = table.stage
    shown: dict[str, list[Figure]] = {}
    if fought:
        shown[PUBLIC] = [figure for figure in stage.figures if not figure.now.absent]
    else:
        for figure, was in before.items():
            if (figure.now.wounds, figure.now.loaded) != (was.wounds, was.loaded):
                causes = (one for one in deeds if figure in (one.figure, stage.find(one.action.target)))
                told = dict.fromkeys(one.audience for one in causes if one.stands and one.kind != "check")
                # A count that a secret deed has a part in would give it away.
                for audience in [one for one in told if one != PUBLIC] or [PUBLIC]:
                    shown.setdefault(audience, []).append(figure)
    shown.pop(GM, None)
    for audience, figures in shown.items():
        table.heading(say("standing"), audience)
        table.lines += [Line(Text.join(_standing(stage, one)), audience, "item") for one in figures]


def _standing(stage: Stage, figure: Figure) -> Iterator[Text | str]:
    yield say("wounds", name=figure.name, n=figure.now.wounds, most=figure.most_wounds)
    if figure.down:
        yield say("down")
        return
    if figure.now.cover:
        yield say("is_in_cover")
    if figure.now.aiming:
        yield say("is_aiming")
    for weapon in dict.fromkeys(stage.weapons(figure)):
        if weapon.name in figure.now.loaded and not figure.is_npc:
            yield from figure.describe(weapon)
