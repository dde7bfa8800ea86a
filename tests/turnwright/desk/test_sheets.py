import io
import tomllib

import pytest

from tests.turnwright.desk.editing import entry, fields
from tests.turnwright.desk.visitor import Visitor
from tests.turnwright.tables import Table, game_file
from turnwright.editing.state import set_value
from turnwright.reports.turn_history import chronicle

SHEETS = "/games/test/sheets"
NORTH = f"{SHEETS}/faction/entry?name=North"

POST = """Название: Маяк
Раса: выжившие
Дом: H5
Сила к6, Ловкость к6, Выносливость к6, Характер к6, Смекалка к8
Навыки: Война к6, Внимание к8, Наука к6
"""


def test_words_of_several_lines_come_back_from_a_browser_unchanged(desk, by_hand):
    set_value(by_hand.game, "North.notes", "Two\nlines", "notes")
    assert (
        "Nothing was different" in desk.open(NORTH).send("entry-faction", **fields(notes="Two\r\nlines")).text
    )


def test_an_edit_needs_a_reason_once_the_game_runs_and_the_history_keeps_it(desk, by_hand):
    by_hand.publish()
    desk.open(NORTH).send("entry-faction", **fields(resources__caps="9"))
    assert "Say why" in desk.problem
    desk.send("entry-faction", reason="a find")
    assert by_hand.stock("caps") == 9
    assert any("a find" in event.text.en for event in chronicle(by_hand.game, 2))


def test_a_form_that_lay_open_changes_only_what_was_typed(desk, by_hand):
    desk.open(NORTH)
    set_value(by_hand.game, "North.resources.ammo", 1, "meanwhile")
    desk.send("entry-faction", **fields(resources__caps="9", skills__war="", hindrances=["Хилые"]))
    north = entry(by_hand, "North")
    assert (north["resources"]["ammo"], north["resources"]["caps"]) == (1, 9)
    assert "war" not in north["skills"]
    assert north["hindrances"] == ["Хилые"]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"resources__caps": "-1"}, "“North” → Caps: “-1” does not fit"),
        ({"level": "two"}, "Level: “two” is not a whole number"),
        ({"home": "C9"}, "both have their home at C9"),
        ({"name": "south"}, "There is a “south” already"),
        ({"name": ""}, "Fill in “Name”"),
    ],
)
def test_a_mistake_is_named_by_its_label_and_nothing_is_lost(desk, by_hand, typed, problem):
    before = by_hand.game.state
    desk.open(NORTH).send("entry-faction", **fields(notes="Long notes", **typed))
    assert problem in desk.problem
    assert "Long notes" in desk.text
    assert by_hand.game.state == before


def test_a_new_faction_starts_with_what_its_race_gives_and_can_be_removed(desk, by_hand):
    desk.open(f"{SHEETS}/faction/entry")
    desk.send("entry-faction", **fields(name="A/B?", player="Cid", home="к 20", race="tribals"))
    added = entry(by_hand, "A/B?")
    assert (added["home"], added["explored"], added["resources"]["caps"]) == ("K20", ["I18:M22"], 2)
    desk.follow("A/B?").send("remove")
    assert [one["name"] for one in by_hand.game.state["faction"]] == ["North", "South"]


def test_a_newcomers_post_is_checked_and_becomes_a_faction(desk, by_hand):
    by_hand.paste("Cid", POST)
    desk.open(SHEETS).send("check-1")
    assert "keeps to the rules" in desk.text
    assert "[[faction]]" not in desk.text
    desk.send("entry-faction")
    added = entry(by_hand, "Маяк")
    assert (added["player"], added["home"], added["skills"]["notice"]) == ("Cid", "H5", 8)
    assert added["raised"] == {next(iter(added["raised"])): 1}


def test_a_sheet_over_budget_says_so(desk):
    desk.open(SHEETS).send("check", text=POST.replace("к6", "к12"))
    assert desk.html.select(".note.warn")
    assert "keeps to the rules" not in desk.text


