"""How text, rolls, edits and authors become orders."""

from dataclasses import replace

import pytest

from resolver.draft import GM
from resolver.turn import Room
from scraper.posts import Post
from tests.resolver.wasteland.table import THEM, TOO_LATE, US, play, post, theirs

EXPLORE = "Скаут исследует N20."


def targets(turn):
    return [order.reading.get("target") for order in turn.orders]


def edited(first, *rolls, **changes):
    """A post, and its next version with these rolls added."""
    first = replace(first, id="7")
    return first, replace(first, rolls=first.rolls + post(*rolls).rolls, **changes)


@pytest.mark.parametrize("comment", ["Разведка", "Исследование N20", "Скаут", "N20"])
def test_a_comment_may_leave_out_what_the_text_says(comment):
    turn = play(f"1D6: 3 {comment}", text="Скаут исследует N20, использует химию.")
    assert (targets(turn), turn.totals, turn.asked) == (["N20"], [4], [])


def test_a_vague_comment_does_not_take_the_order_of_an_exact_one():
    turn = play("1D6: 2 Разведка", "1D6: 5 Разведка N20", text=f"{EXPLORE} Скаут исследует N21.")
    assert (targets(turn), turn.totals) == (["N20", "N21"], [5, 2])


def test_a_players_posts_count_together():
    turn = play(post(text=EXPLORE), theirs(text="Удачи!"), post("1D6: 5 Разведка"))
    assert (targets(turn), turn.totals) == (["N20"], [5])


@pytest.mark.parametrize("roll_first", [True, False])
def test_an_order_given_again_in_another_post_is_one_order(roll_first):
    posts = [post("1D6: 5 Разведка", text=EXPLORE), post(text=EXPLORE)]
    turn = play(*(posts if roll_first else reversed(posts)))
    assert (turn.totals, turn.codes) == ([5], [])


def test_a_later_deal_for_other_goods_is_a_second_order():
    turn = play(post("1D6: 5 Сделка"), post(text="Делец заключает сделку, нужна химия."))
    assert (turn.outcomes, turn.codes) == (["success", "pending"], [])


def test_an_order_with_no_roll_is_pending_until_the_gm_settles_it():
    turn = play(text=EXPLORE)
    assert turn.outcomes == ["pending"]
    for settled, outcome in [
        (turn.answer("die", text="5"), "success"),
        (turn.answer("die", "failure"), "failure"),
        (turn.answer("die", "void"), "void"),
    ]:
        assert (settled.outcomes, settled.asked) == ([outcome], [])


def test_an_answer_that_is_no_number_is_asked_for_again():
    again = play(text=EXPLORE).answer("die", text="пять")
    assert "пять" in again.question("die").text.ru
    assert again.answer("die", text="5").totals == [5]


def test_orders_in_the_text_can_be_switched_off():
    assert play(text=EXPLORE, settings={"orders_in_text": False}).orders == ()


def test_an_order_keeps_its_id_when_its_roll_and_other_orders_come():
    first, second = edited(post(text=EXPLORE), "1D6: 5 Разведка", text=f"Делец заключает сделку.\n{EXPLORE}")
    assert play(first).orders[0].id == play(first, second).orders[0].id


def test_an_order_with_no_roll_may_be_changed_or_removed():
    turn = play(*edited(post(text=f"{EXPLORE} Нанимаю скаута."), text="Скаут исследует N21."))
    assert (targets(turn), turn.spent(), turn.codes) == (["N21"], {}, [])


@pytest.mark.parametrize(
    "text", ["Лейтенант атакует L20.", "Лейтенант атакует I20, двойной расход патронов.", "Тишина."]
)
def test_an_order_changed_after_its_roll_counts_as_it_was(text):
    turn = play(*edited(post("1D8: 3 Атака", text="Лейтенант атакует I20."), text=text))
    assert (targets(turn), turn.totals, turn.codes) == (["I20"], [3], ["edited_after_roll"])
    assert turn.draft.findings[0].before == "Лейтенант атакует I20"


def test_an_overruled_change_counts():
    turn = play(*edited(post("1D8: 3 Атака", text="Лейтенант атакует I20."), text="Лейтенант атакует L20."))
    assert targets(turn.overrule("edited_after_roll")) == ["L20"]


