"""Finds map cells among tokens, and tells them from dice, prepositions and amounts."""

import re
from collections.abc import Iterator, Sequence

from grammar.language.forms import look_up
from grammar.language.lexicon import Lexicon
from grammar.language.tokens import TO_LATIN, Token

CELLS = ("cell", "weak_cell", "die_or_cell", "odd_cell")

_DICE = {"4", "6", "8", "10", "12"}
# Letters with no Latin twin, as they sound. The GM is asked about such a cell.
_BY_SOUND = str.maketrans("бгджзийлпфцч", "bgdjzijlpfcq")
_COUNTED = (
    "group",
    "role",
    "somebody",
    "resource",
    "unit",
    "level",
    "wound",
    "benny",
    "dose",
    "drug",
    "each",
)
_MOST_HIRED = 5
_WEAPONS = {"AK47", "AK74", "T45", "T51", "T60"}
_ROW = re.compile("0{0,2}[1-9][0-9]{0,2}")
_GAP = re.compile(r"[ \t\u00a0\u2009\u202f]?[-‐‑‒–—―−_]?[ \t\u00a0\u2009\u202f]?")


def with_cells(tokens: Sequence[Token], text: str, lexicon: Lexicon) -> Iterator[Token]:
    """Joins letters and a number into a token whose text is the cell in Latin capitals.

    Its kind is `cell`; `die_or_cell` ("к8"); `times_or_cell` ("х2"); `weak_cell` ("в 14"), which yields to
    any other; or `odd_cell` ("Л20").
    """
    done = 0
    for index, token in enumerate(tokens):
        if index < done:
            continue
        if token.kind == "word" and len(token.text) <= 2 and (found := _cell(tokens, index, text, lexicon)):
            token, done = found
        yield token


def _cell(tokens: Sequence[Token], index: int, text: str, lexicon: Lexicon) -> tuple[Token, int] | None:
    letters = tokens[index]
    at = index + 1 + (index + 1 < len(tokens) and tokens[index + 1].typed == "-")
    if at >= len(tokens) or not _ROW.fullmatch(tokens[at].typed):
        return None
    number = tokens[at]
    gap = text[letters.end : number.start]
    latin = letters.text.translate(TO_LATIN)
    name = latin.translate(_BY_SOUND).upper() + str(int(number.text))
    if not _GAP.fullmatch(gap) or not name.isascii():
        return None
    after = tokens[at + 1] if at + 1 < len(tokens) else None
    kind = _kind(letters, gap, number.text, after, lexicon)
    if kind in ("cell", "weak_cell") and not latin.isascii():
        kind = "odd_cell" if kind == "cell" and (" " not in gap or letters.typed.isupper()) else None
    if kind is None:
        return None
    kind = "weak_cell" if name in _WEAPONS else kind
    return Token(kind, name, letters.start, number.end, text[letters.start : number.end]), at + 1


def _kind(letters: Token, gap: str, number: str, after: Token | None, lexicon: Lexicon) -> str | None:
    if not gap and letters.text in ("к", "k", "d", "д") and number in _DICE:
        return "die_or_cell"
    if letters.text in ("х", "x") and (int(number) <= 5 if not gap else gap == " " and number == "2"):
        return "times_or_cell"
    tags = set(lexicon.senses(letters.text))
    if len(letters.text) == 2 and tags & {"level", "group", "kind", "unit", "resource", "stat"}:
        return None
    if not gap or not gap.isspace():
        return None if len(letters.text) == 2 and tags and " " in gap else "cell"
    if (
        after
        and after.kind == "word"
        and _is_counted(after, number, lexicon)
        and (tags or len(letters.text) == 2)
    ):
        return None
    if not tags:
        return "cell"
    if len(letters.text) == 2 or letters.text in ("и", "я"):
        return (
            "weak_cell" if letters.typed.isupper() and letters.text not in ("на", "по", "за", "до") else None
        )
    return "weak_cell"


def _is_counted(token: Token, number: str, lexicon: Lexicon) -> bool:
    tags = set(lexicon.senses(token.text))
    if "group" in tags and int(number) > _MOST_HIRED:
        return False  # "атакует в 16 учёный лечит"
    if tags.intersection(_COUNTED) or token.text.startswith(("ход", "клет", "turn", "cell", "фиш")):
        return True
    known = look_up(token.text)
    return not tags and bool(known) and "noun" in known[0].form and "nominative" not in known[0].form
