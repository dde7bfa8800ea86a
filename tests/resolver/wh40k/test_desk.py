"""The system's forms on the real desk."""

from urllib.parse import quote

import pytest

from tests.resolver.wh40k.table import Game, foe, hero
from tests.turnwright.desk.editing import entry, fields
from tests.turnwright.desk.visitor import Visitor
from tests.turnwright.tables import Table, game_file
from turnwright.forms.entries import forms_of
from turnwright.forms.spreadsheets import read_sheet, write_sheet

SHEETS = "/games/test/sheets"
WEAPONS = "/games/test/rules/weapon"


@pytest.fixture
def table(tmp_path):
    state = Game(hero(traits=["Кодекс чести (не лгать, не красть)"]), foe(ranges={"Кадм": "long"})).state
    return Table(tmp_path, state, [{"name": "main"}])


def test_forms_sent_back_untouched_change_nothing(table):
    desk, before = Visitor(table.workspace), table.game.state
    for form in forms_of(before):
        address = f"/games/test/{form.page}/{form.key or 'game'}"
        if not form.entries:
            continue
        name = form.entries[0].get(form.identity)
        desk.open(f"{address}/entry?name={quote(name)}" if name else address).send(f"entry-{form.key}")
        assert (desk.problem, table.game.state) == ("", before), form.key


def test_the_gm_sets_light_range_cover_and_an_npcs_order(table):
    desk = Visitor(table.workspace)
    desk.open(f"{SHEETS}/scene").send("entry-scene", **fields(light="dark"))
    typed = fields(ranges__Кадм="short", cover="on", order__action="shoot", order__target="Кадм")
    desk.open(f"{SHEETS}/npc/entry?name=Ноб").send("entry-npc", **typed)
    assert table.game.state["scene"]["light"] == "dark"
    assert entry(table, "Кадм", "character")["ranges"] == {"Ноб": "short"}
    assert {"cover": True, "order": {"action": "shoot", "target": "Кадм"}}.items() <= entry(
        table, "Ноб", "npc"
    ).items()


def test_the_gm_changes_an_example_weapon_and_adds_an_npc(table):
    desk = Visitor(table.workspace)
    desk.open("/games/test/rules/weapon/entry?name=Автомат").send("entry-weapon", **fields(wounds="5"))
    assert {"wounds": 5, "magazine": 30}.items() <= entry(table, "Автомат", "weapon").items()
    desk.open(f"{SHEETS}/npc/entry").send("entry-npc", **fields(name="Бойз", race="ork", weapons="Тесак"))
    assert entry(table, "Бойз", "npc")["weapons"] == ["Тесак"]


def test_a_comma_in_brackets_survives_and_an_order_can_be_emptied(table):
    desk, traits = Visitor(table.workspace), ["Кодекс чести (не лгать, не красть)", "Сила"]
    typed = fields(traits=", ".join(traits), order__action="", order__target="Кадм")
    desk.open(f"{SHEETS}/npc/entry?name=Ноб").send("entry-npc", **typed)
    assert (entry(table, "Ноб", "npc")["traits"], entry(table, "Ноб", "npc").get("order")) == (traits, None)


def test_the_scene_is_changed_with_no_reason_given(tmp_path):
    table = Table(tmp_path, Game(scene={"fight": False}).state, [{"name": "main"}])
    table.publish()
    desk = Visitor(table.workspace).open(SHEETS)
    assert not desk.form("entry-scene").select("[name=reason][required]")
    name = desk.form("entry-scene").select_one("input[type=text]")["name"]
    assert not desk.send("entry-scene", **{name: "The depot"}).problem
    assert table.game.state["scene"]["name"] == "The depot"


