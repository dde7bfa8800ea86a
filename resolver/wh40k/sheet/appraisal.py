"""What a sheet costs, line by line, and what is wrong with it."""

from collections.abc import Iterator
from dataclasses import dataclass

from resolver.text import Catalogue, Text
from resolver.wh40k.book.entries import Entry, Skill, Trait
from resolver.wh40k.book.index import fold
from resolver.wh40k.book.tables import (
    ASPECTS,
    ATTRIBUTES,
    EDUCATIONS,
    POINTS_PER_ATTRIBUTE,
    SKILLS,
    TRAITS,
    Book,
    name_of,
    roman,
)
from resolver.wh40k.sheet.model import Build, Pick

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Fault:
    code: str
    about: str  # tells apart two faults of one code
    message: Text


@dataclass(frozen=True, slots=True)
class Cost:
    text: Text
    points: int = 0
    by_gm: bool = False


@dataclass(frozen=True, slots=True)
class Appraisal:
    costs: tuple[Cost, ...]
    faults: tuple[Fault, ...]
    summary: tuple[Text, ...]

    @property
    def points(self) -> int:
        return sum(cost.points for cost in self.costs)


def appraise(build: Build, budget: int, most_flaws: int) -> Appraisal:
    costs = tuple(_costs(build))
    points = sum(cost.points for cost in costs)
    faults = [*_names(build), *_limits(build), *_prerequisites(build), *_prices(build)]
    flaws = [pick.name for pick in build.traits if _trait_cost(build, pick).points < 0]
    if len(flaws) > most_flaws:
        message = say("too_many_flaws", n=len(flaws), limit=most_flaws, names=Text.join(flaws))
        faults.append(Fault("too_many_flaws", "", message))
    if points > budget:
        faults.append(
            Fault("over_budget", "", say("over_budget", n=points, limit=budget, over=points - budget))
        )
    aspects = Text.join(Text.join([one.name, str(build.measure(one.id))], " ") for one in ASPECTS)
    summary = [say("total", n=points, limit=budget), say("aspects", aspects=aspects)]
    summary += [say("repeated", name=name) for name in build.repeated]
    return Appraisal(costs, tuple(faults), tuple(summary))


def unusable(build: Build) -> list[Fault]:
    """The faults that even the GM cannot allow, as the rules could do nothing with such a character."""
    missing = [fault for fault in _limits(build) if fault.code == "incomplete" and fault.about != "race"]
    return [*_names(build), *missing]


def awaiting_gm(build: Build) -> list[Pick[Entry]]:
    """All that is taken by the GM's word, and has not had it."""
    picks: list[Pick[Entry]] = [Pick(build.race)] if build.race and not build.race.limits else []
    picks += [pick for pick in build.educations if pick.entry.by_gm]
    picks += [pick for pick in build.traits if pick.entry.kind != "listed" and not pick.free]
    return [pick for pick in picks if build.price(pick) is None]


def left_open(build: Build) -> Iterator[Fault]:
    """Choices that change no cost, but must be made before the character can play."""
    choice = build.race.choice if build.race else ()
    if choice and not any(map(build.has, choice)):
        yield Fault(
            "incomplete", "choice", say("choice_open", names=Text.join(TRAITS[key].name for key in choice))
        )
    for pick in build.features:
        social = isinstance(pick.entry, Trait) and pick.entry.kind == "social"
        obvious = pick.entry.id == "mastery" and len(build.weapon_skills) < 2
        if pick.entry.subject and not (pick.subject or social or obvious):
            yield Fault("incomplete", pick.entry.id, say("subject_open", name=pick.name))


def _line(name: Text, points: int, by_gm: bool = False) -> Cost:
    return Cost(say("cost", name=name, n=f"{points}".replace("-", "−")), points, by_gm)


def _costs(build: Build) -> Iterator[Cost]:
    if build.race and not build.race.limits:
        yield _by_gm(build, Pick(build.race))
    for attribute in ATTRIBUTES:
        if level := build.measure(attribute.id):
            yield _line(Text.join([attribute.name, str(level)], " "), level * POINTS_PER_ATTRIBUTE)
    for pick in build.educations:
        name = say("education", name=pick.name, level=roman(pick.level))
        extra = (build.price(pick) or 0) if pick.entry.by_gm else 0
        yield _line(name, sum(pick.entry.costs[: pick.level]) + extra, bool(extra))
    yield from (_line(pick.name, pick.entry.cost) for pick in build.skills)
    yield from (_trait_cost(build, pick) for pick in build.traits)


