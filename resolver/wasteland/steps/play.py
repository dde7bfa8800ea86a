"""A turn in progress: each faction's side of it, and what they share."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from resolver.dice.own import Dice
from resolver.draft import Basis, Modifier, Outcome
from resolver.rulings import Docket, fingerprint
from resolver.text import Text
from resolver.wasteland.land.cells import Land
from resolver.wasteland.orders.gather import Declared
from resolver.wasteland.orders.items import Item, Note
from resolver.wasteland.orders.titles import title_of
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.rules import Action, Trait
from resolver.wasteland.state.world import World, open_land
from resolver.wasteland.steps.purse import BENNIES, Move, Purse
from resolver.wasteland.steps.throws import Throw, throws_of


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    total: int | None = None
    raises: int = 0


@dataclass(eq=False, slots=True)
class Task:
    """A specialist at work: an order, or help with one."""

    item: Item
    action: Action
    group: str
    skill: str
    sides: int
    cell: str  # home, for an order with no target
    helped: "Task | None" = None
    helpers: list["Task"] = field(default_factory=list)
    throw: Throw | None = None
    wild: Throw | None = None
    damage: Throw | None = None
    modifiers: list[Modifier] = field(default_factory=list)
    typed: int | None = None  # the player's own modifier, where the GM lets it stand
    difficulty: int | None = None
    stake: list[Move] | None = None  # set aside for a success
    held: bool = False
    reason: Text = field(init=False)  # for a change of stock; set once it is sent out
    result: Result = Result("pending")


@dataclass(frozen=True, slots=True)
class Hit:
    """Wounds that one attack dealt."""

    attacker: "Side"
    task: Task
    wounds: int


@dataclass(frozen=True, slots=True)
class Demand:
    """A threat to a player's faction, and the GM's word on whether it pays."""

    side: "Side"
    task: Task
    rival: "Side"
    goods: dict[str, int]
    answer: str | None


@dataclass(eq=False)
class Side:
    """One faction's turn."""

    faction: Faction  # as the turn found it
    items: list[Item]
    throws: dict[Item, Throw]
    traits: list[Trait]
    purse: Purse
    audience: str
    wounds: int  # those that hinder this turn: what is left after soaking
    grown: Faction  # with this turn's advance
    derived: dict[str, int] = field(default_factory=dict)
    withdrawal: bool = False
    tasks: list[Task] = field(default_factory=list)
    attacked: bool = False
    braced: bool = False  # it has paid double ammo for defence
    owes_dice: bool = False
    news: list[Note] = field(default_factory=list)  # what happened to it, apart from its own orders
    staff_change: Counter[str] = field(default_factory=Counter)
    opened: list[str] = field(default_factory=list)
    spied: list[str] = field(default_factory=list)
    healed: int = 0
    healed_by_others: int = 0
    wounds_taken: int = 0
    levels_lost: int = 0
    fallen: bool = False

    @property
    def name(self) -> str:
        return self.faction.name

    @cached_property
    def key(self) -> str:
        """Stands for the name in the ids of questions and dice."""
        return fingerprint(self.name)[:6]

    @cached_property
    def land(self) -> Land:
        return open_land(self.faction)

    def declared(self, kind: str) -> list[Item]:
        """The items of one kind that are not void, as posted."""
        return [item for item in self.items if item.said.kind == kind and item.stands]

    def rolled(self, kind: str) -> list[Throw]:
        """The dice of one kind that are not void, as rolled."""
        return [throw for item, throw in self.throws.items() if item.said.kind == kind and item.stands]

    def tell(self, text: Text, basis: Basis = "book") -> None:
        self.news.append(Note(text, basis))


class Play:
    def __init__(self, world: World, declared: Declared, docket: Docket, dice: Dice) -> None:
        self.world, self.declared, self.docket, self.dice = world, declared, docket, dice
        self.book, self.settings, self.house = world.book, world.game.settings, world.game.house
        self.sides = {name: self._side(faction) for name, faction in world.factions.items()}
        self.hits: dict[str, list[Hit]] = {}  # by the cell attacked
        self.demands: list[Demand] = []
        self.site_healing: Counter[str] = Counter()
        self.pacified: set[str] = set()
        self.razed: set[str] = set()
        self.for_gm: list[Note] = []

    def _side(self, faction: Faction) -> Side:
        items = self.declared.items[faction.name]
        purse = Purse(faction.resources | {BENNIES: faction.bennies}, spend_gains=self.settings.spend_gains)
        audience, traits = self.world.audience(faction.name), self.book.traits(faction)
        throws = throws_of(items, benny_explodes=self.settings.benny_roll_explodes)
        return Side(faction, items, throws, traits, purse, audience, faction.wounds, faction)

    def side_at(self, cell: str) -> Side | None:
        home = self.world.homes.get(cell)
        return self.sides[home.name] if home else None

    def title(self, item: Item) -> Text:
        return title_of(item.said, self.book)

    def value(self, throw: Throw) -> int:
        """What a die gives, after its rerolls."""
        return throw.counted(keep_better=self.settings.reroll_keeps_better).value

    def refuses(self, item: Item, code: str, message: Text, part: str = "") -> bool:
        """Report a finding. False if the GM has overruled it, or has given the item an outcome."""
        return self.docket.report(item.fault(code, message, part)) and not item.verdict
