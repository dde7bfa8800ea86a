"""The way from a faction's home to an order's target, and what it costs."""

from collections.abc import Iterable

from resolver.draft import Modifier
from resolver.text import Catalogue
from resolver.wasteland.land.cells import Cell, Land, cell_of, parse_cell
from resolver.wasteland.land.ways import distances, straight_distance
from resolver.wasteland.steps.play import Play, Side

say = Catalogue(__file__)


class Reach:
    def __init__(self, play: Play, side: Side, targets: Iterable[str]) -> None:
        self._play, self._side, self._home = play, side, cell_of(side.faction.home)
        self._targets = set(filter(None, map(parse_cell, targets)))
        self._found: dict[int, dict[Cell, int]] = {}

    def _distances(self, avoid: Land | None = None) -> dict[Cell, int]:
        if id(avoid) not in self._found:
            diagonals = self._play.settings.diagonal_costs
            self._found[id(avoid)] = distances(self._side.land, self._home, self._targets, diagonals, avoid)
        return self._found[id(avoid)]

    def is_open(self, target: str) -> bool:
        return (cell := parse_cell(target)) is not None and cell in self._side.land

    def reaches(self, target: str, *, may_be_closed: bool) -> bool:
        cell, bounds = parse_cell(target), self._play.world.game.bounds
        if not cell or cell not in self._distances():
            return False
        return cell in self._side.land or (may_be_closed and (not bounds or cell in Land.of(bounds)))

    def modifiers(self, target: str, *, minds_radiation: bool) -> list[Modifier]:
        """Of the way with the smallest penalty in all, and of radiation at its end."""
        settings, world = self._play.settings, self._play.world
        if not (cell := parse_cell(target)):
            return []
        shortest = self._distances().get(cell)
        clean = self._distances(world.foes_and_radiation if minds_radiation else world.foes).get(cell)
        if shortest is None:  # the GM has let it through
            shortest = clean = straight_distance(self._home, cell, settings.diagonal_costs)
        if clean is not None and self._penalty(clean) >= self._penalty(shortest) + settings.crossing_penalty:
            found = [self._far(clean)]
        else:
            crossing = Modifier(settings.crossing_penalty, "crossing", say("mod_crossing"))
            found = [self._far(shortest), crossing]
        if minds_radiation and target in world.radioactive:
            found.append(Modifier(settings.radiation_penalty, "radiation", say("mod_radiation")))
        return found

    def _far(self, distance: int) -> Modifier:
        return Modifier(self._penalty(distance), "distance", say("mod_distance", n=distance))

    def _penalty(self, distance: int) -> int:
        settings, mobility = self._play.settings, max(1, self._side.derived["mobility"])
        radii = distance // mobility if distance > mobility else 0
        if distance == 2 * mobility and not settings.double_mobility_is_far:
            radii = 1
        return settings.distance_penalty * radii
