"""Damage, defence, wounds, sites that fall, looting and hostile sites."""

from datetime import timedelta

import pytest

from resolver.adjudicate import adjudicate
from resolver.draft import GM, PUBLIC, private
from tests.resolver.wasteland.table import NOON, THEM, US, play, post, theirs

SOAK = "Поглощение ран за фишку"
RAIDERS = {"npc_chance": 2}
SECRETS = {PUBLIC: "p", GM: "c", private(US): "u", private(THEM): "t"}
TRIBE = {
    "name": "Племя",
    "player": "Chief",
    "race": "tribals",
    "home": "M20",
    "attributes": {"strength": 8, "smarts": 8},
    "skills": {"war": 8},
    "specialists": {"lieutenant": 1},
    "resources": {"ammo": 2},
    "explored": ["I18:M22"],
}


def published(turn):
    return [(line.audience, line.text.ru) for line in adjudicate(turn.turn).lines if line.audience != GM]


def strike(cell, damage, **rest):
    return post(f"1D8: 7 Атака {cell}", f"1D8E: {'*' * (damage // 8)}{damage} Урон по {cell}", **rest)


@pytest.mark.parametrize(("damage", "wounds"), [(4, 0), (5, 1), (7, 1), (9, 2), (11, 2), (12, 3)])
def test_damage_must_exceed_toughness_and_each_full_four_is_another_wound(damage, wounds):
    assert play(strike("K20", damage, by="Centurion")).figure("wounds_taken") == wounds


def test_damage_that_equals_toughness_can_be_read_as_a_wound():
    turn = play(strike("K20", 4, by="Centurion"), settings={"damage_must_exceed": False})
    assert turn.figure("wounds_taken") == 1


def test_damage_counts_only_after_a_successful_attack():
    assert play(theirs("1D8: 3 Атака K20", "1D8: 7 Урон")).figure("wounds_taken") == 0


def test_damage_with_no_target_goes_to_the_attack_that_hit():
    assert play("1D8: 3 Атака I20", "1D8: 5 Атака K17", "1D8: 4 Урон").figure("wounds_taken", THEM) == 1


def test_a_hit_with_no_damage_roll_is_a_success_with_a_question():
    turn = play("1D8: 5 Атака K17")
    assert (turn.outcomes, turn.asked) == (["success"], ["damage"])
    assert turn.answer("damage", text="7").figure("wounds_taken", THEM) == 2
    assert turn.answer("damage", "none").asked == []


def test_unfinished_damage_wounds_nobody_yet():
    turn = play("1D8: 5 Атака K17", "1D8: 8 Урон")
    assert (turn.outcomes, turn.figure("wounds_taken", THEM), turn.asked) == (["success"], 0, ["next2"])


def test_a_defender_spends_one_ammo_a_turn_however_often_it_is_attacked():
    turn = play(theirs("1D8: 2 Атака K20"), post("1D8: 2 Атака K20", by="Chief"), more=[TRIBE])
    assert turn.spent() == {"ammo": 1}
    assert play(theirs("1D8: 2 Запугивание K20")).spent() == {}


def test_a_defender_whose_orders_took_its_last_round_keeps_its_defense():
    turn = play("1D8: 3 Атака I20", theirs("1D8: 3 Атака K20"), us={"resources": {"ammo": 1}})
    assert (turn.spent(), turn.draft.actors[THEM].orders[0].difficulty) == ({"ammo": 1}, 4)


def test_a_defender_with_no_ammo_at_the_start_has_two_less_defense():
    assert play("1D8: 2 Атака K17", them={"resources": {"ammo": 0}}).orders[0].difficulty == 2


@pytest.mark.parametrize(("ammo", "defense", "spent", "codes"), [(4, 6, 2, []), (1, 4, 1, ["not_enough"])])
def test_double_ammo_for_defence_costs_two_and_adds_two(ammo, defense, spent, codes):
    braced = theirs(text="В обороне тратим двойные патроны.")
    turn = play("1D8: 3 Атака K17", braced, them={"resources": {"ammo": ammo}})
    assert (turn.orders[0].difficulty, turn.spent(THEM), turn.codes) == (defense, {"ammo": spent}, codes)
    assert play(braced).spent(THEM) == {}


def test_wounds_hinder_from_the_next_turn_on():
    turn = play("1D6: 5 Сделка", strike("K20", 5, by="Centurion"))
    assert (turn.modifiers, turn.then("1D6: 5 Сделка").modifiers) == ([0], [-1])


