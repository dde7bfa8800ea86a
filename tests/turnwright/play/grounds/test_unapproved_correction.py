import pytest

from turnwright.errors import TurnwrightError


@pytest.fixture
def second_turn(pasted, deal):
    pasted.bench().modifier(deal, 1)
    pasted.publish()
    pasted.paste("Ann", "We hire one scout.")
    return pasted


def asked(table):
    return [question.text.en for question in table.draft().draft.questions]


@pytest.mark.parametrize(
    ("command", "named"),
    [
        (["rule", "story", "An afterthought.", "--amend"], "An afterthought."),
        (["rule", "withdraw", 1, "--amend"], "taken back"),
        (["set", "South.resources.caps", 9, "--reason", "miscounted", "--amend"], "miscounted"),
        (["move", 103, 1], "103"),
        (["move", 102, 2], "102"),
    ],
)
def test_a_change_of_the_last_turn_holds_this_one_until_its_correction_is_approved(
    second_turn, command, named
):
    assert asked(second_turn) == []
    second_turn.cli(*command)
    [question] = asked(second_turn)
    assert named in question
    with pytest.raises(TurnwrightError, match="your answer first"):
        second_turn.publish()
    second_turn.publish(amend=True)
    assert asked(second_turn) == []


def test_going_on_without_a_correction_does_not_cover_a_later_one(second_turn):
    second_turn.bench(amend=True).story("An afterthought.")
    bench = second_turn.bench()
    bench.answer(bench.draft.questions[0].id, "without")
    assert asked(second_turn) == []
    second_turn.bench(amend=True).story("Another.")
    assert len(asked(second_turn)) == 1


def test_a_change_that_was_taken_back_is_no_question(second_turn):
    bench = second_turn.bench(amend=True)
    bench.withdraw(bench.story("An afterthought."))
    second_turn.cli("move", 103, 1)
    second_turn.cli("move", 103, 2)
    assert asked(second_turn) == []


def test_a_post_that_was_sent_on_at_the_approval_is_no_question(pasted):
    pasted.cli("set", "deadline", pasted.clock().isoformat(), "--reason", "now")
    pasted.paste("Ann", "", ("1D6", 4, "Scout explores E3"))
    bench = pasted.bench()
    bench.answer(bench.draft.questions[0].id, "next")
    pasted.publish()
    assert asked(pasted) == []
