from tests.turnwright.desk.editing import fields
from turnwright.play.undoing import undo
from turnwright.reports.turn_history import chronicle

RULES = "/games/test/rules"
DEAL = ("1D6", 4, "Dealer makes a deal, need caps")


def hire_cost(table):
    return table.game.state.get("house", {}).get("hire_cost", 2)


def test_an_effect_changes_and_keeps_the_rest_of_the_books_entry(desk, by_hand):
    desk.open(f"{RULES}/action").follow("Exploring").send("entry-action", **fields(success__gain__caps="5"))
    by_hand.paste("Ann", "", ("1D6", 4, "Scout explores E3"))
    by_hand.publish()
    assert (by_hand.stock("caps"), by_hand.stock("trophies")) == (9, 5)
    desk.open(f"{RULES}/action/entry?name=explore").send("remove")
    assert "action" not in by_hand.game.state


def test_a_new_action_and_a_new_word_are_understood(desk, by_hand):
    desk.open(f"{RULES}/action/entry")
    desk.send("entry-action", **fields(name="pray", group="dealer", skill="deals", success__gain__chems="3"))
    desk.open(f"{RULES}/words").send("entry-words", **fields(explore="snoop, mooch"))
    by_hand.paste("Ann", "", ("1D6", 4, "Dealer: pray"), ("1D6", 4, "Scout: mooch E3"))
    assert [order.reading["action"] for order in by_hand.orders()] == ["pray", "explore"]


def test_a_change_for_a_later_turn_waits_until_that_turn_opens(desk, by_hand):
    desk.open(f"{RULES}/house?when=3").send("entry-house", reason="inflation", **fields(hire_cost="5"))
    assert "Caps to hire a specialist → 5" in desk.text
    assert desk.html.find(attrs={"name": next(iter(fields(hire_cost=0)))})["value"] == "5"
    desk.open(f"{RULES}/house").send("entry-house", **fields(help_limit="1"))
    costs = []
    for _ in range(2):
        by_hand.publish()
        costs.append(hire_cost(by_hand))
    assert costs == [2, 5]
    assert by_hand.game.state["house"]["help_limit"] == 1
    assert any("inflation" in event.text.en for event in chronicle(by_hand.game, 3))
    assert "Waiting for their turn" not in desk.open(f"{RULES}/house").text


def test_a_planned_change_outlasts_an_undo_and_can_be_withdrawn(desk, by_hand):
    desk.open(f"{RULES}/house?when=2").send("entry-house", **fields(hire_cost="5"))
    desk.open(f"{RULES}/house?when=3").send("entry-house", **fields(hire_cost="6"))
    desk.send("withdraw-2")
    by_hand.publish()
    undo(by_hand.game)
    assert hire_cost(by_hand) == 2
    by_hand.publish()
    by_hand.publish()
    assert hire_cost(by_hand) == 5


def test_a_planned_change_that_no_longer_fits_is_noted_and_stops_nothing(desk, by_hand):
    desk.open(f"{RULES}/edge/entry").send("entry-edge", **fields(name="Swift"))
    desk.open(f"{RULES}/edge/entry?name=Swift&when=2").send("entry-edge", **fields(derived__mobility="1"))
    desk.open(f"{RULES}/edge/entry?name=Swift").send("remove")
    by_hand.publish()
    assert by_hand.standing() == (2, "open")
    assert any("was not made" in event.text.en for event in chronicle(by_hand.game, 2))


def test_a_form_for_a_turn_that_has_begun_meanwhile_is_refused(desk, by_hand):
    desk.open(f"{RULES}/house?when=2")
    by_hand.publish()
    assert "has begun" in desk.send("entry-house", **fields(hire_cost="5")).problem


def test_an_amended_rule_counts_from_the_last_turn_once_the_correction_is_approved(desk, by_hand):
    by_hand.paste("Ann", "", DEAL)
    by_hand.publish()
    desk.open(f"{RULES}/action").follow("from the last turn").follow("Deal")
    desk.send("entry-action", **fields(success__gain__wanted="3"))
    assert by_hand.stock("caps") == 5
    by_hand.publish(amend=True)
    assert by_hand.stock("caps") == 7
    assert by_hand.game.state["action"][0]["name"] == "deal"
