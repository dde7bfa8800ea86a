"""A faction's map as text."""

from collections.abc import Mapping

from resolver.wasteland.land.cells import FIRST, LAST, Cell, Land, column_name

OPEN, CLOSED = ".", " "
_WIDEST = 31


def window(land: Land, home: Cell, bounds: Land | None = None) -> tuple[Cell, Cell]:
    """The land and the closed cells round it, cut down to the map's bounds and to what a post can show."""
    (left, right), (top, bottom) = map(
        _stretch, *land.corners(), home, *(bounds.corners() if bounds else (FIRST, LAST))
    )
    return Cell(left, top), Cell(right, bottom)


def _stretch(low: int, high: int, middle: int, least: int, most: int) -> tuple[int, int]:
    low, high = min(middle, max(least, low - 1)), max(middle, min(most, high + 1))
    start = max(low, min(middle - _WIDEST // 2, high - _WIDEST + 1))
    return start, min(high, start + _WIDEST - 1)


def picture(land: Land, first: Cell, last: Cell, signs: Mapping[Cell, str]) -> str:
    columns = range(first.column, last.column + 1)
    width, margin = len(column_name(last.column)) + 1, len(str(last.row))
    closed_or_open = CLOSED.rjust(width), OPEN.rjust(width)
    grid = {}
    for row in range(first.row, last.row + 1):
        bits = land.rows.get(row, 0)
        grid[row] = [closed_or_open[bits >> column & 1] for column in columns]
    for cell, sign in signs.items():
        grid[cell.row][cell.column - first.column] = sign.rjust(width)
    letters = [column_name(column).rjust(width) for column in columns]
    rows = [("", letters), *((str(row), grid[row]) for row in grid)]
    return "\n".join((label.rjust(margin) + "".join(row)).rstrip() for label, row in rows)
