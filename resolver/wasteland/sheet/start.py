"""What a faction has on its first day, by its race."""

from resolver.wasteland.land.cells import LAST, Cell, Land, area_name, cell_of
from resolver.wasteland.state.derived import benny_limit, derived_values
from resolver.wasteland.state.game import Faction, Game
from resolver.wasteland.state.names import GROUPS
from resolver.wasteland.state.rulebook import Rulebook, rulebook_of


def starting_bennies(faction: Faction, book: Rulebook) -> int:
    morale = derived_values(faction, book)["morale"]
    shift = sum(trait.starting_bennies for trait in book.traits(faction))
    return max(0, min(morale + shift, benny_limit(faction, book, morale)))


def known_land(home: str, radius: int) -> str:
    """The square round a home, corners included."""
    column, row = cell_of(home)
    first = Cell(max(1, column - radius), max(1, row - radius))
    return area_name(first, Cell(min(LAST.column, column + radius), min(LAST.row, row + radius)))


def spread(specialists: int) -> dict[str, int]:
    """For a player who has not said who their specialists are: one to each group in turn."""
    each, extra = divmod(specialists, len(GROUPS))
    return {group: count for place, group in enumerate(GROUPS) if (count := each + (place < extra))}


def with_starts(game: Game) -> Game:
    """Each faction marked `new` gets from its race whatever its table leaves out."""
    book = rulebook_of(game)
    factions = tuple(_started(one, book, game) if one.new else one for one in game.faction)
    return game.model_copy(update={"faction": factions})


def _started(faction: Faction, book: Rulebook, game: Game) -> Faction:
    race = book.races[faction.race]
    attributes = {name: max(die, race.attributes.get(name, 0)) for name, die in faction.attributes.items()}
    faction = faction.model_copy(update={"attributes": attributes, "new": False})
    land = Land.of([known_land(faction.home, race.known_radius)])
    if game.bounds:
        edge = Land.of(game.bounds).rows
        land = Land({row: within for row, bits in land.rows.items() if (within := bits & edge.get(row, 0))})
    start = {
        "resources": dict(race.resources),
        "specialists": spread(race.specialists),
        "bennies": starting_bennies(faction, book),
        "explored": tuple(land.areas()),
    }
    return faction.model_copy(update={key: start[key] for key in start.keys() - faction.model_fields_set})
