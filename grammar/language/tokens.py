"""Cuts text into words, numbers and marks, spelled one way and each with its place."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_ACCENTS = "\u0300-\u036f"
_ONE_FOR_ONE = {
    **dict.fromkeys("‐‑‒–—―−﹣", "-"),
    **dict.fromkeys("«»„“”‟‹›", '"'),
    **dict.fromkeys("’‘ʼ`´", "'"),
    **dict.fromkeys("\u2028\u2029\x0b\x0c\x85", "\n"),
    **dict.fromkeys("→⇒➔➜⟶➡↔⇄", "→"),
    **dict.fromkeys("[{", "("),
    **dict.fromkeys("]}", ")"),
    "…": ".",
}
_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_SIMPLE = _FULL_WIDTH | _ONE_FOR_ONE
_FANCY = re.compile(f"[{re.escape(''.join(_SIMPLE))}]")

_LOOK_ALIKES = ("авекмнорстху", "abekmhopctxy")
TO_LATIN = str.maketrans(*_LOOK_ALIKES)
_TO_CYRILLIC = str.maketrans(*reversed(_LOOK_ALIKES))
CYRILLIC = re.compile("[а-я]")
_PLAIN_RUSSIAN = re.compile("[а-я]+")
_UNSEEN = re.compile(f"[{_INVISIBLE}{_ACCENTS}]")

_LETTER = r"[^\W\d_]"
_GLUED = "(?<=[a-zа-я]{3})[A-ZА-Я]{1,2}-?[0-9]"  # where a cell begins in "атакаХ18"
_TOKEN = re.compile(
    rf"""(?P<bullet>^[^\S\n]*(?:\(?[0-9]{{1,2}}[.)](?![0-9])|[a-dа-г]\)|[-*•·▪►+](?![0-9>])|\(\*\)))
    |(?P<dice>(?<!\w)(?:[0-9]{{1,2}}[dкдDКД](?:4|6|8|10|12|20|100)(?:[+-][0-9]{{1,2}})?
        |[dкд](?:4|6|8|10|12)[+-][0-9](?![0-9]))(?![0-9]))
    |(?P<ordinal>[0-9]{{1,2}}(?:-?(?:ый|ой|ий|ого|ому|ым|го|му|ая|й|st|nd|rd|th)|-[мяе])(?!\w)
        |[№\#][ ]?[0-9]{{1,2}})
    |(?P<times>[0-9][xх×](?!\w)|[×*][0-9](?![0-9]))
    |(?P<signed>(?:\+[ ]?|(?<!\w)-)[0-9]{{1,2}}(?![0-9]))
    |(?P<number>[0-9]+)(?:-(?:х|ух|ех|ёх)(?!\w))?
    |(?P<word>[А-ЯA-Z]?[а-яa-z]{{2,}}+(?=[ ,:!?\n]|\Z)  # the common case, tried first for speed
        |w/o?(?!\w)|(?<!\w)[дД]\.[кК]\b
        |{_LETTER}(?:(?!{_GLUED}){_LETTER}|[{_INVISIBLE}{_ACCENTS}]|'(?=[a-zA-Z]))*)
    |(?P<back_arrow><[-=]{{1,3}}(?![-=>])|←)
    |(?P<arrow><?[-=]{{0,3}}>|→)
    |(?P<hyphen>(?<=\w)-(?=\w))
    |(?P<end>[.!?]+)
    |(?P<mark>[\n,;:()"/|+&=-])""",
    re.VERBOSE | re.MULTILINE,
)
_DIGITS = re.compile(r"-?[0-9]{1,6}")


class Token(NamedTuple):
    kind: str  # the name of its group in _TOKEN
    text: str  # a word as `spelling` gives it; for any kind of number, its value
    start: int
    end: int
    typed: str


def tokenize(text: str) -> Iterator[Token]:
    for match in _TOKEN.finditer(_FANCY.sub(lambda mark: _SIMPLE[mark[0]], text)):
        kind, typed = match.lastgroup or "", match[0]
        plain = typed
        if kind == "word":
            plain = spelling(typed).replace(".", "")
            if plain.endswith("in") and match.string.startswith("'", match.end()):
                plain += "g"  # "tradin'"
        elif kind in ("ordinal", "times", "signed", "number"):
            plain = _DIGITS.findall(typed)[0]
        yield Token(kind, plain, *match.span(), typed)


def spelling(word: str) -> str:
    """Lower case, е for ё, no stress marks, and one alphabet where look-alikes were mixed in."""
    word = word.lower()
    if word.isascii() or _PLAIN_RUSSIAN.fullmatch(word):
        return word
    word = _UNSEEN.sub("", unicodedata.normalize("NFC", word)).replace("ё", "е")
    cyrillic = len(CYRILLIC.findall(word))
    if 0 < cyrillic < len(word) and len(word) > 2:
        russian, latin = word.translate(_TO_CYRILLIC), word.translate(TO_LATIN)
        mostly_latin = cyrillic * 2 < len(word) or len(CYRILLIC.findall(russian)) < len(word)
        return latin if latin.isascii() and mostly_latin else russian
    return word
