"""A checked sheet in words: its costs line by line, and the table that puts it into a game."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from resolver.text import Catalogue, Text
from resolver.validation import as_toml
from resolver.wasteland.sheet.budget import GOODS_FOR_A_POINT, Bill, Flaw, Wants
from resolver.wasteland.sheet.model import Sheet
from resolver.wasteland.sheet.start import known_land, spread, starting_bennies
from resolver.wasteland.state.derived import derived_values
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.names import RESOURCES, amounts, die_name, label
from resolver.wasteland.state.rulebook import Rulebook

say = Catalogue(__file__)


def cost_lines(faction: Faction, bill: Bill, book: Rulebook) -> Iterator[Text]:
    yield say("attributes", spent=sum(bill.attributes.values()), points=bill.attribute_points)
    for name, cost in bill.attributes.items():
        yield say("cost", what=label(name), die=die_name(faction.attribute(name)), n=cost)
    yield say("skills", spent=sum(bill.skills.values()), points=bill.skill_points)
    for name, cost in bill.skills.items():
        yield say("cost", what=book.skills[name].label, die=die_name(faction.skills[name]), n=cost)
    if bill.flaws:
        yield say("hindrances", n=bill.credit)
        yield from map(_flaw_line, bill.flaws)
    if (wants := bill.plan.by_hindrances).price:
        yield say("hindrances_buy", what=_wanted(wants, book), spent=wants.price, points=bill.credit)
    elif bill.credit:
        yield say("hindrances_unspent")
    yield _advance_line(bill, book)
    values = derived_values(faction, book)
    yield say("derived", values=Text.join(Text.join([label(key), str(n)], " ") for key, n in values.items()))


def shortfall(bill: Bill, book: Rulebook) -> Text:
    wants = bill.plan.by_hindrances
    return say("over_budget", what=_wanted(wants, book), n=wants.price, points=bill.credit)


def _flaw_line(flaw: Flaw) -> Text:
    worth = say(f"flaw_{flaw.idle}") if flaw.idle else say("flaw_worth", n=flaw.worth)
    return say("flaw", name=flaw.hindrance.label, size=say(flaw.hindrance.size), worth=worth)


def _wanted(wants: Wants, book: Rulebook) -> Text:
    parts = [
        say("buy_steps", what=label(name), n=wants.steps.count(name)) for name in dict.fromkeys(wants.steps)
    ]
    parts += [say("buy_edge", edge=book.edges[name].label) for name in wants.edges]
    if wants.skill_points:
        parts.append(say("buy_skill_points", n=wants.skill_points))
    if wants.goods:
        parts.append(amounts({name: lot * wants.goods for name, lot in GOODS_FOR_A_POINT.items()}))
    return Text.join(parts, "; ")


def _advance_line(bill: Bill, book: Rulebook) -> Text:
    plan = bill.plan
    if not plan.advance:
        return say("advance_unspent")
    if plan.advance == "attribute":
        return say("advance", what=say("buy_steps", what=label(plan.names[0]), n=1))
    if plan.advance == "edge":
        return say("advance", what=say("buy_edge", edge=book.edges[plan.names[0]].label))
    skills = [book.skills[name].label for name in plan.names]
    if plan.advance == "new_skill":
        return say("advance", what=say("buy_new_skill", what=skills[0]))
    return say("advance", what=Text.join((say("buy_steps", what=skill, n=1) for skill in skills), "; "))


def game_table(sheet: Sheet, faction: Faction, bill: Bill, book: Rulebook) -> dict[str, Any]:
    """The faction's `[[faction]]` table. With no home yet, `new` opens its land once the GM gives one."""
    race, goods = book.races[faction.race], bill.plan.by_hindrances.goods
    stock = {name: race.resources.get(name, 0) + GOODS_FOR_A_POINT.get(name, 0) * goods for name in RESOURCES}
    table: dict[str, Any] = {"name": sheet.name, "player": "".join(sheet.players[:1])}
    optional = {
        "players": sheet.players[1:],
        "new": not sheet.home,
        "explored": sheet.home and [known_land(sheet.home, race.known_radius)],
        "radiation": sheet.radiation,
        "hindrances": [flaw.hindrance.name for flaw in bill.flaws if flaw.idle != "racial"],
        "edges": list(faction.edges),
        "raised": bill.plan.advance == "attribute" and {bill.plan.names[0]: sheet.level},
    }
    table |= {
        "race": race.name,
        "level": sheet.level,
        "home": sheet.home,
        "bennies": starting_bennies(faction, book),
        "attributes": faction.attributes,
        "skills": faction.skills,
        "specialists": sheet.specialists or spread(race.specialists),
        "resources": stock,
    }
    return table | {key: value for key, value in optional.items() if value}


def start_lines(sheet: Sheet, table: Mapping[str, Any], book: Rulebook) -> Iterator[Text]:
    race = book.races[table["race"]]
    yield say("stock", goods=amounts({**table["resources"], "bennies": table["bennies"]}))
    yield say("specialists", who=amounts(table["specialists"]))
    if not sheet.specialists:
        yield say("specialists_spread", n=race.specialists)
    elif (left := race.specialists - sum(sheet.specialists.values())) > 0:
        yield say("specialists_left", n=left)
    yield say("land", n=race.known_radius) if race.known_radius else say("no_land")


def table_lines(table: Mapping[str, Any]) -> Iterator[Text]:
    yield Text.same("")
    blank = [key for key, value in table.items() if value == ""]
    yield say("paste_and_fill", keys=", ".join(blank)) if blank else say("paste")
    yield Text.same("[[faction]]")
    yield from (Text.same(f"{key} = {_toml(value)}") for key, value in table.items())


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        pairs = (f"{key if re.fullmatch('[a-z]+', key) else _toml(key)} = {n}" for key, n in value.items())
        return "{ " + ", ".join(pairs) + " }" if value else "{}"
    return as_toml(value)