@pytest.mark.parametrize(("vigor", "left"), [("1D8: 3", 2), ("1D8: 4", 1), ("1D8E: *9", 0)])
def test_soaking_cancels_last_turns_wounds_before_any_order(vigor, left):
    turn = play("1D6: 5 Сделка", f"{vigor} {SOAK}", us={"wounds": 2})
    assert (turn.modifiers, turn.after().get("wounds", 0), turn.spent()) == ([-left], left, {"bennies": 1})


def test_older_wounds_cannot_be_soaked():
    turn = play(strike("K20", 5, by="Centurion")).then().then(f"1D8: 7 {SOAK}")
    assert (turn.after()["wounds"], turn.spent()) == (1, {})


def test_soaking_takes_a_benny_and_can_be_rerolled_for_another():
    assert play(f"1D8: 7 {SOAK}", us={"wounds": 1, "bennies": 0}).codes == ["no_benny"]
    turn = play(f"1D8: 2 {SOAK}", "1D8: 5 Переброс за фишку", us={"wounds": 1})
    assert ("wounds" in turn.after(), turn.spent()) == (False, {"bennies": 2})


def test_a_site_falls_at_three_wounds_to_all_who_wounded_it_this_turn():
    camp = [{"cell": "J19", "kind": "camp", "hostile": True, "loot": {"caps": 5}}]
    turn = play(strike("J19", 9), strike("J19", 5, by="Centurion"), sites=camp)
    assert turn.gained() == turn.gained(THEM) == {"caps": 5}
    assert turn.then(strike("J19", 12)).gained() == {}


def test_a_sites_wounds_carry_over_and_an_earlier_wound_earns_no_loot():
    camp = [{"cell": "J19", "kind": "camp", "loot": {"caps": 5}}]
    turn = play(strike("J19", 9), sites=camp).then(strike("J19", 5, by="Centurion"))
    assert (turn.gained(), turn.gained(THEM)) == ({}, {"caps": 5})


def test_a_fourth_wound_costs_a_level_instead():
    turn = play(strike("K20", 12, by="Centurion"), us={"wounds": 2, "level": 6})
    assert (turn.after()["wounds"], turn.after()["level"], turn.figure("levels_lost")) == (3, 5, 1)


def test_the_attacker_who_posted_first_loots_half_of_each_resource():
    legion = strike("K20", 5, by="Centurion", posted=NOON + timedelta(minutes=1))
    rest = {"us": {"wounds": 3, "resources": {"caps": 7}}, "more": [TRIBE]}
    turn = play(legion, strike("K20", 5, by="Chief"), **rest)
    assert (turn.gained("Племя"), turn.gained(THEM)) == (
        {"trophies": 2, "ammo": 1, "chems": 2, "caps": 3},
        {},
    )
    shared = play(legion, strike("K20", 5, by="Chief"), settings={"first_attacker_loots": False}, **rest)
    assert shared.gained("Племя") == shared.gained(THEM) == {"trophies": 1, "chems": 1, "caps": 1}


def test_two_factions_can_destroy_each_other_if_the_gm_confirms():
    weak = {"wounds": 3, "level": 1}
    turn = play(strike("K17", 7), strike("K20", 7, by="Centurion"), us=weak, them=weak)
    assert turn.asked == ["fall", "fall"]
    ended = turn.answer("fall", "falls").answer("fall", "falls")
    assert ended.after()["fallen"] and ended.after(THEM)["fallen"]
    assert "Фракции «НКР» больше нет." in ended.report(PUBLIC)
    assert ended.then("1D6: 5 Сделка").orders == ()
    assert turn.answer("fall", "survives").after()["level"] == 1


def test_a_hostile_site_attacks_the_nearest_faction_on_a_five_or_six():
    turn = play(house=RAIDERS)
    assert (turn.question("npc").actor, turn.spent()) == (US, {})
    assert turn.answer("npc", text="4").asked == []
    attacked = turn.answer("npc", text="5")
    assert attacked.answer("npc-attack", text="3").spent() == {"ammo": 1}
    wounded = attacked.answer("npc-attack", text="4").answer("npc-damage", text="8")
    assert (wounded.figure("wounds_taken"), wounded.asked) == (2, [])


def test_a_hostile_site_reaches_three_cells():
    def asks(cell):
        return play(
            house=RAIDERS, sites=[{"cell": "I20", "hostile": False}, {"cell": cell, "hostile": True}]
        ).asked

    assert (asks("M22"), asks("N22")) == (["npc"], [])


def test_a_site_that_fell_or_made_peace_does_not_attack():
    assert play("1D6: 4 Дипломатия с I20", house=RAIDERS).asked == []
    assert play(strike("I20", 13), house=RAIDERS).asked == []


