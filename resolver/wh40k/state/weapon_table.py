"""The GM's table of weapons: eleven columns, between slashes or as a spreadsheet saves them."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from resolver.errors import ResolverError
from resolver.text import Catalogue, Text
from resolver.validation import Mistake, validate
from resolver.wh40k.book.index import fold
from resolver.wh40k.book.tables import SKILLS
from resolver.wh40k.state.weapons import MOST_WEAPONS, WEAPON_SKILLS, Weapon

say = Catalogue(__file__)

COLUMNS = (
    *("name", "skill", "size", "reaction", "accuracy", "range"),
    *("penetration", "wounds", "rate", "magazine", "magazine_type"),
)
_OTHER_HEADS = {"оружие": "name", "weapon": "name", "навык": "skill", "реакция": "reaction", "раны": "wounds"}
_OTHER_HEADS |= {"урон": "wounds", "damage": "wounds", "обойма": "magazine", "скорострельность": "rate"}
_FEWEST_HEADS = 4  # known words that make a line one of headings


@cache
def examples(language: str) -> tuple[Weapon, ...]:
    """Each is also known by its name in the other language."""
    weapons = []
    for one in read_table(Path(__file__).with_name("examples.txt").read_text(encoding="utf-8")):
        names = one.name.split(" = ")[:: 1 if language == "ru" else -1]
        weapons.append(one.model_copy(update={"name": names[0], "aliases": (names[1],)}))
    return tuple(weapons)


def read_table(text: str) -> list[Weapon]:
    if "\0" in text or text.startswith("PK\x03"):
        raise ResolverError(say("table_not_text"))
    rows = max((list(_rows(text, mark)) for mark in "/;\t,|"), key=_fitness)
    columns: Sequence[str] = COLUMNS
    weapons: dict[str, Weapon] = {}
    for number, cells in rows:
        if heads := _heads(cells, number):
            columns = heads
        elif _is_weapon(cells):
            weapon = _weapon(number, columns, cells)
            if weapons.setdefault(fold(weapon.name), weapon) != weapon:
                raise ResolverError(say("table_line", n=number, problem=say("named_twice", name=weapon.name)))
    if not 0 < len(weapons) <= MOST_WEAPONS:
        raise ResolverError(say("table_empty", columns=_column_names(), limit=MOST_WEAPONS))
    return list(weapons.values())


def _rows(text: str, mark: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=mark, skipinitialspace=mark != "\t")
    try:
        for row in reader:
            cells = [" ".join(cell.split()) for cell in row]
            if any(cells) and not cells[0].startswith("#"):
                yield reader.line_num, _rejoined(cells) if mark == "/" else cells
    except csv.Error:
        raise ResolverError(say("table_not_text")) from None


def _rejoined(cells: list[str]) -> list[str]:
    """A skill such as «Пистолет/Револьвер» has a slash of its own."""
    both = "/".join(cells[1:3])
    return [cells[0], both, *cells[3:]] if len(cells) > 2 and fold(cells[2]) and SKILLS.find(both) else cells


def _fitness(rows: list[tuple[int, list[str]]]) -> int:
    return sum(min(len(cells), len(COLUMNS)) - 1 for _, cells in rows)


def _is_weapon(cells: list[str]) -> bool:
    """Not a title, a section's name, a ruled line, a total or a note."""
    filled = [cell for cell in cells if re.search(r"\w", cell)]
    numbers = sum(bool(re.fullmatch(r"[-+−–]?[\d.,]+", cell)) for cell in filled)
    if filled and fold(filled[0]) in ("итого", "всего", "total"):
        return False
    return numbers > 2 or any(map(WEAPON_SKILLS.find, filled[1:2]))


def _heads(cells: list[str], number: int) -> list[str]:
    """A line of headings lets the columns stand in any order, with others among them."""
    known = {fold(name): key for name, key in _OTHER_HEADS.items()}
    for key in COLUMNS:
        known |= {fold(name): key for name in (key, say(f"column_{key}").en, say(f"column_{key}").ru)}
    heads = [known.get(fold(re.sub(r"\(.*\)|,.*", "", cell)), "") for cell in cells]
    if len(set(heads) - {""}) < _FEWEST_HEADS:
        return []
    if missing := [key for key in COLUMNS if key not in heads]:
        in_place = all(head in ("", key) for head, key in zip(heads, COLUMNS, strict=False))
        if in_place and len(heads) >= len(COLUMNS):
            return [*COLUMNS, *[""] * (len(heads) - len(COLUMNS))]
        problem = say("table_lacks", name=say(f"column_{missing[0]}"))
        raise ResolverError(say("table_line", n=number, problem=problem))
    return heads


def _weapon(number: int, columns: Sequence[str], cells: list[str]) -> Weapon:
    if columns is COLUMNS and not any(cells[: len(cells) - len(COLUMNS)][:1]):
        cells = cells[next(place for place, cell in enumerate(cells) if cell) :]
    try:
        last = max(place for place, key in enumerate(columns) if key not in ("", "magazine_type"))
        if len(cells) <= last or any(cells[len(columns) :]):
            raise Mistake(say("table_width", n=len(cells), columns=_column_names()))
        return validate(Weapon, {key: cell for key, cell in zip(columns, cells, strict=False) if key})
    except (ResolverError, Mistake) as error:
        raise ResolverError(say("table_line", n=number, problem=error.text)) from None


def _column_names() -> Text:
    return Text.join((say(f"column_{key}") for key in COLUMNS), "/")
