import pytest


@pytest.mark.parametrize(
    ("ruling", "outcome"),
    [
        (["modifier", "+1", "--reason", "a good story"], "success"),
        (["modifier", "-2"], "critical_failure"),
        (["void"], "void"),
        (["outcome", "success"], "success"),
        (["change", "action=explore", "target=D4"], "success"),
    ],
)
def test_a_ruling_takes_effect_and_can_be_taken_back(pasted, deal, ruling, outcome):
    pasted.cli("rule", ruling[0], deal, *ruling[1:])
    assert pasted.orders()[0].outcome == outcome
    pasted.cli("rule", "withdraw", 1)
    assert pasted.orders()[0].outcome == "failure"
    assert "(taken back)" in pasted.cli("rule", "list")


@pytest.mark.parametrize(
    ("ruling", "said"),
    [
        (["void", "999.r9"], "has no order 999.r9"),
        (["modifier", "DEAL", "lots"], "not a whole number"),
        (["change", "DEAL", "colour=red"], "no field “colour”"),
        (["change", "DEAL", "action=dance"], "is not one of"),
        (["change", "DEAL", "explore"], "should look like"),
        (["answer", "late:999", "a"], "has no question"),
        (["add", "Nort", "action=deal"], "Did you mean “North”?"),
        (["story", "  "], "needs some text"),
        (["withdraw", "7"], "no ruling 7"),
    ],
)
def test_a_mistaken_ruling_is_named_and_not_kept(pasted, deal, ruling, said):
    assert said in pasted.cli("rule", *(deal if word == "DEAL" else word for word in ruling), code=2)
    assert pasted.game.rulings.history(1) == []


def test_a_ruling_on_an_order_that_the_player_then_changed_is_a_question(by_hand):
    post = by_hand.paste("Ann", "Scout explores E3.")
    bench = by_hand.bench()
    by_hand.paste("Ann", "Scout explores E4.", post_id=post)
    ruling = bench.modifier(bench.draft.actors["North"].orders[0].id, 2)
    assert f"ruling:{ruling}" in [question.id for question in by_hand.draft().draft.questions]
    assert by_hand.orders()[0].modifier == 0


def test_a_ruling_on_an_order_that_vanished_is_a_question(by_hand):
    post = by_hand.paste("Ann", "Dust over the flats.\nScout explores E3.")
    ruling = by_hand.bench().modifier(by_hand.orders()[0].id, 2)
    by_hand.paste("Ann", "Dust over the flats.\nNobody leaves.", post_id=post)
    assert [question.id for question in by_hand.draft().draft.questions] == [f"orphan:{ruling}"]


def test_stories_keep_their_order_and_follow_their_order(pasted, deal):
    for text, after in (("First.", ""), ("Second.", ""), ("Haggling.", deal), ("Still haggling.", deal)):
        pasted.bench().story(text, after=after)
    lines = [line for line in pasted.draft().draft.lines if line.audience == "public"]
    assert [line.text.en for line in lines[1:3]] == ["First.", "Second."]
    assert [line.text.en for line in lines if line.order == deal][-2:] == ["Haggling.", "Still haggling."]


def test_allowing_one_change_of_a_rolled_order_does_not_allow_the_next(by_hand):
    roll = ("1D6", 2, "Exploring")
    post = by_hand.paste("Ann", "Scout explores E2.", roll)
    by_hand.paste("Ann", "Scout explores E3.", roll, post_id=post)
    bench = by_hand.bench()
    bench.overrule(bench.draft.findings[0].id)
    by_hand.paste("Ann", "Dust over the flats.\nScout explores E3.", roll, post_id=post)
    assert by_hand.orders()[0].reading["target"] == "E3"
    by_hand.paste("Ann", "Scout explores D4.", roll, post_id=post)
    assert [finding.overruled for finding in by_hand.draft().draft.findings] == [False]
