"""A sheet as it was written, and the character that the book makes of it."""
# ruff: noqa: RUF012 - pydantic copies a default for each model

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, Field, StringConstraints

from resolver.text import Text
from resolver.validation import Table
from resolver.wh40k.book.entries import Education, Entry, Feature, Race, Skill, Trait
from resolver.wh40k.book.index import Index, fold
from resolver.wh40k.book.tables import ATTRIBUTES, EDUCATIONS, SKILLS, Book, name_of

E = TypeVar("E", bound=Entry, covariant=True)
F = TypeVar("F", bound=Feature)

MOST_ENTRIES = 200
MOST_LETTERS = 300  # of a name
MOST_SHIFT = 100
MOST_COUNT = 100_000


def _listed(value: Any) -> Any:
    """One name is a list of one. A name that was cut at a comma inside its brackets is put together."""
    if isinstance(value, str):
        return [value] if value.strip() else []
    if not isinstance(value, list | tuple) or not all(isinstance(name, str) for name in value):
        return value
    names: list[str] = []
    for place, name in enumerate(value):
        cut = names and names[-1].count("(") > names[-1].count(")")
        if cut and re.match(r"[^(]*\)", ",".join(value[place : place + 10])):
            names[-1] += f", {name}"
        else:
            names.append(name)
    return names


def _level(value: Any) -> Any:
    return len(value.strip()) if isinstance(value, str) and re.fullmatch(r"\s*[Ii]{1,3}\s*", value) else value


Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MOST_LETTERS)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MOST_LETTERS)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed), Field(max_length=MOST_ENTRIES)]
Level = Annotated[int, BeforeValidator(_level), Field(ge=0, le=99)]
Shift = Annotated[int, Field(ge=-MOST_SHIFT, le=MOST_SHIFT)]
Count = Annotated[int, Field(ge=0, le=MOST_COUNT)]


class Sheet(Table):
    name: Words = ""
    race: Words = ""
    attributes: dict[Annotated[str, BeforeValidator(ATTRIBUTES.id_of)], Level] = {}
    education: dict[Name, Level] = {}
    skills: Names = ()
    traits: Names = ()
    prices: dict[Name, Shift] = {}  # the GM's word on what the book does not price
    weapons: Names = ()


@dataclass(frozen=True, slots=True)
class Pick(Generic[E]):
    """One entry of the book on one sheet."""

    entry: E
    subject: str = ""
    level: int = 0
    free: bool = False  # it comes with the race

    @property
    def name(self) -> Text:
        return name_of(self.entry, self.subject)


@dataclass(frozen=True, slots=True)
class Stranger:
    """A name that stands for no entry, or for several."""

    words: str
    candidates: tuple[Entry, ...]
    ambiguous: bool = False


