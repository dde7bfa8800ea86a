"""What the ten actions yield, ammo and chems, and a game's own actions."""

from tests.resolver.wasteland.table import THEM, play

BARTER = "Торговля с L20 (трофеи на крышки)"
BIG = {"skills": dict.fromkeys(("intimidation", "notice", "deals", "gambling", "science", "medicine"), 12)}


def test_intimidation_yields_the_wanted_resource_or_caps():
    assert play("1D12: 9 Запугивание L20", us=BIG).gained() == {"caps": 2}
    assert play("1D12: 5 Запугивание L20, нужны патроны", us=BIG).gained() == {"ammo": 1}
    assert play("1D12: 5 Запугивание L21", us=BIG).gained() == {}


def test_whether_a_players_faction_pays_tribute_is_asked():
    turn = play("1D6: 5 Запугивание K17")
    paid = turn.answer("tribute", "pays")
    assert (paid.gained(), paid.spent(THEM)) == ({"caps": 1}, {"caps": 1})
    assert turn.answer("tribute", "refuses").gained() == {}


def test_exploring_opens_the_cell_and_finds_trophies():
    turn = play("1D12: 8 Скаут исследует N20", us=BIG, sites=[{"cell": "N20", "kind": "шахта"}])
    assert turn.gained() == {"trophies": 2}
    assert "N20 — шахта" in turn.report()


def test_espionage_learns_the_numbers_and_the_secret():
    turn = play("1D8: 4 Шпионаж в L21", sites=[{"cell": "L21", "defense": 9, "secret": "Подкоп с севера."}])
    assert "Защита 9" in turn.report()
    assert "Подкоп с севера." in turn.report()
    assert turn.asked == []


def test_a_spys_raise_is_for_the_gm_to_fill():
    turn = play("1D8: 7 Шпионаж в L20")
    told = turn.answer("effect-success", text="В сейфе было 9 крышек, унесли +3 крышки и −1 патрон.")
    assert (told.gained(), told.spent(), told.asked) == ({"caps": 3}, {"ammo": 1}, [])
    assert turn.answer("effect-success", "nothing").asked == []


def test_a_deal_yields_the_wanted_resource_or_caps():
    assert play("1D12: 8 Сделка, нужна химия", "1D12: 4 Сделка", us=BIG).gained() == {"chems": 2, "caps": 1}


def test_gambling_wins_two_caps_a_step_or_loses_one():
    assert play("1D12: 8 Азартные игры", us=BIG).gained() == {"caps": 4}
    assert play("1D12: 3 Азартные игры", us=BIG).spent() == {"caps": 1}


def test_a_critical_failure_loses_the_specialist():
    assert play("1D8: 1 Азартные игры").after()["specialists"]["dealer"] == 1
    assert "trader" not in play(f"1D8: 1 {BARTER}").after()["specialists"]
    spared = play(f"1D8: 1 {BARTER}", house={"critical_loses_specialist": False})
    assert spared.after()["specialists"]["trader"] == 1


def test_production_turns_a_trophy_into_two_and_a_failure_keeps_it():
    turn = play("1D12: 8 Учёный делает патроны", us=BIG)
    assert (turn.spent(), turn.gained()) == ({"trophies": 1}, {"ammo": 3})
    assert play("1D12: 3 Учёный делает патроны", us=BIG).spent() == {}


def test_production_that_names_no_resource_is_a_question():
    assert play("1D12: 4 Наука", us=BIG).answer("goods", "chems").gained() == {"chems": 2}


def test_healing_spends_a_chem_and_takes_a_wound_for_each_step():
    us = BIG | {"wounds": 3}
    healed, failed = play("1D12: 11 Лечение ран", us=us), play("1D12: 6 Лечение ран", us=us)
    assert (healed.after()["wounds"], healed.spent()) == (1, {"chems": 1})
    assert (failed.after()["wounds"], failed.spent()) == (3, {"chems": 1})


def test_healing_takes_the_last_chem_before_its_boost():
    turn = play("1D12: 4 Учёный лечит раны, +1 химия", us=BIG | {"resources": {"chems": 1}})
    assert (turn.totals, turn.codes) == ([4], ["not_enough"])


