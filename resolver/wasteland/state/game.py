"""A game file. `loading.py` checks the names in it against the rules."""
# ruff: noqa: RUF012 - pydantic copies a default for each model

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BeforeValidator, Field, model_validator

from resolver.audit.settings import AuditSettings
from resolver.validation import Table, folded
from resolver.wasteland.press.article import Article
from resolver.wasteland.state.rules import Action, Edge, Hindrance, Race, Skill
from resolver.wasteland.state.settings import House, Settings
from resolver.wasteland.state.values import (
    Areas,
    Attribute,
    Attributes,
    CellName,
    Cells,
    Count,
    Name,
    Names,
    Positive,
    Shift,
    Skills,
    Specialists,
    Stock,
    Words,
)

TOP_LEVEL = 20
Level = Annotated[int, Field(ge=1, le=TOP_LEVEL)]


class Member(Table):
    """Somebody in the game, and the forum members who write for them."""

    name: Name
    player: Words = ""
    players: Names = ()

    @property
    def authors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.player, *self.players))))


class Faction(Member):
    race: Name
    new: bool = False  # loading gives it its race's stock, specialists, bennies and known land
    level: Level = 1
    home: CellName
    radiation: bool = False
    wounds: Count = 0
    old_wounds: Count = 0  # those of its wounds that it is too late to soak
    bennies: Count = 0
    attributes: Attributes = {}
    skills: Skills = {}
    specialists: Specialists = {}
    resources: Stock = {}
    hindrances: Names = ()
    edges: Names = ()
    explored: Areas = ()
    spied: Cells = ()  # sites whose numbers it has learned
    raised: dict[Attribute, Level] = {}  # the level that last bought each attribute
    shaken: bool = False  # it had a critical failure last turn, and a hindrance that minds
    briefing: bool = False  # its next result is a new player's first
    fallen: bool = False
    notes: Words = ""

    def attribute(self, name: str) -> int:
        return self.attributes.get(name, 4)


class Site(Table):
    cell: CellName
    kind: Words = ""
    name: Words = ""
    hostile: bool = False
    radiation: bool = False
    defense: Shift = 4
    security: Shift = 4
    toughness: Shift = 4
    morale: Shift = 4
    difficulty: Shift | None = None
    loot: Stock = {}
    prize: Words = ""  # loot that is no resource
    secret: Words = ""
    wounds: Count = 0
    fallen: bool = False

    @model_validator(mode="before")
    @classmethod
    def _loot_in_words(cls, table: Any) -> Any:
        if isinstance(table, Mapping) and isinstance(table.get("loot"), str):
            return {"prize": table["loot"], **table, "loot": {}}
        return table


class Press(Member):
    """A player who writes the news and gives no orders."""

    sees_all: bool = False  # is given every faction's report


class Treaty(Table):
    parties: Annotated[Names, Field(min_length=2)]
    text: Words = ""


class Game(Table):
    rules: Annotated[Literal["wasteland"], BeforeValidator(folded)] = "wasteland"
    title: Words = ""
    language: Annotated[Literal["ru", "en"], BeforeValidator(folded)] = "ru"
    turn: Positive = 1
    deadline: AwareDatetime | None = None
    bounds: Areas = ()  # the map's extent; none for a map with no edge
    settings: Settings = Settings()
    house: House = House()
    audit: AuditSettings = AuditSettings()
    words: dict[Name, Names] = {}
    faction: tuple[Faction, ...] = ()
    site: tuple[Site, ...] = ()
    press: tuple[Press, ...] = ()
    article: tuple[Article, ...] = ()
    treaty: tuple[Treaty, ...] = ()
    race: tuple[Race, ...] = ()
    skill: tuple[Skill, ...] = ()
    action: tuple[Action, ...] = ()
    hindrance: tuple[Hindrance, ...] = ()
    edge: tuple[Edge, ...] = ()
