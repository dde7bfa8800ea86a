"""One thing that a faction declared, in a post's text, in a roll's comment or in both."""

from dataclasses import dataclass, field, replace
from typing import Literal

from grammar.span import Span
from grammar.wasteland.declarations import Declaration
from resolver.audit.findings import finding
from resolver.audit.records import Entry
from resolver.audit.sightings import Moment
from resolver.draft import Basis, Excerpt, Finding, Modifier, Outcome
from resolver.orders.verdicts import Verdict
from resolver.text import Text
from scraper.posts import Post

NOWHERE = Span(0, 0)
TASKS = ("order", "help")
# Kinds that are nothing but a die, so that words about them with no roll declare nothing.
BARE_DICE = ("wild", "explosion", "damage", "benny")
_FACETS = ("group", "action", "target", "give", "want", "continues", "party")

# Written into an earlier turn's post, or into this turn's after the deadline.
Afterthought = Literal["", "settled", "late"]


@dataclass(frozen=True, slots=True)
class Note:
    """A sentence of a faction's result."""

    text: Text
    basis: Basis = "book"


@dataclass(frozen=True, slots=True)
class Spoken:
    """A declaration in one version of a post's text."""

    id: str
    said: Declaration
    excerpt: Excerpt
    post: Post
    since: Moment  # when the post came to declare just this
    held: bool = False  # its post is late
    afterthought: Afterthought = ""


@dataclass(frozen=True, slots=True)
class Rolled:
    entry: Entry
    said: Declaration  # by its comment alone
    place: int  # among the faction's rolls


@dataclass(frozen=True, slots=True)
class Change:
    """What the player made of an order after its die was known."""

    post: Post
    said: Declaration | None  # None: they took it back
    words: str = ""


@dataclass(eq=False, slots=True)
class Item:
    id: str
    said: Declaration
    post: Post
    texts: dict[str, Spoken] = field(default_factory=dict)  # by post, as they count
    roll: Rolled | None = None
    change: Change | None = None
    fingerprint: str = ""
    # What the GM made of it.
    corrected: bool = False
    skill: str | None = None
    difficulty: int | None = None
    die: int | None = None
    effect: str = ""
    modifiers: list[Modifier] = field(default_factory=list)
    verdict: Verdict | None = None
    # What became of it.
    held: bool = False  # a question about it is open
    withdrawn: bool = False  # it is no order at all: cancelled, or never meant as one
    outcome: Outcome = "pending"
    notes: list[Note] = field(default_factory=list)

    @property
    def stands(self) -> bool:
        return self.outcome != "void"

    @property
    def excerpts(self) -> tuple[Excerpt, ...]:
        spoken = tuple(text.excerpt for text in self.texts.values())
        return (*spoken, self.roll.entry.excerpt) if self.roll else spoken

    @property
    def words(self) -> str:
        if self.texts:
            return list(self.texts.values())[-1].excerpt.words
        return self.roll.entry.roll.comment if self.roll else ""

    def take_rulings_of(self, other: "Item") -> None:
        """The two have turned out to be one. Where the GM ruled on both, this one's ruling holds."""
        self.corrected |= other.corrected
        self.skill, self.die = self.skill or other.skill, self.die or other.die
        self.difficulty = other.difficulty if self.difficulty is None else self.difficulty
        self.effect, self.verdict = self.effect or other.effect, self.verdict or other.verdict
        self.modifiers += other.modifiers

    def note(self, text: Text, basis: Basis = "book") -> None:
        self.notes.append(Note(text, basis))

    def void(self, why: Text, basis: Basis = "book") -> None:
        self.outcome = "void"
        self.note(why, basis)

    def withdraw(self, why: Text, basis: Basis = "book") -> None:
        self.withdrawn = True
        self.void(why, basis)

    def fault(self, code: str, message: Text, part: str = "") -> Finding:
        """`part` tells apart two findings of one code on one item."""
        subject = f"{self.id}:{part}" if part else self.id
        evidence = self.excerpts[-1].words if self.excerpts else ""
        return finding(code, subject, self.post, message, order=self.id, evidence=evidence)


def agree(one: Declaration, other: Declaration) -> bool:
    """Nothing that one says goes against the other."""
    pairs = ((getattr(one, name), getattr(other, name)) for name in _FACETS)
    if any(first and second and first != second for first, second in pairs):
        return False
    numbers = {said.specialist for said in (one, other) if (said.specialist or "").isdigit()}
    return len(numbers) < 2 or bool(one.target and other.target)


def likeness(one: Declaration, other: Declaration) -> int:
    """How many things both say alike."""
    names = (*_FACETS, "specialist", "boost")
    return sum(bool(getattr(one, name)) and getattr(one, name) == getattr(other, name) for name in names)


def merged(text: Declaration, comment: Declaration) -> Declaration:
    """The text's declaration, with what only the comment says."""
    missing = {name: getattr(comment, name) for name in (*_FACETS, "specialist") if not getattr(text, name)}
    return replace(text, boost=tuple(sorted({*text.boost, *comment.boost})), **missing)


def essence(said: Declaration) -> Declaration:
    """A declaration apart from where it stands and what its specialist is called."""
    readings = tuple(map(essence, said.readings))
    return replace(said, span=NOWHERE, specialist=None, helped=None, readings=readings)
