"""Blanks what is not the author's live text. Every character keeps its offset."""

import re
from collections.abc import Iterable, Iterator

from grammar.span import Span

_PAIRED = re.compile(
    r"\[(?P<closes>/?)(?P<tag>s|strike|del|quote|img|цитата)(?:[= ][^\[\]\n]{0,200})?\]"
    r"|<(?P<html_closes>/?)(?P<html_tag>s|strike|del|blockquote)>",
    re.IGNORECASE,
)
_TILDES = re.compile(r"~~(?:[^~\n]|~(?!~)|\n(?!\n)){1,2000}~~")
_OVERSTRUCK = re.compile("(?:.[\u0335\u0336])+")
_QUOTED_LINE = re.compile(r"^[ \t]*(?:>|&gt;).*", re.MULTILINE)
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|color|size|font|center|left|right|spoiler|hide|url|list|code|h\d|hr|table|t[rdh]|ooc|off)"
    r"(?:=[^\[\]\n]{0,200})?\]|</?(?:b|i|u|em|strong|br|p)>|https?://\S+|\*\*|__",
    re.IGNORECASE,
)
_ANY_MARK = re.compile("[\\[<>~*_&/\u0335\u0336]")  # each pattern above needs one of these
_NOT_NEWLINE = re.compile(r"[^\n]")


def mask(text: str, *, quoted_lines: bool = True) -> str:
    """The text without quotes, struck-out words, links and markup."""
    if not _ANY_MARK.search(text):
        return text
    text = blank(text, _paired(text))
    for pattern in (_TILDES, _OVERSTRUCK, *[_QUOTED_LINE] * quoted_lines, _MARKUP):
        text = pattern.sub(lambda match: _NOT_NEWLINE.sub(" ", match[0]), text)
    return text


def blank(text: str, spans: Iterable[Span]) -> str:
    """Spaces in place of the spans. Line ends stay."""
    pieces, done = [], 0
    for span in sorted(spans):
        start = max(span.start, done)
        if span.end > start:
            pieces += [text[done:start], _NOT_NEWLINE.sub(" ", text[start : span.end])]
            done = span.end
    return "".join(pieces) + text[done:]


def _paired(text: str) -> Iterator[Span]:
    """A tag that is never closed hides nothing, as on the forum itself."""
    opened: dict[str, list[int]] = {}
    for match in _PAIRED.finditer(text):
        starts = opened.setdefault((match["tag"] or match["html_tag"]).lower(), [])
        yield Span(*match.span())
        if not (match["closes"] or match["html_closes"]):
            starts.append(match.start())
        elif starts:
            yield Span(starts.pop(), match.end())
