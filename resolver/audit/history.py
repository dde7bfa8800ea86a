"""What became of each roll of a post, from one stored version to the next."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from rapidfuzz.distance import OSA

from grammar.rolls.model import Roll, Unreadable
from grammar.rolls.reader import find_rolls, read_block
from grammar.span import Span
from resolver.draft import Excerpt
from scraper.posts import Post

_LINK_TOKENS = re.compile(r"(?<=[?&;])(?:sid|s|phpsessid|csrfkey|token|hash|utm_\w+)=[\w-]*")
_WORD = re.compile(r"[-+](?=\d)|\w+")
_SHORTEST_MISSPELT = 5


@dataclass(frozen=True)
class Seen:
    """A roll in one version of a post."""

    roll: Roll | Unreadable
    excerpt: Excerpt
    post: Post
    version: int

    @property
    def typed(self) -> bool:
        return self.excerpt.roll is None and self.post.origin_known

    @cached_property
    def purpose(self) -> tuple[str, ...]:
        return words_of(self.roll.comment)

    @cached_property
    def result(self) -> Hashable:
        """The same for a roll that the forum numbers, spaces or words anew."""
        if isinstance(self.roll, Unreadable):
            return words_of(self.roll.line)
        return self.roll.terms, self.roll.modifier, self.roll.total, tuple(sorted(self.roll.faces))


@dataclass(frozen=True, slots=True)
class Life:
    first: Seen
    last: Seen
    present: bool = True  # in the post's latest version

    @property
    def result_changed(self) -> bool:
        return self.first.result != self.last.result

    @property
    def purpose_changed(self) -> bool:
        return not same_purpose(self.first.purpose, self.last.purpose)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_LINK_TOKENS.sub("", text.casefold().replace("ё", "е"))))


def same_purpose(first: Sequence[str], second: Sequence[str]) -> bool:
    """A mended letter in a long word changes nothing. In a number or the name of a cell, it does."""
    return len(first) == len(second) and all(
        one == other
        or (
            min(len(one), len(other)) >= _SHORTEST_MISSPELT
            and (one + other).isalpha()
            and OSA.distance(one, other) == 1
        )
        for one, other in zip(first, second, strict=True)
    )


def rolls_in(post: Post, version: int, *, typed: bool) -> list[Seen]:
    """Those in the text, then those that the forum printed."""
    places = [(found.roll, found.span.start, None) for found in find_rolls(post.text, typed=typed)]
    printed = [(one.roll, one.offset, one.index) for one in read_block(post.rolls)]
    return [
        Seen(roll, Excerpt(post.id, roll.line, Span(start, start + len(roll.line)), index), post, version)
        for roll, start, index in (*places, *printed)
    ]


def prose(post: Post, rolls: Sequence[Seen]) -> str:
    """The post's text with spaces in place of its roll lines."""
    pieces, position = [], 0
    for span in (seen.excerpt.span for seen in rolls if seen.excerpt.roll is None):
        pieces += [post.text[position : span.start], re.sub(".", " ", span.of(post.text))]
        position = span.end
    return "".join(pieces) + post.text[position:]


# How a roll is known again in the next version, the surest sign first. None is no sign.
_SIGNS: tuple[Callable[[Seen], Hashable], ...] = (
    lambda seen: (seen.result, seen.purpose),
    lambda seen: seen.purpose or None,
    lambda seen: seen.result,
    lambda seen: (seen.excerpt.roll, seen.roll.dice) if isinstance(seen.roll, Roll) else None,
)


def follow(versions: Sequence[Sequence[Seen]]) -> list[Life]:
    """Every roll that the versions ever held, in the order first seen."""
    lives: list[Life] = []
    for rolls in versions:
        successors = _successors(lives, rolls)
        lives = [
            Life(life.first, rolls[successors[number]])
            if number in successors
            else replace(life, present=False)
            for number, life in enumerate(lives)
        ]
        known = set(successors.values())
        lives += [Life(seen, seen) for index, seen in enumerate(rolls) if index not in known]
    return lives


def _successors(lives: Sequence[Life], rolls: Sequence[Seen]) -> dict[int, int]:
    """For each known roll that is still there, its index in `rolls`."""
    successors: dict[int, int] = {}
    for sign in _SIGNS:
        if len(successors) == len(lives):
            break
        taken = set(successors.values())
        waiting: dict[Hashable, list[int]] = {}
        for index, seen in enumerate(rolls):
            if index not in taken and sign(seen) is not None:
                waiting.setdefault((seen.typed, sign(seen)), []).append(index)
        for number, life in enumerate(lives):
            # A roll that was gone is known again only if it comes back unchanged.
            may_match = number not in successors and (life.present or sign is _SIGNS[0])
            if may_match and (indexes := waiting.get((life.last.typed, sign(life.last)))):
                successors[number] = indexes.pop(0)
    return successors
