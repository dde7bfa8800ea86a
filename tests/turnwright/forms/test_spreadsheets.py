import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resolver.system import find_system
from tests.turnwright.tables import game_file
from turnwright.errors import TurnwrightError
from turnwright.forms.entries import form_of, with_edits
from turnwright.forms.spreadsheets import MOST_ROWS, read_sheet, write_sheet

load = find_system("wasteland").load
STATE = load(game_file())
SITES = 'Клетка;Тип;Враждебный;Защита;Тайна\nE5;рейдеры;да;5;"Склад; два ящика"\nF6;руины;;;\n'
RAIDERS = {"cell": "E5", "kind": "рейдеры", "hostile": True, "defense": 5, "secret": "Склад; два ящика"}


def taken(content, key="site", state=STATE):
    return with_edits(state, read_sheet(form_of(state, key), content))


@pytest.mark.parametrize(
    "content",
    [
        SITES.encode(),
        SITES.replace("\n", "\r\n").encode("cp1251"),
        SITES.encode("utf-16"),
        f"```csv\n{SITES}```".encode(),
        "| cell | kind | hostile | Defense | secret |\n| --- | :-- | :-: | ---: | --- |\n"
        "| E5 | рейдеры | yes | 5 | Склад; два ящика |\n| F6 | руины | | | |".encode(),
        SITES.replace("руины", '"руины\x00\n"').replace("й", "и\u0306").encode(),
        ("sep=;\nКарта;;;;\n;;;;\n" + SITES.replace(";5;", ";5,0;").replace("да", "ИСТИНА")).encode(
            "utf-8-sig"
        ),
        "CELL, kind, hostile, Defense, secret,\n"
        'e5, рейдеры, x, 5, "Склад; два ящика",\nF6, руины, no, -\n'.encode(),
        "№\tКлетка\tТип\tВраждебный\tЗащита\tТайна\n"
        "1\tЕ5\tрейдеры\t+\t5\tСклад; два ящика\n2\tF6\tруины".encode(),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(content):
    assert taken(content)["site"] == [RAIDERS, {"cell": "F6", "kind": "руины"}]


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"PK\x03\x04", "Excel workbook"),
        (b"E5;ruins", "row of headings"),
        (b"cell;kind\n", "nothing below"),
        (b"cell;defens\nE5;4", "“defens” is not known"),
        (b"cell;kind;Kind\nE5;a;b", "two columns"),
        (b"cell;kind\nE5;a;b", "Row 2: column 3"),
        (b"cell;kind\nE5;a\n\ne5;b", "Row 4: “e5” is in an earlier row"),
        (b"cell;kind\n;a", "Row 2: its name or cell is blank"),
        (b"cell;hostile\nE5;maybe", "write “yes” or “no”"),
        (b"cell;defense\nE5;4,5", "not a whole number"),
        (b'cell;kind\nE5;"open\nF6;ruins\n', "quotation mark"),
        (b"cell;kind\n5;ruins", "is not a cell"),
        (b"cell\n" + b"A1\n" * MOST_ROWS, "more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_table_is_refused_with_its_cause(content, problem):
    with pytest.raises(TurnwrightError, match=problem):
        taken(content)


WORDS = st.text(st.sampled_from("aЯ1 =+-@'\";,\n."), max_size=12)


@given(WORDS, st.sampled_from(["en", "ru"]))
def test_the_template_comes_back_as_it_went_and_holds_no_formula(notes, language):
    game = game_file()
    game["faction"][0] |= {"notes": notes, "hindrances": ["Хилые", "Верные"], "players": ["Cid", "Dee"]}
    form = form_of(load(game), "faction")
    sheet = write_sheet(form, language)
    assert read_sheet(form, sheet.encode()) == []
    rows = csv.reader(io.StringIO(sheet), delimiter=";" if language == "ru" else ",")
    assert not any(cell.startswith(("=", "@")) for row in rows for cell in row)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_template_carries_factions_into_another_game(language):
    sheet = write_sheet(form_of(STATE, "faction"), language).encode()
    assert taken(sheet, "faction", load({"rules": "wasteland"}))["faction"] == STATE["faction"]
