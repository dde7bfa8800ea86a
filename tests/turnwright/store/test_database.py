import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

from scraper.posts import Post
from turnwright.errors import TurnwrightError
from turnwright.store.database import Database
from turnwright.store.schema import migrations


@pytest.fixture
def next_release(monkeypatch):
    """Registers a migration for the length of a test."""
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    return migrations(name="next_release")


def test_an_upgrade_takes_a_backup_first(db, posts, next_release):
    posts.take("main", [Post("1", "Ann", "Hello")], {}, 1)
    old = db.version
    next_release(lambda store: store.execute("ALTER TABLE posts ADD COLUMN mood TEXT"))
    assert Database(db.path).version == old + 1
    backup = sqlite3.connect(db.path.with_suffix(f".version-{old}.db"))
    assert backup.execute("SELECT count(*) FROM posts").fetchone() == (1,)
    assert backup.execute("PRAGMA user_version").fetchone() == (old,)


def test_a_newer_store_is_refused_untouched(db):
    db.insert("_sqlite_migrations", {"migration_set": "turnwright", "name": "future", "applied_at": ""})
    with pytest.raises(TurnwrightError, match="newer Turnwright"):
        Database(db.path)


def test_a_damaged_store_is_reported_and_left_as_it_is(tmp_path):
    path = tmp_path / "store.db"
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(TurnwrightError, match="damaged"):
        Database(path)
    assert path.read_bytes() == b"not a database" * 100


def test_a_full_disk_is_reported_and_half_a_reading_is_not_kept(db, posts):
    db.rows("PRAGMA max_page_count = 1")
    with pytest.raises(TurnwrightError, match="disk space"):
        posts.take("main", [Post("1", "Ann", "Hello"), Post("2", "Bob", "x" * 100_000)], {}, 1)
    assert posts.versions_in(1) == []


def test_writers_on_several_threads_lose_nothing(posts):
    with ThreadPoolExecutor(4) as pool:
        added = sum(
            pool.map(lambda n: posts.take("main", [Post(str(n % 20), "Ann", "Hi")], {}, 1), range(80))
        )
    assert added == len(posts.versions_in(1)) == 20