class Build:
    def __init__(self, sheet: Sheet, book: Book) -> None:
        self.sheet, self.book = sheet, book
        self.strangers: list[Stranger] = []
        self.repeated: list[Text] = []
        self.race: Race | None = book.races.find(sheet.race)
        if sheet.race and not self.race:
            self._stranger(sheet.race, book.races)
        self.educations = self._educations()
        # People list «Лидерство» among their skills and «Снайперство» among their traits.
        features = [self._feature(words, book.skills, book.traits) for words in sheet.skills]
        features += [self._feature(words, book.traits, book.skills) for words in sheet.traits]
        picks = self._once([one for pick in features if pick for one in _by_subject(pick)])
        self.skills = [Pick(one.entry, one.subject) for one in picks if isinstance(one.entry, Skill)]
        self.traits = self._with_gifts(
            [Pick(one.entry, one.subject) for one in picks if isinstance(one.entry, Trait)]
        )

    @property
    def features(self) -> list[Pick[Feature]]:
        return [*self.skills, *self.traits]

    def has(self, key: str) -> bool:
        return bool(self.picks(key))

    def picks(self, key: str) -> list[Pick[Feature]]:
        return [pick for pick in self.features if pick.entry.id == key]

    def level(self, education: str) -> int:
        return max((pick.level for pick in self.educations if pick.entry.id == education), default=0)

    def measure(self, key: str) -> int:
        """An attribute or an aspect."""
        shift = sum(pick.entry.shifts.get(key, 0) for pick in self.traits)
        return self.sheet.attributes.get(key.partition("_")[0], 0) + shift

    def price(self, pick: Pick[Entry]) -> int | None:
        """The GM's price, whether it was given for this subject or for the entry as a whole."""
        prices = {fold(name): price for name, price in self.sheet.prices.items()}
        names = [fold(name + subject) for subject in (pick.subject, "") for name in pick.entry.spellings()]
        return next((prices[name] for name in names if name in prices), None)

    @cached_property
    def weapon_skills(self) -> list[Skill]:
        return [pick.entry for pick in self.skills if pick.entry.kind == "weapon"]

    def mastered(self, pick: Pick[Entry]) -> Skill | None:
        """The weapon of a «Мастерство». A character with one weapon skill need not name it."""
        if pick.subject:
            return weapon_skill(pick.subject)
        return self.weapon_skills[0] if len(self.weapon_skills) == 1 else None

    def _stranger(self, words: str, index: Index[Any]) -> None:
        meant = index.nearest(words) or index.nearest(re.split(r"[(\[:]", words)[0])
        self.strangers.append(Stranger(words, (meant,) if meant else ()))

    def _educations(self) -> list[Pick[Education]]:
        best: dict[tuple[str, str], Pick[Education]] = {}
        for words, level in self.sheet.education.items():
            found, branch = EDUCATIONS.split(words)
            if not found or (branch and not found[0].typed and not _bracketed(words, branch)):
                self._stranger(words, EDUCATIONS)
                continue
            key = (found[0].id, fold(branch) if found[0].typed else "")
            if level > (best[key].level if key in best else 0):
                best[key] = Pick(found[0], branch, level)
        return list(best.values())

    def _feature(self, words: str, *indexes: Index[Any]) -> Pick[Feature] | None:
        for index in indexes:
            found, subject = index.split(words)
            if len(found) > 1:
                self.strangers.append(Stranger(words, tuple(found), ambiguous=True))
                return None
            if found and (not subject or _takes(found[0], words, subject)):
                return Pick(found[0], subject)
        self._stranger(words, indexes[0])
        return None

    def _once(self, picks: list[Pick[Feature]]) -> list[Pick[Feature]]:
        kept: dict[tuple[str, str], Pick[Feature]] = {}
        for pick in picks:
            weapon = weapon_skill(pick.subject) if pick.entry.id == "mastery" else None
            subject = weapon.id if weapon else fold(pick.subject)
            if kept.setdefault((pick.entry.id, subject if pick.entry.subject else ""), pick) is not pick:
                self.repeated.append(pick.name)
        return list(kept.values())

    def _with_gifts(self, own: list[Pick[Trait]]) -> list[Pick[Trait]]:
        """A gift that the sheet lists again is still the one gift."""
        if not self.race:
            return own
        taken = {pick.entry.id for pick in own}
        chosen = [key for key in self.race.choice if key in taken][:1]
        gifts = []
        for key in (*self.race.gifts, *chosen):
            listed = next((pick for pick in own if pick.entry.id == key), None)
            own = [pick for pick in own if pick is not listed]
            gifts.append(Pick(self.book.traits[key], listed.subject if listed else "", free=True))
        return gifts + own


def weapon_skill(words: str) -> Skill | None:
    """«Автомат», «владения автоматом», "with a bolter"."""
    bare = re.sub(r"(?i)^(?:(?:владени\w|с|со|в|with|of|an?|the)\s+)+", "", words)
    found: list[Skill | None] = [*SKILLS.matching(bare), SKILLS.declined(bare)]
    return next((skill for skill in found if skill and skill.kind == "weapon"), None)


def _by_subject(pick: Pick[Feature]) -> list[Pick[Feature]]:
    """«Уязвимые точки (орки, тау)» are two skills. A trait's longer subject may have a comma of its own."""
    subjects = [one for one in re.split(r"\s*[,;]\s*|\s+(?:и|and)\s+", pick.subject) if one]
    plain = isinstance(pick.entry, Trait) and pick.entry.kind == "listed" and " " not in "".join(subjects)
    several = pick.entry.subject and len(subjects) > 1 and (plain or isinstance(pick.entry, Skill))
    return [Pick(pick.entry, one) for one in subjects] if several else [pick]


def _bracketed(words: str, subject: str) -> bool:
    return bool(re.search(r"[(\[:–—-]\s*" + re.escape(subject), words))


def _takes(entry: Feature, words: str, subject: str) -> bool:
    """A trait may have a remark in brackets. After a skill, a wrong bracket names another skill."""
    return entry.subject or (isinstance(entry, Trait) and _bracketed(words, subject))
