"""Totals, explosions, the wild die and rerolls."""

import pytest

from tests.resolver.wasteland.table import play, post

EXPLORE, DEAL, GAMBLE = "Скаут исследует N20", "Делец заключает сделку", "Делец - азартные игры"
BARTER = "Торговля с L20 (трофеи на крышки)"


def test_the_books_example_turn_resolves_with_no_question():
    turn = play(
        "1D6+2: 5 Скаут исследует К19",
        "1D8: 1 Скаут шпионит в бункере К22",
        "1D6: 1 ДК скаутов",
        "1D6: 3 Сделка, нужна химия",
        "1D6: 5 ДК дельцов",
        f"1D8+1: 8 {BARTER}",
        "1D4: 2 Учёный делает химию",
        "1D6: 3 ДК учёных",
        "1D8: 5 Переброс скаута в К22 за фишку",
        "1D6: 6 Бросок на фишку",
        us={"edges": ["Коммерсанты"]},
    )
    assert turn.totals == [5, 5, 5, 8, 3]
    assert turn.spent() == {"trophies": 2, "bennies": 1}
    assert turn.gained() == {"trophies": 1, "chems": 1, "caps": 3}
    assert (turn.codes, turn.asked) == ([], [])
    assert turn.draft.actors["НКР"].complete


def test_a_printed_total_includes_the_typed_modifier():
    (order,) = play("1D6+2: 5 Скаут исследует К19").orders
    assert (order.dice[0].faces, order.modifier, order.total) == ((3,), 2, 5)


@pytest.mark.parametrize(
    ("face", "outcome", "raises"),
    [(1, "critical_failure", 0), (2, "failure", 0), (4, "success", 0), (7, "success", 0), (8, "success", 1)],
)
def test_success_is_the_difficulty_and_each_four_above_is_a_raise(face, outcome, raises):
    (order,) = play(f"1D12: {face} {DEAL}", us={"skills": {"deals": 12}}).orders
    assert (order.outcome, order.raises) == (outcome, raises)


def test_a_critical_failure_is_a_total_of_one_or_three_below():
    assert play("1D8: 2 Атака I20", "1D6: 3 Запугивание L20").outcomes == ["critical_failure", "failure"]
    assert play("1D8: 1 Шпионаж в L20").outcomes == ["critical_failure"]
    assert play("1D8: 2 Атака I20", settings={"critical_margin": 4}).outcomes == ["failure"]


def test_a_total_of_one_that_meets_the_difficulty_is_a_success():
    assert play("1D8: 1 Шпионаж в L21", sites=[{"cell": "L21", "security": 1}]).outcomes == ["success"]


def test_each_action_has_its_difficulty():
    site = {"cell": "L21", "kind": "fort", "defense": 7, "security": 6, "morale": 3, "difficulty": 5}
    rolls = ("1D8: 2 Атака L21", "1D8: 2 Шпионаж в L21", "1D6: 2 Запугивание L21", "1D8: 2 Торговля с L21")
    turn = play(*rolls, f"1D6: 2 {DEAL}", sites=[site])
    assert [order.difficulty for order in turn.orders] == [7, 6, 3, 5, 4]


def test_a_missing_skill_is_a_d4_at_minus_two():
    turn = play(f"1D4: 3 {DEAL}", us={"skills": {"deals": 0}})
    assert (turn.totals, turn.codes) == ([1], [])


def test_an_explosion_adds_to_its_die_and_may_explode():
    assert play(f"1D6: 6 {DEAL}", "1D6: 6 Взрыв", "1D6: 1 Взрыв").totals == [13]
    assert play(f"1D8E: *11 {GAMBLE}").totals == [11]


def test_an_explosion_continues_the_latest_unfinished_die_that_fits():
    both = (f"1D6: 6 {EXPLORE}", f"1D6: 6 {DEAL}")
    assert play(*both, "1D6: 1 Взрыв", "1D6: 4 Взрыв").totals == [10, 7]
    assert play(*both, "1D6: 1 Взрыв скаута", "1D6: 4 Взрыв").totals == [7, 10]


def test_a_scouts_explosion_goes_to_the_scout_before_the_wild_die():
    turn = play(f"1D6: 6 {EXPLORE}", "1D6: 6 ДК скаутов", "1D6: 5 Взрыв скаута", "1D6: 1 Взрыв ДК")
    assert [die.faces for die in turn.orders[0].dice] == [(6, 5)]
    assert turn.asked == []


