"""A poll may replace the draft between two pages. The GM is then told what they have not read."""

from flask import session

from turnwright.desk.context import current_game, stored_draft
from turnwright.play.staleness import Change, changes_since
from turnwright.store.drafts import SavedDraft


def changes_since_read(current: SavedDraft, number: int | None = None) -> list[Change]:
    """Since draft `number`, by default the one that this browser last showed on the draft's page."""
    game, read = current_game(), stored_draft(number or session.get("read"))
    if read is None or (read.turn, read.proposal.kind) != (current.turn, current.proposal.kind):
        return []
    return [] if read.basis == current.basis else changes_since(game, read)
