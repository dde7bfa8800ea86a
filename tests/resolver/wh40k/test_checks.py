import pytest

from resolver.wh40k.book.tables import SKILLS, TRAITS, name_of
from tests.resolver.wh40k.table import Game, foe, hero, peace


def check(game, name="Кадм", aspect="physical_control", difficulty=3, **more):
    return game.act(name, "check", aspect=aspect, difficulty=difficulty, **more)


@pytest.mark.parametrize(("faces", "total", "outcome"), [((3, 4), 3, "success"), ((3, 3), 2, "failure")])
def test_a_check_succeeds_on_reaching_the_difficulty(faces, total, outcome):
    order = check(peace()).load_dice(gm_1=faces).order()
    assert (order.total, order.outcome) == (total, outcome)
    assert sum(sum(die.faces) for die in order.dice) + order.modifier == total


def test_the_dice_of_a_check_are_the_games_and_are_marked():
    game = check(peace(check_dice="1к10")).load_dice(gm_1=(9,))
    assert game.order().total == 12
    assert {line.basis for line in game.draft.lines if " против " in line.text.ru} == {"house"}


@pytest.mark.parametrize("skill", [one for one in SKILLS if one.check], ids=lambda one: one.id)
def test_each_skill_rolls_its_aspect_or_two_less_untrained(skill):
    build = {
        "attributes": {"physical": 10, "social": 20, "mental": 30},
        "traits": ["Сила", "Неуклюжесть", "Память", "Ограниченность"],
    }
    attribute, _, aspect = skill.check[0].partition("_")
    expected = build["attributes"][attribute] + {"power": 1, "control": -1}.get(aspect, 0)
    trained, untrained = hero(**build) | {"skills": [name_of(skill).ru]}, hero(**build) | {"skills": []}
    assert check(peace(trained), aspect=skill.id).order().total == expected
    assert check(peace(untrained), aspect=skill.id).order().total == expected - 2


def contest(own, theirs):
    return check(peace(), target="Ноб").load_dice(gm_1_check=own, gm_1_resist=theirs)


def test_contest_that_all_fail():
    game = contest((1, 2), (1, 1))
    assert game.order().outcome == "failure"
    assert "Никто не добивается" in game.text()


def test_contest_goes_to_the_only_success_or_the_higher():
    assert contest((3, 4), (1, 1)).order().outcome == "success"
    assert contest((4, 4), (5, 4)).order().outcome == "failure"


@pytest.mark.parametrize(("lot", "outcome"), [(1, "success"), (2, "failure")])
def test_contest_tie_is_broken_by_a_die(lot, outcome):
    assert contest((4, 4), (4, 4)).load_dice(gm_1_tie=(lot,)).order().outcome == outcome


def test_contest_of_three_who_each_declared_rolls_once_each():
    game = peace(hero(), hero("Грог"), foe())
    check(check(check(game, target="Ноб"), "Грог", target="Ноб"), "Ноб", target="Кадм").load_dice(gm_2=(6, 6))
    assert [game.order(name).outcome for name in ("Кадм", "Грог", "Ноб")] == ["failure", "success", "failure"]
    assert len(game.draft.rolled) == 6


def test_a_group_rolls_its_best_value_and_one_for_a_helper():
    game = peace(hero(), hero("Грог", traits=["Ловкость"]))
    assert check(game, helpers=["Грог"]).order().total == 5


@pytest.mark.parametrize(
    ("answer", "reading"),
    [
        ("mental_control", {"aspect": "mental_control", "difficulty": 3}),
        ("ловкость 5", {"aspect": "physical_control", "difficulty": 5}),
        ("Вычислители (Ремонт), 4", {"aspect": "fix_cogitators", "difficulty": 4}),
        (
            "Обаяние 2 против Ноба (Воля)",
            {"aspect": "social_control", "target": "Ноб", "resist": "social_resistance"},
        ),
    ],
)
def test_an_action_with_no_rule_is_settled_in_one_answer(answer, reading):
    game = peace()
    game.post("Кадм", "Взламываю замок.")
    assert game.asked == ["check"]
    order = game.answer("check", answer).order()
    assert reading.items() <= order.reading.items()
    assert order.total is not None


def test_an_answer_that_names_no_check_is_asked_again():
    game = peace().act(action="check", words="Прыгаю").answer("check", "везение 4")
    assert "не подходит" in game.draft.questions[0].text.ru
    assert game.answer("check", "done").order().outcome == "success"


@pytest.mark.parametrize(
    ("trait", "total"), [("Страх (орки)", 1), ("Страсть (орков)", 4), ("Страх (эльдары)", 4)]
)
def test_fear_rerolls_the_best_die_and_passion_the_worst(trait, total):
    game = Game(hero(traits=[trait]), foe(race="ork")).act().load_dice(gm_1=(2, 6, 3))
    assert game.order().total == total + (trait == "Страсть (орков)")


