import pytest

from tests.turnwright.tables import DEAL, EXPLORE, LiveTable, Table, game_file


@pytest.fixture
def players(new_member):
    return new_member("Ann"), new_member("Bob")


@pytest.fixture
def new_table(tmp_path, forum, gm, players, thread):
    return lambda **options: LiveTable(tmp_path, forum, gm, players, thread, **options)


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def by_hand(tmp_path):
    return Table(tmp_path, game_file(), [{"name": "main"}])


@pytest.fixture
def pasted(by_hand):
    """`by_hand` with both players' orders: Ann's deal fails by one, and Bob's scout succeeds."""
    by_hand.paste("Ann", "", DEAL)
    by_hand.paste("Bob", "", EXPLORE)
    return by_hand


@pytest.fixture
def deal(pasted):
    return pasted.orders()[0].id