def test_a_top_face_with_no_next_die_is_pending_until_the_gm_settles_it():
    turn = play(f"1D6: 6 {DEAL}")
    assert turn.outcomes == ["pending"]
    assert not turn.draft.actors["НКР"].complete
    assert turn.answer("next2", text="3").totals == [9]
    assert turn.answer("next2", "stop").totals == [6]
    assert play(f"1D6: 6 {DEAL}", settings={"wait_for_explosions": False}).totals == [6]


def test_an_explosion_of_the_wrong_size_leaves_the_order_pending():
    turn = play(f"1D6: 6 {DEAL}", "1D12: 11 Взрыв")
    assert (turn.outcomes, turn.codes) == (["pending"], ["wrong_die"])
    assert turn.answer("wrong", text="2").totals == [8]


def test_an_explosion_with_no_top_face_is_left_out_and_the_player_is_told():
    turn = play("1D6+2: 6 Скаут исследует К19", "1D6: 4 Взрыв")
    assert turn.totals == [6]
    assert "Взрыв — не засчитано" in turn.report()


def test_the_benny_roll_does_not_explode():
    turn = play(f"1D6: 6 {DEAL}", "1D6: 6 Бросок на фишку", "1D6: 2 Взрыв", us={"edges": ["Везение"]})
    assert (turn.totals, turn.asked) == ([8], [])


@pytest.mark.parametrize(
    ("first", "second", "wild", "totals"),
    [
        pytest.param(
            "1D8: 3 Атака L20", "1D6: 2 Запугивание L20", 4, [3, 4], id="against a critical failure"
        ),
        pytest.param("1D6: 3 Запугивание L20", "1D8: 2 Атака L20", 4, [3, 4], id="to turn a failure"),
        pytest.param("1D6: 4 Запугивание I20", "1D8: 3 Атака L20", 5, [4, 5], id="for the greatest gain"),
        pytest.param("1D6: 4 Запугивание I20", "1D8: 4 Атака L20", 5, [5, 4], id="to the earliest"),
        pytest.param("1D6: 5 Запугивание I20", "1D8: 7 Атака L20", 2, [5, 7], id="never lowering"),
    ],
)
def test_the_wild_die_goes_where_it_helps_most(first, second, wild, totals):
    assert play(first, second, f"1D6: {wild} ДК лейтенантов").totals == totals


def test_the_wild_die_seeks_a_raise_before_a_gain_in_total():
    rolls = ("1D6: 4 Запугивание I20", "1D8: 5 Атака L20", "1D6: 6 ДК лейтенантов", "1D6: 1 Взрыв")
    assert play(*rolls).totals == [4, 7]
    assert play(*rolls, settings={"wild_die_aims": ["total"]}).totals == [7, 5]


def test_the_player_may_name_the_wild_dies_order_even_afterwards():
    rolls = (f"1D6: 3 {DEAL}", f"1D8: 1 {GAMBLE}")
    assert play(*rolls, "1D6: 5 ДК дельцов на сделку").totals == [5, 1]
    later = play(*rolls, "1D6: 5 ДК дельцов", post(text="Дикий кубик дельцов - на сделку"))
    assert (later.totals, later.codes) == ([5, 1], [])


def test_a_wild_six_leaves_only_its_order_pending():
    turn = play(f"1D6: 3 {DEAL}", f"1D8: 1 {GAMBLE}", "1D6: 6 ДК дельцов")
    assert turn.outcomes == ["failure", "pending"]
    assert turn.answer("next2", text="2").totals == [3, 8]


def test_a_wild_die_that_names_no_group_follows_its_order():
    turn = play(f"1D6: 2 {EXPLORE}", "1D6: 4 Дикий кубик", f"1D6: 2 {DEAL}", "1D6: 5 Дикий кубик")
    assert (turn.totals, turn.asked) == ([4, 5], [])
    doubtful = play(f"1D6: 2 {EXPLORE}", f"1D6: 2 {DEAL}", "1D6: 5 Дикий кубик")
    assert doubtful.answer("whose", "scout").totals == [5, 2]


def test_the_wild_die_may_save_a_helper():
    turn = play("1D8: 5 Атака I20", "1D8: 1 Второй лейтенант помогает атаке на I20", "1D6: 4 ДК лейтенантов")
    assert turn.totals == [6]
    assert turn.after()["specialists"]["lieutenant"] == 2


