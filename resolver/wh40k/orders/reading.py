"""The reader's view of the scene, and its declarations as actions."""

from dataclasses import replace

from grammar.wh40k import context as seen
from grammar.wh40k.declarations import Declaration
from resolver.audit.findings import brief
from resolver.wh40k.book.tables import RANGES
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.stage import Figure, Stage


def context_for(stage: Stage, author: Figure | None) -> seen.Context:
    others = [figure for figure in stage.figures if figure is not author and not figure.now.absent]
    # The fallen can be tended or dragged, but are nobody's "nearest ork".
    figures = [
        seen.Figure(
            other.name,
            other.now.aliases,
            "" if other.down else _kind(other, stage.game.language),
            "neutral"
            if other.down
            else "ally"
            if other.side == (author.side if author else "party")
            else "enemy",
            RANGES[band].value + 2
            if (band := (author and stage.range(author, other)) or stage.scene.range)
            else None,
        )
        for other in others
    ]
    weapons = (
        [seen.Weapon(one.name, one.training.ru, one.aliases) for one in stage.weapons(author)]
        if author
        else []
    )
    names = (author.name, *author.now.aliases) if author else ()
    return seen.Context(figures, weapons, names, stage.game.words)


def _kind(figure: Figure, language: str) -> str:
    race = figure.build.race
    singular = (name for name in (race.also if race else ()) if name.isascii() == (language == "en"))
    return figure.now.kind or next(singular, race.name.say(language) if race else "")


def action_of(said: Declaration, text: str) -> Action:
    """An unclear one is a check of nothing, until the GM says more."""
    keeps_words = said.kind in ("other", "unclear", "move", "cover")
    return Action(
        action="check" if said.kind in ("other", "unclear") else said.kind,
        target=brief(said.target or ""),
        weapon=brief(said.weapon or ""),
        second_weapon=brief(said.second_weapon or ""),
        both_hands=said.both_hands,
        burst=said.burst,
        shots=min(said.shots, 100) if said.shots else None,
        aimed=said.aimed,
        part=said.part,
        way=said.direction,
        words=brief(said.words or said.span.of(text)).strip(" ,.;!") if keeps_words else "",
    )


def readings_of(said: Declaration) -> list[Declaration]:
    """What an unclear declaration may mean, with each candidate in its place."""
    readings = []
    for one in said.readings:
        if said.doubt == "ambiguous_target" and not one.target:
            readings += [replace(one, target=name) for name in said.candidates]
        elif said.doubt == "ambiguous_weapon" and not one.weapon:
            readings += [replace(one, weapon=name) for name in said.candidates]
        else:
            readings.append(one)
    return [one for one in dict.fromkeys(readings) if one.kind not in ("unclear", "other")]