def test_a_site_equally_near_two_factions_picks_by_a_die():
    turn = play(house=RAIDERS, them={"home": "G20"}).answer("npc", "attacks")
    assert turn.answer("npc-target", text="1").question("npc-attack").actor == THEM


def test_with_secrets_hostile_sites_need_no_question_and_an_unseen_one_stays_unseen():
    turn = play(house={"npc_chance": 6}, us={"explored": []}, turn={"secrets": SECRETS})
    assert turn.asked == []
    assert "неизвестные" in turn.report()
    assert "I20" not in str(published(turn))


def test_an_unseen_site_that_keeps_still_leaves_no_trace_in_the_published_dice():
    def beside(hostile):
        sites, dice = [{"cell": "I20", "hostile": hostile}], {"secrets": SECRETS, "next_secrets": SECRETS}
        return play(house={"npc_chance": 1}, us={"explored": []}, sites=sites, turn=dice)

    assert [die.audience for die in beside(True).draft.rolled] == [GM]
    assert "не напали: выпало" in beside(True).report(GM)
    assert published(beside(True)) == published(beside(False))


def test_the_dice_of_an_unseen_attack_do_not_count_the_other_unseen_sites():
    sites = [{"cell": "H17", "hostile": True}]  # it threatens the rival alone
    changes = {"us": {"explored": []}, "them": {"explored": []}, "sites": sites}
    turn = play(house={"npc_chance": 6}, turn={"secrets": SECRETS}, **changes)
    attacks = {die.audience: die.purpose for die in turn.draft.rolled if die.purpose == "npc-attack/1"}
    assert set(attacks) == {private(US), private(THEM)}


def test_a_site_that_its_victim_sees_decides_on_the_victims_secret():
    assert play(house=RAIDERS, turn={"secrets": SECRETS}).draft.rolled[0].audience == private(US)


def test_penalties_to_every_roll_can_be_read_as_hindering_damage():
    rolls, us = ("1D8+2: 7 Атака K17, двойной расход патронов", "1D8-1: 3 Урон"), {"wounds": 1}
    hindered = play(*rolls, us=us, settings={"modifiers_on_damage": True})
    assert (hindered.figure("wounds_taken", THEM), hindered.codes) == (0, [])
    assert "Урон (к8: 4; −1 за раны)" in hindered.report()
    assert play(*rolls, us=us).figure("wounds_taken", THEM) == 1


@pytest.mark.parametrize(
    "words",
    [
        "Если нападут, защищаемся с двойным расходом патронов.",
        "Если нас атакуют, тратим двойные патроны.",
        "В случае атаки на нас - двойной расход патронов.",
        "If attacked, we defend with double ammo.",
    ],
)
def test_double_ammo_if_attacked_is_a_defence_and_no_question(words):
    turn = play(theirs("1D8: 5 Атака K20"), text=words)
    assert (turn.spent(), turn.asked, turn.orders) == ({"ammo": 2}, [], ())


def damage_dice(turn):
    return [next((die.faces[0] for die in order.dice[1:]), None) for order in turn.orders]


@pytest.mark.parametrize(
    ("rolls", "dice"),
    [
        pytest.param(("2 Атака I20", "5 Атака L20", "7 Урон", "3 Урон"), [7, 3], id="one for each, in order"),
        pytest.param(("2 Атака I20", "7 Урон", "5 Атака L20", "3 Урон"), [7, 3], id="each after its attack"),
        pytest.param(("6 Атака I20", "5 Атака L20", "7 Урон по L20", "3 Урон"), [3, 7], id="the one left"),
        pytest.param(("6 Атака A1", "7 Урон", "5 Атака L20", "3 Урон"), [None, 3], id="a void attack's own"),
        pytest.param(("6 Атака A1", "5 Атака L20", "3 Урон"), [None, 3], id="after a void attack"),
        pytest.param(
            (
                "6 Первый лейтенант атакует I20",
                "5 Второй лейтенант атакует L20",
                "7 Второй лейтенант - урон",
                "3 Урон",
            ),
            [3, 7],
            id="by the specialist",
        ),
    ],
)
def test_damage_with_no_target_goes_to_the_attack_that_it_was_rolled_for(rolls, dice):
    turn = play(*(f"1D8: {roll}" for roll in rolls))
    assert (damage_dice(turn), turn.asked) == (dice, [])
    assert "extra_damage" not in turn.codes


@pytest.mark.parametrize("second", ["I20", "A1"])
def test_damage_that_fits_two_attacks_is_a_question(second):
    turn = play("1D8: 5 Атака L20", f"1D8: 6 Атака {second}", "1D8: 7 Урон")
    assert damage_dice(turn) == [None, None]
    assert damage_dice(turn.answer("whose", turn.orders[0].id)) == [7, None]