def test_a_new_player_takes_a_faction_over_and_is_briefed(desk, by_hand):
    desk.open(NORTH).send("handover", player="Cid")
    assert (entry(by_hand, "North")["player"], entry(by_hand, "North")["briefing"]) == ("Cid", True)
    by_hand.paste("Cid", "", ("1D6", 4, "Scout explores E3"))
    assert len(by_hand.orders()) == 1


def test_a_private_room_follows_a_renaming_and_holds_up_a_removal(tmp_path):
    table = Table(
        tmp_path, game_file(), [{"name": "main"}, {"name": "n", "kind": "private", "actor": "North"}]
    )
    desk = Visitor(table.workspace)
    assert "private room “n”" in desk.open(NORTH).send("remove").problem
    desk.open(NORTH).send("entry-faction", **fields(name="Polar"))
    assert table.workspace.game().room("n").actor == "Polar"


def test_a_treaty_needs_two_parties(desk, by_hand):
    desk.open(f"{SHEETS}/treaty/entry").send("entry-treaty", **fields(text="Peace", parties=["North"]))
    assert desk.problem
    desk.send("entry-treaty", **fields(parties=["North", "South"]))
    assert by_hand.game.state["treaty"] == [{"parties": ["North", "South"], "text": "Peace"}]
    desk.follow("Peace").send("remove")
    assert "treaty" not in by_hand.game.state


def test_a_name_is_fixed_once_a_turn_is_published(desk, by_hand):
    by_hand.publish()
    desk.open(NORTH).send("entry-faction", reason="why not", **fields(name="Polar"))
    assert "cannot be renamed" in desk.problem


def test_pasted_cells_add_and_change_factions(desk, by_hand):
    cells = "Название\tИгрок\tДом\tКрышки\tВойна\nnorth\tAnn\tC3\t7\tк10\nEast\tCid\tH5\t1\td4\n"
    assert (
        "Added: 1. Changed: 1. Removed: 1."
        in desk.open(SHEETS).send("sheet-faction", text=cells, whole="1").text
    )
    assert [
        (one["name"], one["resources"]["caps"], one["skills"]["war"]) for one in by_hand.game.state["faction"]
    ] == [
        ("North", 7, 10),
        ("East", 1, 4),
    ]


def test_the_game_file_goes_out_and_comes_back_with_a_map_and_its_turn(desk, by_hand):
    text = desk.client.get("/games/test/game.toml").text
    assert tomllib.loads(text) == by_hand.game.state
    edited = 'map = "land.csv"\nlegend = { R = "ruins" }\n' + text.replace("turn = 1", "turn = 7")
    files = [
        (io.BytesIO(edited.encode("utf-16")), "g.toml"),
        (io.BytesIO(b";A;B\n1;.;R\n2;.;."), "../land.csv"),
    ]
    desk.open(SHEETS).send("import", file=files)
    assert (by_hand.standing()[0], entry(by_hand, "B1", "site")["kind"]) == (7, "ruins")


def test_a_faulty_game_file_is_named_without_the_servers_folders(desk):
    desk.open(SHEETS).send("import", file=(io.BytesIO(b"turn = = 2"), "mine.toml"))
    assert desk.problem.startswith("mine.toml, line 1")


def test_a_game_with_no_rules_lists_its_players(tmp_path):
    table = Table(tmp_path, {"rules": "none", "players": ["Ann"]}, [{"name": "main"}])
    desk = Visitor(table.workspace)
    desk.open(SHEETS).send("entry-", **fields(players="Ann, Bob"))
    assert table.game.state["players"] == ["Ann", "Bob"]
    assert "without a map" in desk.open("/games/test/map").text
    assert "type themselves" in desk.open("/games/test/rules").text
    assert "Ann, Bob" in desk.open("/games/test/settings/rooms").text
