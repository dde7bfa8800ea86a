from datetime import UTC, datetime, timedelta

import pytest

from tests.turnwright.tables import Table, game_file
from turnwright.config import GameConfig
from turnwright.errors import TurnwrightError
from turnwright.play.deadlines import due_dates, next_scheduled, pause, read_time, resume, set_deadline

EXPLORE = ("1D6", 4, "Scout explores E3")
HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("days", "after", "due"),
    [
        (["mon"], "2027-01-06T12:00Z", "2027-01-11T20:00Z"),
        (["Пн", "четверг"], "2027-01-06T12:00Z", "2027-01-07T20:00Z"),
        ("Monday", "2027-01-11T15:00Z", "2027-01-18T20:00Z"),  # five hours are no turn
        (["mon"], "2027-03-26T12:00Z", "2027-03-29T19:00Z"),  # summer time began on Sunday
    ],
)
def test_the_weekly_deadline_follows_the_games_clock(days, after, due):
    config = GameConfig(name="x", file="x", room=[{"name": "x"}], zone="Europe/Berlin", deadline_days=days)
    assert next_scheduled(config, datetime.fromisoformat(after)) == datetime.fromisoformat(due)


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path, game_file(), [{"name": "main"}], zone="Europe/Moscow")
    set_deadline(table.game, table.clock() + HOUR)
    table.paste("Ann", "", EXPLORE)
    return table


def asked(table):
    return [question.id for question in table.draft().draft.questions]


def test_each_turn_gets_its_deadline_and_keeps_it(by_hand):
    by_hand.configure(deadline_days=["mon"])
    by_hand.draft()
    first = due_dates(by_hand.game, 1).common
    by_hand.configure(deadline_days=["tue"])
    by_hand.publish()
    by_hand.draft()
    assert (due_dates(by_hand.game, 1).common, first.weekday()) == (first, 0)
    assert due_dates(by_hand.game, 2).common.weekday() == 1


def test_an_absent_player_is_a_question_and_can_be_given_a_day(table):
    table.clock.ahead = 2 * HOUR
    assert asked(table) == ["absent:South"]
    table.bench().answer("absent:South", "extend")
    assert (asked(table), table.standing()) == ([], (1, "open"))
    table.clock.ahead = 27 * HOUR
    table.bench().answer("absent:South", "skip")
    assert (asked(table), table.standing()) == ([], (1, "drafted"))


def test_the_extra_day_can_be_taken_back_like_any_extension(table):
    table.clock.ahead = 2 * HOUR
    table.bench().answer("absent:South", "extend")
    table.cli("deadline", "none", "--for", "South")
    assert due_dates(table.game, 1).extended == {}
    assert asked(table) == ["absent:South"]


@pytest.mark.parametrize(("absent", "stage"), [("skip", "drafted"), ("wait", "open")])
def test_the_gm_can_settle_absence_in_advance(table, absent, stage):
    table.configure(absent=absent)
    table.clock.ahead = 2 * HOUR
    assert (asked(table), table.standing()) == ([], (1, stage))


def test_a_post_within_the_grace_is_on_time(table):
    table.configure(grace_minutes=30)
    table.clock.ahead = 1.4 * HOUR
    table.paste("Bob", "We hire one scout.")
    assert asked(table) == []
    table.clock.ahead = 1.6 * HOUR
    late = table.paste("Bob", "We hire one dealer.")
    assert asked(table) == [f"late:{late}"]


def test_an_extension_is_for_one_actor(table):
    table.cli("deadline", (table.clock() + 5 * HOUR).isoformat(), "--for", "south")
    table.clock.ahead = 2 * HOUR
    table.paste("Bob", "We hire one scout.")
    late = table.paste("Ann", "We hire one scout.")
    assert asked(table) == [f"late:{late}"]
    assert "must be later" in table.cli("deadline", "2020-01-01", "--for", "South", code=2)


def test_nothing_falls_due_in_a_pause_and_time_is_left_after_it(table):
    until = table.clock() + 100 * HOUR
    pause(table.game, until)
    table.clock.ahead = 50 * HOUR
    assert asked(table) == []
    assert "paused until" in table.cli("status")
    resume(table.game)
    assert table.game.calendar.paused_until() is None
    assert due_dates(table.game, 1).common == until + 12 * HOUR


@pytest.mark.parametrize("text", ["2027-01-10 21:00", "10.01.2027 21:00", "10.01.2027", "2027-01-10T18:00Z"])
def test_a_time_as_a_gm_types_it(table, text):
    assert read_time(table.game, text) == datetime(2027, 1, 10, 18, tzinfo=UTC)


@pytest.mark.parametrize("text", ["", "tomorrow", "31.02.2027", "9999-12-31"])
def test_what_is_no_time_is_refused(table, text):
    with pytest.raises(TurnwrightError, match="not a time"):
        read_time(table.game, text)
