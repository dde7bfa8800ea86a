import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resolver.wh40k.book.tables import ACTIONS
from resolver.wh40k.system import SYSTEM
from tests.resolver.wh40k.table import Game, foe, hero, peace

SHOOT = {"action": "shoot", "target": "Кадм"}
TOUGH = {"attributes": {"physical": 9, "social": 3, "mental": 3}}


def shooters(game):
    return "".join(name[0] for name in re.findall(r"(?m)^(\w+), выстрел", game.text()))


def test_initiative_is_a_die_and_reaction_and_the_slowest_declares_first():
    game = Game(hero(speed=None, weapons=["Пистолет"]), foe(speed=None)).load_dice(
        speed1_кадм=(5,), speed1_ноб=(2,)
    )
    assert not any(actor.gives_orders for actor in SYSTEM.actors(game.state))
    assert re.findall(r"(\w+): скорость (\d)", game.text()) == [("Ноб", "2"), ("Кадм", "6")]
    assert [actor.gives_orders for actor in SYSTEM.actors(game.next_turn().state)] == [True, False]


@pytest.mark.parametrize(
    ("feature", "speeds"), [("Чувство опасности", [5, 4]), ("Боевая инициатива", [4, 4])]
)
def test_danger_sense_and_combat_initiative(feature, speeds):
    game = Game(hero(speed=None, traits=[feature]), foe(speed=None))
    assert [game.after("Кадм")["speed"], game.next_turn().after("Кадм")["speed"]] == speeds


def test_a_faster_npcs_declaration_is_not_announced():
    game = Game(hero(speed=None), foe(speed=None, order=SHOOT))
    assert "Заявка" in game.load_dice(speed1_ноб=(1,)).text()
    assert "Заявка" not in game.load_dice(speed1_ноб=(6,)).text()


@pytest.mark.parametrize(
    ("writers", "at_once", "flagged"),
    [(("Грог", "Кадм"), False, []), (("Кадм", "Грог"), False, ["Кадм"]), (("Кадм", "Грог"), True, [])],
)
def test_a_declaration_out_of_turn_is_flagged(writers, at_once, flagged):
    game = Game(hero(), hero("Грог", speed=2), foe(), settings={"declare_at_once": at_once})
    for name in writers:
        game.post(name, "Стреляю в Ноба.")
    assert [one.author for one in game.draft.findings if one.code == "out_of_turn"] == flagged
    assert game.wounds() == 4


def test_one_who_is_down_does_not_fire():
    game = Game(hero(), foe(wounds=7, order=SHOOT)).act()
    assert (game.order("Ноб").outcome, game.wounds("Кадм")) == ("void", 0)
    assert "Бой окончен" in game.text()
    assert "fight" not in game.draft.next_state["scene"]


@pytest.mark.parametrize(
    ("speed", "order"), [(5, "КНКНКН"), (4, "КНКНКН"), (3, "ККНКНН"), (2, "КККННН"), (7, "ННКНКК")]
)
def test_bursts_interleave_by_the_difference_in_speed(speed, order):
    game = Game(hero(**TOUGH), foe(speed=speed, order=SHOOT | {"burst": True}, **TOUGH)).act(burst=True)
    assert shooters(game) == order


def test_a_burst_ends_when_either_falls():
    game = Game(hero(), foe(speed=4, wounds=5, order=SHOOT | {"burst": True})).act(burst=True)
    assert shooters(game) == "КНК"
    assert game.after("Кадм")["loaded"] == {"Автомат": 28}


@pytest.mark.parametrize(("speed", "difficulty"), [(9, 4), (1, 3)])
def test_cover_counts_from_the_moment_it_is_taken(speed, difficulty):
    assert Game(hero(), foe(speed=speed, order={"action": "cover"})).act().order().difficulty == difficulty


def test_an_aim_is_kept_for_one_shot():
    game = Game().act(action="aim").next_turn().act()
    assert game.order().difficulty == 2
    assert game.next_turn().act().order().difficulty == 3


def test_a_kept_aim_holds_its_target_and_part_and_is_lost_on_another():
    def aimed():
        game = Game(hero(), foe(name="Первый"), foe(name="Второй"))
        return game.act(action="aim", target="Второй", part="head").next_turn()

    kept = aimed().act(target="").order()
    assert (kept.reading["target"], kept.reading["part"], kept.difficulty) == ("Второй", "head", 4)
    assert aimed().act(target="Первый").order().difficulty == 3


def test_magazines_empty_and_are_reloaded():
    game = Game(hero(loaded={"автомат": 2}, spare={"Автомат": 1}), foe(**TOUGH)).act(burst=True)
    assert game.wounds() == 4
    assert game.next_turn().act().order().outcome == "void"
    assert "loaded" not in game.next_turn().act(action="reload").after("Кадм")
    game.next_turn().act().next_turn().act(action="reload")
    assert "Запасных обойм не осталось" in game.text()