def test_a_reroll_costs_a_benny_and_the_better_die_counts():
    rolls = (f"1D8: 3 {BARTER}", "1D8: 1 Переброс торговли за фишку")
    turn = play(*rolls)
    assert (turn.totals, turn.spent()) == ([3], {"bennies": 1})
    assert play(*rolls, settings={"reroll_keeps_better": False}).totals == [1]


def test_a_reroll_that_names_nothing_is_for_the_one_failure():
    turn = play(f"1D6: 2 {EXPLORE}", f"1D6: 5 {DEAL}", "1D6: 4 Переброс за фишку")
    assert (turn.totals, turn.asked) == ([4, 5], [])


def test_a_reroll_that_fits_two_failures_is_a_question():
    turn = play(f"1D6: 2 {EXPLORE}", f"1D6: 3 {DEAL}", "1D6: 4 Переброс за фишку")
    assert turn.answer("whose", turn.orders[0].id).totals == [4, 3]


def test_the_wild_die_and_the_damage_can_be_rerolled():
    assert play(f"1D6: 2 {EXPLORE}", "1D6: 1 ДК скаутов", "1D6: 5 Переброс ДК скаутов").totals == [5]
    turn = play("1D8: 5 Атака K17", "1D8: 2 Урон", "1D8: 7 Переброс урона за фишку")
    assert turn.figure("wounds_taken", "Легион") == 2


def test_the_reroll_of_a_void_order_costs_nothing():
    turn = play("1D6: 2 Скаут исследует O20", "1D6: 5 Переброс разведки O20 за фишку")
    assert (turn.outcomes, turn.spent()) == (["void"], {})


def test_wounds_hinder_every_skill_roll():
    assert play(f"1D6: 5 {DEAL}", "1D4: 3 Учёный лечит раны", us={"wounds": 2}).modifiers == [-2, -4]


def test_a_helper_adds_one_for_a_success_and_each_raise_up_to_four():
    attack, helps = "1D8: 2 Атака I20", "Второй лейтенант помогает атаке на I20"
    assert play(attack, f"1D8: 3 {helps}").modifiers == [0]
    assert play(attack, f"1D8: 8 {helps}", "1D8: 1 Взрыв").modifiers == [2]
    turn = play(attack, f"1D8E: ***30 {helps}")
    assert (turn.modifiers, turn.orders[0].modifiers[0].basis) == ([4], "house")


def test_a_helper_takes_a_specialist_and_its_orders_modifiers():
    turn = play("1D8: 5 Атака I20", "1D8: 4 Помощь атаке на I20", "1D6: 5 Запугивание L20", us={"wounds": 1})
    assert (turn.totals, turn.codes) == ([4, None], ["too_many_orders"])


def test_a_helper_spends_ammo_only_by_a_setting():
    rolls = ("1D8: 3 Атака I20", "1D8: 2 Помощь атаке на I20")
    assert play(*rolls).spent() == {"ammo": 1}
    assert play(*rolls, settings={"helpers_spend_ammo": True}).spent() == {"ammo": 2}


def test_an_order_waits_for_its_helpers_die():
    turn = play("1D8: 4 Атака I20", text="Лейтенант атакует I20. Второй лейтенант помогает ему.")
    assert turn.outcomes == ["pending"]
    assert turn.answer("die", text="5").outcomes == ["success"]


def test_a_helper_with_no_order_is_a_question():
    turn = play("1D8: 5 Второй лейтенант помогает атаке на I20")
    assert (turn.orders, turn.asked) == ((), ["helps"])
    assert turn.answer("helps", "void").asked == []


def test_a_printed_total_can_be_read_as_the_bare_die():
    bare = {"total_includes_modifier": False}
    turn = play("1D6+2: 1 Разведка K19", "1D6+2: 5 Разведка K18", audit=bare)
    assert (turn.totals, turn.codes) == ([3, 7], [])


def test_the_benny_roll_can_be_read_as_exploding():
    rolls, novices = (
        ("1D6: 6 Сделка", "1D6: 6 Бросок на фишку", "1D6: 3 Взрыв"),
        {"hindrances": ["Новички"], "bennies": 0},
    )
    turn = play(*rolls, us=novices, settings={"benny_roll_explodes": True})
    assert (turn.outcomes, turn.after()["bennies"]) == (["pending"], 2)


FIRST, SECOND = "Первый делец заключает сделку", "Второй делец заключает сделку"


