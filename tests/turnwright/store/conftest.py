import pytest

from turnwright.store.database import Database
from turnwright.store.posts import Posts
from turnwright.store.shelf import system_clock


@pytest.fixture
def db(tmp_path):
    return Database(tmp_path / "store.db")


@pytest.fixture
def posts(db):
    return Posts(db, "game", system_clock)