def test_a_boost_added_in_a_later_post_is_a_change():
    turn = play(post(f"1D6: 3 {EXPLORE}"), post(text="Скаут исследует N20, использует химию."))
    assert (turn.totals, turn.spent(), turn.codes) == ([3], {}, ["edited_after_roll"])


def test_an_order_changed_after_a_roll_in_another_post_counts_as_it_was():
    first, second = edited(post(text=EXPLORE), text="Скаут исследует K19.")
    turn = play(first, post("1D6: 3 Разведка"), second)
    assert (targets(turn), turn.codes) == (["N20"], ["edited_after_roll"])


@pytest.mark.parametrize(
    "text",
    ["Рассвет. Скаут Джо исследует N-20!", "Скаут исследует N20. Нанимаю скаута.", "Просто рассказ.", ""],
)
def test_rewording_an_order_that_its_comment_spells_out_is_no_offence(text):
    turn = play(*edited(post(f"1D6: 3 {EXPLORE}", text=EXPLORE), text=text))
    assert (turn.totals, turn.codes) == ([3], [])


def test_a_change_that_is_taken_back_is_no_offence():
    first, second = edited(post("1D6: 3 Разведка", text=EXPLORE), text="Скаут исследует K19.")
    assert play(first, second, first).codes == []


def test_naming_the_goods_of_a_trade_afterwards_is_no_offence():
    turn = play(post("1D8: 5 Торговля с L20"), post(text="Торговец торгует с L20 (трофеи на крышки)."))
    assert (turn.spent(), turn.codes, turn.asked) == ({"trophies": 2}, [], [])


def test_a_deleted_post_keeps_its_rolled_orders_and_loses_the_rest():
    first = post("1D6: 3 Разведка", text=f"{EXPLORE} Делец заключает сделку. Нанимаю скаута.", id="7")
    turn = play(first, Post("7", deleted=True))
    assert (targets(turn), turn.spent(), turn.codes) == (["N20"], {}, ["deleted_post"])


def test_a_later_post_cancels_or_replaces_an_order_with_no_roll():
    assert play(post(text=EXPLORE), post(text="Отменяю разведку N20.")).orders == ()
    assert targets(play(post(text=EXPLORE), post(text="Вместо N20 скаут исследует N21."))) == ["N21"]


@pytest.mark.parametrize("text", ["Отменяю разведку N20.", "Вместо N20 скаут исследует N21."])
def test_an_order_with_a_roll_cannot_be_cancelled(text):
    turn = play(post(f"1D6: 1 {EXPLORE}"), post(text=text))
    assert (turn.outcomes, turn.codes) == (["critical_failure"], ["edited_after_roll"])


def test_a_cancellation_that_fits_two_orders_is_a_question():
    turn = play(post(text=f"{EXPLORE} Скаут исследует N21."), post(text="Отменяю разведку."))
    assert targets(turn.answer("cancel", turn.orders[0].id)) == ["N21"]


def test_a_target_may_be_a_name_that_the_faction_knows():
    assert targets(play("1D8: 2 Атакую Легион", "1D8: 2 Шпионаж в бункере")) == ["K17", "K22"]
    assert play("1D8: 2 Атакую Легион", us={"explored": ["I18:M22"]}).asked == ["unclear"]


def test_a_name_is_found_in_a_game_of_many_factions():
    crowd = [{"name": f"Клан {n}", "race": "vault", "home": f"A{n}"} for n in range(1, 60)]
    turn = play("1D8: 2 Атакую Легион", text="Дарю Легиону 1 крышку.", more=crowd)
    assert (targets(turn), turn.gained(THEM)) == (["K17"], {"caps": 1})


def test_an_attack_with_no_target_is_a_question():
    turn = play("1D8: 3 Лейтенант атакует")
    assert turn.outcomes == ["pending"]
    assert turn.answer("target", "L20").outcomes == ["success"]
    assert targets(turn.answer("target", text="к-17")) == ["K17"]


def test_an_attack_on_ones_own_home_is_asked_about_as_such():
    [question] = play("1D8: 3 Лейтенант атакует K20").draft.questions
    assert "own home" in question.text.en


