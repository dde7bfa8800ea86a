"""A faction's sheet as rows to compare, and as numbers to plot."""

from resolver.text import Catalogue, Text, capitalised
from resolver.views import Row
from resolver.wasteland.state import names
from resolver.wasteland.state.derived import derived_values
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.rulebook import Rulebook
from resolver.wasteland.state.world import open_land

say = Catalogue(__file__)

_NOTHING = Text.same("—")


def term(name: str) -> Text:
    return capitalised(names.label(name))


def sheet_rows(faction: Faction, book: Rulebook) -> list[Row]:
    numbers = {
        say("level"): faction.level,
        say("wounds"): faction.wounds,
        term("bennies"): faction.bennies,
        **{term(name): faction.resources.get(name, 0) for name in names.RESOURCES},
        **{say(f"group_{name}"): faction.specialists.get(name, 0) for name in names.GROUPS},
        say("open_cells"): _open_cells(faction),
        **{term(name): value for name, value in derived_values(faction, book).items()},
    }
    dice = {term(name): faction.attribute(name) for name in names.ATTRIBUTES}
    dice |= {skill.label: faction.skills.get(skill.name, 0) for skill in book.skills}
    traits = {
        say("hindrances"): [book.hindrances[name].label for name in faction.hindrances],
        say("edges"): [book.edges[name].label for name in faction.edges],
    }
    return [
        *(Row(label, Text.same(str(number))) for label, number in numbers.items()),
        *(Row(label, names.die_name(sides) if sides else _NOTHING) for label, sides in dice.items()),
        *(Row(label, Text.join(held) if held else _NOTHING) for label, held in traits.items()),
    ]


def growth(faction: Faction) -> dict[Text, int]:
    return {
        say("level"): faction.level,
        say("resources"): sum(faction.resources.values()),
        say("specialists"): sum(faction.specialists.values()),
        say("open_cells"): _open_cells(faction),
    }


def _open_cells(faction: Faction) -> int:
    return sum(columns.bit_count() for columns in open_land(faction).rows.values())