def test_barter_trades_two_for_two_and_one_more_for_a_raise():
    turn = play(f"1D8: 8 {BARTER}", "1D8: 1 Взрыв")
    assert (turn.spent(), turn.gained()) == ({"trophies": 2}, {"caps": 3})
    assert play(f"1D8: 3 {BARTER}").spent() == {}


def test_caps_stand_in_for_the_side_of_a_trade_that_is_not_named():
    turn = play("1D8: 5 Торговля с L20, нужна химия")
    assert (turn.spent(), turn.gained()) == ({"caps": 2}, {"chems": 2})


def test_barter_that_names_no_goods_is_a_question():
    turn = play("1D8: 5 Торговля с L20")
    assert (turn.outcomes, turn.spent()) == (["success"], {})
    assert turn.answer("goods", "ammo-chems").gained() == {"chems": 2}


def test_barter_trades_no_more_than_there_is():
    turn = play(f"1D8: 5 {BARTER}", us={"resources": {"trophies": 1}})
    assert (turn.spent(), turn.gained()) == ({"trophies": 1}, {"caps": 1})


def test_diplomacy_pacifies_a_hostile_site_and_otherwise_asks():
    turn = play("1D6: 4 Дипломатия с I20")
    assert ("hostile" in turn.site("I20"), turn.asked) == (False, [])
    assert play("1D6: 4 Дипломатия с L20").asked == ["effect-success"]


def test_an_attack_spends_one_ammo_or_two_for_plus_two():
    turn = play("1D8: 2 Атака I20, двойной расход патронов", "1D8: 2 Атака L20")
    assert (turn.modifiers, turn.spent()) == ([2, 0], {"ammo": 3})


def test_double_ammo_with_one_left_is_a_plain_attack_and_none_is_minus_two():
    turn = play(
        "1D8: 2 Атака I20, двойной расход патронов", "1D8: 4 Атака L20", us={"resources": {"ammo": 1}}
    )
    assert (turn.modifiers, turn.spent(), turn.codes) == ([0, -2], {"ammo": 1}, ["not_enough"])


def test_orders_draw_on_the_stock_in_the_order_posted():
    us, sells = {"resources": {"ammo": 2}}, "Торговля с L20 (патроны на крышки)"
    assert play(f"1D8: 5 {sells}", "1D8: 4 Атака I20", us=us).modifiers == [0, -2]
    assert play(f"1D8: 2 {sells}", "1D8: 4 Атака I20", us=us).modifiers == [0, 0]


def test_a_chem_gives_one_and_a_boost_with_none_is_dropped():
    turn = play(
        "1D6: 3 Сделка, использует химию", "1D6: 3 Разведка N20 с химией", us={"resources": {"chems": 1}}
    )
    assert (turn.totals, turn.spent(), turn.codes) == ([4, 3], {"chems": 1}, ["not_enough"])
    assert turn.overrule("not_enough").totals == [4, 4]


def test_a_game_can_change_what_an_action_does():
    turn = play("1D8: 3 Азартные игры", action=[{"name": "gamble", "failure": {"lose": {"caps": 3}}}])
    assert turn.spent() == {"caps": 3}
    assert turn.then("1D8: 4 Азартные игры").gained() == {"caps": 2}


def test_a_game_can_add_a_skill_and_an_action():
    hunt = {
        "name": "охота",
        "group": "scout",
        "skill": "Выживание",
        "difficulty": 5,
        "success": {"gain": {"trophies": 3}, "text": "Добыт геккон."},
        "failure": {"ask": True},
    }
    rules = {"action": [hunt], "skill": [{"name": "Выживание"}], "us": {"skills": {"выживание": 10}}}
    won = play("1D10: 5 Охота в L21", **rules)
    assert (won.gained(), won.asked) == ({"trophies": 3}, [])
    assert "Добыт геккон." in won.report()
    assert play("1D10: 4 Охота в L21", **rules).asked == ["effect-failure"]


def test_healing_an_empty_cell_heals_nobody():
    turn = play("1D8: 5 Учёный лечит в K19", us={"skills": {"medicine": 8}})
    assert [effect.en for effect in turn.orders[0].effects] == ["There is nobody there."]
