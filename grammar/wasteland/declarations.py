"""What a player's words declare. A field that the words do not settle keeps its empty default."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from grammar.language.records import to_json
from grammar.span import Span

Kind = Literal[
    "order",
    "help",
    "wild",
    "explosion",
    "reroll",
    "benny",
    "soak",
    "damage",
    "hire",
    "advance",
    "defend",
    "gift",
    "exchange",
    "uncommented",
    "unclear",
]

# Why a text is unclear.
Doubt = Literal[
    "no_action",  # a specialist or a cell, and no task
    "unknown_word",  # `word` may be the task
    "choice",  # "attack or intimidate"
    "condition",  # "attack if they refuse"
    "vague",  # "we might attack"
    "unsure",  # the rules and the networks read it differently
    "conflict",  # words that do not go together, such as a scout who trades
    "detail",  # a boost, a cell or goods that may or may not belong to the order
    "ambiguous_name",  # `word` names several cells
    "unknown_name",  # `word` names no place or faction that the author knows
    "too_long",
    "fault",  # the reader itself failed on it
]

Continued = Literal["wild", "damage", "reroll", "soak", "help"]

RESOURCES = ("trophies", "ammo", "chems", "caps")

GROUP_OF_ACTION: Mapping[str, str] = {
    "attack": "lieutenant",
    "intimidate": "lieutenant",
    "explore": "scout",
    "espionage": "scout",
    "deal": "dealer",
    "gamble": "dealer",
    "produce": "scientist",
    "heal": "scientist",
    "barter": "trader",
    "diplomacy": "trader",
}

GROUPS = tuple(dict.fromkeys(GROUP_OF_ACTION.values()))

# Resources with their amounts, in the order of the text: (("caps", 2), ("ammo", 1)).
Amounts = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Purchase:
    """One thing that an advance buys. Attributes and skills go by their keys in the game file."""

    kind: Literal["attribute", "skill", "edge", "hindrance"]
    name: str = ""  # empty for "a new edge"; an edge or hindrance unknown to the game is as typed
    die: int | None = None  # the sides that the player expects: "Война до к10"


@dataclass(frozen=True, slots=True)
class Declaration:
    """`help`, `wild`, `explosion` and `reroll` carry the `action` and `target` of the task they mention."""

    kind: Kind
    span: Span
    group: str | None = None
    action: str | None = None
    target: str | None = None  # a cell, such as "K19"
    give: str | None = None
    want: str | None = None
    boost: tuple[str, ...] = ()  # of "antirad", "chems", "double_ammo", in that order
    count: int | None = None  # of `hire`
    specialist: str | None = None  # "2" for "второй скаут", or a name as typed
    helped: str | None = None  # of `help`: the specialist who is helped, in the same form
    # What an `explosion`, `reroll` or `wild` is for, when it is not the task's own die.
    continues: Continued | None = None
    party: str | None = None  # the other faction of a `gift` or `exchange`, as the context names it
    gives: Amounts = ()  # of `gift` and `exchange`; for `advance`, how it is paid
    wants: Amounts = ()  # of `exchange`
    buys: tuple[Purchase, ...] = ()  # of `advance`
    doubt: Doubt | None = None  # of `unclear`
    readings: tuple["Declaration", ...] = ()  # of `unclear`: the likeliest first
    word: str | None = None  # of `unclear`: the word that caused it, as typed

    def to_json(self) -> dict[str, object]:
        return to_json(self)


@dataclass(frozen=True, slots=True)
class Cancellation:
    """Takes back what an earlier post declared. With no field set it means the latest declaration.

    What a post both declares and takes back is left out of its statement, and needs no cancellation.
    """

    span: Span
    kind: Kind | None = None
    group: str | None = None
    action: str | None = None
    target: str | None = None
    specialist: str | None = None
    everything: bool = False  # "отменяю все приказы"
    replaced: bool = False  # a declaration of the same post takes its place
    # Only a negation ("не атакуем L20"): it cancels an order that fits, and is no fault if none does.
    implied: bool = False

    def fits(self, declaration: Declaration) -> bool:
        """Whether the declaration has all that this names."""
        names = ("kind", "group", "action", "target", "specialist")
        return all(getattr(self, name) in (None, getattr(declaration, name)) for name in names)

    def to_json(self) -> dict[str, object]:
        return to_json(self)


@dataclass(frozen=True, slots=True)
class Statement:
    """All that one post's text says, in the order of the text."""

    declarations: tuple[Declaration, ...] = ()
    cancellations: tuple[Cancellation, ...] = ()
