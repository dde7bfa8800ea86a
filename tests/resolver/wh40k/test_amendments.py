"""A game's own races, skills and traits."""

import pytest

from resolver.errors import ResolverError
from resolver.wh40k.system import SYSTEM
from tests.resolver.wh40k.table import Game, foe, hero, peace

OWN = {
    "race": [
        {"name": "Сквоты", "aliases": ["сквот"], "physical": "2-4", "gifts": ["Крепкий лоб"]},
        {"name": "люди", "mental": "1–4"},
    ],
    "skill": [
        {"name": "Взлом замков", "cost": 2, "check": "Координация", "needs": ["Уличное II", "Отмычки"]},
        {"name": "Отмычки"},
        {"name": "Болтер", "cost": 3, "needs": ["-"]},
    ],
    "trait": [{"name": "Крепкий лоб", "cost": 2, "shifts": {"Здоровье": 1}}, {"name": "Связи", "cost": 2}],
}
HEAD = "Имя: Вера\nРаса: человек\nФА 2, СА 2, ИА 2\n"


@pytest.mark.parametrize(
    ("text", "points", "faults"),
    [
        ("Раса: сквот\nФА 4, СА 1, ИА 1", 18, set()),
        ("Раса: сквот\nФА 1, СА 4, ИА 1", 18, {"racial_limit"}),
        ("Раса: человек\nФА 1, СА 1, ИА 4", 18, set()),
        (HEAD + "Навыки: болтер", 21, set()),
        (HEAD + "Навыки: взлом замков", 20, {"missing_prerequisite"}),
        (HEAD + "Уличное II, взлом замков, отмычки", 24, set()),
        (HEAD + "Особенности: крепкий лоб, связи (арбитры)", 22, set()),
    ],
)
def test_a_sheet_is_priced_by_the_games_own_entries(text, points, faults):
    report = SYSTEM.check_sheet(text, peace(**OWN).state)
    assert (report.figures["points"], {one.code for one in report.findings}) == (points, faults)


def test_another_game_keeps_the_book():
    peace(**OWN)
    assert SYSTEM.check_sheet(HEAD + "Навыки: болтер", peace().state).figures["points"] == 19


def test_a_character_of_an_own_race_joins_and_has_its_gift():
    game = peace(**OWN)
    game.post("Новичок", HEAD.replace("человек", "сквот"))
    rows = SYSTEM.views.sheet_rows(game.next_turn().state, "Вера")
    assert {("Раса", "Сквоты"), ("Здоровье", "3")} <= {(row.label.ru, row.value.ru) for row in rows}


@pytest.mark.parametrize(("skills", "total"), [(["Взлом замков"], 3), ([], 1)])
def test_an_own_skill_is_checked(skills, total):
    game = peace(hero(skills=skills), **OWN).act(action="check", words="Вожусь с дверью")
    order = game.answer("check", "взлом замков 3").order()
    assert (order.total, "Взлом замков" in order.title.ru) == (total, True)


def test_a_changed_weapon_skill_rolls_its_new_aspect_and_keeps_its_mastery():
    smart = hero(attributes={"physical": 1, "social": 1, "mental": 5}, skills=["Мастерство (автомат)"])
    assert Game(smart, foe(), skill=[{"name": "Автомат", "check": "Интуиция"}]).act().order().total == 6


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        ({"race": [{"name": "Сквоты", "physical": "4-2"}]}, "1–3"),
        ({"race": [{"name": "Сквоты", "gifts": ["Ловкасть"]}]}, "Agility"),
        ({"skill": [{"name": "Взлом", "needs": ["Кулинария"]}]}, "Кулинария"),
        ({"skill": [{"name": "Сервиторы", "cost": 2}]}, "bracket"),
        ({"skill": [{"name": "Лидерство"}]}, "more than one"),
        ({"trait": [{"name": "Удача"}, {"name": "удача"}]}, "more than one"),
        ({"trait": [{"name": "Сила"}, {"name": "Strength"}]}, "twice"),
        ({"trait": [{"name": "??"}]}, "no letter"),
    ],
)
def test_a_mistake_is_named(own, cause):
    with pytest.raises(ResolverError, match=cause):
        peace(**own)


def test_the_desk_lists_the_cost_in_force():
    form = next(one for one in SYSTEM.views.forms(peace(**OWN).state) if one.key == "skill")
    assert [entry["cost"] for entry in form.entries] == [2, 1, 3]
