"""A game's states, the life of its turns, and its journal."""

import json
import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from resolver.text import Text
from resolver.turn import State
from turnwright.store.database import Row
from turnwright.store.shelf import Shelf, dump, load

# "ready": all orders are in, or the deadline has passed.
Stage = Literal["open", "ready", "drafted", "approved", "published"]
Source = Literal["import", "result", "edit"]


@dataclass(frozen=True, slots=True)
class Standing:
    turn: int
    stage: Stage
    since: datetime

    @property
    def gathering(self) -> int:
        """The turn that a post seen now belongs to."""
        return self.turn + (self.stage == "approved")


@dataclass(frozen=True, slots=True)
class SavedState:
    id: int
    at: datetime
    source: Source
    reason: str
    state: State


@dataclass(frozen=True, slots=True)
class JournalEntry:
    turn: int
    at: datetime
    text: Text


class Turns(Shelf):
    @property
    def uid(self) -> str:
        return str(self._db.value("SELECT uid FROM games WHERE name = ?", self._game))

    @property
    def imported(self) -> str | None:
        """The fingerprint of the game file as last imported; None before the first import."""
        imported: str | None = self._db.value("SELECT imported FROM games WHERE name = ?", self._game)
        return imported

    def note_import(self, fingerprint: str) -> None:
        self._db.change(
            "INSERT INTO games VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET imported = excluded.imported",
            self._game,
            secrets.token_hex(8),
            fingerprint,
        )

    def standing(self) -> Standing:
        [row] = self._db.rows("SELECT * FROM stages WHERE game = ? ORDER BY id DESC LIMIT 1", self._game)
        return _standing(row)

    def life(self, turn: int) -> list[Standing]:
        rows = self._db.rows("SELECT * FROM stages WHERE game = ? AND turn = ? ORDER BY id", self._game, turn)
        return [_standing(row) for row in rows]

    def enter(self, turn: int, stage: Stage) -> None:
        self._insert("stages", turn=turn, stage=stage, at=self._now())

    def state(self, turn: int) -> SavedState:
        sql = "SELECT * FROM states WHERE game = ? AND turn = ? ORDER BY id DESC LIMIT 1"
        [row] = self._db.rows(sql, self._game, turn)
        return _saved(row)

    def states(self, turn: int) -> list[SavedState]:
        rows = self._db.rows("SELECT * FROM states WHERE game = ? AND turn = ? ORDER BY id", self._game, turn)
        return [_saved(row) for row in rows]

    def save_state(self, state: State, source: Source, reason: str = "") -> None:
        text = json.dumps(state, ensure_ascii=False)
        self._insert("states", turn=state["turn"], at=self._now(), source=source, reason=reason, state=text)

    def renumber(self, old: int, new: int) -> None:
        """The first turn's number was corrected before anything was approved. The next turn follows it."""
        for table in ("posts", "versions", "rulings", "orders", "deadlines", "journal"):
            sql = f"UPDATE {table} SET turn = turn + ? WHERE game = ? AND turn >= ?"
            self._db.change(sql, new - old, self._game, old)

    def record(self, turn: int, text: Text) -> None:
        self._insert("journal", turn=turn, at=self._now(), text=dump(text))

    def journal(self, turn: int) -> list[JournalEntry]:
        rows = self._db.rows(
            "SELECT * FROM journal WHERE game = ? AND turn = ? ORDER BY id", self._game, turn
        )
        return [
            JournalEntry(turn, datetime.fromisoformat(row["at"]), load(Text, row["text"])) for row in rows
        ]


def _standing(row: Row) -> Standing:
    return Standing(row["turn"], row["stage"], datetime.fromisoformat(row["at"]))


def _saved(row: Row) -> SavedState:
    at = datetime.fromisoformat(row["at"])
    return SavedState(row["id"], at, row["source"], row["reason"], json.loads(row["state"]))
