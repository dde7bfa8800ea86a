"""Rulings, changed values, corrections and undo, on a game that is fed by hand."""

import json

import pytest

from tests.turnwright.tables import Table, game_file, replay
from turnwright.errors import TurnwrightError
from turnwright.gamefile import load_game
from turnwright.play.approving import approve

DEAL = ("1D6", 3, "Dealer makes a deal, need ammo")
EXPLORE = ("1D6", 4, "Scout explores E9")


@pytest.fixture
def table(by_hand):
    by_hand.paste("Ann", "", DEAL)
    by_hand.paste("Bob", "", EXPLORE)
    return by_hand


@pytest.fixture
def deal(table):
    return table.orders()[0].id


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
def test_a_ruling_takes_effect_and_can_be_taken_back(table, deal, ruling, outcome):
    table.cli("rule", ruling[0], deal, *ruling[1:])
    assert table.orders()[0].outcome == outcome
    table.cli("rule", "withdraw", 1)
    assert table.orders()[0].outcome == "failure"
    assert "(taken back)" in table.cli("rule", "list")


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
def test_a_mistaken_ruling_is_named_and_not_kept(table, deal, ruling, said):
    assert said in table.cli("rule", *(deal if word == "DEAL" else word for word in ruling), code=2)
    assert table.game.rulings.history(1) == []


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


def test_stories_keep_their_order_and_follow_their_order(table, deal):
    for text, after in (("First.", ""), ("Second.", ""), ("Haggling.", deal), ("Still haggling.", deal)):
        table.bench().story(text, after=after)
    lines = [line for line in table.draft().draft.lines if line.audience == "public"]
    assert [line.text.en for line in lines[1:3]] == ["First.", "Second."]
    assert [line.text.en for line in lines if line.order == deal][-2:] == ["Haggling.", "Still haggling."]


def test_by_hand_the_result_is_copied_out_and_the_next_turn_waits_for_it(table):
    table.cli("draft")
    table.cli("approve")
    assert table.standing() == (1, "approved")
    assert "being published" in table.cli("rule", "story", "Too late.", code=2)
    body = table.cli("outbox", "--show", 1)
    assert "[b]" in body
    table.paste("Somebody", body)
    draft = table.draft().draft
    assert table.standing() == (2, "open")
    assert not draft.questions


def test_pasting_a_room_again_changes_nothing(by_hand):
    text = 'Ann\nOff we go.\nРезультат броска 1D6: 4 - "Scout explores E3".\n\nBob\nWe hire one scout.\n'
    assert "deletions: 2" in by_hand.cli("paste", "-", stdin=text)
    number = by_hand.draft().number
    assert "deletions: 0" in by_hand.cli("paste", "-", stdin=text.encode("cp1251"))
    assert by_hand.draft().number == number
    assert [order.outcome for order in by_hand.orders()] == ["success"]


def test_a_changed_value_keeps_its_reason(table):
    assert "4 → 9" in table.cli("set", "north.resources.caps", 9, "--reason", "a buried chest")
    assert table.stock("caps") == 9
    assert "a buried chest" in table.cli("history")
    assert "at least 0" in table.cli("set", "North.resources.caps", -1, "--reason", "x", code=2)
    assert "cannot be changed" in table.cli("set", "turn", 7, "--reason", "x", code=2)
    assert "Did you mean" in table.cli("set", "Nort.wounds", 1, "--reason", "x", code=2)


def test_the_game_file_is_followed_until_a_turn_is_approved(table):
    table.write("game.toml", game_file(turn=7))
    table.restart()
    assert table.standing()[0] == 7
    assert len(table.orders()) == 1
    table.publish()
    table.write("game.toml", game_file(turn=3))
    table.restart()
    assert table.standing() == (8, "open")


def test_an_export_starts_the_same_game_elsewhere(table, tmp_path):
    table.publish()
    table.cli("export", tmp_path / "turn2.toml")
    assert load_game(tmp_path / "turn2.toml")[1] == table.game.state
    assert "changes nothing" in table.cli("import", tmp_path / "turn2.toml", "--reason", "the same")
    assert "already exists" in table.cli("export", tmp_path / "turn2.toml", code=2)