@pytest.mark.parametrize(("armour", "wounds"), [(1, 2), (2, 0)])
def test_a_hit_wounds_if_penetration_meets_armour(armour, wounds):
    assert Game(hero(), foe(armour=armour)).act().wounds() == wounds


@pytest.mark.parametrize(("wounds", "down"), [(6, False), (7, True)])
def test_out_at_three_wounds_for_each_point_of_health(wounds, down):
    assert Game(hero(), foe(wounds=wounds)).act().draft.actors["Ноб"].figures["down"] is down


def test_a_weapons_accuracy_and_range():
    assert (
        Game(hero(weapons=["Ружьё"], skills=["Ружьё"]), foe(), scene={"range": "short"}).act().order().total
        == 4
    )
    assert Game(hero(weapons=["Ружьё"]), foe()).act().order().outcome == "void"


@pytest.mark.parametrize(("band", "thrown"), [("medium", True), ("long", False)])
def test_a_throw_reaches_a_band_for_each_point_of_strength(band, thrown):
    game = Game(hero(weapons=["Граната"]), foe(), scene={"range": band}).act(action="throw")
    assert (game.order().outcome != "void") is thrown


@pytest.mark.parametrize(
    ("race", "part", "wounds"), [("ork", "limb", 4), ("ork", None, 2), ("tau", "limb", 2)]
)
def test_weak_spots_double_a_called_hit_on_their_species(race, part, wounds):
    game = Game(hero(skills=["Уязвимые точки (орки)"]), foe(race=race)).act(part=part)
    assert game.load_dice(gm_1=(6, 6)).wounds() == wounds


def test_two_guns_need_the_skill():
    armed = {"weapons": ["Пистолет", "Пистолет"]}
    skilled = Game(hero(skills=["Пистолет", "Стрельба по-македонски"], **armed), foe())
    skilled.post("Кадм", "Стреляю в Ноба по-македонски.")
    assert skilled.wounds() == 4
    plain = Game(hero(skills=["Пистолет"], **armed), foe()).act(weapon="Пистолет", second_weapon="Пистолет")
    assert plain.answer("pair", "first").wounds() == 2


def test_two_of_a_kind_have_a_magazine_each():
    armed = {"weapons": ["Пистолет", "Пистолет"], "skills": ["Пистолет", "Стрельба по-македонски"]}
    pair = {"weapon": "Пистолет", "second_weapon": "Пистолет", "burst": True}
    game = Game(hero(loaded={"Пистолет": 1}, **armed), foe(**TOUGH)).act(**pair)
    assert (game.wounds(), game.after("Кадм")["loaded"]) == (6, {"Пистолет": [0, 6]})
    assert game.next_turn().act().after("Кадм")["loaded"] == {"Пистолет": [0, 5]}
    assert game.next_turn().act(action="reload").after("Кадм")["loaded"] == {"Пистолет": [8, 5]}
    assert "Пистолет 8/8, Пистолет 5/8" in game.text()


def test_a_howl_costs_the_living_a_round():
    howler = hero(skills=["Устрашающий вой"], traits=["Выносливость"])
    enemies = (
        foe(),
        foe("Быстрый", speed=9),
        foe("Стойкий", speed=2, traits=["Воля"]),
        foe("Робот", speed=3, lifeless=True),
    )
    game = Game(howler, *enemies).act(action="howl")
    names = ("Ноб", "Быстрый", "Стойкий", "Робот")
    assert [game.order(name).outcome for name in names] == ["void", "success", "success", "success"]
    assert [game.after(name).get("skips") for name in names] == [None, True, None, None]


def test_what_the_scene_lacks_is_asked_at_once_and_only_once():
    game = Game(hero(), foe(order=SHOOT), scene={"light": None, "range": None}).act()
    assert sorted(game.asked) == ["light", "range"]
    assert game.orders()[0].outcome == "pending"
    game.answer("light", "dusk").answer("range", "long")
    assert game.order().difficulty == game.order("Ноб").difficulty == 5
    assert game.next_turn().act().order().difficulty == 5


def test_a_blow_from_afar_asks_whether_it_reaches_and_how_they_stand():
    game = (
        Game(scene={"turned": None}).act(action="melee").answer("reach", "yes").answer("facing", "front-back")
    )
    assert game.order().difficulty == 1
    assert game.next_turn().act(action="melee").order().difficulty == 1
    short = Game().act(action="melee").answer("reach", "no")
    assert (short.order().outcome, short.after("Кадм")["ranges"]) == ("void", {"Ноб": "short"})


