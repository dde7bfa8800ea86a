"""A form's entries as a spreadsheet: written for Excel, and read from its CSV or from pasted cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from resolver.text import Catalogue, Language
from resolver.validation import with_nearest
from resolver.views import Control, Form, Values
from scraper.decoding import decode_text
from turnwright.auditing.spreadsheet import as_text
from turnwright.errors import TurnwrightError
from turnwright.forms.entries import Edit, entry_of, parsed, shown, split_list, value_at, worded

say = Catalogue(__file__)

MOST_ROWS = 10_000
_MOST_ROWS_ABOVE = 20  # of titles, before the headings
_YES = {"yes", "y", "true", "1", "x", "+", "✓", "✔", "да", "д", "истина", "х"}
_NO = {"", "no", "n", "false", "0", "нет", "н", "ложь"}
_NOTHING = {"-", "–", "—"}
_RULED = re.compile(r"(:?[-=]{2,}:?|:-:?|-:|```\w*)?")  # a rule or a fence of a table that is typed as text
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]


def write_sheet(form: Form, language: Language) -> str:
    """Headings and the present entries. Russian Excel splits on semicolons, and English on commas."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if language == "ru" else ",")
    writer.writerow(as_text(control.label.say(language)) for control in form.controls)
    for entry in form.entries:
        values = (worded(control, value_at(entry, control.path)) for control in form.controls)
        writer.writerow(_escaped(value.say(language)) for value in values)
    return "\ufeff" + file.getvalue()


def _escaped(words: str) -> str:
    return "'" + words if words.startswith("'") else as_text(words)


def _unescaped(cell: str) -> str:
    return cell[1:] if cell and _escaped(cell[1:]) == cell else cell


def read_sheet(form: Form, content: bytes, *, whole: bool = False) -> list[Edit]:
    """Each row adds an entry, or changes the one of its name. With `whole`, the others are removed."""
    if content.startswith(_WORKBOOKS):
        raise TurnwrightError(say("workbook"))
    text = decode_text(content)
    names = {_fold(entry[form.identity]): entry[form.identity] for entry in form.entries}
    if form.read_table:
        edits = {_fold(one[form.identity]): _replacement(form, names, one) for one in form.read_table(text)}
    else:
        edits = _row_edits(form, names, text)
    own = {key: name for key, name in names.items() if name not in form.built_in}
    gone = [Edit(form.key, name, remove=True) for key, name in own.items() if whole and key not in edits]
    return gone + [edit for edit in edits.values() if edit.values]


def _replacement(form: Form, names: Mapping[str, str], entry: Values) -> Edit:
    name = names.get(_fold(entry[form.identity]), "")
    values = {key: value for key, value in entry.items() if not (name and key == form.identity)}
    if name and values.items() <= entry_of(form, name).items():
        return Edit(form.key, name)
    return Edit(form.key, name, tuple(((key,), value) for key, value in values.items()))


def _row_edits(form: Form, names: Mapping[str, str], text: str) -> dict[str, Edit]:
    headings, rows = _table(form, text)
    columns = _columns(form, headings, rows)
    edits: dict[str, Edit] = {}
    for number, cells in rows:
        if list(map(_fold, cells)) == list(map(_fold, headings)):
            continue
        try:
            typed = {control: "".join(cells[place : place + 1]) for place, control in columns.items()}
            name = next(text for control, text in typed.items() if control.path == (form.identity,))
            if not name or _fold(name) in edits:
                raise TurnwrightError(say("row_twice", name=name) if name else say("row_unnamed"))
            edits[_fold(name)] = _edit(form, names.get(_fold(name), ""), typed)
        except TurnwrightError as error:
            raise TurnwrightError(say("in_row", row=number, problem=error.text)) from None
    if not edits:
        raise TurnwrightError(say("no_rows"))
    return edits


def _fold(text: str) -> str:
    plain = unicodedata.normalize("NFC", text).casefold().replace("ё", "е")
    return re.sub(r"[\s_]+", " ", plain).strip(" :*")


def _spellings(control: Control) -> set[str]:
    return set(map(_fold, (control.label.en, control.label.ru, control.path[-1], ".".join(control.path))))


def _table(form: Form, text: str) -> tuple[list[str], list[Row]]:
    """The separator is the one that gives the most known headings."""
    naming = next(control for control in form.controls if control.path == (form.identity,))
    known, names = set[str]().union(*map(_spellings, form.controls)), _spellings(naming)
    found = [
        (len(known.intersection(map(_fold, cells))), separator, number)
        for separator in "\t;,|"
        for number, cells in islice(_rows(text, separator, strict=False), _MOST_ROWS_ABOVE)
        if names.intersection(map(_fold, cells))
    ]
    if not found:
        raise TurnwrightError(say("no_headings", label=naming.label))
    _, separator, first = max(found, key=lambda one: one[0])
    headings, *rows = (row for row in _rows(text, separator, strict=True) if row[0] >= first)
    return headings[1], rows


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    """Only a strict reading notices a quotation mark that swallows the rows below it."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    count = number = 0
    try:
        for number, cells in enumerate(reader, 1):
            cells = [_unescaped(cell.strip()) for cell in cells]
            if any(cells) and not all(map(_RULED.fullmatch, cells)):
                if (count := count + 1) > MOST_ROWS:
                    raise TurnwrightError(say("too_many_rows", limit=MOST_ROWS))
                yield number, cells
    except csv.Error:
        raise TurnwrightError(say("not_a_table", row=number + 1)) from None


def _columns(form: Form, headings: Sequence[str], rows: Sequence[Row]) -> dict[int, Control]:
    known = {name: control for control in reversed(form.controls) for name in _spellings(control)}
    columns: dict[int, Control] = {}
    for place in range(max([len(headings), *(len(cells) for _, cells in rows)])):
        heading = "".join(headings[place : place + 1])
        filled = next((number for number, cells in rows if any(cells[place : place + 1])), None)
        if control := known.get(_fold(heading)):
            if control in columns.values():
                raise TurnwrightError(say("column_twice", heading=heading))
            columns[place] = control
        elif filled and not heading:
            raise TurnwrightError(say("in_row", row=filled, problem=say("no_heading", column=place + 1)))
        elif filled and heading not in ("№", "#"):
            raise TurnwrightError(with_nearest(say("unknown_column", heading=heading[:60]), heading, known))
    return columns


def _edit(form: Form, name: str, typed: dict[Control, str]) -> Edit:
    """A blank cell clears a value of an entry that exists, and gives a new one the default."""
    entry, values = entry_of(form, name), []
    for control, text in typed.items():
        old = value_at(entry, control.path)
        text = "" if text in _NOTHING and text != old else text
        value = _value(control, text)
        if control.kind == "choices":
            same = sorted(value) == sorted(old or ())
        else:
            same = shown(control, value) == shown(control, old)
        if not same and (control.path != (form.identity,) if name else text):
            values.append((control.path, value))
    return Edit(form.key, name, tuple(values))


def _value(control: Control, text: str) -> Any:
    if control.kind == "switch":
        if _fold(text) not in _YES | _NO:
            raise TurnwrightError(say("not_yes_or_no", label=control.label, value=text[:40]))
        return _fold(text) in _YES
    ids = {_fold(name): one.id for one in control.options for name in (one.label.en, one.label.ru, one.id)}
    if control.kind == "choices":
        return [ids.get(_fold(part), part) for part in split_list(text)]
    return parsed(control, [ids.get(_fold(text), text)])
