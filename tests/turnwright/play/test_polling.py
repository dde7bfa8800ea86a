import json
from datetime import timedelta

import pytest

from tests.faults.proxy import Answer
from tests.turnwright.tables import run
from turnwright.play.polling import poll


def codes(table):
    return sorted(finding.code for finding in table.draft().draft.findings)


def chatter(table, count):
    return [table.post(table.bob, f"Table talk, number {number}.") for number in range(count)]


def assert_one_message_and_no_turn(table, words):
    said = table.cli("poll", code=2)
    assert words in said.lower()
    assert len(said.strip().splitlines()) == 1
    assert words in table.cli("status").lower()
    assert "There is no draft" in table.cli("draft", code=2)


def test_a_wrong_password_is_named_and_mending_it_needs_no_restart(new_table):
    table = new_table(password="not this one")
    assert_one_message_and_no_turn(table, "password")
    table.write("secrets.toml", {"test": {"password": table.gm.password}})
    assert poll(table.game).troubles == ()


def test_a_dead_address(new_table, forum):
    assert_one_message_and_no_turn(
        new_table(url=f"{forum.url}/forum/gone-999/topic/gone-99999/"), "has no page"
    )


def test_a_login_page_in_place_of_the_thread(new_table, new_thread):
    table = new_table(url=new_thread(readers=[]), username="", password=None)
    assert_one_message_and_no_turn(table, "log")


def test_the_password_is_in_no_file_but_the_secrets(table):
    table.all_in()
    table.publish()
    holders = [p.name for p in table.folder.rglob("*") if p.is_file() and b"correct horse" in p.read_bytes()]
    assert holders == ["secrets.toml"]


def test_edits_and_deletions_between_polls_are_findings(table):
    attack = table.post(table.ann, "Scout explores E3.\n/roll 1D6 Exploring", 2)
    bad_luck = table.post(table.bob, "/roll 1D6 Scout explores E9", 1)
    assert codes(table) == []
    table.ann.edit(table.thread, attack, "Scout explores D4.")
    table.bob.delete(table.thread, bad_luck)
    draft = table.draft().draft
    edited, deleted = sorted(draft.findings, key=lambda finding: finding.code, reverse=True)
    assert (edited.code, deleted.code) == ("edited_after_roll", "deleted_post")
    assert "E3" in edited.before
    assert "D4" in edited.evidence
    assert attack in edited.url
    assert draft.actors["North"].orders[0].reading["target"] == "E3"
    assert draft.actors["South"].orders[0].outcome == "critical_failure"


def test_mending_a_story_and_adding_a_wild_die_is_no_finding(table):
    post = table.post(table.ann, "Dust ovr the flats.\n/roll 1D6 Scout explores E3", 2)
    table.draft()
    table.forum.queue_faces(5)
    table.ann.edit(table.thread, post, "Dust over the flats.\n/roll 1D6 Wild die for scouts")
    assert codes(table) == []
    assert table.orders()[0].total == 5


def test_a_bad_page_takes_no_post_for_deleted(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    table.all_in()
    table.draft()
    proxy.fail(Answer(200, "<html><body><h1>Back soon</h1></body></html>"), times=None)
    assert poll(table.game).troubles
    proxy.calm()
    assert codes(table) == []
    assert not table.game.rooms.troubles()


def test_a_roll_added_to_last_turns_post_belongs_to_this_turn(table):
    post, _ = table.all_in()
    table.publish()
    table.forum.queue_faces(4)
    table.ann.edit(table.thread, post, "/roll 1D6 Scout explores E3")
    table.clock.ahead = timedelta(hours=2)
    assert [order.reading["action"] for order in table.orders()] == ["explore"]


def test_posts_before_first_post_belong_to_no_turn(table):
    table.post(table.ann, "/roll 1D6 Scout explores E2", 4)
    first = table.post(table.ann, "/roll 1D6 Scout explores E3", 4)
    assert len(table.orders()) == 2
    table.configure(room=[{"name": "main", "url": table.thread, "first_post": int(first)}])
    assert [order.reading["target"] for order in table.orders()] == ["E3"]
    table.configure(room=[{"name": "main", "url": table.thread, "first_post": 999999}])
    assert "has no post 999999" in table.cli("poll", code=2)


def test_a_long_thread_is_read_once_and_deletions_that_shift_it_lose_nothing(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread))
    old = chatter(table, 30)
    proxy.fail(Answer(200, "<html><body>Back soon</body></html>"), "GET", "page=3", times=None)
    assert poll(table.game).troubles
    proxy.calm()
    already = len(proxy.seen("GET", "topic"))
    table.publish()
    assert all("page=" in request.path for request in proxy.seen("GET", "topic")[already : already + 1])

    table.draft()
    before = len(proxy.seen())
    poll(table.game)
    assert len(proxy.seen()) - before == 1

    table.post(table.ann, "/roll 1D6 Scout explores E3", 4)
    for post in old[:4]:
        table.bob.delete(table.thread, post)
    assert len(table.orders()) == 1
    assert codes(table) == []


def test_a_turn_on_own_dice_verifies_until_a_die_is_altered(new_table):
    game = {"settings": {"secrets": False, "roll_missing_dice": True}}
    table = new_table(own_dice=True, game=game)
    assert table.publish().proposal.kind == "opening"
    table.post(table.ann, "Scout explores E3.")
    table.post(table.bob, "Scout explores E9.")
    rolled = table.draft().draft.rolled
    table.restart()
    bench = table.bench()
    bench.modifier(bench.draft.actors["North"].orders[0].id, 1)
    assert table.publish().draft.rolled == rolled

    [check] = json.loads(run("verify", table.thread, "--json"))["checks"]
    assert check["dice"] == len(rolled) >= 2
    result = table.results()[-1]
    die = rolled[0]
    line = next(line for line in result.text.splitlines() if die.purpose in line.replace("\\", ""))
    head, _, tail = line.rpartition(str(die.face))
    table.gm.edit(
        table.thread, result.id, result.text.replace(line, f"{head}{die.face % die.sides + 1}{tail}")
    )
    [check] = json.loads(run("verify", table.thread, "--json", code=1))["checks"]
    assert check["faults"]


@pytest.mark.parametrize("with_account", [True, False])
def test_init_sets_up_a_game_that_polls(tmp_path, thread, gm, players, monkeypatch, with_account):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNWRIGHT_PASSWORD", gm.password)
    players[0].post(thread, "Hello.")
    run("init", thread, *(["--username", gm.name] if with_account else []))
    assert players[0].name in (tmp_path / "game.toml").read_text(encoding="utf-8")
    assert gm.password not in (tmp_path / "config.toml").read_text(encoding="utf-8")
    assert "turn 1 is open" in run("poll")
    assert "given twice" in run("init", thread, code=2)


def test_init_writes_nothing_for_a_dead_address(tmp_path, forum, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "has no page" in run("init", f"{forum.url}/forum/gone-999/topic/gone-99999/", code=2)
    assert list(tmp_path.iterdir()) == []


def test_doctor_posts_nothing_and_finds_a_misspelt_player(table):
    table.all_in()
    assert "MEND" not in table.cli("doctor")
    table.cli("set", "North.player", table.ann.name + "x", "--reason", "a slip")
    assert f"Did you mean “{table.ann.name}”?" in table.cli("doctor", code=1)
    assert len(table.forum.posts(table.thread)) == 3
