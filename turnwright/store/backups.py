"""The copy of the store that the service takes each day."""

from contextlib import suppress
from datetime import date
from pathlib import Path

from turnwright.store.database import Database

KEPT = 7


def folder_of(db: Database) -> Path:
    return db.path.parent / "backups"


def back_up_daily(db: Database, today: date) -> None:
    """Take today's copy unless it is there. Old ones go only once a sound new one is written."""
    folder = folder_of(db)
    copy = folder / f"turnwright-{today}.db"
    if copy.exists() or not db.value("SELECT count(*) FROM games"):
        return
    db.check()
    with suppress(OSError):  # writing the copy then fails, and says why
        folder.mkdir(mode=0o700, exist_ok=True)
    db.back_up(copy)
    # Counted, not aged: a clock that leaps, or a month with the computer off, must not wipe them all.
    others = sorted(set(folder.glob("turnwright-????-??-??.db")) - {copy}, reverse=True)
    for old in others[KEPT - 1 :]:
        with suppress(OSError):  # it is tried again tomorrow
            old.unlink()
