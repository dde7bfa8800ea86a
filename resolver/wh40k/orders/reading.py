"""The reader's view of the scene, and its declarations as actions."""

from grammar.wh40k import context as seen
from grammar.wh40k.declarations import Declaration
from grammar.wh40k.reader import read_post
from resolver.audit.findings import brief
from resolver.wh40k.book.tables import BANDS
from resolver.wh40k.state.action import MOST_SHOTS, Action
from resolver.wh40k.state.stage import PARTY, Figure, Stage


def context_for(stage: Stage, author: Figure | None) -> seen.Context:
    others = [figure for figure in stage.figures if figure is not author and not figure.now.absent]
    figures = [_as_seen_by(author, other, stage) for other in others]
    weapons = (
        [seen.Weapon(one.name, one.training.ru, one.aliases) for one in stage.weapons(author)]
        if author
        else []
    )
    names = (author.name, *author.now.aliases) if author else ()
    return seen.Context(figures, weapons, names, stage.game.words)


def _as_seen_by(author: Figure | None, other: Figure, stage: Stage) -> seen.Figure:
    band = (author and stage.range(author, other)) or stage.scene.range
    distance = BANDS.index(band) if band else None
    if other.down:  # it can be tended or dragged, but is nobody's "nearest ork"
        return seen.Figure(other.name, other.now.aliases, "", "neutral", distance)
    is_ally = other.side == (author.side if author else PARTY)
    kind = _kind(other, stage.game.language)
    return seen.Figure(other.name, other.now.aliases, kind, "ally" if is_ally else "enemy", distance)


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
        shots=min(said.shots, MOST_SHOTS) if said.shots else None,
        aimed=said.aimed,
        part=said.part,
        way=said.direction,
        words=brief(said.words or said.span.of(text)).strip(" ,.;!") if keeps_words else "",
    )


def actions_in(words: str, stage: Stage, figure: Figure) -> list[Action] | None:
    """What the GM declares in words for somebody. None unless all of it is clear."""
    declarations = read_post(words, context_for(stage, figure)).declarations
    if not declarations or any(said.kind == "unclear" for said in declarations):
        return None
    return [action_of(said, words) for said in declarations]
