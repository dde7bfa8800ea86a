"""Where one post ends and the next begins in text copied from a page, and who wrote each."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scraper.paste.shapes import (
    BYLINES,
    CELL_NUMBER,
    FIELD_LABEL,
    FOOT_BYLINE,
    FURNITURE,
    LABELLED_AUTHOR,
    POST_NUMBER,
    PROFILE_LINE,
    QUOTE_HEADING,
    STAMP,
    TAG,
    has_clock,
    is_furniture,
)

_BRACKETED = re.compile(r"\[([^\[\]=/]{1,40})\]")
_NAME = re.compile(r"(?=.*[^\W\d])[^\s:,!?|][^:,!?|]{0,39}(?<![.…])")
_REACH = 14  # lines of a member's profile that may stand between the name and the date
_SHORT = 45  # characters in such a line


@dataclass(frozen=True, slots=True)
class Section:
    """One post's share of the text, without its header."""

    author: str
    lines: Sequence[str]


@dataclass(frozen=True, slots=True)
class _Header:
    start: int
    end: int
    author: str
    dated: bool = False


class _Names:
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


def split_posts(lines: Sequence[str], authors: Collection[str]) -> list[Section]:
    """The surest layout that the text shows serves all of it, so a post's words rarely pass for a header."""
    names = _Names(authors)
    if any(CELL_NUMBER.fullmatch(line) for line in lines) and "|" in lines:
        return [_cell_post(cell, names) for cell in _cells(lines)]
    layouts: tuple[Callable[[Sequence[str], _Names], list[_Header]], ...] = (
        _bylines,
        _dated,
        _bracketed,
        _named,
    )
    if signed := _signed(lines, names):
        return signed
    headers = next((found for layout in layouts if (found := layout(lines, names))), [])
    starts = [header.start for header in headers] + [_page_foot(lines, headers)]
    sections = [Section("", lines[: starts[0]])]
    for header, end in zip(headers, starts[1:], strict=True):
        sections.append(Section(header.author, lines[header.end : end]))
    return sections


def _page_foot(lines: Sequence[str], headers: Sequence[_Header]) -> int:
    """Where the last post ends: at a button that followed each post before it too."""
    if len(headers) < 2:
        return len(lines)
    above = Counter(lines[: headers[-1].end])
    for index in range(_next_words(lines, headers[-1].end - 1) + 1, len(lines)):
        line = lines[index]
        if (
            above[line] >= len(headers) - 1
            and FURNITURE.fullmatch(line)
            and not QUOTE_HEADING.fullmatch(line)
        ):
            return index
    return len(lines)


def _signed(lines: Sequence[str], names: _Names) -> list[Section]:
    """The name and the date stand under the post, above its number."""
    feet = [
        (index, byline)
        for index, (line, below) in enumerate(pairwise(lines))
        if re.match(r"#\d", below) and (byline := FOOT_BYLINE.fullmatch(line)) and not STAMP.fullmatch(line)
    ]
    sections: list[Section] = []
    floor = 0
    for index, byline in feet:
        top = next(
            (top for top in range(floor, index) if f"{lines[top]} ".startswith(f"{byline['name']} ")), None
        )
        if top is None and sections:
            return []  # no profile stands above, so these lines head their posts
        start = 0 if top is None else _profile_end(lines[:index], top + 1)
        sections.append(Section(names.spelled(byline["name"]), lines[start:index]))
        floor = index + 2
    return sections if len(sections) > 1 else []


def _profile_end(lines: Sequence[str], start: int) -> int:
    end = start
    for index in range(start, min(start + 2 * _REACH, len(lines))):
        if not _is_short(lines[index]) or (STAMP.fullmatch(lines[index]) and not _is_label(lines[index - 1])):
            break
        if PROFILE_LINE.fullmatch(lines[index]) or _is_label(lines[index - 1]):
            end = index + 1
    return end


def _cells(lines: Sequence[str]) -> list[list[str]]:
    """A table's rows: bars between the cells, and the post's number in the last."""
    cells: list[list[str]] = [[]]
    for line in lines:
        if CELL_NUMBER.fullmatch(line):
            cells.append([])
        elif (words := line.strip("| ")) or not line:
            cells[-1].append(words)
    return cells


def _cell_post(lines: list[str], names: _Names) -> Section:
    first = next((index for index, line in enumerate(lines) if line), 0)
    for layout in (_bylines, _dated, _named):
        for header in layout(lines, names)[:1]:
            above = [line for line in lines[: header.start] if line]
            if header.start == first or (header.dated and len(above) < 3 and all(map(_is_short, above))):
                return Section(header.author, lines[header.end :])
    return Section("", lines)


def _bylines(lines: Sequence[str], names: _Names) -> list[_Header]:
    """The name and the date share a line."""
    headers: list[_Header] = []
    for index, line in enumerate(lines):
        if not 5 < len(line) < 150 or STAMP.fullmatch(line) or PROFILE_LINE.fullmatch(line):
            continue
        byline = next((found for shape in BYLINES if (found := shape.fullmatch(line))), None)
        if byline and (byline["mark"] or names.of(byline["name"])):
            author = names.spelled(byline["name"])
            floor = headers[-1].end if headers else 0
            start = _name_above(lines, index, floor, _Names([author]))
            start = _top(lines, index if start is None else start, floor, author)
            headers.append(_Header(start, index + 1, author, dated=True))
    return headers


