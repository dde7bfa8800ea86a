"""The GM's hand in a turn, and Turnwright's own dice."""

from dataclasses import replace

import pytest

from resolver.adjudicate import adjudicate
from resolver.draft import GM, PUBLIC, private
from resolver.wasteland.system import SYSTEM
from tests.resolver.wasteland.table import THEM, US, Played, game, play, post

EXPLORE = "Скаут исследует N20"
SECRETS = {PUBLIC: "p", private(US): "u", private(THEM): "t"}


def test_a_modifier_ruling_adds_up_and_is_marked():
    turn = (
        play(f"1D6: 2 {EXPLORE}")
        .rule("modifier", 0, value=1, reason="за новость")
        .rule("modifier", 0, value=1)
    )
    assert turn.outcomes == ["success"]
    line = next(line for line in turn.draft.lines if line.order == turn.orders[0].id)
    assert line.basis == "ruling"
    assert "+1 за новость" in line.text.ru


def test_a_void_order_spends_nothing_and_says_why():
    turn = play("1D8: 3 Атака I20").rule("void", 0, reason="перемирие")
    assert (turn.outcomes, turn.spent()) == (["void"], {})
    assert "перемирие" in turn.report()


def test_an_outcome_ruling_settles_a_pending_order_with_its_effects():
    turn = play(text=EXPLORE).rule("outcome", 0, outcome="success", raises=1)
    assert (turn.gained(), turn.asked) == ({"trophies": 2}, [])


def test_of_a_void_and_an_outcome_the_later_counts():
    turn = play(f"1D6: 2 {EXPLORE}").rule("void", 0).rule("outcome", 0, outcome="success")
    assert turn.outcomes == ["success"]
    assert turn.rule("void", 0).outcomes == ["void"]


def test_a_corrected_reading_changes_the_order_and_not_its_id():
    before = play("1D6: 5 Скаут исследует N20")
    after = before.rule("reading", 0, action="deal", target="", want="химия")
    assert (after.orders[0].id, after.orders[0].fingerprint) == (
        before.orders[0].id,
        before.orders[0].fingerprint,
    )
    assert (after.orders[0].reading["group"], after.gained()) == ("dealer", {"chems": 1})


def test_a_roll_can_be_read_as_another_kind():
    turn = play(f"1D6: 2 {EXPLORE}", "1D6: 5 Скаут исследует N21").rule("reading", 1, kind="wild", target="")
    assert (turn.totals, turn.asked) == ([5], [])


def test_a_hire_can_be_ruled_on_like_an_order():
    turn = play(text="Нанимаю скаута.")
    (hire,) = turn.draft.actors[US].other_orders
    assert turn.rule("void", hire.id).spent() == {}
    assert turn.rule("reading", hire.id, count=2).after()["specialists"]["scout"] == 4


def test_the_gm_can_add_an_order_that_was_missed():
    turn = play().rule("add", US, action="explore", target="n20", die=5)
    assert (turn.outcomes, turn.asked) == (["success"], [])
    assert play().rule("add", US, kind="gift", party=THEM, gives="2 крышки").gained(THEM) == {"caps": 2}


def test_for_an_order_that_no_rule_covers_the_gm_picks_skill_difficulty_and_effects():
    turn = play("1D4: 3 Учёный занимается тем, о чём я писал в личку")
    (unclear,) = turn.draft.actors[US].other_orders
    ruled = turn.rule("reading", unclear.id, skill="Наука", difficulty=3, effect="Насос починен: +2 крышки.")
    assert (ruled.outcomes, ruled.gained(), ruled.asked) == (["success"], {"caps": 2}, [])
    assert "Насос починен" in ruled.report()


def test_a_ruling_waits_when_the_player_has_changed_the_order():
    first = post(text=EXPLORE, id="7")
    ruled = play(first).rule("void", 0)
    changed = Played(replace(ruled.turn, posts=(first, replace(first, text="Скаут исследует N21"))))
    assert changed.outcomes == ["pending"]
    assert changed.answer("ruling", "keep").outcomes == ["void"]


@pytest.mark.parametrize(
    ("kind", "values"),
    [("reading", {"target": "нигде"}), ("reading", {"action": "dance"}), ("modifier", {"value": "много"})],
)
def test_a_ruling_that_cannot_be_used_is_a_question(kind, values):
    turn = play(f"1D6: 5 {EXPLORE}").rule(kind, 0, **values)
    assert (turn.totals, turn.asked) == ([5], ["unusable"])
    assert turn.answer("unusable", "drop").asked == []