def test_a_gift_to_nobody_known_is_asked_about_in_whole_words():
    [question] = play(post(text="Передаю 2 крышки соседям")).draft.questions
    assert "whom it is for" in question.text.en


def test_an_unclear_order_is_a_question_and_its_word_can_be_remembered():
    turn = play("1D6: 5 Скаут шныряет по N20", theirs("1D6: 5 Скаут шныряет по J16"))
    assert (turn.orders, turn.asked) == ((), ["unclear", "unclear"])
    assert turn.answer("unclear", "explore-N20").asked == ["unclear"]
    taught = turn.answer("unclear", "explore-N20", remember=True)
    assert (taught.outcomes, taught.asked) == (["success"], [])
    assert taught.draft.actors[THEM].orders[0].reading["action"] == "explore"
    assert taught.draft.next_state["words"] == {"explore": ["шныряет"]}
    assert taught.then("1D6: 5 Скаут шныряет по N21").outcomes == ["success"]


def test_an_onlookers_rolls_are_left_out_and_only_the_gm_is_told():
    turn = play(post("1D8: 7 Атака L20", by="Passerby"))
    assert (turn.orders, turn.asked) == ((), [])
    assert {line.audience for line in turn.draft.lines if "Passerby" in line.text.en} == {GM}


@pytest.mark.parametrize(("author", "room"), [("", ""), ("Stranger", "ncr")])
def test_orders_with_no_clear_author_are_a_question(author, room):
    turn = play(
        post(f"1D6: 5 {EXPLORE}", by=author, room=room), turn={"rooms": (Room("ncr", "private", US),)}
    )
    assert turn.orders == ()
    assert turn.answer("author", turn.question("author").options[0].id).outcomes == ["success"]
    assert turn.answer("author", "ignore").asked == []


def test_a_faction_may_have_several_authors():
    turn = play(post(text=EXPLORE), post("1D6: 5 Разведка", by="deputy"), us={"players": ["Deputy"]})
    assert turn.totals == [5]


def test_the_news_holds_no_orders():
    assert play(post(text=EXPLORE, room="news"), turn={"rooms": (Room("news", "news"),)}).orders == ()


def test_what_is_added_to_a_settled_post_is_a_question():
    old, new = edited(post(f"1D6: 5 {EXPLORE}", text=EXPLORE), text=f"{EXPLORE} Нанимаю скаута.")
    turn = play(new, turn={"settled": (old,)})
    assert (turn.orders, turn.spent(), turn.asked) == ((), {}, ["afterthought"])
    assert turn.answer("afterthought", "count").spent() == {"caps": 2}
    assert turn.answer("afterthought", "ignore").asked == []


def test_a_hire_written_in_after_the_deadline_is_a_question():
    turn = play(*edited(post(text="Думаем."), text="Нанимаю скаута.", edited=TOO_LATE))
    assert (turn.spent(), turn.asked) == ({}, ["afterthought"])


@pytest.mark.parametrize(
    ("roll", "first", "later"),
    [
        ("1D8: 7 Поглощение ран", "Поглощаю раны.", "Атакую L20."),
        ("1D6: 5 Дикий кубик скаутов", "Дикий кубик скаутов.", EXPLORE),
        ("1D6: 5 Дикий кубик", "Дикий кубик скаутов.", "Дикий кубик дельцов."),
    ],
)
def test_no_die_can_be_given_another_purpose_by_editing_the_text(roll, first, later):
    before, after = edited(post("1D6: 2 Сделка", roll, text=first), text=later)
    honest, turn = play(before, us={"wounds": 1}), play(before, after, us={"wounds": 1})
    assert (turn.draft.next_state, turn.codes) == (honest.draft.next_state, ["edited_after_roll"])


def test_a_wild_dies_group_cannot_be_changed_in_two_steps():
    first, second = edited(
        post("1D6: 2 Сделка", "1D6: 5 ДК", text="Дикий кубик скаутов."), text="Дикий кубик."
    )
    turn = play(first, second, replace(first, text="Дикий кубик дельцов."))
    assert (turn.totals, turn.codes) == ([2], ["edited_after_roll"])
