"""A game file's `map` and `[legend]` become its sites, its homes and the edge of its world."""

from collections.abc import Iterable, Mapping
from typing import Any

from resolver.errors import ResolverError
from resolver.system import ReadFile
from resolver.text import Catalogue, Text
from resolver.validation import MOST_MISTAKES, validate, with_folded_keys, with_nearest
from resolver.wasteland.land.cells import Cell, Land, area_name, parse_cell
from resolver.wasteland.land.grid import Grid, read_grid
from resolver.wasteland.state.game import Site
from resolver.wasteland.state.names import fold

say = Catalogue(__file__, "grid.messages.toml")

MOST_SITES = 10_000
_BARE_GROUND = frozenset(".·•-–—_")
_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХУасеорхук", "ABCEHKMOPTXYaceopxyk")

Entry = dict[str, Any]


class _Legend:
    def __init__(self, table: object) -> None:
        if not isinstance(table, Mapping):
            raise ResolverError(say("legend_shape"))
        self.entries = {str(symbol).strip(): _entry(str(symbol), entry) for symbol, entry in table.items()}
        self._found: dict[str, Entry | None] = {}

    def find(self, symbol: str) -> Entry | None:
        if symbol not in self._found:
            self._found[symbol] = self._look_up(symbol)
        return self._found[symbol]

    def _look_up(self, symbol: str) -> Entry | None:
        """The other alphabet or letter case will do, where only one symbol fits."""
        for plain in (str, _latin, fold, lambda text: _latin(text.upper())):
            fitting = [entry for known, entry in self.entries.items() if plain(known) == plain(symbol)]
            if fitting:
                return fitting[0] if len(fitting) == 1 else None
        return {} if symbol in _BARE_GROUND else None


def with_map(game_file: Mapping[str, Any], read: ReadFile) -> Mapping[str, Any]:
    """The same game file with its map written out. Its own `[[site]]` tables come later, so they win."""
    game = with_folded_keys(game_file)
    if "map" not in game and "legend" not in game:
        return game_file
    name = game.pop("map", None)
    if not isinstance(name, str) or not name.strip():
        raise ResolverError(say("map_shape"))
    legend = _Legend(game.pop("legend", {}))
    drawn = "\n" in name.strip()
    text = name if drawn else read(name.strip())
    try:
        grid = read_grid(text, lambda symbol: legend.find(symbol) is not None)
        return _laid_over(game, grid, legend)
    except ResolverError as error:
        raise ResolverError(say("in_map", name="map" if drawn else name, problem=error.text)) from None


def _laid_over(game: Entry, grid: Grid, legend: _Legend) -> Entry:
    unknown: dict[str, Cell] = {}
    sites, homes = [], []
    for cell in sorted(grid.symbols, key=lambda cell: (cell.row, cell.column)):
        if (entry := legend.find(grid.symbols[cell])) is None:
            unknown.setdefault(grid.symbols[cell], cell)
        elif "home" in entry:
            homes.append((str(entry["home"]), cell))
        elif entry:
            sites.append(entry | {"cell": str(cell)})
    if unknown:
        mistakes = [
            with_nearest(say("unknown_symbol", cell=cell, symbol=symbol[:40]), symbol, legend.entries)
            for symbol, cell in list(unknown.items())[:MOST_MISTAKES]
        ]
        raise ResolverError(Text.join(mistakes, "\n"))
    if len(sites) > MOST_SITES:
        raise ResolverError(say("too_many_sites", n=len(sites), limit=MOST_SITES))
    own, factions = _tables(game, "site"), _tables(game, "faction")
    if own is None or factions is None:
        return game  # loading names the mistake
    _settle(factions, homes)
    extent = [area_name(*grid.corners)]
    placed = [site.get("cell") for site in own] + [faction.get("home") for faction in factions]
    bounds = {"bounds": extent} if _all_within(placed, Land.of(extent)) else {}
    return bounds | game | {"site": sites + own, "faction": factions}


def _settle(factions: list[Entry], homes: Iterable[tuple[str, Cell]]) -> None:
    named = {fold(str(faction.get("name"))): faction for faction in factions}
    for name, cell in homes:
        if (faction := named.get(fold(name))) is None:
            known = [str(faction.get("name")) for faction in factions]
            raise ResolverError(with_nearest(say("unknown_faction", cell=cell, name=name), name, known))
        if parse_cell(str(faction.setdefault("home", str(cell)))) != cell:
            raise ResolverError(say("two_homes", cell=cell, name=name, other=faction["home"]))


def _all_within(cells: Iterable[object], land: Land) -> bool:
    return all(cell in land for name in cells if (cell := parse_cell(str(name))))


def _entry(symbol: str, entry: object) -> Entry:
    """A word alone is a site's kind."""
    if isinstance(entry, str):
        return {"kind": entry} if entry.strip() else {}
    if not isinstance(entry, Mapping):
        raise ResolverError(say("legend_shape"))
    table = with_folded_keys(entry)
    if "cell" in table or ("home" in table and len(table) > 1):
        raise ResolverError(say("in_legend", symbol=symbol, problem=say("legend_keys")))
    if "home" not in table:
        try:
            validate(Site, table | {"cell": "A1"})
        except ResolverError as error:
            raise ResolverError(say("in_legend", symbol=symbol, problem=error.text)) from None
    return table


def _tables(game: Entry, key: str) -> list[Entry] | None:
    listed = game.get(key, [])
    if isinstance(listed, list | tuple) and all(isinstance(table, Mapping) for table in listed):
        return [with_folded_keys(table) for table in listed]
    return None


def _latin(text: str) -> str:
    return text.translate(_LOOK_ALIKES)