def test_an_orders_reading_can_be_given_back_as_a_ruling():
    text = "Дарю Легиону 1 крышку. Развитие: берём Войну."
    turn = play("1D8: 3 Атака I20 с химией", text=text)
    fields = {field.name for field in SYSTEM.order_fields(game())}
    again = turn
    for order in turn.draft.all_orders():
        assert set(order.reading) <= fields
        again = again.rule("reading", order.id, **order.reading)
    assert again.draft.next_state == turn.draft.next_state


def test_a_die_left_out_is_rolled_only_if_the_gm_says_so():
    turn = play(text=EXPLORE, turn={"secrets": SECRETS})
    assert turn.draft.rolled == ()
    rolled = turn.answer("die", "roll")
    automatic = play(text=EXPLORE, turn={"secrets": SECRETS}, settings={"roll_missing_dice": True})
    assert automatic.totals == rolled.totals == [sum(die.face for die in rolled.draft.rolled)]
    assert {die.audience for die in rolled.draft.rolled} == {private(US)}
    assert rolled.orders[0].dice[0].trust == "turnwright"


def test_a_ruling_never_rerolls_turnwrights_die():
    turn = play(text=EXPLORE, turn={"secrets": SECRETS}, settings={"roll_missing_dice": True})
    assert (
        turn.rule("reading", 0, target="N21").rule("modifier", 0, value=1).draft.rolled == turn.draft.rolled
    )


def test_with_no_secret_no_die_is_rolled():
    turn = play(text=EXPLORE, settings={"roll_missing_dice": True})
    assert (turn.outcomes, turn.draft.rolled) == (["pending"], ())
    assert "roll" not in [option.id for option in turn.question("die").options]


def test_a_modifier_on_a_damage_roll_counts():
    turn = play("1D8: 5 Атака K17", "1D8: 3 Урон").rule("modifier", "101.r2", value=1, reason="за засаду")
    assert turn.figure("wounds_taken", THEM) == 1
    assert "Урон (к8: 3; +1 за засаду)" in turn.report()


def test_a_modifier_that_can_change_nothing_is_a_question():
    turn = play(f"1D6: 2 {EXPLORE}", "1D6: 3 ДК скаутов").rule("modifier", "101.r2", value=1)
    dropped = turn.answer("modifier", "drop")
    assert (dropped.totals, dropped.asked) == ([3], [])
    assert dropped.rule("modifier", "101.r2", value=2).asked == ["modifier"]


def test_a_corrected_roll_that_joins_its_order_keeps_what_the_gm_set():
    turn = play("1D6: 3 Сделка", text=EXPLORE)
    joined = turn.rule("reading", 1, action="explore", difficulty=3, effect="+1 крышка")
    assert (joined.outcomes, joined.gained()) == (["success"], {"trophies": 1, "caps": 1})


def test_an_order_added_for_a_faction_that_was_renamed_is_a_question():
    added = play().rule("add", US, action="explore", target="N20", die=5).turn
    assert adjudicate(added).questions == ()
    (question,) = adjudicate(replace(added, state=game(us={"name": "Республика"}))).questions
    assert US in question.text.ru


@pytest.mark.parametrize(
    ("words", "gained", "spent"),
    [
        ("+ 2 крышки, − 1 патрон", {"caps": 2}, {"ammo": 1}),
        ("Крышки +2, патроны: -1.", {"caps": 2}, {"ammo": 1}),
        ("+2 крышки -1 патрон", {"caps": 2}, {"ammo": 1}),
        ("+2 ед. химии и +1 unit of ammo", {"chems": 2, "ammo": 1}, {}),
        ("Караван – 2 крышки в день, и у них 3 патрона", {}, {}),
    ],
)
def test_the_gms_amounts_are_read_as_people_write_them(words, gained, spent):
    turn = play("1D6: 5 Дипломатия с L20").answer("effect-success", text=words)
    assert (turn.gained(), turn.spent(), turn.report(GM)) == (gained, spent, "")


def test_the_gm_is_told_of_an_amount_that_changed_nothing():
    turn = play("1D6: 5 Дипломатия с L20").answer("effect-success", text="+1 крышка и +1 скаут")
    assert (turn.gained(), "«+1 скаут»" in turn.report(GM)) == ({"caps": 1}, True)


@pytest.mark.parametrize(
    ("cell", "told"), [("L20", ""), ("K19", "клетка пуста"), ("K17", "«Легион» не меняются")]
)
def test_the_gm_is_told_of_a_trade_where_no_site_stands(cell, told):
    notes = play(f"1D8: 5 Торговля с {cell} (трофеи на крышки)").report(GM)
    assert told in notes if told else not notes
