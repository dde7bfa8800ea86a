"""Finds what characters say and think."""

import re
from collections.abc import Iterator

from grammar.span import Span

_QUOTED = re.compile(
    r"«[^«»]{0,2000}»|[“„][^“”„]{0,2000}[”“]|\"[^\"\n]{0,2000}\""
    r"|(?<!\w)['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,500}(?<=[.,!?…])['’](?!\w)"
)
_NAME = re.compile(r"[\w-]+(?:\s[\w-]+)?")
# Inside a line only a capital letter tells speech from any other dash.
_OPENING_DASH = re.compile(
    r"(?:^\ufeff?|(?<=[.:!?…*])(?=\s{0,9}[—–-]{1,2}\s{0,9}[A-ZА-ЯЁ]))"
    r"\s{0,9}(?P<dash>[—–-]{1,2})\s{0,9}(?=[\w.…])"
)
# Some players put the deed between asterisks.
_CLOSING_DASH = re.compile(r"(?<=[,.!?…])\s{0,9}[—–-]{1,2}\s|\s(?=\*)")
_RESUMED = re.compile(r"(?:\w{1,30}\s){0,2}\w{1,30},(?=\s[—–-]\s)")  # "— Я, — говорит он, — стреляю"
_LINE = re.compile(r"[^\n]+")


def in_quotes(text: str) -> Iterator[Span]:
    for match in _QUOTED.finditer(text):
        before = text[max(0, match.start() - 3) : match.start()].rstrip()
        is_name = _NAME.fullmatch(match[0][1:-1]) and before[-1:].isalpha()  # применяю «Устрашающий вой»
        if not is_name:
            yield Span(*match.span())


def after_dashes(text: str) -> Iterator[Span]:
    """Less sure than quotes: a dash may open an item of a list, and speech may end with no mark."""
    for line in _LINE.finditer(text):
        for span in _in_line(line[0]):
            yield Span(line.start() + span.start, line.start() + span.end)


def is_closed(span: Span, text: str) -> bool:
    """Speech that a second dash ends is beyond doubt."""
    return span.of(text).rstrip().endswith(("—", "–", "-"))


def _in_line(line: str) -> Iterator[Span]:
    position = 0
    while opening := _OPENING_DASH.search(line, position):
        closing = _CLOSING_DASH.search(line, opening.end())
        if closing is None:
            is_list_item = opening["dash"] == "-" and not opening.start() and not set("!?") & set(line)
            if not is_list_item:
                yield Span(opening.start(), len(line))
            return
        yield Span(opening.start(), closing.end())
        position = closing.end()
        resumed = _RESUMED.match(line, position)
        if resumed and not _CLOSING_DASH.search(line, resumed.end() + 1):
            yield Span(resumed.end(), len(line))
            return
