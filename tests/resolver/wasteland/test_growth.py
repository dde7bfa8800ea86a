"""Hiring, bennies, the advance, gifts and exchanges."""

from datetime import timedelta

import pytest

from tests.resolver.wasteland.table import NOON, THEM, US, play, post, theirs

ADVANCE = "Повышаю уровень поселения."
RICH = {"resources": dict.fromkeys(("trophies", "ammo", "chems", "caps"), 20)}
OFFER, ANSWER = "Меняю с Легионом 2 крышки на 1 патрон.", "Меняю с НКР 1 патрон на 2 крышки."


def stock(*counts):
    return {"resources": dict(zip(("trophies", "ammo", "chems", "caps"), counts, strict=True))}


def buying(*buys, **us):
    return play(us=RICH | us).rule("add", US, kind="advance", buys=list(buys))


def test_hiring_costs_two_caps_and_the_hired_work_from_the_next_turn():
    rolls = ("1D6: 2 Дипломатия с I20", "1D6: 2 Дипломатия с L20")
    turn = play(*rolls, text="Нанимаю торговца.")
    assert (turn.outcomes, turn.spent()) == (["failure", "void"], {"caps": 2})
    assert turn.then(*rolls).codes == []


def test_a_hire_that_the_caps_do_not_cover_is_dropped_whole():
    turn = play(text="Нанимаю трёх скаутов.")
    assert (turn.spent(), turn.codes) == ({}, ["not_enough"])
    assert turn.overrule("not_enough").after()["specialists"]["scout"] == 5


def test_the_same_hire_in_two_posts_is_a_question():
    turn = play(post(text="Нанимаю скаута."), post(text="Нанимаю скаута."))
    assert (turn.spent(), turn.answer("twice", "once").spent()) == ({"caps": 4}, {"caps": 2})


@pytest.mark.parametrize(("bennies", "after"), [(0, 1), (3, 3), (5, 5)])
def test_a_faction_gains_one_benny_a_turn_up_to_its_morale(bennies, after):
    assert play(us={"bennies": bennies}).after()["bennies"] == after


