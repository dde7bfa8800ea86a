import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from tests.faults.proxy import Answer, Drop, Meanwhile
from turnwright.errors import TurnwrightError
from turnwright.play.approving import approve
from turnwright.play.polling import poll
from turnwright.workspace import Workspace


def test_polling_never_posts_and_approval_posts_the_exact_draft(table):
    table.all_in()
    saved = table.draft()
    poll(table.game)
    assert table.results() == []
    approve(table.game, saved.number)
    sent = [result.text.replace("\r\n", "\n") for result in table.results()]
    assert sent == [part.body for part in saved.proposal.parts]


def test_a_draft_that_was_never_shown_is_not_approved_by_default(table):
    table.all_in()
    table.cli("poll")
    assert "Read the draft" in table.cli("approve", code=2)


def test_four_approvals_at_once_post_once(table):
    table.all_in()
    number = table.draft().number
    with ThreadPoolExecutor(4) as pool:
        approvals = pool.map(lambda _: approve(Workspace(table.config).game(), number), range(4))
    assert sorted(approval.verdict for approval in approvals) == ["already"] * 3 + ["approved"]
    assert len(table.results()) == 1


@pytest.mark.parametrize("change", ["New post", "was edited", "was deleted"])
def test_a_change_during_review_makes_the_draft_stale(table, change):
    post, _ = table.all_in()
    table.cli("poll")
    table.cli("draft")
    if change == "New post":
        table.post(table.ann, "We hire one scout.")
    elif change == "was edited":
        table.ann.edit(table.thread, post, "We hire one scout.")
    else:
        table.ann.delete(table.thread, post)
    said = table.cli("approve", code=2)
    assert change in said
    assert table.ann.name in said
    assert ("need ammo" if change == "was deleted" else "+ We hire one scout.") in said
    assert table.results() == []


def test_a_ruling_after_the_last_look_must_be_read_too(table):
    table.all_in()
    table.cli("poll")
    table.cli("draft")
    table.cli("rule", "story", "Dust.")
    assert "Your ruling: Story: Dust." in table.cli("approve", code=2)


def test_the_gms_own_post_is_no_order_and_spoils_no_draft(table):
    table.all_in()
    saved = table.draft()
    table.post(table.gm, "Scout explores E3, for example.\n/roll 1D6 Scout explores E3", 1)
    assert approve(table.game, saved.number).verdict == "approved"
    following = table.draft().draft
    assert not following.questions
    assert not any(actor.posted for actor in following.actors.values())


def test_a_player_who_copies_the_results_mark_still_gives_orders(table):
    table.all_in()
    mark = table.publish().proposal.parts[0].mark
    table.post(table.ann, f"{mark}\n/roll 1D6 Scout explores E3", 4)
    assert [order.outcome for order in table.orders()] == ["success"]


def test_an_unfinished_turn_waits_for_its_deadline_or_for_early(new_table):
    table = new_table(absent="skip")
    table.post(table.ann, "/roll 1D6 Scout explores E3", 4)
    with pytest.raises(TurnwrightError, match="still waits for South"):
        approve(table.game, table.draft().number)
    table.cli("set", "deadline", (table.clock() + timedelta(hours=1)).isoformat(), "--reason", "agreed")
    table.draft()
    assert table.standing() == (1, "open")
    table.clock.ahead = timedelta(hours=2)
    saved = table.draft()
    assert table.standing() == (1, "drafted")
    assert approve(table.game, saved.number).verdict == "approved"


def test_a_deadline_does_not_close_a_turn_whose_room_is_unread(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    table.cli("set", "deadline", (table.clock() + timedelta(hours=1)).isoformat(), "--reason", "agreed")
    table.draft()
    proxy.fail(Answer(404), times=None)
    table.clock.ahead = timedelta(hours=2)
    saved = table.draft()
    assert table.standing() == (1, "open")
    with pytest.raises(TurnwrightError, match="could not be checked"):
        approve(table.game, saved.number, early=True)


def test_a_lost_answer_to_the_post_does_not_double_it(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    table.all_in()
    proxy.fail(Drop(after=True), "POST", "post/create")
    table.publish()
    table.clock.ahead = timedelta(hours=1)
    table.restart()
    poll(table.game)
    assert len(table.results()) == 1
    assert table.standing() == (2, "open")


def killed_while_posting(table, proxy, *, after):
    table.all_in()
    command = [
        sys.executable,
        "-m",
        "turnwright",
        "approve",
        str(table.draft().number),
        "--config",
        table.config,
    ]
    proxy.fail(Meanwhile(lambda: process.kill(), after=after), "POST", "post/create")
    process = subprocess.Popen(command)
    assert process.wait(120) != 0
    table.restart()


def test_a_kill_just_after_posting_posts_once(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    killed_while_posting(table, proxy, after=True)
    assert table.standing() == (1, "approved")
    table.clock.ahead = timedelta(hours=1)
    poll(table.game)
    assert len(table.results()) == 1
    assert table.standing() == (2, "open")


def test_a_post_that_may_be_in_a_queue_is_the_gms_to_settle(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    table.all_in()
    proxy.fail(Drop(), "POST", "post/create")
    table.publish()
    table.clock.ahead = timedelta(hours=1)
    poll(table.game)
    [delivery] = table.game.outbox.pending()
    assert (delivery.entry.status, table.results()) == ("unsure", [])
    table.cli("outbox", "--resend", delivery.entry.id)
    assert len(table.results()) == 1
    assert table.standing() == (2, "open")


def test_a_post_between_approval_and_the_result_is_a_question(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    table.all_in()
    late = Meanwhile(lambda: table.post(table.ann, "/roll 1D6 Scout explores E3", 4))
    proxy.fail(late, "POST", "post/create")
    table.publish()
    draft = table.draft().draft
    assert [order.outcome for order in draft.actors["North"].orders] == ["pending"]
    assert len(draft.questions) == 1


def test_each_faction_gets_its_result_in_its_own_room(new_table, new_thread, players):
    north, south = (new_thread(readers=[player]) for player in players)
    rooms = [
        {"name": "north", "url": north, "kind": "private", "actor": "North"},
        {"name": "south", "url": south, "kind": "private", "actor": "South"},
    ]
    table = new_table(game={"secrets": True}, rooms=rooms)
    table.post(table.ann, "/roll 1D6 Scout explores E3", 4, thread=north)
    table.post(table.bob, "/roll 1D6 Scout explores E9", 4, thread=south)
    bench = table.bench()
    bench.story("A glint in the ruins.", after=bench.draft.actors["North"].orders[0].id)
    table.publish()
    told = ["".join(post.text for post in table.results(room)) for room in (north, south, table.thread)]
    assert [("E3" in text, "glint" in text, "E9" in text) for text in told] == [
        (True, True, False),
        (False, False, True),
        (False, False, False),
    ]


def test_secrets_with_no_private_way_are_withheld_and_the_gm_is_told(new_table):
    table = new_table(game={"secrets": True})
    table.all_in()
    table.cli("poll")
    assert table.cli("draft").count("Will NOT be sent") == 2
    table.cli("approve")
    assert not any("E9" in post.text for post in table.results())
