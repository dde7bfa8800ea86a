import tomllib

import pytest

from resolver.errors import ResolverError
from resolver.wh40k.system import SYSTEM
from tests.resolver.wh40k.table import Game, foe, hero

HEADS = "название/скилл/размер/бонус реакции/точность/дальность/пробой/наносимые раны/"
HEADS += "выстрелов в раунд/выстрелов в обойме/тип обоймы"
ROW = "Стаббер/Пистолет/малый/+1/-1/50/2/3/2/12/пули"
STUBBER = {
    "name": "Стаббер",
    "skill": "pistol",
    "size": "малый",
    "reaction": 1,
    "accuracy": -1,
    "range": "50",
}
STUBBER |= {"penetration": 2, "wounds": 3, "rate": 2, "magazine": 12, "magazine_type": "пули"}
BARE = {"rules": "wh40k", "check_dice": "2d6-7"}


def load(table):
    return SYSTEM.load(BARE | {"weapons": "оружие.csv"}, {"оружие.csv": table}.get)


def backwards(line):
    return ";".join(reversed(line.split("/")))


@pytest.mark.parametrize(
    "table",
    [
        ROW,
        f"{ROW}\nИтого///1/-1/50/2/3/2/12/",
        f"Оружие\r\n\r\n{HEADS}\r\nПистолеты\r\n{ROW.replace('/', ' / ')}\r\n",
        ROW.replace("Пистолет", "Пистолет/Револьвер (Владение)").replace("-1", "−1"),
        f"sep=;\n{HEADS.upper()}\n{ROW}\n////".replace("/", ";").replace(";12;", ";12,0;"),
        ROW.replace("/", ",").replace("Стаббер", '"Стаббер"') + ",,",
        "\t" + ROW.replace("/", "\t"),
        f"{backwards(HEADS)};цена\n{backwards(ROW)};5",
    ],
)
def test_the_weapon_table_as_people_save_it(table):
    state = load(table)
    assert state["weapon"] == [STUBBER]
    assert SYSTEM.load(state) == state


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (f"{ROW}\nНож/Штык/1/1/1/1", "line 2: it has 6 columns"),
        (ROW.replace("Пистолет", "Пистолед"), "Pistol"),
        (ROW.replace("/3/", "/d6/"), "wounds"),
        (f"{ROW}\n{ROW.replace('12', '9')}", "twice"),
        ("", "one to a line"),
        ("PK\x03\x04", "CSV"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(table, cause):
    with pytest.raises(ResolverError, match=cause):
        load(table)


def test_a_multimelta_is_checked_by_its_size():
    smart = hero(attributes={"physical": 3, "social": 1, "mental": 6}, skills=["Мультимелта"], weapons=["М"])
    for size, total in (("ручная", 3), ("станковая", 6)):
        weapon = [{"name": "М", "skill": "Мультимелта", "size": size}]
        assert Game(smart, foe(), weapon=weapon).act().order().total == total


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"check_dice": ""}, "2d6-7"),
        ({"check_dice": "4d6kh3"}, "plain dice"),
        ({"scene": {"light": "темнотаа"}}, "darkness"),
        ({"scene": {"surprise_by": "Ноб"}}, "nobody"),
        ({"npc": [foe(), foe("ноб")]}, "twice"),
        ({"npc": [foe(weapons=["Тисак"])]}, "Тесак"),
        ({"npc": [foe(skills=["Кулинария"])]}, "Кулинария"),
        ({"npc": [foe(skills=["Тесак"])]}, "Long blade"),
        ({"npc": [foe(order={"action": "check", "aspect": "Везение"})]}, "Везение"),
        ({"npc": [foe(attributes={"physical": 2})]}, "Social"),
    ],
)
def test_a_mistake_in_the_game_file_is_named(change, cause):
    with pytest.raises(ResolverError, match=cause):
        SYSTEM.load(BARE | change)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_starter_loads_and_so_does_its_example(language):
    starter = SYSTEM.starter(language, ["Ann"])
    assert SYSTEM.load(tomllib.loads(starter))["check_dice"] == "2d6-7"
    head, _, example = starter.partition("# [[npc]]")
    assert SYSTEM.load(tomllib.loads(f"{head}[[npc]]{example.replace('# ', '')}"))["npc"]


def test_the_desks_forms_hold_a_state_that_loads():
    state = Game(hero(education={"Военное": 1}), foe(ranges={"Кадм": "long"})).state
    forms = {form.key: form for form in SYSTEM.views.forms(state)}
    assert forms["npc"].entries[0]["ranges"] == {"Кадм": "long"}
    for key in ("character", "npc"):
        assert SYSTEM.load(state | {key: list(forms[key].entries)}) == state
    edited = SYSTEM.load(state | {"npc": [state["npc"][0] | {"ranges": {"Кадм": "short"}}]})
    assert edited["character"][0]["ranges"] == {"Ноб": "short"}
    assert ("Wounds", "0/9") in [
        (row.label.en, row.value.en) for row in SYSTEM.views.sheet_rows(state, "Кадм")
    ]


@pytest.mark.parametrize("written", ["1 000", "1,000", "1.000", "1000,00"])
def test_a_thousand_shots_as_spreadsheets_print_them(written):
    assert load(ROW.replace("/12/", f"/{written}/"))["weapon"][0]["magazine"] == 1000
