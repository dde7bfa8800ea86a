"""A game file. `loading.py` checks the names in it."""
# ruff: noqa: RUF012 - pydantic copies a default for each model

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AwareDatetime, BeforeValidator, Field, PlainSerializer

from grammar.rolls.notation import NotationError, read_notation
from resolver.audit.settings import AuditSettings
from resolver.text import Catalogue, Language
from resolver.validation import Mistake, Table
from resolver.wh40k.book.tables import LIGHTS, RANGES, SIZES, STANDS, TURNED
from resolver.wh40k.sheet.model import Count, Name, Names, Sheet, Shift, Words
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.amendments import Amendments
from resolver.wh40k.state.weapons import MOST_WEAPONS, Weapon

say = Catalogue(__file__)

MOST_FIGURES = 200
MOST_CHECK_DICE = 10


def _folded(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _plain_dice(text: str) -> str:
    if text:
        try:
            (term,) = read_notation(text).terms
        except (NotationError, ValueError):
            raise Mistake(say("bad_dice", value=text, limit=MOST_CHECK_DICE)) from None
        odd = term.fudge or term.explodes or term.keep or term.special or term.sign < 0 or term.times != 1
        if odd or not 0 < term.count <= MOST_CHECK_DICE or not 1 < term.sides <= 100:
            raise Mistake(say("bad_dice", value=text, limit=MOST_CHECK_DICE))
    return text


def _unless_blank(order: Action | None) -> Action | None:
    """The desk takes an order back by emptying its action."""
    return order if order and (order.action != "check" or order.aspect or order.words) else None


# A number, or one for each of several of a kind.
Magazines = Annotated[
    tuple[Count, ...],
    BeforeValidator(lambda shots: [shots] if isinstance(shots, int | str) else shots),
    PlainSerializer(lambda shots: shots[0] if len(shots) == 1 else list(shots)),
]
Band = Annotated[str, BeforeValidator(RANGES.id_of)]
Stands = Annotated[str, BeforeValidator(STANDS.id_of)]
Turned = Annotated[str, BeforeValidator(TURNED.id_of)]


class Settings(Table):
    declare_at_once: bool = False
    points: Count = 30
    flaws: Count = 4
    example_weapons: bool = True
    private_dice: bool = False


class House(Table):
    untrained: Shift = -2
    wounds_per_health: int = Field(default=3, ge=1, le=100)
    unarmed_wounds: Count = 1
    helper: Shift = 1
    healed_per_day: Count = 1


class Scene(Table):
    name: Words = ""
    light: Annotated[str, BeforeValidator(LIGHTS.id_of)] | None = None
    # These three hold between any two for whom nothing closer is said.
    range: Band | None = None
    stands: Stands | None = None
    turned: Turned | None = None
    fight: bool = False
    round: int = Field(default=1, ge=1)
    surprise_by: Words = ""
    surprise_difficulty: Shift | None = None


class Character(Sheet):
    name: Name
    player: Words = ""
    players: Names = ()
    aliases: Names = ()
    kind: Words = ""  # its species, where the race does not say
    side: Words = ""
    size: Annotated[str, BeforeValidator(SIZES.id_of)] | None = None
    armour: Count = 0
    lifeless: bool = False
    absent: bool = False
    wounds: Count = 0
    holds: Words = ""
    loaded: dict[Name, Magazines] = {}  # by weapon; one that is not here is full
    spare: dict[Name, Count] = {}  # magazines, by weapon or by their type; one that is not here never lacks
    cover: bool = False
    aiming: bool = False
    aim: Action | None = None  # what it took aim at, while it is aiming
    skips: bool = False  # it loses the coming round
    speed: Shift | None = None
    ranges: dict[Name, Band] = {}
    stands: dict[Name, Stands] = {}
    turned: dict[Name, Turned] = {}
    applies: dict[str, bool] = {}  # the GM's answers on whom a fear, passion, rage or weak spot is for
    # What it does in each round in which nothing else is declared.
    order: Annotated[Action | None, AfterValidator(_unless_blank)] = None
    carried: tuple[Action, ...] = ()  # declared before the fight began, for its first round

    @property
    def authors(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.player, *self.players))))


class Game(Amendments):
    rules: Annotated[Literal["wh40k"], BeforeValidator(_folded)] = "wh40k"
    title: Words = ""
    language: Annotated[Language, BeforeValidator(_folded)] = "ru"
    turn: int = Field(default=1, ge=1)
    deadline: AwareDatetime | None = None
    check_dice: Annotated[Words, AfterValidator(_plain_dice)] = ""
    settings: Settings = Settings()
    house: House = House()
    audit: AuditSettings = AuditSettings()
    scene: Scene = Scene()
    character: tuple[Character, ...] = Field(default=(), max_length=MOST_FIGURES)
    npc: tuple[Character, ...] = Field(default=(), max_length=MOST_FIGURES)
    weapon: tuple[Weapon, ...] = Field(default=(), max_length=MOST_WEAPONS)
    words: dict[Name, Names] = {}
