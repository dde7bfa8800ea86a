"""A passage of a post, with what it is about and where it stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from grammar.language.mood import Mood
from grammar.language.sentences import Clause
from grammar.wasteland.declarations import Declaration
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.passage import Passage


class Gap(IntEnum):
    """What lies between a clause and the passage before it."""

    NONE = 0
    SENTENCE = 1
    LINE = 2
    PARAGRAPH = 3


@dataclass(slots=True, eq=False)
class Piece:
    passage: Passage
    deed: Deed | None
    line: int
    sentence: int
    listed: bool = False  # it stands in a list or under a heading
    bulleted: bool = False  # its line begins with a bullet or a number
    mood: Mood = Mood.LIVE
    prose: bool = False  # its sentence is mostly words that no order needs
    heading: bool = False
    opening: bool = False  # it comes before the task of its own sentence
    lent: bool = False  # its words have gone to a neighbouring order
    perhaps: list[Clause] = field(default_factory=list)  # details nearby that may be its own
    whole: Declaration | None = None  # what its sentence declares, where that is read as one

    @property
    def start(self) -> int:
        return self.passage.clauses[0].span.start


def orders_among(pieces: Sequence[Piece]) -> list[Piece]:
    return [one for one in pieces if one.deed and one.deed.kind in ("order", "help") and one.mood.possible]
