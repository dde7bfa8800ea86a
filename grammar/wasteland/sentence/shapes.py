"""Runs orders.lark: which words of a clause make a phrase, and which stand in brackets."""

from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Transformer


class Places(NamedTuple):
    """Of a phrase's words in its clause."""

    start: int
    head: int
    end: int


class Shape(NamedTuple):
    phrases: tuple[Places, ...]
    joint: tuple[int, ...] = ()
    aside: bool = False


@lru_cache(maxsize=2_000)  # players' clauses come in few shapes, and parsing is the slow step
def shapes_of(classes: str) -> list[Shape]:
    """The clause, and then its asides. `classes` has a terminal of the grammar for each word."""
    shapes: list[Shape] = _parser().parse(classes)  # type: ignore[assignment]
    return shapes


@cache
def _parser() -> Lark:
    return Lark.open("orders.lark", rel_to=__file__, start="clause", parser="lalr", transformer=_Builder())


def _at(token: Token) -> int:
    return token.start_pos or 0


class _Builder(Transformer[Token, list[Shape]]):
    def phrase(self, tokens: list[Token]) -> Places:
        head = next((token for token in tokens if token.type != "LEADER"), tokens[-1])
        return Places(_at(tokens[0]), _at(head), _at(tokens[-1]) + 1)

    loose = phrase

    def clause(self, parts: list[Places | list[Shape]]) -> list[Shape]:
        phrases = tuple(part for part in parts if isinstance(part, Places))
        asides = [shape for part in parts if isinstance(part, list) for shape in part]
        return [Shape(phrases), *asides] if phrases else asides

    def remark(self, phrases: list[Places]) -> tuple[Places, ...]:
        return tuple(phrases)

    def aside(self, parts: list[Token | tuple[Places, ...]]) -> list[Shape]:
        shapes: list[Shape] = []
        joint: list[int] = []
        for part in parts:
            if isinstance(part, Token):
                joint.append(_at(part))
            elif part:
                shapes.append(Shape(part, tuple(joint), aside=True))
                joint = []
        return shapes