def test_a_move_shifts_one_range_and_forgets_the_rest():
    game = Game(hero(ranges={"Ноб": "long", "Бойз": "long"}), foe(), foe("Бойз", speed=2))
    assert game.act(action="move", target="Ноб", way="towards").after("Кадм")["ranges"] == {"Ноб": "medium"}


def test_an_npc_with_no_order_is_a_question():
    assert Game(hero(), foe(order=None)).answer("does", "автомат-кадм").wounds("Кадм") == 6


def test_a_standing_order_whose_target_fell_is_a_question():
    game = Game(hero(wounds=9), hero("Грог"), foe(order=SHOOT))
    assert game.answer("target", "грог").wounds("Грог") == 2


def test_a_round_has_time_for_one_action():
    game = Game().act().act(action="reload").answer("one-action", "gm.1")
    assert [order.outcome for order in game.orders()] == ["success", "void"]


def test_an_attack_opens_a_fight_and_waits_for_its_first_round():
    game = peace().act().answer("opening", "open")
    assert game.wounds() == 0
    assert game.next_turn().wounds() == 2
    assert game.next_turn().wounds() == 2
    assert peace().act().answer("opening", "no_fight").wounds() == 2


def test_a_fight_with_no_initiative_yet_is_played_if_somebody_declared():
    assert Game(hero(speed=None), foe(speed=None)).act().wounds() == 2


def test_what_was_written_in_peace_is_not_the_first_round_of_an_ambush():
    game = Game(hero(speed=None), foe(speed=None, order=None), scene={"surprise_by": "Ноб"})
    game.post("Кадм", "Взламываю замок.")
    game.act("Ноб", target="Кадм").answer("check", "physical_control").load_dice(react=(1, 1))
    assert (game.order().outcome, game.wounds("Кадм"), game.after("Кадм")["skips"]) == ("success", 0, True)
    assert game.next_turn().wounds("Кадм") == 2


def test_a_fight_that_the_gm_ended_starts_again_at_round_one():
    assert "round" not in peace(scene={"round": 4}).draft.next_state["scene"]


@pytest.mark.parametrize("actions", [("move", "melee"), ("melee", "move")])
def test_a_run_and_a_blow_that_falls_short_close_one_band(actions):
    game = Game(scene={"range": "long"})
    for action in actions:
        game.act(action=action, target="Ноб")
    assert game.answer("reach", "no").after("Кадм")["ranges"] == {"Ноб": "medium"}


@pytest.mark.parametrize("side", ["party", "Союзник", "игроки", "ally"])
def test_an_npc_can_be_on_the_players_side(side):
    assert Game(hero(), foe(), foe("Гид", side=side, speed=2)).act().wounds() == 2


def test_a_charge_forgets_the_other_ranges_and_keeps_its_facing():
    charger = hero(ranges={"Ноб": "short", "Бойз": "point_blank"}, turned={"Ноб": "back"})
    game = Game(charger, foe(), foe("Бойз", speed=2)).act(action="melee", target="Ноб").answer("reach", "yes")
    assert (game.order().difficulty, game.after("Кадм")["ranges"]) == (1, {"Ноб": "point_blank"})


def test_grenades_are_counted_together():
    game = Game(hero(weapons=["Граната"] * 2), foe(**TOUGH)).act(action="throw")
    assert ("Граната 1/2" in game.text(), "кончился" in game.text()) == (True, False)
    assert "кончился" in game.next_turn().act(action="throw").text()
    assert game.next_turn().act(action="throw").order().outcome == "void"


NAMES = st.sampled_from(["Кадм", "Грог", "Ноб"])
DEEDS = st.fixed_dictionaries(
    {"name": NAMES, "action": st.sampled_from([one.id for one in ACTIONS])},
    optional={
        "target": NAMES,
        "burst": st.booleans(),
        "aimed": st.booleans(),
        "secret": st.booleans(),
        "second_weapon": st.just("Пистолет"),
    },
)


@given(st.lists(DEEDS, max_size=4), st.booleans(), st.booleans(), st.randoms(use_true_random=False))
def test_any_answers_settle_any_turn(deeds, fight, secret, chance):
    figures = (
        hero(traits=["Страх (тьма)"]),
        hero("Грог", weapons=[], wounds=8),
        foe(order=None, skills=["Устрашающий вой"]),
    )
    game = Game(*figures, scene={"fight": fight, "light": None, "range": None, "turned": None}, secret=secret)
    for deed in deeds:
        game.act(**deed)
    for _ in range(40):
        if not (questions := game.draft.questions):
            break
        for one in questions:
            answer = {"choice": chance.choice(one.options).id} if one.options else {"text": "4"}
            game.rule("answer", one.id, one.fingerprint, **answer)
    assert all(order.outcome != "pending" for order in game.draft.all_orders())
    game.next_turn()
