from datetime import timedelta

import pytest

from tests.faults.proxy import Hang
from tests.turnwright.tables import eventually
from turnwright.errors import TurnwrightError
from turnwright.service import Service


def latest(table):
    return table.game.drafts.latest(table.standing()[0])


def test_two_turns_through_the_scheduler(new_table):
    table, news = new_table(poll_seconds=0.3), []
    with Service(table.workspace, news.append):
        table.post(table.ann, "We hire one scout.\n/roll 1D6 Dealer makes a deal, need ammo", 5)
        eventually(lambda: "waiting for South\n" in table.cli("status").replace("North, ", "-"))
        assert table.standing() == (1, "open")
        table.post(table.bob, "/roll 1D6 sending the lads to E9", 4)
        [question] = eventually(lambda: latest(table).draft.questions)

        assert "sending the lads" in table.cli("draft")
        assert "1 question needs your answer" in table.cli("approve", code=2)
        explore = next(option for option in question.options if "explor" in option.label.en.lower())
        table.cli("rule", "answer", 1, explore.id)
        table.cli("rule", "story", "The wind rose at dusk.")
        eventually(lambda: table.standing() == (1, "drafted"))
        table.cli("draft")
        table.cli("approve")
        assert "approved before" in table.cli("approve")
        eventually(lambda: table.standing() == (2, "open"))
        [result] = table.results()
        assert "The wind rose at dusk" in result.text
        assert (table.stock("ammo"), table.stock("caps")) == (5, 2)

        # F9 touches only the cell that the first turn opened, and the third scout was hired in it.
        scouts = "\n".join(f"/roll 1D6 Scout explores {cell}" for cell in ("E2", "E3", "E4"))
        table.post(table.ann, scouts, 4, 4, 4)
        table.post(table.bob, "/roll 1D6 Scout explores F9", 5)
        eventually(lambda: table.standing() == (2, "drafted"))
        table.cli("draft")
        actors = latest(table).draft.actors
        assert [order.outcome for order in actors["North"].orders + actors["South"].orders] == ["success"] * 4
        table.cli("approve")
        eventually(lambda: table.standing() == (3, "open"))

    assert len(table.results()) == 2
    life = [step.stage for step in table.game.turns.life(2)]
    assert life == ["open", "ready", "drafted", "approved", "published"]
    assert sum("turn 2 is drafted" in item.en for item in news) <= 1


def test_a_second_service_is_refused(table):
    with Service(table.workspace), pytest.raises(TurnwrightError, match="already running"):
        Service(table.workspace).__enter__()
    with Service(table.workspace):
        eventually(lambda: latest(table))


def test_a_hung_forum_delays_no_other_game(new_table, new_thread, proxy):
    table = new_table(poll_seconds=0.3)
    proxy.fail(Hang(60), times=None)
    hung = {"name": "hung", "file": "game.toml", "room": [{"name": "x", "url": proxy.through(new_thread())}]}
    table.write("config.toml", {"game": [hung | {"timeout_seconds": 60}, table.settings]})
    table.workspace.reload()
    with Service(table.workspace):
        eventually(proxy.seen)
        table.all_in()
        eventually(lambda: table.standing() == (1, "drafted"))
        assert not table.workspace.game("hung").rooms.troubles()  # its first request is still unanswered
        proxy.__exit__(None, None, None)


def test_an_edited_config_is_followed_and_a_broken_one_is_not(new_table):
    table, news = new_table(poll_seconds=0.3), []
    with Service(table.workspace, news.append):
        table.config.write_text("[[game]\n", encoding="utf-8")
        eventually(lambda: any("earlier settings" in item.en for item in news))
        table.all_in()
        eventually(lambda: table.standing() == (1, "drafted"))
        second = {"name": "second", "file": "game.toml", "room": [{"name": "pasted"}]}
        table.write("config.toml", {"game": [table.settings, second]})
        eventually(lambda: any(item.en.startswith("second: turn 1") for item in news))


def test_the_service_saves_a_backup_each_day_that_can_be_restored(pasted, monkeypatch):
    monkeypatch.setattr("turnwright.service._STORE_CHECK_SECONDS", 0)
    folder = pasted.workspace.data / "backups"
    with Service(pasted.workspace):
        [first] = eventually(lambda: list(folder.glob("*.db")))
        pasted.cli("set", "North.resources.caps", 9, "--reason", "a find")
        pasted.clock.ahead += timedelta(days=1)
        eventually(lambda: len(list(folder.glob("*.db"))) > 1)
    pasted.cli("restore", first)
    pasted.restart()
    assert pasted.stock("caps") == 4


def test_the_games_go_on_when_the_daily_backup_cannot_be_written(pasted):
    (pasted.workspace.data / "backups").write_text("a file in the folder's place", encoding="utf-8")
    news = []
    with Service(pasted.workspace, news.append):
        eventually(lambda: any("backup was not made" in item.en for item in news))
        eventually(lambda: pasted.standing() == (1, "drafted"))
