"""A post's header in copied text: the author's name, and the lines of a profile around it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from scraper.paste.shapes import (
    FIELD_LABEL,
    LABELLED_AUTHOR,
    PROFILE_LINE,
    STAMP,
    is_furniture,
)

NAME = re.compile(r"(?=.*[^\W\d])[^\s:,!?|][^:,!?|]{0,39}(?<![.…])")
REACH = 14  # lines of a member's profile that may stand between the name and the date
_SHORT = 45  # characters in such a line
_UNKNOWN_LINES = 8  # ranks, mottoes and fields of the forum's own, in one profile


@dataclass(frozen=True, slots=True)
class Header:
    start: int
    end: int
    author: str
    dated: bool = False


class Names:
    """The names that the game knows, in any letter case."""

    def __init__(self, authors: Collection[str]) -> None:
        self._spellings = {" ".join(name.split()).casefold(): name for name in authors if name.strip()}

    def of(self, line: str) -> str:
        labelled = LABELLED_AUTHOR.fullmatch(line)
        name = labelled["name"] if labelled else line
        return self._spellings.get(name.casefold(), name if labelled else "")

    def heading(self, line: str) -> str:
        """The name that heads a profile, perhaps with a count of points or a rank after it."""
        words = line.split()
        for length in range(min(len(words) - 1, 4), 0, -1):
            rest = " ".join(words[length:])
            if (name := self.of(" ".join(words[:length]))) and (_is_count(rest) or is_furniture(rest)):
                return self.of(line) or name
        return self.of(line)

    def spelled(self, name: str) -> str:
        return self.of(name) or name


def name_above(lines: Sequence[str], index: int, floor: int, names: Names) -> int | None:
    """The nearest known name with nothing but lines of a profile between it and `index`."""
    steps = strange = 0
    for above in range(index - 1, max(floor, index - 4 * REACH) - 1, -1):
        line = lines[above]
        if names.heading(line):
            return above
        steps += bool(line)
        if line and not (is_furniture(line) or _is_count(line) or STAMP.fullmatch(line)):
            strange += 1
            if not is_short(line) or line.endswith((".", "!", "?")):
                return None
        if steps > 2 * REACH or strange > _UNKNOWN_LINES:
            return None
    return None


def profile_end(lines: Sequence[str], start: int) -> int:
    end = start
    for index in range(start, min(start + 2 * REACH, len(lines))):
        if not is_short(lines[index]) or (STAMP.fullmatch(lines[index]) and not is_label(lines[index - 1])):
            break
        if PROFILE_LINE.fullmatch(lines[index]) or is_label(lines[index - 1]):
            end = index + 1
    return end


def header_top(lines: Sequence[str], start: int, floor: int, author: str = "") -> int:
    """The header's first line: a subject, a number or the name once more may stand above `start`."""
    while start > floor and (lines[start - 1] in ("", author) or is_furniture(lines[start - 1])):
        start -= 1
    return start


def next_words(lines: Sequence[str], index: int) -> int:
    following = range(index + 1, min(index + REACH, len(lines)))
    return next((below for below in following if lines[below] and not is_furniture(lines[below])), len(lines))


def _is_count(line: str) -> bool:
    return bool(re.fullmatch(r"[\d ,.+-]+k?", line))


def is_label(line: str) -> bool:
    """Whether the line names a profile's field, whose value is on the next."""
    return bool(FIELD_LABEL.fullmatch(line))


def is_short(line: str) -> bool:
    return len(line) <= _SHORT
