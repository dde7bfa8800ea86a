"""The map as the GM sees it, or as one faction knows it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from resolver.draft import Draft, Order
from resolver.text import Catalogue, Text
from resolver.views import Map, Mark, Patch, Way
from resolver.wasteland.land.cells import LAST, Cell, Land, cell_of, parse_area, parse_cell
from resolver.wasteland.land.routes import route
from resolver.wasteland.land.ways import distances
from resolver.wasteland.state.derived import derived_values
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.world import World, open_land, site_label
from resolver.wasteland.steps.sights import landmark

say = Catalogue(__file__)

_LEAST = 8  # cells across and down
_KINDS = ("own", "home", "hostile", "site", "fallen", "hazard", "reach", "fog")


def whole_map(world: World, draft: Draft | None) -> Map:
    factions = world.factions.values()
    ways = [way for faction in factions for way in _ways(world, faction, draft, outcomes=True)]
    corners = [corner for faction in factions for corner in open_land(faction).corners()]
    corners += [*world.landmarks, *(Cell(*way.spots[-1]) for way in ways)]
    edge = Land.of(world.game.bounds).corners() if world.game.bounds else ()
    extent = _extent([*edge, *corners], margin=0 if edge else 2)
    reach = {cell for faction in factions for cell in _reach(world, faction)}
    return _map(world, extent, [extent], list(world.landmarks), None, reach, ways)


def known_map(world: World, draft: Draft | None, faction: Faction) -> Map:
    """Not even its size depends on what the faction does not know, and no result is on it."""
    land = open_land(faction)
    ways = list(_ways(world, faction, draft, outcomes=False))
    extent = _extent([*land.corners(), *(Cell(*way.spots[-1]) for way in ways)], margin=1)
    known = list(filter(None, map(parse_area, land.areas())))
    seen = [cell for cell in world.landmarks if cell in land]
    return _map(world, extent, known, seen, faction, _reach(world, faction), ways)


def _map(
    world: World,
    extent: Patch,
    known: Sequence[Patch],
    seen: Sequence[Cell],
    viewer: Faction | None,
    reach: Iterable[Cell],
    ways: Sequence[Way],
) -> Map:
    marks = tuple(filter(None, (_mark(world, cell, viewer) for cell in sorted(seen))))
    hazard = tuple(cell for cell in sorted(seen) if str(cell) in world.radioactive)
    legend = {kind: say(f"legend_{kind}") for kind in _KINDS}
    return Map(extent, tuple(known), marks, hazard, tuple(sorted(reach)), tuple(ways), legend)


def _mark(world: World, cell: Cell, viewer: Faction | None) -> Mark | None:
    about = landmark(world, str(cell)) or Text.same("")
    if home := world.homes.get(str(cell)):
        return Mark(cell, "own" if home is viewer else "home", Text.same(home.name), about)
    site = world.sites[str(cell)]
    if site.radiation and not site.name and site.kind in ("", "radiation", "радиация") and not site.hostile:
        return None
    return Mark(
        cell, "fallen" if site.fallen else "hostile" if site.hostile else "site", site_label(site), about
    )


def _extent(cells: Sequence[Cell], margin: int) -> Patch:
    columns, rows = zip(*cells or [Cell(1, 1)], strict=True)
    left, top = max(1, min(columns) - margin), max(1, min(rows) - margin)
    least = _LEAST - 1 if margin else 0
    right, bottom = max(max(columns) + margin, left + least), max(max(rows) + margin, top + least)
    return (left, top), (min(LAST.column, right), min(LAST.row, bottom))


def _reach(world: World, faction: Faction) -> list[Cell]:
    land, home = open_land(faction), cell_of(faction.home)
    mobility = max(1, derived_values(faction, world.book)["mobility"])
    columns, rows = (range(max(1, middle - mobility), middle + mobility + 1) for middle in home)
    near = [cell for cell in map(Cell._make, product(columns, rows)) if cell in land]
    found = distances(land, home, near, world.game.settings.diagonal_costs)
    return [cell for cell, distance in found.items() if distance <= mobility]


def _ways(world: World, faction: Faction, draft: Draft | None, *, outcomes: bool) -> Iterator[Way]:
    turn = draft.actors.get(faction.name) if draft else None
    for order in turn.orders if turn else ():
        target = parse_cell(str(order.reading.get("target", "")))
        if target and str(target) != faction.home:
            cells = tuple(_cells(world, faction, order, target))
            yield Way(faction.name, order.title, cells, order.outcome if outcomes else "pending")


def _cells(world: World, faction: Faction, order: Order, target: Cell) -> list[Cell]:
    """Round the dangers, unless the order was charged for crossing them; straight where no way is open."""
    home = cell_of(faction.home)
    way = open_land(faction), home, target, world.game.settings.diagonal_costs
    immune = world.book.races[faction.race].immune or "antirad" in order.reading.get("boost", ())
    crosses = any(modifier.rule == "crossing" for modifier in order.modifiers)
    clean = [] if crosses else route(*way, world.foes if immune else world.foes_and_radiation)
    return clean or route(*way) or [home, target]
