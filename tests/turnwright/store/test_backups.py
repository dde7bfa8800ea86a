import sqlite3
from contextlib import closing
from datetime import date

import pytest

from scraper.posts import Post
from turnwright.store.backups import back_up_daily, folder_of
from turnwright.store.database import StoreDamaged


def days(db):
    return sorted(int(path.stem[-2:]) for path in folder_of(db).glob("turnwright-2*.db"))


def test_each_day_has_one_copy_and_the_last_seven_are_kept(pasted):
    db = pasted.game.db
    for day in range(1, 10):
        back_up_daily(db, date(2026, 3, day))
        (folder_of(db) / "turnwright-mine.db").touch()
        for number in (1, 2):
            pasted.game.posts.take("main", [Post(f"{day}.{number}", "Ann", "Hello")], {}, 1)
            back_up_daily(db, date(2026, 3, day))
    assert days(db) == [3, 4, 5, 6, 7, 8, 9]
    assert (folder_of(db) / "turnwright-mine.db").exists()
    with closing(sqlite3.connect(folder_of(db) / "turnwright-2026-03-09.db")) as copy:
        assert copy.execute("SELECT count(*) FROM posts").fetchone() == (2 + 8 * 2,)


def test_the_copy_just_taken_is_kept_when_the_clock_was_set_back(pasted):
    for day in (*range(20, 27), 1):
        back_up_daily(pasted.game.db, date(2026, 3, day))
    assert days(pasted.game.db) == [1, 21, 22, 23, 24, 25, 26]


def test_a_damaged_store_displaces_no_sound_copy(pasted):
    db = pasted.game.db
    for day in range(1, 8):
        back_up_daily(db, date(2026, 3, day))
    db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    start = (db.value("SELECT rootpage FROM sqlite_master WHERE name = 'posts'") - 1) * db.value(
        "PRAGMA page_size"
    )
    with db.path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * 100)
    with pytest.raises(StoreDamaged):
        back_up_daily(db, date(2026, 3, 8))
    assert days(db) == [1, 2, 3, 4, 5, 6, 7]


def test_a_store_with_no_game_is_not_copied(db):
    back_up_daily(db, date(2026, 3, 1))
    assert not folder_of(db).exists()