def test_an_explosion_goes_to_the_specialist_that_it_names():
    explosions = ("1D6: 5 Взрыв первого дельца", "1D6: 1 Взрыв второго дельца")
    for first in (FIRST, DEAL):
        turn = play(f"1D6: 6 {first}", f"1D6: 6 {SECOND}", *explosions)
        assert (turn.totals, turn.asked) == ([11, 7], [])


def test_an_explosion_of_a_specialist_whom_no_order_names_is_a_question():
    turn = play(f"1D6: 6 {DEAL}", f"1D6: 6 {DEAL}", "1D6: 5 Взрыв первого дельца")
    assert turn.answer("stray", turn.orders[0].id).totals == [11, None]


def test_a_reroll_does_not_go_to_another_specialists_failure():
    turn = play(f"1D6: 4 {DEAL}", f"1D6: 2 {SECOND}", "1D6: 5 Переброс первого дельца")
    assert (turn.totals, turn.asked) == ([5, 2], [])


@pytest.mark.parametrize(("kind", "face", "totals"), [("Взрыв", 6, [11, None]), ("Переброс", 2, [5, 2])])
def test_an_extra_die_goes_to_the_deal_for_the_same_goods(kind, face, totals):
    turn = play(
        f"1D6: {face} Сделка, нужна химия", f"1D6: {face} Сделка, нужны патроны", f"1D6: 5 {kind} сделки"
    )
    assert turn.rule("reading", "101.r3", want="chems").totals == totals


@pytest.mark.parametrize(
    ("own", "helpers", "extra", "topic"), [(8, 8, "Взрыв", "stray"), (5, 2, "Переброс", "whose")]
)
def test_an_extra_die_that_names_the_attack_is_not_given_to_its_helper_unasked(own, helpers, extra, topic):
    turn = play(f"1D8: {own} Атака I20", f"1D8: {helpers} Помощь атаке на I20", f"1D8: 7 {extra} атаки I20")
    assert turn.answer(topic, turn.orders[0].id).orders[0].dice[-1].faces[-1] == 7


def test_two_orders_with_one_title_are_told_apart_in_a_question():
    turn = play(f"1D6: 2 {DEAL}", f"1D6: 3 {DEAL}", "1D6: 4 Переброс за фишку")
    labels = [option.label.ru for option in turn.question("whose").options]
    assert labels[:2] == ["Сделка (выпало 2)", "Сделка (выпало 3)"]


def test_a_wild_die_right_after_soaking_is_not_given_to_an_order_unasked():
    turn = play("1D8: 2 Поглощение ран", "1D6: 5 Дикий кубик", f"1D6: 3 {DEAL}", us={"wounds": 1})
    assert (turn.answer("whose", "ignore").totals, turn.answer("whose", "dealer").totals) == ([2], [4])


def test_an_explosion_or_a_reroll_may_name_its_deal_by_the_goods():
    turn = play("1D6: 6 Сделка, нужна химия", "1D6: 6 Сделка, нужны патроны", "1D6: 5 Взрыв сделки на химию")
    assert turn.totals == [11, None]
    turn = play(
        "1D6: 2 Сделка, нужна химия", "1D6: 4 Сделка, нужны патроны", "1D6: 5 Переброс сделки на патроны"
    )
    assert turn.totals == [2, 5]


def test_an_explosion_or_a_reroll_may_be_the_helpers():
    helps = "Помощь атаке на I20"
    assert play(f"1D8: 8 {helps}", "1D8: 8 Атака I20", "1D8: 5 Взрыв помощи", "1D8: 1 Взрыв").totals == [12]
    assert play("1D8: 2 Атака I20", f"1D8: 2 {helps}", "1D8: 5 Переброс помощи").totals == [3]


@pytest.mark.parametrize("comment", ["Дикий кубик поглощения", "Дикий кубик урона"])
def test_a_wild_die_for_soaking_or_damage_goes_to_no_order(comment):
    assert play("1D8: 3 Атака I20", f"1D6: 5 {comment}").totals == [3]


def test_damage_may_name_its_lieutenant_in_the_genitive():
    attacks = ("1D8: 6 Первый лейтенант атакует I20", "1D8: 5 Второй лейтенант атакует L20")
    turn = play(*attacks, "1D8: 7 Урон второго лейтенанта", "1D8: 2 Урон первого лейтенанта")
    assert [order.dice[-1].faces for order in turn.orders] == [(2,), (7,)]