def _trait_cost(build: Build, pick: Pick[Trait]) -> Cost:
    if pick.free:
        return Cost(say("cost_racial", name=pick.name))
    return _line(pick.name, pick.entry.cost) if pick.entry.kind == "listed" else _by_gm(build, pick)


def _by_gm(build: Build, pick: Pick[Entry]) -> Cost:
    price = build.price(pick)
    return Cost(say("cost_open", name=pick.name)) if price is None else _line(pick.name, price, True)


def _names(build: Build) -> Iterator[Fault]:
    for stranger in build.strangers:
        names = Text.join(say("quoted", name=name_of(entry)) for entry in stranger.candidates)
        key = "ambiguous" if stranger.ambiguous else "unknown_near" if stranger.candidates else "unknown"
        yield Fault("unknown_name", fold(stranger.words), say(key, name=stranger.words, names=names))
    for pick in build.picks("mastery"):
        if pick.subject and not build.mastered(pick):
            meant = SKILLS.nearest(pick.subject)
            key = "unknown_near" if meant else "unknown"
            message = say(key, name=pick.subject, names=say("quoted", name=name_of(meant)) if meant else "")
            yield Fault("unknown_name", fold(pick.subject), message)


def _limits(build: Build) -> Iterator[Fault]:
    if not build.sheet.race:
        yield Fault("incomplete", "race", say("no_race"))
    for attribute in ATTRIBUTES:
        level = build.sheet.attributes.get(attribute.id)
        if level is None:
            yield Fault("incomplete", attribute.id, say("no_attribute", name=attribute.name))
        elif build.race and build.race.limits:
            low, high = build.race.limits[attribute.id]
            if not low <= level <= high:
                span = f"{low}–{high}" if low < high else str(low)
                message = say("racial_limit", name=attribute.name, n=level, race=build.race.name, span=span)
                yield Fault("racial_limit", attribute.id, message)
    for pick in build.educations:
        if pick.level > len(pick.entry.costs):
            yield Fault("no_such_level", pick.entry.id, say("no_such_level", name=pick.name, n=pick.level))


def _prerequisites(build: Build) -> Iterator[Fault]:
    for pick in build.skills:
        needs = pick.entry.needs
        if pick.entry.id == "mastery" and pick.subject and (weapon := build.mastered(pick)):
            needs = (weapon.id,)
        choices = [[part.strip() for part in need.split("|")] for need in needs]
        lacking = [either for either in choices if not any(_holds(build, need) for need in either)]
        if lacking:
            wanted = Text.join((_either(either, build.book) for either in lacking), "; ")
            message = say("missing_prerequisite", name=pick.name, needs=wanted)
            yield Fault("missing_prerequisite", pick.entry.id + fold(pick.subject), message)


def _holds(build: Build, need: str) -> bool:
    key, _, detail = need.partition(" ")
    if key == "any" and detail:
        return any(detail in (skill.kind, *skill.tags) for skill in build.weapon_skills)
    return build.level(key) >= int(detail) if detail else build.has(key)


def _either(needs: list[str], book: Book) -> Text:
    names = [_need_name(need, book) for need in needs]
    return Text(" or ".join(name.en for name in names), " или ".join(name.ru for name in names))


def _need_name(need: str, book: Book) -> Text:
    key, _, detail = need.partition(" ")
    if key == "any" and detail:
        return say(f"any_{detail}")
    if detail:
        return say("need_education", name=EDUCATIONS[key].name, level=roman(int(detail)))
    entry: Skill | Trait = book.skills[key] if key in book.skills else book.traits[key]
    return say(
        {"mark": "need_mark", "listed": "need_trait", "social": "need_trait"}.get(entry.kind, "need_skill"),
        name=name_of(entry),
    )


def _prices(build: Build) -> Iterator[Fault]:
    """A mark or a psyker's training needs the GM's word too, but the sum is known without it."""
    for pick in awaiting_gm(build):
        if pick.entry is build.race or (isinstance(pick.entry, Trait) and pick.entry.kind == "social"):
            yield Fault("needs_ruling", fold(pick.name.en), say("needs_ruling", name=pick.name))
    for trait in build.traits:
        if trait.entry.always_merit and (build.price(trait) or 0) < 0:
            yield Fault("needs_ruling", fold(trait.name.en), say("always_merit", name=trait.name))