@pytest.mark.parametrize(("level", "total"), list(enumerate(range(5, 24), 2)))
def test_each_of_the_twenty_levels_has_its_price(level, total):
    spent = play(text=ADVANCE, us=RICH | {"level": level - 1}).spent()
    assert (sum(spent.values()), min(spent.values())) == (total, (level + 3) // 4)


def test_there_is_no_level_above_twenty():
    turn = play(text=ADVANCE, us=RICH | {"level": 20})
    assert (turn.figure("level"), turn.spent(), turn.asked) == (20, {}, [])


def test_the_any_units_come_from_what_is_most_plentiful_unless_the_player_says():
    us = stock(9, 4, 4, 4)
    assert play(text=ADVANCE, us=us).spent() == stock(3, 1, 1, 1)["resources"]
    assert play(text="Развитие: по 1 каждого и 2 крышки.", us=us).spent() == stock(1, 1, 1, 3)["resources"]
    assert play(text=ADVANCE, us=us, settings={"any_may_be_trophies": False}).spent()["trophies"] == 1


def test_two_of_ammo_chems_or_caps_replace_a_missing_unit():
    turn = play(text=ADVANCE, us=stock(3, 2, 0, 2))
    assert (turn.figure("level"), turn.spent()) == (3, {"trophies": 3, "ammo": 2, "caps": 2})
    assert play(text=ADVANCE, us=stock(20, 2, 0, 1)).codes == ["not_enough"]


def test_the_advance_is_paid_after_orders_and_hiring_and_before_defence():
    assert play("1D8: 3 Атака I20", text=ADVANCE, us=stock(3, 1, 1, 1)).figure("level") == 2
    assert play(text=f"{ADVANCE} Нанимаю скаута.", us=stock(3, 1, 1, 2)).spent() == {"caps": 2}
    assert play(theirs("1D8: 2 Атака K20"), text=ADVANCE, us=stock(3, 1, 1, 1)).figure("level") == 3


def test_this_turns_gains_pay_for_nothing():
    parts = ("1D8: 5 Азартные игры", theirs(text="Дарю НКР 2 крышки."))
    rest = {"text": "Нанимаю скаута.", "us": {"resources": {"caps": 0}}}
    assert play(*parts, **rest).codes == ["not_enough"]
    assert play(*parts, **rest, settings={"spend_gains": True}).after()["resources"]["caps"] == 2


def test_one_advance_a_turn():
    turn = play(post(text=ADVANCE), post(text=ADVANCE), us=RICH)
    assert (turn.figure("level"), turn.codes) == (3, ["second_advance"])
    assert turn.overrule("second_advance").figure("level") == 4


def test_what_an_advance_buys_works_from_the_next_turn():
    turn = play("1D8: 3 Атака I20", text="Повышаю уровень поселения, беру Войну к10.")
    assert (turn.codes, turn.asked, turn.after()["skills"]["war"]) == ([], [], 10)


def test_an_advance_that_names_no_purchase_is_a_question():
    turn = play(text=ADVANCE)
    assert turn.answer("buys", "nothing").asked == []
    assert turn.answer("buys", "attribute:smarts").after()["attributes"]["smarts"] == 8


def test_an_attribute_rises_once_a_rank_up_to_d12():
    assert buying("attribute:agility").after()["raised"] == {"agility": 3}
    assert buying("attribute:agility", raised={"vigor": 2}).asked == ["buys"]
    assert buying("attribute:agility", raised={"vigor": 2}, level=4).asked == []
    assert buying("attribute:agility", attributes={"agility": 12}).asked == ["buys"]


def test_supermutants_raise_smarts_and_agility_once_in_two_ranks():
    mutants = {"race": "supermutants", "raised": {"smarts": 2}}
    assert buying("attribute:smarts", level=4, **mutants).asked == ["buys"]
    assert buying("attribute:strength", level=4, **mutants).asked == []
    assert buying("attribute:smarts", level=8, **mutants).asked == []


def test_a_new_skill_opens_at_d4():
    assert buying("skill:medicine").after()["skills"]["medicine"] == 4
    assert buying("skill:medicine", "skill:science").asked == ["buys"]


def test_one_skill_rises_at_or_above_its_attribute_and_two_below():
    assert buying("skill:war").after()["skills"]["war"] == 10
    assert buying("skill:war", "skill:science").asked == ["buys"]
    assert buying("skill:war", skills={"war": 12}).asked == ["buys"]
    skills = buying("skill:war", "skill:science", skills={"war": 6}).after()["skills"]
    assert (skills["war"], skills["science"]) == (8, 6)


def test_the_gm_who_picks_a_cheap_skill_is_asked_for_the_second():
    turn = buying(skills={"war": 6}).answer("buys", "skill:war").answer("buys-too", "skill:science")
    assert (turn.after()["skills"]["science"], turn.asked) == (6, [])


def test_an_edge_needs_its_requirements():
    assert buying("edge:Везение").after()["edges"] == ["Везение"]
    assert buying("edge:Везение+").asked == ["buys"]
    fat = buying("edge:Бугаи", hindrances=["Толстяки"])
    assert "edges" not in fat.after()
    assert fat.answer("buys", "allow").after()["edges"] == ["Бугаи"]


def test_a_minor_hindrance_can_be_lost_but_not_the_races_own():
    assert "hindrances" not in buying("hindrance:Болтливые", hindrances=["Болтливые"]).after()
    assert buying("hindrance:Уродливые", race="ghouls").asked == ["buys"]


def test_whether_a_major_hindrance_shrinks_is_for_the_gm():
    turn = buying("hindrance:Наивные", hindrances=["Наивные"])
    assert turn.answer("buys", "shrink-hindrance:Болтливые").after()["hindrances"] == ["Болтливые"]


def test_a_gift_needs_only_the_givers_word_and_is_made_once():
    turn = play(post(text="Дарю Легиону 2 крышки."), post(text="Дарю Легиону 2 крышки."))
    assert (turn.spent(), turn.gained(THEM), turn.asked) == ({"caps": 2}, {"caps": 2}, [])


def test_a_gift_that_the_stock_does_not_cover_is_dropped():
    turn = play(text="Дарю Легиону 9 крышек.")
    assert (turn.gained(THEM), turn.codes) == ({}, ["not_enough"])


def test_an_exchange_is_made_once_on_both_factions_matching_words():
    turn = play(theirs(text=ANSWER), text=OFFER)
    assert (turn.spent(), turn.gained(), turn.asked) == ({"caps": 2}, {"ammo": 1}, [])
    assert (turn.spent(THEM), turn.gained(THEM)) == ({"ammo": 1}, {"caps": 2})


@pytest.mark.parametrize(
    "yes", ["Согласен на обмен с НКР.", "Принимаем обмен НКР", "We accept the exchange with НКР."]
)
def test_a_plain_yes_agrees_to_that_factions_exchange(yes):
    turn = play(theirs(text=yes), text=OFFER)
    assert (turn.spent(THEM), turn.gained(THEM), turn.asked) == ({"ammo": 1}, {"caps": 2}, [])
    assert "Обмен с фракцией «Легион». Отдано: 2 крышки; получено: 1 патрон." in turn.report()


def test_a_no_agrees_to_nothing_and_is_no_order():
    turn = play(theirs(text="Не согласен на обмен с НКР."), text=OFFER)
    assert (turn.spent(THEM), turn.draft.actors[THEM].orders, turn.asked) == ({}, (), ["exchange"])


def test_a_plain_yes_does_not_cover_terms_that_were_changed_after_it():
    edit = post(id="1", text="Меняю с Легионом 1 крышку на 4 патрона.", edited=NOON + timedelta(hours=1))
    turn = play(post(id="1", text=OFFER), theirs(text="Согласен на обмен с НКР."), edit)
    assert (turn.spent(THEM), turn.asked) == ({}, ["exchange"])


@pytest.mark.parametrize("seen", [None, NOON + timedelta(hours=2)])
def test_a_plain_yes_does_not_cover_terms_changed_with_no_edit_mark(seen):
    yes = theirs(id="2", text="Согласен на обмен с НКР.", posted=NOON + timedelta(hours=1))
    posts = (
        post(id="1", text=OFFER),
        yes,
        post(id="1", text="Меняю с Легионом 1 крышку на 4 патрона.", seen=seen),
    )
    assert play(*posts).asked == ["exchange"]
    mended = theirs(id="2", text=f"{yes.text} Удачи!", posted=yes.posted, edited=NOON + timedelta(hours=3))
    assert play(*posts, mended).asked == ["exchange"]


def test_an_edit_beside_the_terms_leaves_a_plain_yes_standing():
    edit = post(id="1", text=f"{OFFER} Удачи!", edited=NOON + timedelta(hours=1))
    turn = play(post(id="1", text=OFFER), theirs(text="Согласен на обмен с НКР."), edit)
    assert (turn.spent(), turn.asked) == ({"caps": 2}, [])


def test_an_exchange_whose_sides_differ_is_a_question():
    turn = play(theirs(text="Меняю с НКР 1 патрон на 3 крышки."), text=OFFER)
    assert (turn.spent(), turn.asked) == ({}, ["exchange"])
    assert turn.answer("exchange", "first").spent() == {"caps": 3}
    assert turn.answer("exchange", "none").spent() == {}


def test_an_exchange_that_one_side_has_not_confirmed_is_a_question_and_stays_private():
    turn = play(text=OFFER)
    assert turn.asked == ["exchange"]
    assert "бмен" not in turn.answer("exchange", "none").report("actor:" + THEM)


def test_an_exchange_that_one_side_cannot_pay_moves_nothing():
    turn = play(theirs(text=ANSWER), text=OFFER, them={"resources": {"ammo": 0}})
    assert (turn.spent(), turn.gained(THEM), turn.codes) == ({}, {}, ["not_enough"])
