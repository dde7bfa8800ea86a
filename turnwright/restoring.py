"""Putting a backup in the store's place."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from resolver.text import Catalogue
from turnwright.config import load_config
from turnwright.errors import TurnwrightError
from turnwright.game import lock_of
from turnwright.play.grounds.unknown_results import doubt_after_restoring
from turnwright.store.database import Database, connect_to_existing
from turnwright.store.schema import migrations
from turnwright.store.shelf import system_clock
from turnwright.workspace import STORE_FILE, only_service

say = Catalogue(__file__, "restoring.messages.toml")

# The store goes first: left behind without its write-ahead log, it could pass for whole.
_SUFFIXES = (".db", ".db-wal", ".db-shm", ".damaged")


def restore(config_path: Path, backup: Path) -> Path | None:
    """Returns the folder that now holds the replaced store, if there was one. `backup` is only read."""
    config = load_config(config_path)
    data = config_path.parent / config.data
    store = data / STORE_FILE
    if not backup.is_file():
        raise TurnwrightError(say("no_backup", path=backup))
    if store.exists() and backup.samefile(store):
        raise TurnwrightError(say("is_the_store", path=backup))
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with only_service(data), TemporaryDirectory(dir=data) as scratch, ExitStack() as games:
            for game in config.games:
                games.enter_context(lock_of(data, game.name).acquire())
            ready = Path(scratch, STORE_FILE)
            _copy_checked(backup, ready)
            _prepare(ready, backup)
            return _swap(ready, store)
    except (OSError, sqlite3.OperationalError) as error:
        raise TurnwrightError(say("not_restored", path=data, cause=error)) from None


def _copy_checked(backup: Path, copy: Path) -> None:
    with closing(connect_to_existing(backup)) as source:
        try:
            [verdict] = source.execute("PRAGMA integrity_check(1)").fetchone()
            ours = source.execute(
                "SELECT 1 FROM _sqlite_migrations WHERE migration_set = ?", [migrations.name]
            )
            if verdict != "ok" or not ours.fetchall():
                raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        except sqlite3.DatabaseError:
            raise TurnwrightError(say("not_a_backup", path=backup)) from None
        with closing(sqlite3.connect(copy)) as target:
            source.backup(target)


def _prepare(copy: Path, backup: Path) -> None:
    """Upgrade it, and put what it still means to send in doubt, before it can be anybody's store."""
    try:
        db = Database(copy)
    except TurnwrightError as error:
        raise TurnwrightError(say("unusable", path=backup, cause=error.text)) from None
    with closing(db):
        # A game that is out of the config for now may come back to it.
        for row in db.rows("SELECT name FROM games"):
            doubt_after_restoring(db, row["name"], system_clock)


def _swap(ready: Path, store: Path) -> Path | None:
    kept = None
    if store.exists():
        kept = Path(mkdtemp(prefix=f"replaced-{system_clock():%Y-%m-%d-}", dir=store.parent))
        if _overwrite_if_sound(ready, store, kept / STORE_FILE):
            return kept
    for old in filter(Path.exists, map(store.with_suffix, _SUFFIXES)):
        if kept:
            old.replace(kept / old.name)
        else:
            old.unlink()
    ready.replace(store)
    return kept


def _overwrite_if_sound(ready: Path, store: Path, kept: Path) -> bool:
    """Through SQLite it is all or nothing, and safe beside a command that has the store open."""
    with closing(connect_to_existing(store)) as live:
        try:
            if live.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return False
        except sqlite3.DatabaseError:
            return False
        with closing(sqlite3.connect(kept)) as copy, closing(connect_to_existing(ready)) as source:
            live.backup(copy)
            source.backup(live)
    return True
