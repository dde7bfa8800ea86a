"""Headers that are found by their dates, the surest sign of a post in copied text."""

from collections.abc import Sequence

from scraper.paste.headers import (
    NAME,
    REACH,
    Header,
    Names,
    header_top,
    is_label,
    name_above,
    next_words,
    profile_end,
)
from scraper.paste.shapes import (
    BYLINES,
    FURNITURE,
    POST_NUMBER,
    PROFILE_LINE,
    QUOTE_HEADING,
    STAMP,
    has_clock,
    is_furniture,
)


def by_bylines(lines: Sequence[str], names: Names) -> list[Header]:
    """The name and the date share a line."""
    headers: list[Header] = []
    for index, line in enumerate(lines):
        if not 5 < len(line) < 150 or STAMP.fullmatch(line) or PROFILE_LINE.fullmatch(line):
            continue
        byline = next((found for shape in BYLINES if (found := shape.fullmatch(line))), None)
        if byline and (byline["mark"] or names.of(byline["name"])):
            author = names.spelled(byline["name"])
            floor = headers[-1].end if headers else 0
            start = name_above(lines, index, floor, Names([author]))
            start = header_top(lines, index if start is None else start, floor, author)
            headers.append(Header(start, index + 1, author, dated=True))
    return headers


def by_dates(lines: Sequence[str], names: Names) -> list[Header]:
    """The date has a line of its own, and the name stands a little above it, or just below."""
    stamps = [index for index in range(len(lines)) if _is_stamp(lines, index, names)]
    below = [index for index in stamps if names.of(_at(lines, next_words(lines, index)))]
    above = [index for index in stamps if name_above(lines, index, 0, names) is not None]
    name_follows = len(below) > len(above) or (len(below) == len(above) and below[:1] < above[:1])
    # A line above the date is a stranger's name only where no rank stands there in the players' headers.
    bare = all(names.of(lines[index - 1]) for index in above)
    headers: list[Header] = []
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
    again = range(index + 2, min(index + 3 * REACH, len(lines)))
    twice = index and lines[index - 1] and lines[index - 1] == _at(lines, index + 1)
    return next((below for below in again if twice and lines[below] == lines[index]), 0)


def _is_stamp(lines: Sequence[str], index: int, names: Names) -> bool:
    if not (5 < len(lines[index]) < 100 and (stamp := STAMP.fullmatch(lines[index]))):
        return False
    previous = next((line for line in reversed(lines[max(index - 2, 0) : index]) if line), "")
    if is_label(previous) or (QUOTE_HEADING.fullmatch(previous) and ":" in previous):
        return False
    # A bare day may as well head a page of a character's diary, or be the day of joining.
    below = [line for line in lines[index + 1 : index + 6] if line and not FURNITURE.fullmatch(line)]
    numbered = bool(below and POST_NUMBER.fullmatch(below[0]))
    return bool(stamp["mark"] or has_clock(stamp["date"]) or numbered or names.of(previous))


def _header_to_date(lines: Sequence[str], index: int, floor: int, names: Names, *, bare: bool) -> Header:
    start = name_above(lines, index, floor, names)
    if start is not None:
        author = names.heading(lines[start])
    elif bare and _stands_alone(lines, index - 1, floor):
        start, author = index - 1, lines[index - 1]
    else:
        start, author = index, ""
    end = (_repeats_at(lines, index) or index) + 1
    return Header(header_top(lines, start, floor, author), end, author, dated=True)


def _header_from_date(lines: Sequence[str], index: int, floor: int, names: Names) -> Header:
    name = next_words(lines, index)
    author = names.of(_at(lines, name))
    end = profile_end(lines, name + 1) if author else index + 1
    return Header(header_top(lines, index, floor), end, author, dated=True)


def _stands_alone(lines: Sequence[str], index: int, floor: int) -> bool:
    """Whether the line is a name with a gap above it, and so the whole of a header but for its date."""
    if index < floor or not NAME.fullmatch(lines[index]) or is_furniture(lines[index]):
        return False
    return len(lines[index].split()) <= 3 and (index == 0 or not lines[index - 1])


def _at(lines: Sequence[str], index: int) -> str:
    return lines[index] if index < len(lines) else ""
