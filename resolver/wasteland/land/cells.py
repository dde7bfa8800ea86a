"""Cells such as K20 and AC7, and stretches of land made of them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, Self

_LOOKALIKES = str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY")
_CELL = re.compile(r"([A-Z]{1,2})[\s\-‐-―−]*0*([1-9][0-9]{0,2})")


class Cell(NamedTuple):
    """Columns run from A (1) to ZZ (702), and rows from 1 to 999."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row}"


FIRST, LAST = Cell(1, 1), Cell(702, 999)


def column_name(column: int) -> str:
    first, last = divmod(column - 1, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


@lru_cache(maxsize=16384)
def parse_cell(text: str) -> Cell | None:
    """A cell in any letter case, with Cyrillic look-alikes or a dash. None if it is no cell."""
    match = _CELL.fullmatch(unicodedata.normalize("NFKC", text).strip().upper().translate(_LOOKALIKES))
    if not match:
        return None
    column = 0
    for letter in match[1]:
        column = column * 26 + ord(letter) - 64
    return Cell(column, int(match[2]))


def cell_of(name: str) -> Cell:
    """A cell whose name has been checked already, as every name in a loaded game has."""
    if (cell := parse_cell(name)) is None:
        raise ValueError(f"not a cell: {name!r}")
    return cell


def parse_area(text: str) -> tuple[Cell, Cell] | None:
    """The top left and bottom right corners of `K20` or `I18:M22`."""
    first, colon, second = text.partition(":")
    one, other = parse_cell(first), parse_cell(second if colon else first)
    if not one or not other:
        return None
    (left, right), (top, bottom) = sorted((one.column, other.column)), sorted((one.row, other.row))
    return Cell(left, top), Cell(right, bottom)


def area_name(first: Cell, last: Cell) -> str:
    return str(first) if first == last else f"{first}:{last}"


@dataclass(frozen=True, slots=True)
class Land:
    """A set of cells. Each row is a number whose bits are its columns, so that large maps cost little."""

    rows: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, areas: Iterable[str]) -> Self:
        rows: dict[int, int] = {}
        for first, last in filter(None, map(parse_area, areas)):
            columns = (1 << last.column + 1) - (1 << first.column)
            for row in range(first.row, last.row + 1):
                rows[row] = rows.get(row, 0) | columns
        return cls(rows)

    def __contains__(self, cell: Cell) -> bool:
        return bool(self.rows.get(cell.row, 0) >> cell.column & 1)

    def __or__(self, other: "Land") -> "Land":
        rows = self.rows.keys() | other.rows.keys()
        return Land({row: self.rows.get(row, 0) | other.rows.get(row, 0) for row in rows})

    def __sub__(self, other: "Land") -> "Land":
        left = {row: columns & ~other.rows.get(row, 0) for row, columns in self.rows.items()}
        return Land({row: columns for row, columns in left.items() if columns})

    def corners(self) -> tuple[Cell, Cell]:
        """Of the smallest rectangle round a land that is not empty."""
        columns = 0
        for bits in self.rows.values():
            columns |= bits
        left, right = (columns & -columns).bit_length() - 1, columns.bit_length() - 1
        return Cell(left, min(self.rows)), Cell(right, max(self.rows))

    def areas(self) -> list[str]:
        """The land as a short list of rectangles, for a game file."""
        rows_of: dict[tuple[int, int], list[int]] = {}
        for row in sorted(self.rows):
            for run in _runs(self.rows[row]):
                rows_of.setdefault(run, []).append(row)
        found = []
        for (left, right), rows in rows_of.items():
            for _, block in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
                touching = [row for _, row in block]
                found.append((touching[0], left, touching[-1], right))
        return [area_name(Cell(left, top), Cell(right, bottom)) for top, left, bottom, right in sorted(found)]


def _runs(bits: int) -> Iterator[tuple[int, int]]:
    for run in re.finditer("1+", f"{bits:b}"[::-1]):
        yield run.start(), run.end() - 1
