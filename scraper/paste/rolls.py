"""Roll lines in plain text, told by their shape alone. Reading their numbers is the grammar's job."""

import re
from collections.abc import Sequence
from itertools import pairwise

_DICE = r"\d{0,3}[dдк]\d{1,4}"
_OLDER = rf"Результат\s+броска\s+{_DICE}[^\s:]{{0,20}}\s?:\s*[*(\-−]*\d"
_NEWER = rf"\d{{1,3}}\*?\)\s*{_DICE}[^\s:]{{0,20}}\s?:\s*[*(\-−]*\d"
_START = re.compile(rf"{_OLDER}|(?<!\S){_NEWER}", re.IGNORECASE)
_OTHER_ROLLERS = re.compile(
    rf"(?<!\w){_DICE}[^⇒:]{{0,60}}(?:⇒\s*\(?-?\d|:\s*\[\d[^=]{{0,200}}=\s*-?\d+$)"
    rf"|^Rolled\s+{_DICE}[^:]{{0,30}}:.{{1,200}}total\s+-?\d+$",
    re.IGNORECASE,
)
_HEADING = re.compile(r"^Результаты\s+бросков:\s*", re.IGNORECASE)
SHOW_ALL = "Показать все броски"
_BUTTON = re.compile(rf"[.…\s]{{0,9}}{SHOW_ALL}[.…\s]*", re.IGNORECASE)
_ELLIPSES = ("...", "…")
PREVIEW = 2  # rolls shown from each end of a long list


def take_rolls(lines: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    """The lines that are not rolls, and the rolls, one an entry, without the preview of a long list."""
    pieces = [piece for line in lines for piece in _pieces(line)]
    words: list[str] = []
    rolls: list[str] = []
    button = None
    for piece in pieces:
        if _BUTTON.fullmatch(piece):
            button = len(rolls) if button is None else button
            while words and words[-1] in ("", *_ELLIPSES):
                words.pop()
        elif is_roll(piece):
            rolls.append(piece)
        elif button is None or piece not in _ELLIPSES:
            words.append(piece)
    return words, tuple(rolls if button is None else _without_preview(rolls, button))


def is_folded(lines: Sequence[str], rolls: Sequence[str]) -> bool:
    """The preview's button is there, and no more rolls than a preview shows."""
    return 0 < len(rolls) <= 2 * PREVIEW and any(map(_BUTTON.search, lines))


def drop_preview(block: tuple[str, ...]) -> tuple[str, ...]:
    """The lines of a roller's block on a page, which may hold both a preview and the whole list."""
    if not any(map(_BUTTON.search, block)):
        return block
    words, rolls = take_rolls(block)
    return (*filter(None, words), *rolls)


def is_roll(line: str) -> bool:
    return bool(_START.match(line) or _OTHER_ROLLERS.search(line))


def _pieces(line: str) -> list[str]:
    """A line, cut before each roll and around the preview's button."""
    line = line.replace("\u2060", "")
    if heading := _HEADING.match(line):
        line = line[heading.end() :]
        if not line:
            return []
    cuts = {0, len(line)}
    quotes = position = 0
    for start in _START.finditer(line):
        quotes += line.count('"', position, start.start())
        position = start.start()
        # What looks like a roll inside another's comment was typed by the player.
        if quotes % 2 == 0 or line[max(position - 4, 0) : position].rstrip().endswith('".'):
            cuts.add(position)
            quotes = 0
    for button in _BUTTON.finditer(line):
        kept_stop = button.start() + (line[button.start() - 1 : button.start() + 1] == '".')
        cuts |= {kept_stop, button.end()}
    pieces = [line[start:end].strip() for start, end in pairwise(sorted(cuts))]
    return [piece for piece in pieces if piece] or [""]


def _without_preview(rolls: list[str], button: int) -> list[str]:
    """`button` is how many rolls stand before «Показать все броски»."""
    head, tail, rest = rolls[:button], rolls[button : button + PREVIEW], rolls[button + PREVIEW :]
    if not rest:
        return rolls  # the list was folded, so the preview is all that was copied
    shown = head[-PREVIEW:]
    if not shown or rest[: len(shown)] == shown or rest[-len(tail) :] == tail:
        return head[:-PREVIEW] + rest
    # The copy stops within the whole list's first rolls.
    return head + tail if shown[: len(rest)] == rest else rolls
