"""A map drawn as a grid, in a text file or a spreadsheet's CSV, becomes a symbol for each cell."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from resolver.errors import ResolverError
from resolver.text import Catalogue
from resolver.wasteland.land.cells import LAST, Cell, column_name, parse_cell

say = Catalogue(__file__, "grid.messages.toml")

_MOST_LINES = 5000
_LONGEST_LINE = 50_000
_SEPARATORS = "\t;,|"
_SPACES = " "
_ROW_NUMBER = re.compile(r"(\d{1,6})(?:[.,]0+|[.:)])?")
_RULED = re.compile(r"[-=+|:_\s─-╿]*")
_HINT = re.compile(r'\A"?sep=.?"?[,;]*\n', re.IGNORECASE)  # Excel's own first line
_NOT_TEXT = re.compile(r"[\x00-\x08]")

IsSymbol = Callable[[str], bool]


@dataclass(frozen=True, slots=True)
class Grid:
    symbols: dict[Cell, str]  # blank cells are left out
    corners: tuple[Cell, Cell]


class _Mark(NamedTuple):
    """Something written in a line: `place` is its field's number, or with spaces its middle."""

    text: str
    place: float


class _Line(NamedTuple):
    number: int
    marks: list[_Mark]


def read_grid(text: str, is_symbol: IsSymbol) -> Grid:
    """A grid with no column letters and row numbers begins at A1, as a spreadsheet does."""
    if _NOT_TEXT.search(text):
        raise ResolverError(say("not_text"))
    text = _HINT.sub("", text).rstrip()
    if text.count("\n") >= _MOST_LINES or max(map(len, text.split("\n"))) > _LONGEST_LINE:
        raise ResolverError(say("too_large", last=LAST))
    used = sorted((mark for mark in _SEPARATORS if mark in text), key=text.count, reverse=True)
    for separator in (*used, _SPACES):
        lines = [line for line in _split(text, separator) if line.marks]
        last_numbered = max((line.number for line in lines if _row_number(line) is not None), default=0)
        lettered = [line for line in lines if line.number < last_numbered and _letters(line, is_symbol)]
        if header := max(lettered, key=lambda line: _letters(line, is_symbol), default=None):
            return _labelled(header, lines[lines.index(header) + 1 :], separator == _SPACES, is_symbol)
    return _bare(text, next((mark for mark in used if not is_symbol(mark)), _SPACES), is_symbol)


def _split(text: str, separator: str) -> Iterator[_Line]:
    if separator == _SPACES:
        for number, line in enumerate(text.expandtabs().split("\n"), 1):
            words = () if _is_ruled(line) else re.finditer(r"\S+", line)
            yield _Line(number, [_Mark(word[0], (word.start() + word.end() - 1) / 2) for word in words])
        return
    # Each line by itself, so that a stray quotation mark cannot swallow the rows below it.
    for number, line in enumerate(text.split("\n"), 1):
        try:
            fields = [] if _is_ruled(line) else next(csv.reader([line], delimiter=separator), [])
        except csv.Error:
            raise ResolverError(say("too_large", last=LAST)) from None
        yield _Line(number, [_Mark(one.strip(), place) for place, one in enumerate(fields) if one.strip()])


def _is_ruled(line: str) -> bool:
    return ("---" in line or "──" in line or "===" in line) and bool(_RULED.fullmatch(line))


def _row_number(line: _Line) -> int | None:
    match = _ROW_NUMBER.fullmatch(line.marks[0].text)
    return int(match[1]) if match else None


def _letters(line: _Line, is_symbol: IsSymbol) -> int:
    """How many columns the line names, if it can be the line of letters at all."""
    labels = [mark.text for mark in line.marks if mark.text.isalpha() and len(mark.text) <= 2]
    columns = [_column(label) or 0 for label in labels]
    in_order = len(columns) > 1 and all(right == left + 1 for left, right in pairwise(columns))
    if _row_number(line) is not None or len(labels) < len(line.marks) * 0.6 - 1:
        return 0
    return len(labels) if in_order or not all(map(is_symbol, labels)) else 0


def _column(label: str) -> int | None:
    cell = parse_cell(label + "1") if label.isalpha() else None
    return cell.column if cell else None


