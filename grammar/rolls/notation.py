"""Dice notation becomes an expression: `1D6+2`, `2к6`, `4d6kh3`, `1d8e - 1d4`."""

import re
from dataclasses import replace
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from grammar.rolls.model import Expression, Keep, Reason, Term
from grammar.rolls.plain import plain

MOST_CHARACTERS = 1000
MOST_DICE = 1000
MOST_SIDES = 1_000_000

_DIE = re.compile(r"(\d*).([fф%]?)(\d*)")
# Most rolls are one kind of die with modifiers, which needs no parser.
_MODIFIER = re.compile(r"[+-]\d+")
_USUAL = re.compile(rf"(\d*[dкд]\d+)((?:{_MODIFIER.pattern})*)")
_OPTION = re.compile(r"(\D+)(\d*)")

# What the grammar's rules give: the dice and constants in the order written, with their signs.
_Parts = tuple[Term | int, ...]


class NotationError(ValueError):
    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


def read_notation(text: str) -> Expression:
    """Raises `NotationError`. A number after `e` or `!` is read as the most explosions of one die."""
    if len(text) > MOST_CHARACTERS:
        raise NotationError("too_long")
    terms: list[Term] = []
    constants: list[int] = []
    before: list[int] = []
    for part in _parts_of(plain(text).lower()):
        if isinstance(part, Term):
            terms.append(part)
            before.append(len(constants))
        else:
            constants.append(part)
    if not terms:
        raise NotationError("no_dice")
    if sum(term.count for term in terms) > MOST_DICE:
        raise NotationError("too_many_dice")
    return Expression(tuple(terms), sum(constants), tuple(before))


def _parts_of(text: str) -> _Parts:
    if usual := _USUAL.fullmatch(text):
        return (_bare_term(usual[1]), *map(int, _MODIFIER.findall(usual[2])))
    try:
        return _parser().parse(text)  # type: ignore[return-value]
    except UnexpectedInput:
        raise NotationError("unknown_format") from None


@cache
def _parser() -> Lark:
    return Lark.open("notation.lark", rel_to=__file__, start="sum", parser="lalr", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, _Parts]):
    def constant(self, number: Token) -> _Parts:
        return (int(number),)

    def dice(self, die: Token, *options: Token) -> _Parts:
        term = _bare_term(die)
        for option in options:
            term = _with_option(term, option)
        if term.explodes and term.sides == 1 and term.most_explosions is None:
            raise NotationError("endless")
        return (term,)

    def add(self, left: _Parts, right: _Parts) -> _Parts:
        return left + right

    def subtract(self, left: _Parts, right: _Parts) -> _Parts:
        return left + _scaled(right, -1)

    def negate(self, parts: _Parts) -> _Parts:
        return _scaled(parts, -1)

    def multiply(self, left: _Parts, right: _Parts) -> _Parts:
        for factor, other in ((right, left), (left, right)):
            if not _terms(factor):
                return _scaled(other, sum(part for part in factor if isinstance(part, int)))
        return _unchecked(left + right, "*")

    def divide(self, left: _Parts, right: _Parts) -> _Parts:
        if not _terms(left + right):
            raise NotationError("unknown_format")  # rollers round in different ways
        return _unchecked(left + right, "/")


def _bare_term(die: str) -> Term:
    count, kind, number = _groups(_DIE, die)
    fudge = kind not in ("", "%")
    sides = 2 * int(number or 1) + 1 if fudge else int(number or 100)
    term = Term(int(count or 1), sides, fudge=fudge)
    if not term.count or not sides:
        raise NotationError("no_dice")
    if sides > MOST_SIDES:
        raise NotationError("too_many_sides")
    return term


def _with_option(term: Term, option: Token) -> Term:
    if option.type == "SPECIAL" or (term.fudge and option.type == "EXPLODE"):
        return replace(term, special=term.special + option)
    letters, number = _groups(_OPTION, option)
    if option.type == "EXPLODE":
        most = int(number) if number else None
        return replace(term, explodes=most != 0, most_explosions=most)
    if term.keep:
        return replace(term, special=term.special + option)
    count = min(int(number or 1), term.count)
    if option.type == "KEEP":
        return replace(term, keep=Keep(count, highest=letters[-1] not in "lw"))
    return replace(term, keep=Keep(term.count - count, highest=letters[-1] != "h"))


def _groups(pattern: re.Pattern[str], token: str) -> tuple[str, ...]:
    groups: tuple[str, ...] = pattern.findall(token)[0]
    return groups


def _terms(parts: _Parts) -> list[Term]:
    return [part for part in parts if isinstance(part, Term)]


def _scaled(parts: _Parts, factor: int) -> _Parts:
    sign = -1 if factor < 0 else 1
    return tuple(
        replace(part, sign=part.sign * sign, times=part.times * abs(factor))
        if isinstance(part, Term)
        else part * factor
        for part in parts
    )


def _unchecked(parts: _Parts, operator: str) -> _Parts:
    return tuple(replace(term, special=term.special + operator) for term in _terms(parts))