def test_a_correction_goes_to_the_rooms_that_it_touches_and_keeps_what_came_later(tmp_path):
    rooms = [{"name": "main"}, *({"name": n, "kind": "private", "actor": n} for n in ("North", "South"))]
    table = Table(tmp_path, game_file(secrets=True), rooms)
    table.paste("Ann", "", DEAL, room="North")
    table.paste("Bob", "", EXPLORE, room="South")
    deal = table.publish().draft.actors["North"].orders[0].id
    table.cli("set", "North.resources.caps", 9, "--reason", "a buried chest")
    table.paste("Ann", "", ("1D6", 4, "Scout explores E3"), room="North")
    with pytest.raises(TurnwrightError, match="changes nothing"):
        table.publish(amend=True)

    table.cli("rule", "modifier", deal, 1, "--amend")
    assert "faction.North.resources.ammo: 4 → 5" in table.cli("draft", "--amend")
    assert table.stock("ammo") == 4
    [part] = table.publish(amend=True).proposal.parts
    assert part.destination.room == "North"
    assert "Was:" in part.body
    assert (table.stock("ammo"), table.stock("caps"), table.standing()) == (5, 9, (2, "open"))
    assert [order.outcome for order in table.orders()] == ["success"]


def test_undo_reopens_the_turn_with_its_posts_and_rulings(table, deal):
    table.cli("rule", "modifier", deal, 1)
    first = table.publish()
    table.paste("Ann", "", ("1D6", 4, "Scout explores E3"))
    table.cli("undo")
    assert (table.standing(), table.stock("ammo")) == ((1, "open"), 4)
    assert approve(table.game, first.number).verdict == "stale"
    second = table.publish()
    assert second.draft == first.draft
    assert "replaces any earlier result" in second.proposal.parts[0].body
    assert [order.reading["target"] for order in table.orders()] == ["E3"]


def test_undo_before_delivery_cancels_the_messages(table):
    assert "no approved turn" in table.cli("undo", code=2)
    approve(table.game, table.draft().number)
    table.cli("undo")
    assert table.game.outbox.pending() == []


def test_a_late_post_can_be_sent_on_to_the_next_turn(table):
    table.cli("set", "deadline", table.clock().isoformat(), "--reason", "now")
    table.paste("Ann", "", ("1D6", 4, "Scout explores E3"))
    bench = table.bench()
    [question] = bench.draft.questions
    bench.answer(question.id, "next")
    assert len(table.publish().draft.actors["North"].orders) == 1
    assert [(order.reading["target"], order.outcome) for order in table.orders()] == [("E3", "success")]


def test_the_gm_moves_a_post(table):
    table.cli("move", 101, 2)
    assert table.orders() == ()
    assert "only move between" in table.cli("move", 102, 5, code=2)
    table.publish()
    assert len(table.orders()) == 1
    table.cli("move", 101, "--never")
    assert table.orders() == ()


def test_a_renamed_member_is_still_the_factions_player(by_hand):
    posts = [
        {"id": "1", "author": "Ann", "author_id": "7", "text": "Hello."},
        {"id": "2", "author": "Annabel", "author_id": "7", "text": "We hire one scout."},
    ]
    by_hand.cli("paste", "-", stdin="\n".join(map(json.dumps, posts)))
    assert by_hand.draft().draft.actors["North"].figures["spent"]["caps"] == 2


def test_approved_turns_replay_from_the_store(table):
    table.publish()
    table.paste("Ann", "We hire one scout.")
    table.publish()
    pairs = list(replay(table.game))
    assert len(pairs) == 2
    assert all(stored == again for stored, again in pairs)


def test_a_folded_list_of_rolls_is_a_question_until_it_is_pasted_whole(by_hand):
    dice = [
        (3, "Scout explores E2"),
        (2, "Wild die for scouts"),
        (6, "Scout explores E3"),
        (1, "Explosion"),
        (4, "Dealer makes a deal, need ammo"),
    ]
    rolls = [f'Результат броска 1D6: {face} - "{comment}".' for face, comment in dice]
    preview = ["Ann", "Dust over the flats.", *rolls[:2], "...", "Показать все броски", "...", *rolls[-2:]]
    by_hand.cli("paste", "-", stdin="\n".join(preview))
    assert any(question.id.startswith("folded:") for question in by_hand.draft().draft.questions)
    by_hand.cli("paste", "-", stdin="\n".join(preview + rolls))
    draft = by_hand.draft().draft
    assert (draft.questions, draft.findings) == ((), ())
    assert [order.total for order in draft.actors["North"].orders] == [3, 7, 4]


def test_a_post_that_breaks_the_reader_is_a_question_and_the_others_count(by_hand, monkeypatch):
    from grammar.wasteland import reader

    words_of = reader.words_of
    monkeypatch.setattr(
        reader, "words_of", lambda text, *rest: 1 / 0 if "boom" in text else words_of(text, *rest)
    )
    by_hand.paste("Ann", "boom")
    by_hand.paste("Bob", "", EXPLORE)
    [question] = by_hand.draft().draft.questions
    assert "failed to read" in question.text.en
    assert [order.outcome for order in by_hand.orders("South")] == ["success"]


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
