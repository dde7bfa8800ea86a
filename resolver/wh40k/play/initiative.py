"""Before a round: who is taken by surprise, and who acts when."""

from contextlib import suppress
from itertools import groupby

from resolver.draft import Modifier
from resolver.text import Catalogue, Text
from resolver.wh40k.orders.titles import title_of
from resolver.wh40k.play.rolls import roll
from resolver.wh40k.play.sums import basis_of, listed, plain, total
from resolver.wh40k.play.table import Table, Unanswered
from resolver.wh40k.play.throws import draw_lots, throw
from resolver.wh40k.play.values import measure, passions, reaction
from resolver.wh40k.sheet.model import MOST_SHIFT
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


def spring_surprise(table: Table) -> None:
    """Those who fail to react lose the round in which the unexpected happens."""
    stage = table.stage
    surpriser, against = stage.find(stage.scene.surprise_by), stage.scene.surprise_difficulty
    if not surpriser and against is None:
        return
    table.heading(say("surprise"))
    if stage.scene.fight and stage.scene.round > 1:
        table.note(say("late_surprise"))
    stage.set_scene(surprise_by="", surprise_difficulty=None)
    with suppress(Unanswered):
        if surpriser and against is None:
            value = _alertness(table, surpriser)
            thrown = throw(table, surpriser, f"surprise/{surpriser.key}", say("surprise"))
            against = total(value) + thrown.value
            text = say(
                "surprises", name=surpriser.name, parts=listed(value), dice=thrown.text, n=plain(against)
            )
            table.tell(text, basis="house")
        for figure in stage.active:
            # Friends are taken to be in on it, unless there is nobody else to surprise.
            if not surpriser or figure in (stage.enemies(surpriser) or set(stage.active) - {surpriser}):
                with suppress(Unanswered):
                    _react(table, figure, against or 0, surpriser)


def _alertness(table: Table, figure: Figure) -> list[Modifier]:
    return [measure(figure, "physical_control"), *reaction(table.stage, figure)]


def _react(table: Table, figure: Figure, against: int, surpriser: Figure | None) -> None:
    rage, rerolls = passions(table, figure, surpriser) if surpriser else ([], ())
    value = _alertness(table, figure) + rage
    result = roll(table, figure, f"react/{figure.key}", say("reaction_check"), value, against, rerolls)
    who = say("with_value", name=figure.name, parts=listed(value))
    effect = say("reacts" if result.success else "loses_round")
    table.tell(say("attack", who=who, roll=result.text, effect=effect), basis=result.basis)
    figure.set(skips=figure.now.skips or not result.success)


def roll_initiative(table: Table, heading: Text) -> None:
    """For all who have none, listed as they declare: the slowest first."""
    stage, told = table.stage, {}
    for figure in stage.active:
        if figure.now.speed is None:
            with suppress(Unanswered):
                bonus = reaction(stage, figure)
                purpose = f"speed{stage.scene.round}/{figure.key}"
                thrown = throw(table, figure, purpose, say("initiative", n=stage.scene.round), dice="1d6")
                parts = [Modifier(thrown.value, "die", say("die")), *bonus]
                figure.set(speed=max(-MOST_SHIFT, min(MOST_SHIFT, total(parts))))
                told[figure] = parts
    if told:
        table.heading(heading)
    open_cards = not stage.game.settings.declare_at_once
    for figure in sorted(told, key=lambda one: (one.now.speed, not one.is_npc)):
        line = [say("speed", name=figure.name, n=plain(figure.now.speed or 0), parts=listed(told[figure]))]
        open_cards &= figure.is_npc or figure.now.skips
        # What a faster one is about to do is not for the slower to know.
        actions = figure.now.carried or (figure.now.order,) * open_cards
        titles = [
            title_of(one) for one in actions if one and not one.secret and _still_possible(table, one.target)
        ]
        if figure.now.skips:
            line.append(say("sits_out"))
        elif titles and (open_cards or not figure.is_npc):
            line.append(say("has_declared", actions=Text.join(titles, "; ")))
        table.tell(Text.join(line, " "), basis=basis_of(told[figure]))


def _still_possible(table: Table, target: str) -> bool:
    return not target or table.stage.find(target) in table.stage.active


def fastest_first(table: Table, figures: list[Figure]) -> list[Figure]:
    """The book does not part equal speeds here; as in a contest, a die does."""
    ordered = []
    ranked = sorted(figures, key=lambda figure: -(figure.now.speed or 0))
    for speed, group in groupby(ranked, key=lambda figure: figure.now.speed):
        tied = list(group)
        if len(tied) > 1:
            with suppress(Unanswered):
                tied = draw_lots(table, tied, f"tie{speed}")
                table.tell(say("tied", names=", ".join(one.name for one in tied)), basis="house", item=False)
        ordered += tied
    return ordered