def _dated(lines: Sequence[str], names: _Names) -> list[_Header]:
    """The date has a line of its own, and the name stands a little above it, or just below."""
    stamps = [index for index in range(len(lines)) if _is_stamp(lines, index, names)]
    below = [index for index in stamps if names.of(_at(lines, _next_words(lines, index)))]
    above = [index for index in stamps if _name_above(lines, index, 0, names) is not None]
    name_follows = len(below) > len(above) or (len(below) == len(above) and below[:1] < above[:1])
    # A line above the date is a stranger's name only where no rank stands there in the players' headers.
    bare = all(names.of(lines[index - 1]) for index in above)
    headers: list[_Header] = []
    for index in stamps:
        floor = headers[-1].end if headers else 0
        if index < floor:
            continue
        if below and name_follows and not _repeats_at(lines, index):
            headers.append(_header_from_date(lines, index, floor, names))
        else:
            headers.append(_header_to_date(lines, index, floor, names, bare=bare))
    return headers


def _repeats_at(lines: Sequence[str], index: int) -> int:
    """Some themes give a name and date for phones, then both again with the profile. 0 where they do not."""
    again = range(index + 2, min(index + 3 * _REACH, len(lines)))
    twice = index and lines[index - 1] and lines[index - 1] == _at(lines, index + 1)
    return next((below for below in again if twice and lines[below] == lines[index]), 0)


def _is_stamp(lines: Sequence[str], index: int, names: _Names) -> bool:
    if not (5 < len(lines[index]) < 100 and (stamp := STAMP.fullmatch(lines[index]))):
        return False
    previous = next((line for line in reversed(lines[max(index - 2, 0) : index]) if line), "")
    if _is_label(previous) or (QUOTE_HEADING.fullmatch(previous) and ":" in previous):
        return False
    # A bare day may as well head a page of a character's diary, or be the day of joining.
    below = [line for line in lines[index + 1 : index + 6] if line and not FURNITURE.fullmatch(line)]
    numbered = bool(below and POST_NUMBER.fullmatch(below[0]))
    return bool(stamp["mark"] or has_clock(stamp["date"]) or numbered or names.of(previous))


def _header_to_date(lines: Sequence[str], index: int, floor: int, names: _Names, *, bare: bool) -> _Header:
    start = _name_above(lines, index, floor, names)
    if start is not None:
        author = names.heading(lines[start])
    elif bare and _stands_alone(lines, index - 1, floor):
        start, author = index - 1, lines[index - 1]
    else:
        start, author = index, ""
    end = (_repeats_at(lines, index) or index) + 1
    return _Header(_top(lines, start, floor, author), end, author, dated=True)


def _header_from_date(lines: Sequence[str], index: int, floor: int, names: _Names) -> _Header:
    name = _next_words(lines, index)
    author = names.of(_at(lines, name))
    end = _profile_end(lines, name + 1) if author else index + 1
    return _Header(_top(lines, index, floor), end, author, dated=True)


def _bracketed(lines: Sequence[str], names: _Names) -> list[_Header]:
    found = [
        (index, name[1].strip()) for index, line in enumerate(lines) if (name := _BRACKETED.fullmatch(line))
    ]
    headers = [
        _Header(index, index + 1, names.spelled(name))
        for index, name in found
        if names.of(name) or (_NAME.fullmatch(name) and not TAG.fullmatch(name))
    ]
    known = any(names.of(header.author) for header in headers)
    # Beside bare names that the game knows, unknown words in brackets are a post's own headings.
    if not known and (len(headers) < 2 or _named(lines, names)):
        return []
    # The copy may begin or end within a name.
    top = [_Header(0, 1, "")] if re.fullmatch(r"[^\[\]]{0,40}\]", lines[0]) else []
    bottom = [_Header(len(lines) - 1, len(lines), "")] if re.fullmatch(r"\[[^\[\]]{0,40}", lines[-1]) else []
    return top + headers + bottom


def _named(lines: Sequence[str], names: _Names) -> list[_Header]:
    return [_Header(index, index + 1, name) for index, line in enumerate(lines) if (name := names.of(line))]


def _name_above(lines: Sequence[str], index: int, floor: int, names: _Names) -> int | None:
    """The nearest known name with nothing but lines of a profile between it and `index`."""
    steps = strange = 0
    for above in range(index - 1, max(floor, index - 4 * _REACH) - 1, -1):
        line = lines[above]
        if names.heading(line):
            return above
        steps += bool(line)
        if line and not (is_furniture(line) or _is_count(line) or STAMP.fullmatch(line)):
            strange += 1
            if not _is_short(line) or line.endswith((".", "!", "?")):
                return None
        if steps > 2 * _REACH or strange > 8:
            return None
    return None


def _stands_alone(lines: Sequence[str], index: int, floor: int) -> bool:
    """Whether the line is a name with a gap above it, and so the whole of a header but for its date."""
    if index < floor or not _NAME.fullmatch(lines[index]) or is_furniture(lines[index]):
        return False
    return len(lines[index].split()) <= 3 and (index == 0 or not lines[index - 1])


def _top(lines: Sequence[str], start: int, floor: int, author: str = "") -> int:
    """The header's first line: a subject, a number or the name once more may stand above `start`."""
    while start > floor and (lines[start - 1] in ("", author) or is_furniture(lines[start - 1])):
        start -= 1
    return start


def _next_words(lines: Sequence[str], index: int) -> int:
    following = range(index + 1, min(index + _REACH, len(lines)))
    return next((below for below in following if lines[below] and not is_furniture(lines[below])), len(lines))


def _at(lines: Sequence[str], index: int) -> str:
    return lines[index] if index < len(lines) else ""


def _is_count(line: str) -> bool:
    return bool(re.fullmatch(r"[\d ,.+-]+k?", line))


def _is_label(line: str) -> bool:
    """Whether the line names a profile's field, whose value is on the next."""
    return bool(FIELD_LABEL.fullmatch(line))


def _is_short(line: str) -> bool:
    return len(line) <= _SHORT
