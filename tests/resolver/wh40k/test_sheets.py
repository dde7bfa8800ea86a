import pytest
from hypothesis import given
from hypothesis import strategies as st

from resolver.errors import ResolverError
from resolver.wh40k.book.tables import ASPECTS, EDUCATIONS, RACES, SKILLS, TRAITS, name_of
from resolver.wh40k.sheet.post import read_sheet
from resolver.wh40k.system import SYSTEM
from tests.resolver.wh40k.table import hero, peace

POST = "Имя: Вера\nРаса: человек\nФА 2, СА 2, ИА 2\n"


def sheet(race="Люди", levels=(2, 2, 2), **more):
    """Its points beyond the 18 of 2/2/2, its faults, and its aspects."""
    attributes = dict(zip(("physical", "social", "mental"), levels, strict=True))
    report = SYSTEM.check_sheet(
        {"rules": "wh40k", "name": "А", "race": race, "attributes": attributes, **more}
    )
    return report.figures["points"] - 18, {one.code for one in report.findings}, report.figures["derived"]


def test_the_book_has_all_its_entries():
    kinds = [skill.kind for skill in SKILLS]
    assert [kinds.count(kind) for kind in ("weapon", "special", "operation", "repair")] == [34, 13, 8, 17]
    assert sum(trait.kind == "listed" for trait in TRAITS) == 34


@pytest.mark.parametrize("index", [RACES, EDUCATIONS, SKILLS, TRAITS])
def test_each_entry_is_found_by_its_name_in_both_languages(index):
    for entry in index:
        assert (
            index.find(name_of(entry).ru.upper().replace("Ё", "Е")) is index.find(name_of(entry).en) is entry
        )


@pytest.mark.parametrize(
    ("race", "limits", "shifts"),
    [
        ("Люди", "13 13 13", {}),
        ("Огрины", "24 13 11", {}),
        ("Ратлинги", "12 13 13", {"physical_control": 1}),
        ("Орки", "14 13 13", {"mental_power": -1}),
        ("Гретчины", "12 23 13", {}),
        ("Тау", "12 13 13", {"physical_control": 1, "mental_power": 1}),
        ("Эльдары", "13 13 14", {"social_control": -1}),
        ("Темные Эльдары", "13 13 14", {"social_control": -1}),
    ],
)
def test_racial_limits_and_gifts(race, limits, shifts):
    low, high = ([int(span[end]) for span in limits.split()] for end in (0, 1))
    for edge, step in ((low, -1), (high, 1)):
        assert sheet(race, edge)[:2] == (3 * sum(edge) - 18, set())
        for place in range(3):
            assert "racial_limit" in sheet(race, [n + step * (i == place) for i, n in enumerate(edge)])[1]
    assert {key: n - 2 for key, n in sheet(race)[2].items() if n != 2} == shifts


def test_a_racial_trait_is_free_counts_once_and_is_no_flaw():
    flaws = ["Слабость", "Уродство", "Безволие", "Обжорство"]
    assert sheet("Эльдары", traits=["Мизантропия", "Страх (варп)", *flaws])[:2] == (-4, set())
    assert sheet("Эльдары", traits=["Страх (варп)", "Страх (пауки)", *flaws])[:2] == (-5, {"too_many_flaws"})
    assert sheet("Тёмные эльдары", traits=["Наркомания", "Страх (свет)"])[0] == -1
    assert sheet("Тау", traits=["Ловкость"])[2]["physical_control"] == 3


@pytest.mark.parametrize(
    ("names", "costs"),
    [
        ("Уличное, Военное, Военное дело", [1, 3, 7]),
        (
            "Бюрократия, Торговля, Закон, Медицина, Псайкерство, Технология, Религия, Религия (Культ)",
            [2, 6, 14],
        ),
        ("Техножречество, Наука, Наука (физика), Колдовство, Высшая религия", [3, 9, 21]),
    ],
)
def test_education_adds_up(names, costs):
    for name in names.split(", "):
        assert [sheet(education={name: level})[0] for level in (1, 2, "III")] == costs


def test_branches_are_paid_apart_and_prerequisites_ignore_them():
    education = {"Технология (оружие)": 1, "Технология (связь)": 1}
    assert sheet(education=education, skills=["Сервиторы (Управление)"])[:2] == (5, set())
    assert sheet(education=education, skills=["Вычислители (Управление)"])[1] == {"missing_prerequisite"}


def test_traits_shift_their_aspects():
    merits = "Сила Ловкость Выносливость Красота Обаяние Воля Память Интуиция Сосредоточенность"
    flaws = (
        "Слабость Неуклюжесть Болезненность Уродство Мизантропия Безволие Тупость Ограниченность Рассеянность"
    )
    for names, step in ((merits, 1), (flaws, -1)):
        for name, aspect in zip(names.split(), ASPECTS, strict=True):
            points, _, derived = sheet(traits=[name])
            assert (points, {key: n - 2 for key, n in derived.items() if n != 2}) == (step, {aspect.id: step})


