"""Values of a game file as people type them: `к8` for 8, `к-20` for K20, «Крышки» for caps."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints

from resolver.text import Catalogue
from resolver.validation import Mistake, with_nearest
from resolver.wasteland.land.cells import area_name, parse_area, parse_cell
from resolver.wasteland.state import names

say = Catalogue(__file__)

MOST = 1_000_000
MOST_AREAS = 20_000


def known_name(name: object, known: Mapping[str, str]) -> str:
    """What a name stands for. `known` goes by folded names."""
    if found := known.get(names.fold(str(name))):
        return found
    choices = ", ".join(dict.fromkeys(known.values()))
    spelled = [meant if names.fold(meant) == spelling else spelling for spelling, meant in known.items()]
    raise Mistake(with_nearest(say("unknown_name", name=name, known=choices), str(name), spelled))


def _one_of(terms: Sequence[str]) -> BeforeValidator:
    known = names.spellings(terms)
    return BeforeValidator(lambda name: known_name(name, known))


def _die(value: object) -> int:
    match = re.fullmatch(r"(?:1?\s*[dдкk])?\s*(\d{1,2})(?:\.0)?", str(value).strip().lower())
    if not match or int(match[1]) not in (0, *names.DICE):
        raise Mistake(say("not_a_die", value=value))
    return int(match[1])


def _cell(value: object) -> str:
    if not (cell := parse_cell(str(value))):
        raise Mistake(say("not_a_cell", value=value))
    return str(cell)


def _area(value: object) -> str:
    if not (corners := parse_area(str(value))):
        raise Mistake(say("not_an_area", value=value))
    return area_name(*corners)


def _listed(value: Any) -> Any:
    """One name where a list is expected is a list of one."""
    return ([value] if value.strip() else []) if isinstance(value, str) else value


def _split(value: Any) -> Any:
    """Cells may be listed in one string, with commas between them."""
    if not isinstance(items := _listed(value), list | tuple):
        return value
    parts = [part for item in items for part in re.split("[,;]", str(item)) if part.strip()]
    if len(parts) > MOST_AREAS:
        raise Mistake(say("too_many_areas", limit=MOST_AREAS))
    return parts


def _no_zeros(counts: dict[str, int]) -> dict[str, int]:
    return {key: count for key, count in counts.items() if count}


Words = Annotated[str, StringConstraints(strip_whitespace=True)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Names = Annotated[tuple[Name, ...], BeforeValidator(_listed)]
Count = Annotated[int, Field(ge=0, le=MOST)]
Positive = Annotated[int, Field(ge=1, le=MOST)]
Shift = Annotated[int, Field(ge=-100, le=100)]
Chance = Annotated[int, Field(ge=0, le=6)]  # in six
Sides = Annotated[int, BeforeValidator(_die)]  # 0 for no die
CellName = Annotated[str, BeforeValidator(_cell)]
Cells = Annotated[tuple[CellName, ...], BeforeValidator(_split)]
Areas = Annotated[tuple[Annotated[str, BeforeValidator(_area)], ...], BeforeValidator(_split)]
Resource = Annotated[str, _one_of(names.RESOURCES)]
Attribute = Annotated[str, _one_of(names.ATTRIBUTES)]
Group = Annotated[str, _one_of(names.GROUPS)]
DerivedName = Annotated[str, _one_of(names.DERIVED)]
Stock = Annotated[dict[Resource, Count], AfterValidator(_no_zeros)]
Specialists = Annotated[dict[Group, Count], AfterValidator(_no_zeros)]
Attributes = Annotated[dict[Attribute, Sides], AfterValidator(_no_zeros)]
Skills = Annotated[dict[Name, Sides], AfterValidator(_no_zeros)]
