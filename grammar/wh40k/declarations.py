"""What a player's words declare. A field that the words do not settle keeps its empty default."""

from dataclasses import dataclass
from typing import Literal

from grammar.language.records import to_json
from grammar.span import Span

Kind = Literal[
    "shoot",
    "melee",
    "throw",
    "move",
    "cover",
    "aim",  # with no shot: aiming and firing in one post is one `shoot` that is `aimed`
    "reload",
    "howl",
    "wait",
    "other",  # a real action that no combat rule covers: the GM is given its `words`
    "unclear",
]

# Why a text is unclear.
Doubt = Literal[
    "unknown_word",  # `word` may be the action
    "unsure",  # the words can be read in several ways
    "cancellation",  # they may take back an earlier post
    "no_target",  # an attack on nobody in particular
    "choice",  # "I shoot or run"
    "condition",  # "I shoot if he moves"
    "vague",  # "I might shoot"
    "conflict",  # words that do not go together, such as a shot from a sword
    "ambiguous_target",  # `word` fits each of `candidates`
    "unknown_target",  # `word` fits nobody in the scene
    "ambiguous_weapon",  # `word` fits each of `candidates`
    "unknown_weapon",  # `word` is no weapon that the character has
    "too_long",
    "fault",  # the reader itself failed on it
]

Part = Literal["head", "limb"]
Direction = Literal["towards", "away"]


@dataclass(frozen=True, slots=True)
class Declaration:
    """Weapons and targets go by their names in the context; where it has none, by the lemmas said."""

    kind: Kind
    span: Span
    weapon: str | None = None  # of `shoot`, `melee`, `throw`, `aim` and `reload`
    second_weapon: str | None = None  # two at once, the second one named
    both_hands: bool = False  # two at once, named or not: "по-македонски"
    target: str | None = None  # of `shoot`, `melee`, `throw` and `aim`; of `move`, to or from whom
    burst: bool = False
    shots: int | None = None  # if a number above one was said
    aimed: bool = False
    part: Part | None = None
    running: bool = False  # of `move`
    direction: Direction | None = None  # of `move`
    place: str | None = None  # of `move`, `cover` and `throw`, as typed: "за ящики"
    words: str | None = None  # of `other` and `unclear`, as typed
    doubt: Doubt | None = None  # of `unclear`
    readings: tuple["Declaration", ...] = ()  # of `unclear`: the likeliest first
    word: str | None = None  # of `unclear`: the word that caused it, as typed
    candidates: tuple[str, ...] = ()  # of `unclear`: the figures or weapons that fit

    def to_json(self) -> dict[str, object]:
        return to_json(self)


@dataclass(frozen=True, slots=True)
class Cancellation:
    """Takes back what an earlier post of this round declared: those of one `kind`, or else all.

    What a post both declares and takes back is left out of its statement, and needs no cancellation.
    """

    span: Span
    kind: Kind | None = None

    def fits(self, declaration: Declaration) -> bool:
        return self.kind in (None, declaration.kind)

    def to_json(self) -> dict[str, object]:
        return to_json(self)


@dataclass(frozen=True, slots=True)
class Statement:
    """All that one post's text says, in the order of the text."""

    declarations: tuple[Declaration, ...] = ()
    cancellations: tuple[Cancellation, ...] = ()
