"""What a year without a keeper brings: a clock that jumps, a disk that fills, a process that is stopped."""

import logging
import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from tests.faults.proxy import Answer, Drop, Hang, Meanwhile
from tests.turnwright.tables import eventually, game_file
from turnwright import service as service_module
from turnwright.editing import game_file as following
from turnwright.errors import TurnwrightError
from turnwright.logs import log_to
from turnwright.play import polling
from turnwright.play.approving import approve
from turnwright.play.polling import poll
from turnwright.service import Service
from turnwright.store import database

EXPLORE = ("1D6", 4, "Scout explores E3")
MONTH = timedelta(days=30)


@pytest.fixture
def behind_proxy(new_table, proxy, thread):
    return new_table(url=proxy.through(thread), poll_seconds=0.3)


def statuses(table):
    return [entry.status for entry in table.game.outbox.unfinished()]


@pytest.mark.parametrize("shift", [-MONTH, MONTH], ids=["the computer slept", "the clock was set back"])
def test_a_poll_runs_however_far_the_clock_has_left_it(by_hand, shift):
    by_hand.configure(poll_seconds=3600)
    with Service(by_hand.workspace) as service:
        first = eventually(lambda: by_hand.game.drafts.latest(1))
        eventually(lambda: not service._polls["test"].is_alive())
        by_hand.paste("Ann", "", EXPLORE)
        service._scheduler.modify_job("test", next_run_time=datetime.now(UTC) + shift)
        eventually(lambda: by_hand.game.drafts.latest(1).number > first.number)


def test_a_sleep_during_delivery_does_not_cut_the_wait_short(behind_proxy, proxy):
    table = behind_proxy
    table.all_in()
    proxy.fail(Meanwhile(lambda: setattr(table.clock, "ahead", MONTH)), "GET", "post/create")
    proxy.fail(Drop(), "POST", "post/create")
    table.publish()
    poll(table.game)
    assert statuses(table) == ["checking"]


@pytest.mark.parametrize(("fault", "then"), [(Drop(), ["unsure"]), (Answer(403), [])])
def test_a_clock_set_back_does_not_stall_a_delivery(behind_proxy, proxy, fault, then):
    table = behind_proxy
    table.all_in()
    table.clock.ahead = MONTH
    proxy.fail(fault, "POST", "post/create")
    table.publish()
    assert statuses(table) not in (["unsure"], [])
    for minutes in (0, 6):
        table.clock.ahead = timedelta(minutes=minutes)
        poll(table.game)
    assert statuses(table) == then


def test_the_draft_shown_last_is_the_one_meant_though_the_clock_went_back(by_hand):
    by_hand.clock.ahead = MONTH
    by_hand.game.drafts.mark_shown(by_hand.draft().number)
    by_hand.clock.ahead = timedelta()
    by_hand.paste("Ann", "", EXPLORE)
    by_hand.game.drafts.mark_shown(number := by_hand.draft().number)
    assert by_hand.game.drafts.last_shown().number == number


def test_a_game_file_that_is_being_read_cannot_undo_an_approval(by_hand, monkeypatch):
    by_hand.write("game.toml", game_file(north="Anna"))
    load_game = following.load_game

    def slowly(path):
        by_hand.publish()
        return load_game(path)

    monkeypatch.setattr(following, "load_game", slowly)
    following.follow_game_file(by_hand.game)
    assert by_hand.standing() == (2, "open")


def test_asking_twice_to_send_again_queues_one_copy(behind_proxy, proxy):
    table = behind_proxy
    approved_and_unsent(table, proxy)
    table.forum.add_member(table.gm.name, table.gm.password, moderated=True)
    [entry] = table.game.outbox.unfinished()
    table.cli("outbox", "--resend", entry.id)
    assert statuses(table) == ["queued"]
    table.cli("outbox", "--resend", entry.id, code=2)
    assert len(table.results()) == 1


def approved_and_unsent(table, proxy):
    table.all_in()
    proxy.fail(Answer(403), "POST", "post/create")
    table.publish()
    assert statuses(table) == ["refused"]


def test_a_disk_that_fills_under_the_service_is_reported_and_stops_posting_until_it_is_freed(
    behind_proxy, proxy, monkeypatch
):
    table, news, notified = behind_proxy, [], []
    approved_and_unsent(table, proxy)
    connect = database.connect_to_existing

    def to_a_full_disk(path):
        connection = connect(path)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(service_module, "notify_of_store", lambda game, cause: notified.append(cause))
    with Service(table.workspace, news.append):
        with monkeypatch.context() as disk:
            disk.setattr(database, "connect_to_existing", to_a_full_disk)
            polls = len(proxy.seen())
            eventually(lambda: len(proxy.seen()) > polls + 1)
            long_post = table.post(table.ann, "A long story. " * 1000)
            eventually(lambda: any("disk space" in item.en for item in news))
            table.clock.ahead, polls = timedelta(hours=1), len(proxy.seen())
            eventually(lambda: len(proxy.seen()) > polls + 3)
            assert (table.results(), len(notified)) == ([], 1)
        eventually(lambda: table.standing() == (2, "open"))
    assert len(table.results()) == 1
    assert table.game.posts.place(long_post)


