"""The cells of a cheapest way, for drawing it. `ways.py` gives only its length, and much faster."""

import heapq
from collections.abc import Sequence
from itertools import product

from resolver.wasteland.land.cells import Cell, Land
from resolver.wasteland.land.ways import distances

_STEPS = [step for step in product((-1, 0, 1), repeat=2) if any(step)]

_Stop = tuple[Cell, int]  # and which of the diagonal costs comes next


def route(
    land: Land, home: Cell, target: Cell, diagonals: Sequence[int], avoid: Land | None = None
) -> list[Cell]:
    """From home to the target, both included; empty if there is no way."""
    if target not in distances(land, home, [target], diagonals, avoid):
        return []
    came_from: dict[_Stop, _Stop | None] = {}
    queue: list[tuple[int, int, int, _Stop, _Stop | None]] = [(0, 0, 0, (home, 0), None)]
    while True:
        _, _, cost, stop, earlier = heapq.heappop(queue)
        if stop in came_from:
            continue
        came_from[stop] = earlier
        cell, turn = stop
        if cell == target:
            return _walked_back(stop, came_from)
        for across, down in _STEPS:
            to = Cell(cell.column + across, cell.row + down)
            if to == target or (min(to) > 0 and to in land and not (avoid and to in avoid)):
                slanted = bool(across and down)
                total = cost + (diagonals[turn] if slanted else 1)
                left = abs(to.column - target.column), abs(to.row - target.row)
                following = to, (turn + slanted) % len(diagonals)
                heapq.heappush(queue, (total + max(left), sum(left), total, following, stop))


def _walked_back(last: _Stop, came_from: dict[_Stop, _Stop | None]) -> list[Cell]:
    stops = [last]
    while earlier := came_from[stops[-1]]:
        stops.append(earlier)
    return [cell for cell, _ in reversed(stops)]
