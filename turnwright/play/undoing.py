"""Taking the last approved turn back."""

from poster.delivery import READY
from resolver.text import Catalogue
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.stages import last_approved

say = Catalogue(__file__)


def undo(game: Game) -> int:
    """Reopen the last approved turn with its posts, rulings and dice, and return its number."""
    with game.exclusive(), game.db.transaction():
        if (turn := last_approved(game)) is None:
            raise TurnwrightError(say("nothing_to_undo"))
        _cancel_unsent(game, turn)
        game.drafts.undo(turn)
        for version in game.posts.versions_in(turn + 1):
            # Later edits of the reopened turn's posts are edits within it again.
            if (place := game.posts.place(version.post.id)) and place.turn <= turn:
                game.posts.move(place.id, turn + 1, turn)
        game.turns.enter(turn, "open")
        game.turns.record(turn, say("undone", turn=turn))
        return turn


def _cancel_unsent(game: Game, turn: int) -> None:
    for delivery in game.outbox.pending():
        saved = game.drafts.get(delivery.draft) if delivery.draft else None
        if saved and saved.turn == turn and saved.proposal.kind != "opening":
            if delivery.entry.status not in (*READY, "by_hand"):
                raise TurnwrightError(say("undo_in_flight", part=delivery.entry.id))
            game.outbox.cancel(delivery.entry.id)
