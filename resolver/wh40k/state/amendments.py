"""A game's own races, skills and traits. One with a name from the book changes only what it gives."""
# ruff: noqa: RUF012 - pydantic copies a default for each model

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from resolver.errors import ResolverError
from resolver.text import Catalogue
from resolver.validation import Mistake, Table
from resolver.wh40k.book.entries import Entry, Race, Skill, Trait
from resolver.wh40k.book.index import Index, fold
from resolver.wh40k.book.tables import ASPECTS, ATTRIBUTES, BOOK, EDUCATIONS, MEASURES, SIZES, Book
from resolver.wh40k.sheet.model import Name, Names, Shift, Words
from resolver.wh40k.sheet.numbers import LEVEL, number_of

say = Catalogue(__file__)

E = TypeVar("E", bound=Entry)

MOST_AMENDMENTS = 200
_HUMAN_LIMITS = BOOK.races["human"].limits
_NONE = ("-", "–", "—")  # in a list: none, where an empty list leaves the book's


def _limits(words: str) -> str:
    ends = re.fullmatch(r"(\d\d?)(?:\s*[-–—]\s*(\d\d?))?", words)
    if not ends or int(ends[1]) > int(ends[2] or ends[1]):
        raise Mistake(say("bad_limits", value=words))
    return f"{ends[1]}–{ends[2] or ends[1]}"


def _legible(name: str) -> str:
    if not fold(name):
        raise Mistake(say("no_letters", name=name))
    return name


Limits = Annotated[Words, BeforeValidator(str), AfterValidator(_limits)]


class _Amendment(Table):
    name: Annotated[Name, AfterValidator(_legible)]
    aliases: Names = ()


class OwnRace(_Amendment):
    physical: Limits | None = None
    social: Limits | None = None
    mental: Limits | None = None
    gifts: Names = ()
    size: Annotated[str, BeforeValidator(SIZES.id_of)] | None = None


class OwnSkill(_Amendment):
    cost: Shift | None = None
    check: Annotated[str, BeforeValidator(MEASURES.id_of)] | None = None
    needs: Names = ()


class OwnTrait(_Amendment):
    cost: Shift | None = None
    shifts: dict[Annotated[str, BeforeValidator(ASPECTS.id_of)], Shift] = {}
    reaction: Shift | None = None


class Amendments(Table):
    race: tuple[OwnRace, ...] = Field(default=(), max_length=MOST_AMENDMENTS)
    skill: tuple[OwnSkill, ...] = Field(default=(), max_length=MOST_AMENDMENTS)
    trait: tuple[OwnTrait, ...] = Field(default=(), max_length=MOST_AMENDMENTS)

    @property
    def book(self) -> Book:
        if not (self.race or self.skill or self.trait):
            return BOOK
        return _amended(self.model_dump_json(include=set(Amendments.model_fields)))


@lru_cache(maxsize=32)
def _amended(amendments: str) -> Book:
    own = Amendments.model_validate_json(amendments)
    traits = _laid_over(BOOK.traits, [_trait(one) for one in own.trait])
    # A prerequisite may be a skill that is listed further down.
    named = Book((), _laid_over(BOOK.skills, [_skill(one, None) for one in own.skill]), traits)
    book = Book(
        _laid_over(BOOK.races, [_race(one, named) for one in own.race]),
        _laid_over(BOOK.skills, [_skill(one, named) for one in own.skill]),
        traits,
    )
    _refuse_namesakes(own.race, book.races)
    _refuse_namesakes(own.skill, book.skills, book.traits, MEASURES, EDUCATIONS)
    _refuse_namesakes(own.trait, book.traits, book.skills, EDUCATIONS)
    return book


def _laid_over(printed: Iterable[E], own: list[E]) -> list[E]:
    ids = [entry.id for entry in own]
    if twice := next((entry for entry in own if ids.count(entry.id) > 1), None):
        raise ResolverError(say("named_twice", name=twice.name))
    return list({entry.id: entry for entry in (*printed, *own)}.values())


def _refuse_namesakes(own: Iterable[_Amendment], *indexes: Index[Any]) -> None:
    for name in (name for one in own for name in (one.name, *one.aliases)):
        if sum(len(index.matching(name)) for index in indexes) > 1:
            raise ResolverError(say("namesake", name=name))


def _entry(own: _Amendment, printed: Index[E], model: type[E], **new: Any) -> E:
    """The book's entry of that name, or else one made of `new`."""
    key = re.sub(r"\W+", "_", own.name).strip("_")
    entry = printed.find(own.name) or model(id=key, ru=own.name, en=own.name, **new)
    return entry.model_copy(update={"also": (*entry.also, *own.aliases)})


def _with(entry: E, **changes: Any) -> E:
    return entry.model_copy(update={key: value for key, value in changes.items() if value is not None})


def _trait(own: OwnTrait) -> Trait:
    trait = _entry(own, BOOK.traits, Trait, kind="listed", cost=1)
    return _with(
        trait,
        cost=own.cost,
        kind=None if own.cost is None else "listed",  # with a price, it is no longer the GM's to name one
        shifts=trait.shifts | own.shifts,
        reaction=None if own.reaction is None else (own.reaction, own.reaction),
    )


def _skill(own: OwnSkill, named: Book | None) -> Skill:
    needs = None
    if named and own.needs:
        needs = tuple(_need(own, words, named) for words in own.needs if words not in _NONE)
    skill = _entry(own, BOOK.skills, Skill, kind="special", cost=1)
    return _with(skill, cost=own.cost, check=(own.check,) if own.check else None, needs=needs)


def _need(own: OwnSkill, words: str, book: Book) -> str:
    if education := EDUCATIONS.find(LEVEL.sub("", words)):
        level = LEVEL.search(words)
        return f"{education.id} {number_of(level[1]) if level else 1}"
    return _id_in(book.traits if book.traits.find(words) else book.skills, words, own)


def _race(own: OwnRace, book: Book) -> Race:
    race = _entry(own, BOOK.races, Race, limits=_HUMAN_LIMITS)
    given = {one.id: tuple(map(int, span.split("–"))) for one in ATTRIBUTES if (span := getattr(own, one.id))}
    gifts = tuple(dict.fromkeys(_id_in(book.traits, name, own) for name in own.gifts if name not in _NONE))
    return _with(
        race,
        limits=(race.limits or _HUMAN_LIMITS) | given if given else None,
        gifts=gifts if own.gifts else None,
        size=own.size,
    )


def _id_in(index: Index[Any], name: str, own: _Amendment) -> str:
    try:
        return index.id_of(name)
    except Mistake as mistake:
        raise ResolverError(say("about", name=own.name, problem=mistake.text)) from None
