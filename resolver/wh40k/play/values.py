"""What a character brings to a roll: a base value, and the traits and skills that change it."""

import re
from functools import partial

from resolver.draft import Modifier
from resolver.text import Catalogue, Text
from resolver.wh40k.book.entries import Feature, Skill
from resolver.wh40k.book.index import fold, stems
from resolver.wh40k.book.tables import LIGHTS, MEASURES
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.scene import ask_range, light
from resolver.wh40k.play.table import Table, together
from resolver.wh40k.play.throws import Reroll
from resolver.wh40k.sheet.model import Pick, weapon_skill
from resolver.wh40k.state.stage import Figure, Stage
from resolver.wh40k.state.weapons import Weapon

say = Catalogue(__file__)

_PREPOSITION = re.compile(r"^(?:of|for|against|к|перед|против|на)\s+", re.IGNORECASE)
# Whether a trait taken for one of these covers the other is the GM's to say.
_KIN = ({"eldar", "dark_eldar"}, {"ork", "gretchin"})


def measure(figure: Figure, key: str) -> Modifier:
    return Modifier(figure.build.measure(key), key, MEASURES[key].name)


def base_value(table: Table, figure: Figure, base: str, weapon: Weapon | None = None) -> list[Modifier]:
    """`base` is an attribute, an aspect or a skill."""
    skill = table.stage.book.bases[base]
    if not isinstance(skill, Skill):
        return [_steadiest(table, figure) if base == "social_resistance" else measure(figure, base)]
    parts = [measure(figure, skill.check[-1 if weapon and weapon.mounted else 0])]
    if not figure.build.has(skill.id):
        parts.append(Modifier(table.stage.game.house.untrained, "untrained", say("untrained"), "house"))
    for pick in figure.build.picks("mastery"):
        if skill.kind == "weapon" and not pick.subject and not figure.build.mastered(pick):
            mastered = _ruled(table, figure, pick, skill.id, skill.name)
        else:
            mastered = (meant := figure.build.mastered(pick)) is not None and meant.id == skill.id
        if mastered:
            parts.append(Modifier(1, "mastery", pick.entry.name))
    if weapon and weapon.accuracy:
        example = weapon in table.stage.armoury.examples
        parts.append(Modifier(weapon.accuracy, "accuracy", say("accuracy"), "house" if example else "book"))
    return parts


def _steadiest(table: Table, figure: Figure) -> Modifier:
    """A friend at point-blank range who has Leadership lends their will."""
    best = measure(figure, "social_resistance")
    for other in table.stage.active:
        will = other.build.measure("social_resistance")
        leads = other.side == figure.side and other.build.has("leadership") and will > best.value
        if (
            leads
            and (table.stage.range(figure, other) or ask_range(table, figure, other, leader=True))
            == "point_blank"
        ):
            best = Modifier(will, "leadership", say("leaders_will", name=other.name))
    return best


def reaction(stage: Stage, figure: Figure) -> list[Modifier]:
    later = int(stage.scene.fight and stage.scene.round > 1)
    parts = [Modifier(pick.entry.reaction[later], pick.entry.id, pick.name) for pick in figure.build.features]
    if weapon := stage.in_hand(figure):
        example = weapon in stage.armoury.examples
        parts.append(
            Modifier(weapon.reaction, "weapon", Text.same(weapon.name), "house" if example else "book")
        )
    return [part for part in parts if part.value]


def passions(
    table: Table, figure: Figure, other: Figure | Deed, weapon: Weapon | None = None
) -> tuple[list[Modifier], tuple[Reroll, ...]]:
    """What rage adds, and the dice that fear and passion throw again, against somebody or in some deed."""
    own = [pick for key in ("rage", "fear", "passion") for pick in figure.build.picks(key)]
    holding = together(*(partial(applies, table, figure, pick, other, weapon) for pick in own))
    picks = [pick for pick, holds in zip(own, holding, strict=True) if holds]
    rage = [Modifier(1, "rage", pick.name) for pick in picks if pick.entry.id == "rage"]
    return rage[:1], tuple(
        Reroll(pick.name, pick.entry.id == "fear") for pick in picks if pick.entry.id != "rage"
    )


def applies(
    table: Table, figure: Figure, pick: Pick[Feature], other: Figure | Deed, weapon: Weapon | None = None
) -> bool:
    """Whether this is what the trait was taken for. Where the names do not tell, the GM does."""
    if isinstance(other, Deed):
        options = {"no": say("does_not_apply"), "yes": say("applies")}
        topic = f"{pick.entry.id}-{figure.key}-{fold(pick.subject)}"
        text = say("ask_applies_here", feature=pick.name, action=other.title)
        return table.choose(other, topic, text, options) == "yes"
    subject = _PREPOSITION.sub("", pick.subject)
    if subject and stems(subject) in map(stems, (other.name, other.now.kind, *other.now.aliases)):
        return True
    if (race := table.stage.book.races.declined(subject)) and (theirs := other.build.race):
        # A race with no limits, such as «ксеносы», may take in others.
        if race is theirs or (race.limits and theirs.limits and {race.id, theirs.id} not in _KIN):
            return race is theirs
    elif LIGHTS.declined(subject) is LIGHTS["dark"]:
        return light(table) in ("dark", "pitch_dark")
    elif skill := weapon_skill(subject):
        # One loves the weapon that one is using, and fears or hates another's.
        held = weapon if pick.entry.id == "passion" else table.stage.in_hand(other)
        return held is not None and held.skill == skill.id
    return _ruled(table, figure, pick, fold(other.species or other.name), Text.same(other.name))


def _ruled(table: Table, figure: Figure, pick: Pick[Feature], about: str, name: Text) -> bool:
    key = "-".join(filter(None, (pick.entry.id, fold(pick.subject), about)))
    if key not in figure.now.applies:
        options = {"no": say("does_not_apply"), "yes": say("applies")}
        text = say("ask_applies", name=figure.name, feature=pick.name, other=name)
        answer = table.fact(f"applies:{figure.key}:{key}", text, options)
        figure.set(applies=figure.now.applies | {key: answer == "yes"})
    return figure.now.applies[key]
