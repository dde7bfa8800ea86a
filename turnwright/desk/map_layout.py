"""A system's map laid out for drawing: where each thing stands, in the picture's own units."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from resolver.text import Text
from resolver.views import Map, Patch, Spot, Way

CELL = 44
MARGIN = 30  # for the letters and numbers
_HEAD = 40  # for the title
_LEGEND_ROW, _LEGEND_COLUMN = 26, 190
_NAME_LETTERS, _CROWDED_LETTERS = 17, 7
_MOST_SIGNPOSTS = 1000


def column_name(column: int) -> str:
    rest, last = divmod(column - 1, 26)
    return (column_name(rest) if rest else "") + chr(65 + last)


def cell_name(spot: Spot) -> str:
    return f"{column_name(spot[0])}{spot[1]}"


def spot_of(name: str) -> Spot | None:
    if not (match := re.fullmatch(r"([A-Z]{1,2})([1-9][0-9]{0,2})", name)):
        return None
    column = sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(match[1])))
    return column, int(match[2])


@dataclass(frozen=True)
class Chart:
    map: Map
    title: str

    @property
    def columns(self) -> range:
        return range(self.map.extent[0][0], self.map.extent[1][0] + 1)

    @property
    def rows(self) -> range:
        return range(self.map.extent[0][1], self.map.extent[1][1] + 1)

    @property
    def width(self) -> int:
        return max(len(self.columns) * CELL, 2 * _LEGEND_COLUMN) + 2 * MARGIN

    @property
    def height(self) -> int:
        return self.legend_at(len(self.legend) - 1)[1] + _LEGEND_ROW

    def x(self, column: float) -> float:
        """Of a cell's left edge."""
        return MARGIN + (column - self.columns.start) * CELL

    def y(self, row: float) -> float:
        return _HEAD + MARGIN + (row - self.rows.start) * CELL

    def middle(self, spot: Spot) -> str:
        return f"{self.x(spot[0] + 0.5):g} {self.y(spot[1] + 0.5):g}"

    def patches(self, patches: Iterable[Patch]) -> str:
        return "".join(
            f"M{self.x(left)} {self.y(top)}H{self.x(right + 1)}V{self.y(bottom + 1)}H{self.x(left)}z"
            for (left, top), (right, bottom) in patches
        )

    def cells(self, spots: Iterable[Spot]) -> str:
        return self.patches((spot, spot) for spot in spots)

    def outline(self, spots: Iterable[Spot]) -> str:
        inside, edges = set(spots), []
        for column, row in sorted(inside):
            x, y = self.x(column), self.y(row)
            sides = {
                (column, row - 1): f"M{x} {y}h{CELL}",
                (column, row + 1): f"M{x} {y + CELL}h{CELL}",
                (column - 1, row): f"M{x} {y}v{CELL}",
                (column + 1, row): f"M{x + CELL} {y}v{CELL}",
            }
            edges += [edge for neighbour, edge in sides.items() if neighbour not in inside]
        return "".join(edges)

    def grid(self) -> str:
        left, right = self.x(self.columns.start), self.x(self.columns.stop)
        top, bottom = self.y(self.rows.start), self.y(self.rows.stop)
        down = (f"M{self.x(column)} {top}V{bottom}" for column in (*self.columns, self.columns.stop))
        across = (f"M{left} {self.y(row)}H{right}" for row in (*self.rows, self.rows.stop))
        return "".join((*down, *across))

    def signposts(self) -> list[Spot]:
        """Cells that bear their own names, for a map whose edges are scrolled out of sight."""
        if max(len(self.columns), len(self.rows)) <= 16:
            return []
        step = max(5, math.ceil(math.sqrt(len(self.columns) * len(self.rows) / _MOST_SIGNPOSTS)))
        return [(c, r) for c in self.columns if not c % step for r in self.rows if not r % step]

    def line(self, way: Way) -> str:
        """It stops short of both ends, to leave their marks in sight."""
        points = [(self.x(column + 0.5), self.y(row + 0.5)) for column, row in way.spots]
        ends = [_towards(points[0], points[1]), _towards(points[-1], points[-2])]
        return " ".join(f"{x:.0f},{y:.0f}" for x, y in (ends[0], *points[1:-1], ends[1]))

    def is_crowded(self, spot: Spot) -> bool:
        return bool({(spot[0] - 1, spot[1]), (spot[0] + 1, spot[1])} & self._marked)

    def caption(self, spot: Spot, name: str) -> str:
        most = _CROWDED_LETTERS if self.is_crowded(spot) else _NAME_LETTERS
        return name if len(name) <= most else name[: most - 1].rstrip() + "…"

    @cached_property
    def _marked(self) -> set[Spot]:
        return {mark.spot for mark in self.map.marks}

    @cached_property
    def legend(self) -> list[tuple[str, Text]]:
        """Only what is on this picture."""
        used: set[str] = {mark.kind for mark in self.map.marks}
        layers = {
            "hazard": self.map.hazard,
            "reach": self.map.reach,
            "fog": self.map.known != (self.map.extent,),
        }
        used |= {kind for kind, drawn in layers.items() if drawn}
        return [(kind, label) for kind, label in self.map.legend.items() if kind in used]

    def legend_at(self, place: int) -> tuple[int, int]:
        row, column = divmod(max(0, place), (self.width - 2 * MARGIN) // _LEGEND_COLUMN)
        return MARGIN + column * _LEGEND_COLUMN, int(self.y(self.rows.stop)) + 26 + row * _LEGEND_ROW


def _towards(start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    share = CELL * 0.3 / math.dist(start, end)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
