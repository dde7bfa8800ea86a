"""The book's tables, read from the TOML files beside this one."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from resolver.text import Text
from resolver.wh40k.book.entries import Education, Entry, Race, Skill, Term, Trait
from resolver.wh40k.book.index import Index

POINTS_PER_ATTRIBUTE = 3
BASE_DIFFICULTY = 3


def _read(name: str) -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def _by_kind(name: str) -> Iterator[dict[str, Any]]:
    for kind, rows in _read(name).items():
        yield from ({"id": key, "kind": kind, **row} for key, row in rows.items())


_TERMS = {
    group: Index(Term(id=key, **row) for key, row in rows.items()) for group, rows in _read("terms").items()
}
ATTRIBUTES, ASPECTS, SKILL_KINDS = _TERMS["attribute"], _TERMS["aspect"], _TERMS["skill_kind"]
SIZES, PARTS, RANGES, LIGHTS = _TERMS["size"], _TERMS["part"], _TERMS["range"], _TERMS["light"]
STANDS, TURNED, ACTIONS, WAYS = _TERMS["stands"], _TERMS["turned"], _TERMS["action"], _TERMS["way"]
BANDS = [band.id for band in RANGES]  # the nearest first
MEASURES = Index((*ASPECTS, *ATTRIBUTES))


def _skill_spellings(skill: Skill) -> Iterator[str]:
    for name in skill.spellings():
        yield name
        for kind in SKILL_KINDS[skill.kind].spellings():
            yield from (f"{name} ({kind})", f"{kind}: {name}")


class Book:
    """The tables that a game may add to or change."""

    def __init__(self, races: Iterable[Race], skills: Iterable[Skill], traits: Iterable[Trait]) -> None:
        self.races, self.skills, self.traits = Index(races), Index(skills, _skill_spellings), Index(traits)
        # What a check can rest on.
        self.bases: Index[Entry] = Index(
            (*MEASURES, *(skill for skill in self.skills if skill.check)),
            lambda entry: _skill_spellings(entry) if isinstance(entry, Skill) else entry.spellings(),
        )


EDUCATIONS = Index(Education(id=key, **row) for key, row in _read("educations").items())
BOOK = Book(
    (Race(id=key, **row) for key, row in _read("races").items()),
    (Skill(**row) for row in _by_kind("skills")),
    (Trait(**row) for row in _by_kind("traits")),
)
# As printed. Whatever reads a sheet takes its game's `Book` instead.
RACES, SKILLS, TRAITS, BASES = BOOK.races, BOOK.skills, BOOK.traits, BOOK.bases

_NAMESAKES = Counter(skill.ru for skill in SKILLS)


def name_of(entry: Entry, subject: str = "") -> Text:
    """A skill has its bracket wherever it could be taken for another."""
    name = entry.name
    if isinstance(entry, Skill) and (entry.kind == "repair" or _NAMESAKES[entry.ru] > 1):
        kind = SKILL_KINDS[entry.kind]
        name = Text(f"{name.en} ({kind.en})", f"{name.ru} ({kind.ru})")
    return Text.join([name, f"({subject})"], " ") if subject else name


def roman(level: int) -> str:
    return "I" * level if 0 < level < 4 else str(level)