@pytest.mark.parametrize("mark", ["/", ";", "\t"])
def test_the_weapon_table_is_pasted_on_the_desk(table, mark):
    rows = "Стаббер/Пистолет/малый/+1/-1/средняя/2/3/2/12/пули\nЛазган/Автомат/-/0/0/50/2/2/3/30/-"
    desk = Visitor(table.workspace).open(WEAPONS).send("sheet-weapon", text=rows.replace("/", mark))
    assert not desk.problem
    assert {"skill": "pistol", "range": "medium", "magazine": 12}.items() <= entry(
        table, "Стаббер", "weapon"
    ).items()
    assert {"skill": "assault_rifle", "magazine": 30}.items() <= entry(table, "Лазган", "weapon").items()


def test_a_bad_weapon_table_is_refused_with_its_line(table):
    desk = Visitor(table.workspace).open(WEAPONS).send("sheet-weapon", text="Нож/Штык/1/1/1/1")
    assert "line 1: it has 6 columns" in desk.problem


@pytest.mark.parametrize("language", ["en", "ru"])
def test_each_downloaded_table_reads_back_as_no_change(language):
    state = Game(hero(loaded={"Автомат": 3}, spare={"Автомат": 2}), foe(ranges={"Кадм": "long"})).state
    forms = [form for form in forms_of(state) if form.takes_tables]
    assert [read_sheet(form, write_sheet(form, language).encode()) for form in forms] == [[]] * 3


def test_an_example_given_another_skill_keeps_its_numbers(table):
    Visitor(table.workspace).open(f"{WEAPONS}/entry?name=Автомат").send(
        "entry-weapon", **fields(skill="rifle")
    )
    assert {"skill": "rifle", "magazine": 30}.items() <= entry(table, "Автомат", "weapon").items()


def test_npcs_come_and_go_with_no_reason_given(tmp_path):
    table = Table(tmp_path, Game(scene={"fight": False}).state, [{"name": "main"}])
    table.publish()
    desk = Visitor(table.workspace)
    assert not desk.open(f"{SHEETS}/npc/entry").send("entry-npc", **fields(name="Бойз")).problem
    assert not desk.open(f"{SHEETS}/npc/entry?name=Ноб").send("remove").problem
    assert [one["name"] for one in table.game.state["npc"]] == ["Бойз"]
    assert (
        desk.open(f"{SHEETS}/character/entry?name=Кадм").send("entry-character", **fields(wounds="1")).problem
    )


def test_the_gm_sets_shots_and_spare_magazines(table):
    typed = fields(loaded__Автомат="4", spare__Автомат="2")
    Visitor(table.workspace).open(f"{SHEETS}/character/entry?name=Кадм").send("entry-character", **typed)
    assert {"loaded": {"Автомат": 4}, "spare": {"Автомат": 2}}.items() <= entry(
        table, "Кадм", "character"
    ).items()


def test_the_gm_adds_a_race_on_the_desk(table):
    desk = Visitor(table.workspace)
    desk.open("/games/test/rules/race/entry").send("entry-race", **fields(name="Сквоты", physical="2-4"))
    assert "2–4" in desk.open("/games/test/rules/race").text
    assert "Сквоты" in desk.open(f"{SHEETS}/npc/entry").text


def test_there_is_no_tab_for_a_map(table, tmp_path_factory):
    def tabs(one):
        return [link.text for link in Visitor(one.workspace).open(SHEETS).html.select(".game-bar a")]

    wasteland = Table(tmp_path_factory.mktemp("wasteland"), game_file(), [{"name": "main"}])
    assert set(tabs(wasteland)) - set(tabs(table)) == {"Map"}


def test_a_secret_check_goes_to_its_room_and_nothing_of_it_to_the_thread(tmp_path):
    rooms = [{"name": "main"}, {"name": "own", "kind": "private", "actor": "Кадм"}]
    table = Table(tmp_path, Game(scene={"fight": False}).state, rooms, own_dice=True)
    table.publish()
    table.paste("Кадм", "Взламываю замок.", room="own")
    bench = table.bench()
    bench.answer(table.draft().draft.questions[0].id, "physical_control")
    bodies = {part.destination.room: part.body for part in table.draft().proposal.parts}
    assert "замок" in bodies["own"]
    assert not any(word in bodies["main"] for word in ("замок", "Кадм", "TW-DIE"))
