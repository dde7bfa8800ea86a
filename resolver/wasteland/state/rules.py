"""The shapes of the rule data. A game's entry with a known name changes only the keys that it gives."""
# ruff: noqa: RUF012 - pydantic copies a default for each model

from functools import cached_property
from typing import Annotated, Literal

from pydantic import BeforeValidator

from resolver.text import Text
from resolver.validation import Table, folded
from resolver.wasteland.state import names
from resolver.wasteland.state.values import (
    Attribute,
    Attributes,
    Chance,
    Count,
    DerivedName,
    Group,
    Name,
    Names,
    Positive,
    Resource,
    Shift,
    Skills,
    Stock,
    Words,
    known_name,
)

# Stand-ins for the resources that an order names.
WANTED, GIVEN = "wanted", "given"
_GOODS = names.spellings(names.RESOURCES) | {WANTED: WANTED, GIVEN: GIVEN}
Goods = dict[Annotated[str, BeforeValidator(lambda name: known_name(name, _GOODS))], Count]


class Entry(Table):
    name: Name
    en: Words = ""
    ru: Words = ""
    aliases: Names = ()

    @cached_property
    def label(self) -> Text:
        return Text(self.en or self.name, self.ru or self.name)

    @property
    def spellings(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.name, self.en, self.ru, *self.aliases)))


class Skill(Entry):
    attribute: Attribute = "smarts"


class Effect(Table):
    """What a success, each raise, a failure or a critical failure does."""

    gain: Goods = {}
    lose: Goods = {}
    tribute: Goods = {}  # a gain that somebody at the target has to pay
    heal: Count = 0
    damage: bool = False
    open: bool = False
    learn: bool = False
    pacify: bool = False
    ask: bool = False
    text: Words = ""


class Action(Entry):
    group: Group = "scientist"
    skill: Name = "science"
    against: DerivedName | None = None  # the target's number that is the difficulty
    difficulty: Shift | None = None
    ammo: Count = 0  # spent if there is any; without it the roll is worse
    cost: Stock = {}  # spent whatever the die shows; without it the order is void
    stake: Goods = {}  # spent on a success
    wants: tuple[Resource, ...] = names.RESOURCES
    default_want: Resource | None = None
    success: Effect = Effect()
    each_raise: Effect = Effect()
    failure: Effect = Effect()
    critical: Effect = Effect()  # on top of the failure's


class Trait(Entry):
    """What hindrances and edges can both do."""

    bonus: dict[Name, Shift] = {}  # by skill
    derived: dict[DerivedName, Shift] = {}
    family: Words = ""  # of the traits of one family, only the last in the rule data counts
    excludes: Names = ()
    forbids: Names = ()  # actions and skills
    healing: Shift = 0  # to rolls that heal this faction
    when_wounded: Shift = 0  # to every derived value
    after_critical: Shift = 0  # to next turn's rolls
    withdrawal: Shift = 0  # to rolls, in a turn whose chems were not paid
    withdrawal_derived: Shift = 0
    wastes: bool = False
    loyal: bool = False
    benny_chance: Chance = 6
    extra_benny_chance: Chance = 0
    benny_limit: Shift = 0
    starting_bennies: Shift = 0


class Hindrance(Trait):
    size: Annotated[Literal["minor", "major"], BeforeValidator(folded)] = "minor"
    attribute_points: Shift = 0  # of a new faction
    skill_points: Shift = 0
    no_reward_with: Names = ()  # hindrances beside which this one buys nothing


class Requirements(Table):
    rank: Positive = 1
    attributes: Attributes = {}
    skills: Skills = {}
    edges: Names = ()


class Edge(Trait):
    requires: Requirements = Requirements()


class Race(Entry):
    immune: bool = False  # to radiation
    hindrances: Names = ()
    slow_attributes: tuple[Attribute, ...] = ()  # cost double at the start, and rise once in two ranks
    # A new faction's:
    resources: Stock = {}
    specialists: Count = 0
    known_radius: Count = 0
    attributes: Attributes = {}
    attribute_limits: Attributes = {}
    may_live_in_radiation: bool = False