def _labelled(header: _Line, lines: Sequence[_Line], spaced: bool, is_symbol: IsSymbol) -> Grid:
    numbered = [line for line in lines if _row_number(line) is not None]
    notes = header.marks[-1]  # a last column headed by a word holds the GM's notes
    notes_from = notes.place if len(notes.text) > 3 and not spaced else float("inf")
    heads = _Line(header.number, [mark for mark in header.marks if mark.place < notes_from])
    columns = _columns(heads, numbered[0].marks[0].place, spaced)
    symbols: dict[Cell, str] = {}
    rows: set[int] = set()
    for line in lines:
        if (row := _row_number(line)) is None:
            repeats_letters = [mark.text for mark in line.marks] == [mark.text for mark in header.marks]
            is_row = line.number < numbered[-1].number or all(is_symbol(mark.text) for mark in line.marks)
            if is_row and not repeats_letters:
                raise ResolverError(say("no_row_number", line=line.number))
            continue
        if not 1 <= row <= LAST.row:
            raise ResolverError(say("bad_row", line=line.number, row=row, last=LAST.row))
        if row in rows:
            raise ResolverError(say("row_twice", line=line.number, row=row))
        rows.add(row)
        marks = [mark for mark in line.marks[1:] if mark.place < notes_from]
        if marks and marks[-1].text == line.marks[0].text and marks[-1].place > max(columns):
            marks.pop()  # the number again, on the right
        symbols |= _placed(marks, columns, row, spaced)
    return Grid(symbols, (Cell(min(columns.values()), min(rows)), Cell(max(columns.values()), max(rows))))


def _columns(header: _Line, numbers_at: float, spaced: bool) -> dict[float, int]:
    """Each column by the place of its letter. What stands above the row numbers is no column."""
    marks = [mark for mark in header.marks if mark.place > numbers_at] if not spaced else header.marks
    while spaced and len(marks) > 1 and len(marks[0].text) != 1 and not _column(marks[0].text):
        marks = marks[1:]
    if spaced and marks[0].text in "#№\\/":
        marks = marks[1:]
    if not spaced and _column(header.marks[0].text) and header.marks[0].place == numbers_at == 0:
        _refuse_shifted(header, marks)
    columns: dict[float, int] = {}
    for mark in marks:
        if not (column := _column(mark.text)):
            raise ResolverError(say("bad_column", line=header.number, label=mark.text[:40]))
        if column in columns.values():
            raise ResolverError(say("column_twice", line=header.number, label=column_name(column)))
        columns[mark.place] = column
    if not columns:
        raise ResolverError(say("shifted", line=header.number))
    return columns


def _refuse_shifted(header: _Line, others: Sequence[_Mark]) -> None:
    """With its first letter above the row numbers, every site would land one column off."""
    if others and _column(others[0].text) == (_column(header.marks[0].text) or 0) + 1:
        raise ResolverError(say("shifted", line=header.number))


def _placed(marks: Sequence[_Mark], columns: dict[float, int], row: int, spaced: bool) -> dict[Cell, str]:
    if spaced and len(marks) == len(columns) and all(len(mark.text) <= 3 for mark in marks):
        in_turn = {Cell(column, row): mark.text for column, mark in zip(columns.values(), marks, strict=True)}
        if marks[-1].place <= max(columns) + 2 or marks[0].place <= min(columns) + 1:
            return in_turn
    pitch = min((right - left for left, right in pairwise(columns)), default=2) if spaced else 1
    found: dict[Cell, str] = {}
    edge = max(columns)
    for mark in marks:
        if mark.place > edge + pitch * 1.5:
            break  # a note beside the map, with an empty column before it
        near = (mark.place + shift for shift in (0, -0.5, 0.5, -1, 1) if abs(shift) < pitch / 2)
        column = next((columns[place] for place in near if place in columns), None)
        if column is None or Cell(column, row) in found:
            raise ResolverError(say("no_column", row=row, symbol=mark.text[:40]))
        found[Cell(column, row)] = mark.text
    return found


def _bare(text: str, separator: str, is_symbol: IsSymbol) -> Grid:
    if separator == _SPACES:
        rows = _drawn_rows(text, is_symbol)
    else:
        rows = [{int(mark.place): mark.text for mark in line.marks} for line in _split(text, separator)]
    symbols = {Cell(place + 1, row): one for row, marks in enumerate(rows, 1) for place, one in marks.items()}
    if not symbols:
        raise ResolverError(say("empty"))
    widest = max(line.count(separator) + 1 for line in text.split("\n")) if separator != _SPACES else 0
    last = Cell(max(widest, *(cell.column for cell in symbols)), len(rows))
    if last.column > LAST.column or last.row > LAST.row:
        raise ResolverError(say("too_large", last=LAST))
    return Grid(symbols, (Cell(1, 1), last))


def _drawn_rows(text: str, is_symbol: IsSymbol) -> list[dict[int, str]]:
    """With neither letters nor separators, only rows of one length say where each symbol is."""
    rows: list[Sequence[str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if words := line.split():
            rows.append(words[0] if len(words) == 1 and not is_symbol(words[0]) else words)
            if len(rows[-1]) != len(rows[0]):
                raise ResolverError(say("ragged", line=number, n=len(rows[-1]), first=len(rows[0])))
    return [dict(enumerate(row)) for row in rows]
