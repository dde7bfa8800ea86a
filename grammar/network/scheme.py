"""What a network is given, and what it can say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

# A named tuple of a kind and its particulars. It has no place in the text, so readings can be compared.
DeedT = TypeVar("DeedT", bound=tuple[Any, ...])

UNKNOWN = "?"  # what a pointer gives for a name that fits several things, or none
NOWHERE, UNNAMED, FIRST_WORD = 0, 1, 2  # where a pointer can go
KEY_SIZE = 32


@dataclass(frozen=True, eq=False)
class Scheme(Generic[DeedT]):
    """A change to its kinds, choices or pointers needs the networks trained anew."""

    deed: Callable[..., DeedT]
    kinds: Mapping[str, tuple[str, ...]]  # each with the particulars that it can have; "unclear" is last
    choices: Mapping[str, tuple[object, ...]]  # particulars with a few values, the empty one first
    pointers: Mapping[str, object]  # particulars that a word gives, each with its value where none does
    weights: Path
    # Two deeds in a row as one, if the second only tells more of the first.
    as_one: Callable[[DeedT, DeedT], DeedT | None] = lambda first, second: None

    @property
    def outputs(self) -> tuple[int, ...]:
        """How the last layer's numbers are shared out: none or a kind, a cancellation, choices, pointers."""
        pointing = (len(self.pointers) * size for size in (FIRST_WORD, KEY_SIZE, KEY_SIZE))
        return (1 + len(self.kinds), 1, *map(len, self.choices.values()), *pointing)


@dataclass(frozen=True, slots=True)
class Passage:
    """A text, or a part of a long one. Each sequence has an item for each word."""

    features: Sequence[Sequence[str]]
    sentences: Sequence[int]
    may_declare: Sequence[bool]
    values: Mapping[str, Sequence[object]]  # by pointer: what the word would give it, or None
