"""A sheet written as a TOML table. A wrong name in it is a finding, and the rest is still checked."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import TypeAdapter, ValidationError

from resolver.errors import ResolverError
from resolver.text import Catalogue, Text
from resolver.validation import nearest, with_folded_keys
from resolver.wasteland.sheet.model import Sheet, quoted
from resolver.wasteland.state import names, values
from resolver.wasteland.state.game import Faction, Game
from resolver.wasteland.state.rulebook import Rulebook

say = Catalogue(__file__)

# A sheet may bring the rule tables of its game along.
_RULE_TABLES = ("settings", "house", "skill", "hindrance", "edge")
_PLAIN: dict[str, TypeAdapter[Any]] = {
    "name": TypeAdapter(values.Words),
    "home": TypeAdapter(values.CellName),
    "radiation": TypeAdapter(bool),
    "level": TypeAdapter(values.Positive),
    "bennies": TypeAdapter(values.Count),
    "explored": TypeAdapter(values.Areas),
    "players": TypeAdapter(values.Names),
}
_COUNT: TypeAdapter[int] = TypeAdapter(values.Count)
_SIDES: TypeAdapter[int] = TypeAdapter(values.Sides)
_SHIFT: TypeAdapter[int] = TypeAdapter(values.Shift)
_KEYS = (*Faction.model_fields, *_RULE_TABLES, "derived", "description", "rules", "language")


def split_table(table: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The faction's own keys, and the rule tables beside them. The faction may be one `[[faction]]`."""
    own = with_folded_keys(table)
    rules = {key: own.pop(key) for key in _RULE_TABLES if key in own}
    if "faction" not in own:
        return own, rules
    listed = [own["faction"]] if isinstance(own["faction"], Mapping) else own["faction"]
    if not isinstance(listed, list) or len(listed) != 1 or not isinstance(listed[0], Mapping):
        raise ResolverError(say("one_faction"))
    rules |= {key: own.pop(key) for key in ("race", "action") if isinstance(own.get(key), list)}
    others = {key: value for key, value in own.items() if key not in Game.model_fields}
    return others | with_folded_keys(listed[0]), rules


def read_table(table: Mapping[str, Any], book: Rulebook) -> Sheet:
    reader = _Reader(table)
    sheet = reader.sheet
    for key in table:
        if key not in _KEYS:
            sheet.unknown("key", key, dict.fromkeys(_KEYS, ""))
    for key, adapter in _PLAIN.items():
        if key in table and (value := reader.parsed(Text.same(key), table[key], adapter)) is not None:
            setattr(sheet, key, list(value) if isinstance(value, tuple) else value)
    if "player" in table:
        sheet.players.insert(0, str(table["player"]))
    if race := str(table.get("race", "")).strip():
        sheet.race = reader.name("race", race, book.races.known)
    sheet.attributes = reader.dice("attributes", "attribute", names.spellings(names.ATTRIBUTES))
    sheet.skills = reader.dice("skills", "skill", book.skills.known)
    sheet.hindrances = reader.listed("hindrances", "hindrance", book.hindrances.known)
    sheet.edges = reader.listed("edges", "edge", book.edges.known)
    sheet.specialists = reader.counts("specialists", "group", names.spellings(names.GROUPS), _COUNT)
    sheet.resources = reader.counts("resources", "resource", names.spellings(names.RESOURCES), _COUNT)
    sheet.derived = reader.counts("derived", "derived", names.spellings(names.DERIVED), _SHIFT)
    return sheet


class _Reader:
    def __init__(self, table: Mapping[str, Any]) -> None:
        self.table = table
        self.sheet = Sheet()

    def name(self, kind: str, name: str, known: Mapping[str, str]) -> str:
        if found := known.get(names.fold(name)):
            return found
        self.sheet.unknown(kind, name, known)
        # Only the race is guessed, since nothing else can be checked without one.
        return known.get(nearest(name, known) or "", "") if kind == "race" else ""

    def parsed(self, what: Text, value: object, adapter: TypeAdapter[Any]) -> Any:
        try:
            return adapter.validate_python(value)
        except ValidationError:
            if adapter is not _SIDES:
                self.sheet.fault("unreadable", say("bad_value", what=what, value=quoted(str(value))))
            elif (digits := str(value).strip().lower().lstrip("dдкk")).isdecimal() and len(digits) < 6:
                self.sheet.is_die(what, int(digits))
            else:
                self.sheet.fault("unreadable", say("not_a_die", what=what, value=quoted(str(value))))
            return None

    def counts(
        self, key: str, kind: str, known: Mapping[str, str], adapter: TypeAdapter[int]
    ) -> dict[str, int]:
        found: dict[str, int] = {}
        for name, value in self._entries(key):
            what = Text.same(quoted(name))
            term = self.name(kind, name, known)
            n = self.parsed(what, value, adapter) if term else None
            if n is not None and found.setdefault(term, n) != n:
                self.sheet.fault("unreadable", say("twice", what=what, one=found[term], other=n))
        return found

    def dice(self, key: str, kind: str, known: Mapping[str, str]) -> dict[str, int]:
        return {name: sides for name, sides in self.counts(key, kind, known, _SIDES).items() if sides}

    def listed(self, key: str, kind: str, known: Mapping[str, str]) -> list[str]:
        value = self.table.get(key, [])
        written = value if isinstance(value, list | tuple) else str(value).split(",")
        return list(filter(None, (self.name(kind, str(one), known) for one in written if str(one).strip())))

    def _entries(self, key: str) -> Iterator[tuple[str, object]]:
        value = self.table.get(key, {})
        if isinstance(value, Mapping):
            yield from ((str(name), entry) for name, entry in value.items())
        elif value:
            self.sheet.fault("unreadable", say("not_a_table", key=key))
