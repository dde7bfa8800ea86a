import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.span import Span
from resolver.draft import Excerpt, Order
from resolver.text import Text
from scraper.posts import Post
from tests.turnwright.desk.visitor import Visitor, words_of
from tests.turnwright.tables import Table, game_file
from turnwright.reports.marked_posts import mark_posts

DRAFT = "/games/test/draft"
DEAL = ("1D6", 3, "Dealer makes a deal, need ammo")


@pytest.fixture
def editing(desk, by_hand):
    """North's deal fails by one, and its forms are open."""
    by_hand.paste("Ann", "A quiet week. We hire one scout.", DEAL)
    return desk.open(DRAFT).follow("Change")


def first_order(desk):
    return words_of(desk.html.select_one(".order"))


def form_starting(desk, prefix):
    return desk.html.select_one(f"form[data-form^='{prefix}']")["data-form"]


def test_a_post_stands_beside_its_orders_with_the_understood_words_marked(editing):
    north = editing.html.find(id="actor-1")
    assert [mark.text for mark in north.select(".post mark")] == [
        "We hire one scout",
        'Результат броска 1D6: 3 - "Dealer makes a deal, need ammo".',
    ]
    assert "A quiet week." in north.select_one(".post").text
    assert "Failure" in first_order(editing) and "total 3 against 4" in first_order(editing)
    assert "Scouts 2 → 3" in words_of(north.select_one(".changes"))
    assert "Has not posted" in words_of(editing.html.find(id="actor-2"))


def test_a_bonus_shows_its_consequences_and_can_be_taken_back(editing):
    editing.send("one-click", quick="1")
    assert all(words in first_order(editing) for words in ("Success", "your ruling", "total 4 against 4"))
    assert "Ammo 4 → 5" in editing.text
    editing.send(form_starting(editing, "withdraw-"))
    assert "Failure" in first_order(editing) and "Ammo 4 → 5" not in editing.text


@pytest.mark.parametrize(("outcome", "shown"), [("success", "Success, 1 raise"), ("void", "Void")])
def test_an_outcome_can_be_decided(editing, outcome, shown):
    assert shown in first_order(editing.send("outcome", outcome=outcome, raises="1", reason="luck"))


def test_a_corrected_reading_keeps_only_the_fields_that_were_altered(editing, by_hand):
    assert "Nothing was altered" in editing.send("reading").problem
    editing.send("reading", **{"field.want": "chems"})
    assert [ruling.values for ruling in by_hand.game.rulings.in_force(1)] == [{"want": "chems"}]
    assert "for chems" in first_order(editing)


def test_a_missed_order_can_be_added(desk, by_hand):
    desk.open(DRAFT).follow("Add an order").send("add", **{"field.action": "explore", "field.target": "E3"})
    assert [order.reading["target"] for order in by_hand.orders()] == ["E3"]


def test_a_refused_form_comes_back_open_with_what_was_typed(editing):
    editing.send("modifier", value="a lot", reason="for the <long> tale")
    form = editing.form("modifier")
    assert "not a whole number" in words_of(form)
    assert form.find("input", {"name": "reason"})["value"] == "for the <long> tale"
    assert form.find_parent("details").has_attr("open")


def test_a_story_for_a_turn_that_has_ended_is_refused_and_kept(editing, by_hand):
    by_hand.publish()
    editing.send(form_starting(editing, "story-order"), text="An hour's work.")
    assert "no longer the one under way" in editing.problem and "An hour's work." in editing.html.text
    assert not by_hand.game.rulings.in_force(2)


def test_a_story_follows_its_order_and_a_failed_rewriting_leaves_it(editing, by_hand):
    editing.send(form_starting(editing, "story-order"), text="Dust.\r\nMore dust.")
    assert "Dust. More dust." in first_order(editing)
    assert editing.send(form_starting(editing, "rewrite-"), text=" ").problem
    editing.send(form_starting(editing, "rewrite-"), text="Rain.")
    [part] = by_hand.draft().proposal.parts
    assert "Rain." in part.body and "Dust" not in part.body


def test_a_question_is_answered_by_one_button_and_its_word_remembered(desk, by_hand):
    by_hand.paste("Ann", "", ("1D6", 5, "Scout zorbles E3"))
    [question] = by_hand.draft().draft.questions
    assert "read “zorbles” the same way" in desk.open(DRAFT).text
    choice = next(option.id for option in question.options if option.id.startswith("explore"))
    assert (
        "Every question is answered" in desk.send(f"answer-{question.id}", choice=choice, remember="yes").text
    )
    by_hand.publish()
    by_hand.paste("Ann", "", ("1D6", 5, "Scout zorbles E4"))
    assert "Exploring E4" in first_order(desk.open(DRAFT))


def test_a_finding_shows_its_evidence_and_can_be_overruled(desk, by_hand):
    post = by_hand.paste("Ann", "", DEAL)
    by_hand.paste("Ann", "", ("1D6", 5, DEAL[2]), post_id=post)
    assert "First seen: Результат броска 1D6: 3" in desk.open(DRAFT).text
    desk.send(form_starting(desk, "overrule-"))
    assert "Overruled" in desk.text and "total 5 against 4" in first_order(desk)


def test_a_ruling_made_on_an_older_draft_does_not_pass_to_the_changed_order(desk, by_hand):
    post = by_hand.paste("Ann", "Scout explores E3.")
    desk.open(DRAFT).follow("Change")
    by_hand.paste("Ann", "Scout explores E4.", post_id=post)
    desk.send("one-click", quick="2")
    assert "The player changed an order after your ruling" in desk.text
    assert "+ Scout explores E4." in words_of(desk.html.find(id="news"))


def test_a_draft_says_when_a_room_is_not_pasted_yet(desk, by_hand):
    assert "still to be pasted" in desk.open(DRAFT).text
    by_hand.paste("Ann", "", DEAL)
    assert "still to be pasted" not in desk.open(DRAFT).text


def test_a_news_story_stands_beside_its_order_with_a_bonus_button(tmp_path):
    table = Table(tmp_path, game_file(), [{"name": "main"}, {"name": "news", "kind": "news"}])
    table.paste("Ann", "Our dealer struck a hard deal at dawn.", room="news")
    table.paste("Ann", "", DEAL, room="main")
    desk = Visitor(table.workspace).open(DRAFT)
    assert "hard deal at dawn" in first_order(desk)
    assert "total 5 against 4" in first_order(desk.send(form_starting(desk, "quick-"), quick="2"))


@pytest.mark.parametrize("number", ["", "x", "-1", "9" * 30, "999"])
def test_a_form_with_no_such_draft_is_refused(editing, number):
    token = editing.form("one-click").find("input", {"name": "csrf_token"})["value"]
    form = {"csrf_token": token, "draft": number, "order": "101.r1", "quick": "1"}
    assert editing.client.post(f"{DRAFT}/modifier", data=form).status_code == 400


@given(st.text(max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=4))
def test_marking_keeps_every_character_and_marks_only_the_excerpts(text, edges):
    spans = [Span(*sorted(min(edge, len(text)) for edge in pair)) for pair in edges]
    orders = [Order("o", Text.same(""), {}, "", excerpts=(Excerpt("1", one.of(text), one),)) for one in spans]
    pieces = mark_posts([Post("1", text=text)], [orders])["1"].text
    assert [(letter, piece.marked) for piece in pieces for letter in piece.words] == [
        (letter, any(span.start <= index < span.end for span in spans)) for index, letter in enumerate(text)
    ]
