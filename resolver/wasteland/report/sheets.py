"""A faction's sheet and map, as its players get them."""

from resolver.draft import Line
from resolver.text import Catalogue, Text, capitalised
from resolver.wasteland.land.cells import Cell, Land, cell_of
from resolver.wasteland.land.picture import picture, window
from resolver.wasteland.state import names
from resolver.wasteland.state.derived import benny_limit, derived_values
from resolver.wasteland.state.game import TOP_LEVEL, Faction
from resolver.wasteland.state.world import World, open_land
from resolver.wasteland.steps.advance import price_text
from resolver.wasteland.steps.sights import landmark, listed

say = Catalogue(__file__)

_MOST_LANDMARKS = 30


def sheet_lines(world: World, faction: Faction, audience: str) -> list[Line]:
    book = world.book
    derived = derived_values(faction, book)
    rank = names.label(f"rank_{min(book.rank(faction.level), 5)}")
    limit = benny_limit(faction, book, derived["morale"])
    attributes = (_with_die(names.label(name), faction.attribute(name)) for name in names.ATTRIBUTES)
    skills = [
        _with_die(one.label, faction.skills[one.name]) for one in book.skills if one.name in faction.skills
    ]
    hindrances = dict.fromkeys(
        book.hindrances[name].label for name in (*book.races[faction.race].hindrances, *faction.hindrances)
    )
    traits = [*hindrances, *(book.edges[name].label for name in faction.edges)]
    stock = {kind: faction.resources.get(kind, 0) for kind in names.RESOURCES}
    rows = [
        say(
            "standing", rank=rank, level=faction.level, wounds=faction.wounds, n=faction.bennies, limit=limit
        ),
        say("stock", stock=listed(stock)),
        say("staff", staff=names.amounts(faction.specialists) if faction.specialists else say("none")),
        say("sentence", what=Text.join(attributes)),
        say("sentence", what=listed(derived)),
        say("skills", skills=Text.join(skills) if skills else say("none")),
    ]
    if traits:
        rows.append(say("traits", traits=Text.join(traits)))
    if faction.level < TOP_LEVEL:
        rows.append(say("next_level", price=price_text(faction.level + 1, book)))
    if fresh := faction.wounds - faction.old_wounds:
        rows.append(say("may_soak", n=fresh))
    if faction.shaken:
        rows += [
            say("shaken", hindrance=one.label, n=-one.after_critical)
            for one in book.traits(faction)
            if one.after_critical
        ]
    return [Line(row, audience, "item") for row in rows]


def _with_die(label: Text, sides: int) -> Text:
    return Text.join([label, names.die_name(sides)], " ")


def map_lines(world: World, faction: Faction, audience: str) -> list[Line]:
    land, home = open_land(faction), cell_of(faction.home)
    first, last = window(land, home, Land.of(world.game.bounds) if world.game.bounds else None)
    known = {cell: name for cell, name in world.landmarks.items() if cell in land and cell != home}
    shown = {
        cell: _sign(world, name)
        for cell, name in known.items()
        if first.column <= cell.column <= last.column and first.row <= cell.row <= last.row
    }
    drawn = picture(land, first, last, shown | {home: "@"})
    used = {"@", ".", *shown.values()}
    key = Text.join((say(name, sign=sign) for sign, name in _SIGNS.items() if sign in used), "  ")
    lines = [Line(Text.join([drawn, key], "\n"), audience, "fixed")]
    nearest = sorted(shown, key=lambda cell: (_steps(cell, home), cell))[:_MOST_LANDMARKS]
    places = [Text.join([known[cell], landmark(world, known[cell]) or ""], " — ") for cell in nearest]
    if len(known) > len(places):
        places.append(say("more_places", n=len(known) - len(places)))
    if places:
        lines.append(Line(capitalised(say("sentence", what=Text.join(places, "; "))), audience))
    return lines


_SIGNS = {
    "@": "sign_home",
    "F": "sign_faction",
    "X": "sign_hostile",
    "o": "sign_site",
    "~": "sign_radiation",
    ".": "sign_open",
}


def _sign(world: World, cell: str) -> str:
    site = world.site_at(cell)
    if cell in world.homes:
        return "F"
    if site and site.hostile:
        return "X"
    return "~" if cell in world.radioactive else "o" if site else "."


def _steps(one: Cell, other: Cell) -> int:
    return max(abs(one.column - other.column), abs(one.row - other.row))
