"""Where one post ends and the next begins in text copied from a page, and who wrote each."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from scraper.paste.dated_headers import by_bylines, by_dates
from scraper.paste.headers import NAME, Header, Names, is_short, next_words, profile_end
from scraper.paste.shapes import (
    CELL_NUMBER,
    FOOT_BYLINE,
    FURNITURE,
    QUOTE_HEADING,
    STAMP,
    TAG,
)

_BRACKETED = re.compile(r"\[([^\[\]=/]{1,40})\]")


@dataclass(frozen=True, slots=True)
class Section:
    """One post's share of the text, without its header."""

    author: str
    lines: Sequence[str]


def split_posts(lines: Sequence[str], authors: Collection[str]) -> list[Section]:
    """The surest layout that the text shows serves all of it, so a post's words rarely pass for a header."""
    names = Names(authors)
    if any(CELL_NUMBER.fullmatch(line) for line in lines) and "|" in lines:
        return [_cell_post(cell, names) for cell in _cells(lines)]
    if signed := _signed(lines, names):
        return signed
    layouts = (by_bylines, by_dates, _by_brackets, _by_names)
    headers = next((found for layout in layouts if (found := layout(lines, names))), [])
    starts = [header.start for header in headers] + [_page_foot(lines, headers)]
    sections = [Section("", lines[: starts[0]])]
    for header, end in zip(headers, starts[1:], strict=True):
        sections.append(Section(header.author, lines[header.end : end]))
    return sections


def _page_foot(lines: Sequence[str], headers: Sequence[Header]) -> int:
    """Where the last post ends: at a button that followed each post before it too."""
    if len(headers) < 2:
        return len(lines)
    above = Counter(lines[: headers[-1].end])
    for index in range(next_words(lines, headers[-1].end - 1) + 1, len(lines)):
        line = lines[index]
        if (
            above[line] >= len(headers) - 1
            and FURNITURE.fullmatch(line)
            and not QUOTE_HEADING.fullmatch(line)
        ):
            return index
    return len(lines)


def _signed(lines: Sequence[str], names: Names) -> list[Section]:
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
        start = 0 if top is None else profile_end(lines[:index], top + 1)
        sections.append(Section(names.spelled(byline["name"]), lines[start:index]))
        floor = index + 2
    return sections if len(sections) > 1 else []


def _cells(lines: Sequence[str]) -> list[list[str]]:
    """A table's rows: bars between the cells, and the post's number in the last."""
    cells: list[list[str]] = [[]]
    for line in lines:
        if CELL_NUMBER.fullmatch(line):
            cells.append([])
        elif (words := line.strip("| ")) or not line:
            cells[-1].append(words)
    return cells


def _cell_post(lines: list[str], names: Names) -> Section:
    first = next((index for index, line in enumerate(lines) if line), 0)
    for layout in (by_bylines, by_dates, _by_names):
        for header in layout(lines, names)[:1]:
            above = [line for line in lines[: header.start] if line]
            if header.start == first or (header.dated and len(above) < 3 and all(map(is_short, above))):
                return Section(header.author, lines[header.end :])
    return Section("", lines)


def _by_brackets(lines: Sequence[str], names: Names) -> list[Header]:
    found = [
        (index, name[1].strip()) for index, line in enumerate(lines) if (name := _BRACKETED.fullmatch(line))
    ]
    headers = [
        Header(index, index + 1, names.spelled(name))
        for index, name in found
        if names.of(name) or (NAME.fullmatch(name) and not TAG.fullmatch(name))
    ]
    known = any(names.of(header.author) for header in headers)
    # Beside bare names that the game knows, unknown words in brackets are a post's own headings.
    if not known and (len(headers) < 2 or _by_names(lines, names)):
        return []
    # The copy may begin or end within a name.
    top = [Header(0, 1, "")] if re.fullmatch(r"[^\[\]]{0,40}\]", lines[0]) else []
    bottom = [Header(len(lines) - 1, len(lines), "")] if re.fullmatch(r"\[[^\[\]]{0,40}", lines[-1]) else []
    return top + headers + bottom


def _by_names(lines: Sequence[str], names: Names) -> list[Header]:
    return [Header(index, index + 1, name) for index, line in enumerate(lines) if (name := names.of(line))]