@pytest.mark.parametrize(
    ("cost", "names"),
    [
        (2, "Быстрое заживление, Лидерство"),
        (1, "Страсть, Ярость, Инфракрасное зрение, Ночное зрение, Обоеручие"),
        (1, "Чувство времени, Чувство опасности, Чувство направления"),
        (-1, "Страх, Психическое заболевание, Кодекс чести, Обжорство, Пьянство"),
        (-2, "Наркомания"),
    ],
)
def test_other_traits_cost(cost, names):
    assert {sheet(traits=[name])[0] for name in names.split(", ")} == {cost}


@pytest.mark.parametrize(
    ("skill", "enough", "not_enough"),
    [
        ("Снайперство", {"skills": ["Ружье"]}, {"skills": ["Автомат"]}),
        ("Мастерство", {"skills": ["Штык"]}, {"skills": ["Болтеры"]}),
        ("Мастерство (Штык)", {"skills": ["Штык"]}, {"skills": ["Автомат"]}),
        ("Бой вслепую", {"skills": ["Штык"]}, {"skills": ["Автомат"]}),
        ("Огонь на бегу", {"skills": ["Автомат"]}, {"skills": ["Метательное оружие"]}),
        ('Стрельба "по-македонски"', {"skills": ["Револьвер"]}, {"skills": ["Пулемет"]}),
        ("Штурмовое орудие", {"traits": ["Терминатор"]}, {"education": {"Военное": 3}}),
        ("Устрашающий вой", {"traits": ["Особые заслуги"]}, {}),
        ("АГ-транспорт (Управление)", {"education": {"Военное": 2}}, {"education": {"Военное": 1}}),
        (
            "Навигация в ворпе",
            {"education": {"Технология": 2}, "traits": ["Мутация"]},
            {"traits": ["Мутация"]},
        ),
    ],
)
def test_prerequisites(skill, enough, not_enough):
    for has, faults in ((enough, set()), (not_enough, {"missing_prerequisite"})):
        assert sheet(**has | {"skills": [skill, *has.get("skills", [])]})[1] == faults


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("Снайпирство", "«Снайперство»"),
        ("АГ-транспорт", "«АГ-транспорт (Ремонт)»"),
        ("Штык (Ремонт)", "Штык"),
    ],
)
def test_an_unknown_name_gets_the_nearest(written, hint):
    (found,) = SYSTEM.check_sheet(f"{POST}Навыки: {written}").findings
    assert (found.code, hint in found.message.ru) == ("unknown_name", True)


@pytest.mark.parametrize(
    "text",
    [
        "Имя: Кадм\nРаса: Человек\nФА 3, СА 2, ИА 2\nОбразование: Военное II\n"
        "Навыки: болтер, штык\nНедостатки: страх (пауки)",
        "[b]Кадм[/b]\r\nлюди\r\nФизический: 3 (9 баллов)\r\nСоциальный - 2\r\nУмственный = 2 [6]"
        "\r\n\r\nВоенное дело 2 (1+2)\r\n"
        "Навыки (2 балла):\r\n\r\n1. Болтер (Владение), 1 балл\r\n2. Штык - 1\r\n"
        "Особенности\r\n- Страх [пауки] [+1]\r\nИтого: 25",
        "Привет! Меня зовут Кадм, я человек. Физ. 3, соц. 2, ум 2. Военное образование 2 уровня. "
        "Владею болтером и штыком. "
        "Беру страх пауков.\nБио: родился на Кадии, где сила и воля значат всё.",
        "Name: Кадм\nRace: human\nStats: 3/2/2\nEducation: Military (level 2)\n"
        "Skills: bolter; bayonet\nFlaws: fear (spiders)",
    ],
)
def test_a_sheet_in_a_players_own_words(text):
    report = SYSTEM.check_sheet(text)
    assert (report.findings, report.figures["points"], report.figures["character"]["name"]) == (
        (),
        25,
        "Кадм",
    )


def test_a_sentence_that_names_a_skill_is_not_dropped_in_silence():
    lines = SYSTEM.check_sheet(POST + "Неплохо обращается с цепным мечом.").lines
    assert "Не учтено" in lines[-1].ru


def test_a_story_is_no_sheet():
    story = "Я человек простой. Беру автомат, штык и иду к орку."
    assert not read_sheet(story).is_sheet
    with pytest.raises(ResolverError):
        SYSTEM.check_sheet("Стреляю.")


@given(
    st.lists(
        st.sampled_from([*"()[]:,.-/\n 19", "ФА", "Навыки", "Имя", "Раса", "Военное", "II", "Страх", "ё"])
    )
)
def test_no_text_breaks_the_reader(pieces):
    assert SYSTEM.check_sheet(POST + "".join(pieces)).figures["points"] > 0