def test_rage_adds_one_against_its_object():
    angry = hero(traits=["Ярость (орки)"])
    assert Game(angry, foe(race="ork")).act().order().total == 4
    assert Game(hero(traits=["Ярость к оркам"]), foe(race="ork")).act().order().total == 4
    assert Game(angry, foe(race="tau")).act().order().total == 3


def test_whether_a_trait_applies_is_asked_once():
    game = Game(hero(traits=["Ярость (еретики)"]), foe()).act()
    assert game.answer("applies", "yes").order().total == 4
    assert game.next_turn().act().order().total == 4


def test_a_fear_is_asked_about_in_a_check_with_no_rival():
    game = check(peace(hero(traits=["Страх (высота)"]))).load_dice(gm_1=(2, 6, 1))
    assert game.answer("fear", "yes").order().total == -1


def test_mastery_adds_one_to_its_own_weapon():
    master = hero(skills=["Мастерство (автомат)"])
    assert Game(master, foe()).act().order().total == 4
    assert Game(master, foe(), scene={"range": "point_blank"}).act(action="melee").order().total == 3


@pytest.mark.parametrize(("band", "total"), [("point_blank", 4), ("short", 3)])
def test_leadership_lends_its_will_to_those_beside_it(band, total):
    game = check(peace(hero(), hero("Сержант", traits=["Лидерство", "Воля"])), aspect="social_resistance")
    assert game.answer("range", band).order().total == total


def test_surprise_by_an_object_costs_those_who_fail_their_action():
    game = peace(hero(traits=["Чувство опасности"]), hero("Грог"), scene={"surprise_difficulty": 5})
    game.act(action="cover").act("Грог", "cover")
    assert (game.order().outcome, game.order("Грог").outcome) == ("success", "void")
    assert game.next_turn().act("Грог", "cover").order("Грог").outcome == "success"


def test_surprise_by_a_character_is_their_own_roll():
    game = peace(hero(), foe(), foe("Бойз")).act(target="Ноб").answer("opening", "sudden")
    game.load_dice(surprise=(4, 4), react_ноб=(4, 4))
    assert (game.after("Ноб").get("skips"), game.after("Бойз").get("skips")) == (None, True)
    game.next_turn().act("Ноб", "cover").act("Бойз", "cover")
    assert [game.order(name).outcome for name in ("Ноб", "Бойз")] == ["success", "void"]
    assert game.order().total is not None
    assert "skips" not in game.after("Бойз")


def test_a_wound_heals_for_each_day_of_care():
    assert peace(hero(), hero("Грог", wounds=9)).act(action="heal", days=2).wounds("Грог") == 7


def test_fast_healing_needs_no_care():
    game = peace(hero(wounds=3), hero("Грог", race="ogryn", wounds=3))
    game.act(action="rest", days=2).act("Грог", "rest", days=2)
    assert (game.wounds("Кадм"), game.wounds("Грог")) == (3, 1)


OCCASIONS = {
    "physical": lambda game: check(game),
    "social": lambda game: check(game, aspect="social"),
    "mental": lambda game: check(game, aspect="mental"),
    "rest": lambda game: game.act(action="rest"),
    "careful_shot": lambda game: game.act(part="head"),
    "two_weapons": lambda game: game.act(weapon="Автомат", second_weapon="Пистолет"),
    "sneak_attack": lambda game: game.act(action="melee"),
    "howled_at": lambda game: game.act("Ноб", "howl"),
}


@pytest.mark.parametrize(
    ("entry", "occasion"),
    [(one, occasion) for one in (*SKILLS, *TRAITS) for occasion in one.remind],
    ids=lambda value: getattr(value, "id", value),
)
def test_what_has_no_number_is_shown_to_the_gm(entry, occasion):
    scene = {"range": "point_blank", "turned": "back"}
    game = Game(hero(traits=[entry.ru]), foe(skills=["Устрашающий вой"]), scene=scene)
    assert entry.ru not in game.notes
    assert entry.ru in OCCASIONS[occasion](game).notes


@pytest.mark.parametrize(
    ("words", "rival"), [("Ворна", "Майор Ворн"), ("старика", "Майор Тесс"), ("майора", None)]
)
def test_a_rival_is_found_by_a_part_of_the_name(words, rival):
    game = peace(hero(), foe("Майор Ворн"), foe("Майор Тесс", aliases=["старик"]))
    game.act(action="check", words="Спорю").answer("check", f"Воля 3 против {words}")
    assert (game.orders()[0].reading.get("target"), game.asked) == (rival, [] if rival else ["check"])