def damage(db, table_name):
    """Spoils one table's first page, as a failing disk would."""
    db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    page = db.value("SELECT rootpage FROM sqlite_schema WHERE name = ?", table_name)
    size = db.value("PRAGMA page_size")
    # In another process: closing a file drops every lock that this one holds on it.
    spoil = (
        "import sys; f = open(sys.argv[1], 'r+b'); f.seek(int(sys.argv[2])); f.write(b'?' * 500); f.close()"
    )
    subprocess.run([sys.executable, "-c", spoil, db.path, str((page - 1) * size)], check=True)


@pytest.mark.parametrize("spoilt", ["posts", "journal"], ids=["met by a poll", "met by the hourly check"])
def test_damage_under_the_service_is_reported_and_nothing_more_is_written_or_posted(
    behind_proxy, proxy, monkeypatch, spoilt
):
    table, news, db = behind_proxy, [], behind_proxy.workspace.db
    approved_and_unsent(table, proxy)
    if spoilt == "journal":
        monkeypatch.setattr(service_module, "_STORE_CHECK_SECONDS", 0)
    with Service(table.workspace, news.append):
        damage(db, spoilt)
        eventually(lambda: any(item.en.startswith("test:") and "damaged" in item.en for item in news))
        written = db.value("PRAGMA data_version")
        table.clock.ahead = timedelta(hours=1)
        with pytest.raises(TurnwrightError, match="damaged"):
            poll(table.game)
        assert "damaged" in table.cli("pause", "2100-01-01", code=2)
    assert (table.results(), db.value("PRAGMA data_version")) == ([], written)


def test_a_damaged_store_starts_no_service_and_approves_nothing(table):
    table.all_in()
    number = table.draft().number
    damage(table.workspace.db, "journal")
    with pytest.raises(TurnwrightError, match="damaged"):
        approve(table.game, number)
    with pytest.raises(TurnwrightError, match="damaged"), Service(table.workspace):
        pass
    assert table.results() == []


def test_a_fault_that_stops_a_whole_poll_is_told(by_hand, monkeypatch):
    news = []
    monkeypatch.setattr(service_module, "poll", lambda game: 1 / 0)
    with Service(by_hand.workspace, news.append):
        assert "ZeroDivisionError" in eventually(lambda: news)[0].en


def test_the_log_rotates(tmp_path):
    log_to(tmp_path)
    for _ in range(60):
        logging.getLogger("turnwright").info("x" * 100_000)
    sizes = [path.stat().st_size for path in tmp_path.glob("turnwright.log*")]
    assert len(sizes) == 4
    assert max(sizes) <= 1_000_000


def test_an_error_that_quotes_secrets_is_logged_without_them(table, monkeypatch):
    secrets = {"password": "correct horse", "api_key": "k3y-0f-0urs", "notify": "json://127.0.0.1:1/t0ken"}
    table.write("secrets.toml", {"test": secrets})

    def fail(game, *_, **__):
        assert game.access
        raise ValueError(f"{secrets} at /login?user=gm&pass=correct+horse&sid=5e5510n")

    monkeypatch.setattr(polling, "read_room", fail)
    table.cli("poll", code=2)
    log = (table.workspace.data / "turnwright.log").read_text(encoding="utf-8")
    assert "ValueError" in log
    assert not [word for word in ("horse", "k3y", "t0ken", "5e5510n") if word in log]


def test_a_service_process_refuses_a_second_lets_commands_work_and_stops_while_a_forum_hangs(
    new_table, proxy, thread
):
    table = new_table(url=proxy.through(thread), timeout_seconds=600)
    proxy.fail(Hang(600), times=None)
    command = [sys.executable, "-m", "turnwright", "--lang", "en", "run", "--port", "0"]
    with subprocess.Popen([*command, "--config", table.config], stdout=subprocess.PIPE, text=True) as service:
        try:
            assert any(line.startswith("Desk:") for line in service.stdout)
            eventually(proxy.seen)
            assert "already running" in table.cli("run", "--port", 0, code=2)
            table.cli("set", "North.resources.caps", 9, "--reason", "a find")
            assert "turn 1 is open" in table.cli("status")
            # Windows has no way to press Ctrl-C in one process alone.
            service.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
            assert service.wait(60) == 0 or sys.platform == "win32"
        finally:
            service.kill()
    assert table.stock("caps") == 9


def test_a_numbered_answer_needs_a_draft_that_was_shown(by_hand):
    by_hand.paste("Bob", "", ("1D6", 4, "sending the lads to E9"))
    assert "Read it first" in by_hand.cli("rule", "answer", 1, "a", code=2)
    assert by_hand.game.rulings.history(1) == []
    by_hand.cli("draft")
    by_hand.cli("rule", "answer", 1, "a")