def posted(text, *figures, author="Новичок"):
    game = peace(*figures or [hero()])
    game.post(author, text)
    return game


def joined(game):
    assert not game.draft.questions
    return [one["name"] for one in game.draft.next_state["character"]]


def test_a_sound_sheet_joins_the_game():
    game = posted(POST + "Навыки: автомат\nОружие: автомат, фляга")
    assert joined(game) == ["Кадм", "Вера"]
    assert (game.after("Вера")["player"], game.after("Вера")["weapons"]) == ("Новичок", ["Автомат"])
    assert "фляга" in game.text()


def test_a_fault_is_told_to_the_player_and_can_be_overruled():
    game = posted(POST + "Навыки: болтер")
    assert (joined(game), "образование «Военное» I" in game.text()) == (["Кадм"], True)
    assert joined(game.rule("overrule", game.draft.findings[0].id)) == ["Кадм", "Вера"]
    assert joined(game.rule("void", "101.sheet")) == ["Кадм"]


def test_a_sheet_mended_in_its_old_post_is_heard_again():
    game = posted(POST + "Навыки: болтер")
    game.settled = list(game.posts)
    game.next_turn().post("Новичок", POST + "Навыки: штык", edits="101")
    assert joined(game) == ["Кадм", "Вера"]


@pytest.mark.parametrize(
    "line", ["Особенности: связи (инквизитор)", "Навыки: устрашающий вой", "Образование: псайкерство"]
)
def test_the_gm_prices_what_the_book_leaves_open(line):
    assert joined(posted(POST + line).answer("price", "2")) == ["Кадм", "Вера"]
    assert joined(posted(POST + line).answer("price", "13")) == ["Кадм"]
    assert joined(posted(POST + line).answer("price", "refuse")) == ["Кадм"]


def test_an_eldar_must_name_their_fear():
    assert joined(posted(POST.replace("человек", "эльдар"))) == ["Кадм"]


def test_a_second_sheet_of_one_player_is_a_question():
    assert joined(posted(POST, author="Кадм").answer("second", "replace")) == ["Вера"]
    assert joined(posted(POST, author="Кадм").answer("second", "add")) == ["Кадм", "Вера"]


def test_nobody_takes_over_anothers_character_by_its_name():
    assert joined(posted(POST.replace("Вера", "кадм"))) == ["Кадм", "кадм (Новичок)"]


def test_a_sheet_repeated_under_an_action_does_not_hide_it():
    game = posted(f"Прячусь за ящики.\n\n{POST}Оружие: автомат", author="Кадм").answer("second", "ignore")
    assert game.order().reading["action"] == "cover"


@pytest.mark.parametrize(
    ("gear", "weapons"),
    [
        ("Снаряжение: два пистолета, нож", ["Пистолет", "Пистолет", "Нож"]),
        ("Оружие: пистолет x2", ["Пистолет", "Пистолет"]),
        ("Оружие: 3 гранаты", ["Граната"] * 3),
        ("Оружие: нож (2 шт.)", ["Нож", "Нож"]),
        ("С собой лазган и штык.", ["Лазган", "Штык"]),
        ("Вооружена цепным мечом.", ["Цепной меч"]),
        ("Armed with two pistols.", ["Пистолет", "Пистолет"]),
    ],
)
def test_ways_to_write_weapons(gear, weapons):
    assert posted(POST + gear).after("Вера")["weapons"] == weapons
    assert SYSTEM.check_sheet(POST + gear, peace().state).figures["character"]["weapons"] == weapons


@pytest.mark.parametrize(
    ("text", "name", "race"),
    [
        ("Всем привет!\n\nМайор Тесс Ворн, человек, 34 года. Из гвардии.", "Майор Тесс Ворн", "человек"),
        ("Ратлинг Щепка. 2/2/2.", "Щепка", "Ратлинги"),
        ("Готово. Человек, 2/2/2.", "", "Человек"),
    ],
)
def test_a_name_in_a_sentence(text, name, race):
    sheet = read_sheet(text).sheet()
    assert (sheet.name, sheet.race) == (name, race)


def test_a_label_in_a_sentence_keeps_its_first_entry():
    assert read_sheet(POST + "Из особенностей: ловкость, пьянство.").lists["traits"] == [
        "ловкость",
        "пьянство",
    ]


def test_a_sheet_with_no_name_is_a_question():
    nameless = POST.replace("Имя: Вера\n", "")
    assert joined(posted(nameless).answer("name", "Вера Тесс")) == ["Кадм", "Вера Тесс"]
    assert joined(posted(nameless).answer("name", "author")) == ["Кадм", "Новичок"]


def test_a_sheet_with_words_that_were_not_counted_waits_for_the_gm():
    text = POST + "Неплохо обращается с цепным мечом."
    assert joined(posted(text).answer("unread", "accept")) == ["Кадм", "Вера"]
    assert joined(posted(text).answer("unread", "return")) == ["Кадм"]
