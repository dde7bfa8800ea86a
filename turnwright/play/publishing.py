"""Approved messages go out, and the next turn opens when all of them have arrived."""

from datetime import datetime

from poster.delivery import ARRIVED, IN_FLIGHT, SEND_AGAIN, Result, deliver
from poster.marks import find_marks
from resolver.text import Catalogue
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.grounds.inputs import is_ours
from turnwright.store.outbox import Delivery

say = Catalogue(__file__)


def publish(game: Game) -> datetime | None:
    """One pass over the outbox. Returns when the next is due, if the forum asked us to wait."""
    with game.exclusive():
        _notice_copied_parts(game)
        due = None
        if any(delivery.entry.status != "by_hand" for delivery in game.outbox.pending()):
            due = deliver(game.outbox, game.forum, game.clock, game.config.gm)
            game.outbox.drop_notices(("unsure", "refused", "queued"))
        _open_next_turn(game)
        return due


def _notice_copied_parts(game: Game) -> None:
    """A part that the GM posted by hand has arrived once its mark is read in the room."""
    by_hand = {d.entry.part.mark: d.entry for d in game.outbox.pending() if d.entry.status == "by_hand"}
    if not by_hand:
        return
    actors = game.system.actors(game.state)
    for version in game.posts.versions_in(game.turns.standing().gathering):
        post = version.post
        for entry in filter(None, map(by_hand.get, find_marks(post.text))):
            if entry.part.destination.room == post.room and is_ours(game, post, actors):
                game.outbox.record(entry.id, Result("delivered", post_id=post.id, post_url=post.url))


def _open_next_turn(game: Game) -> None:
    with game.db.transaction():
        standing = game.turns.standing()
        result = game.drafts.approved(standing.turn) if standing.stage == "approved" else None
        if result and all(delivery.draft != result.number for delivery in game.outbox.pending()):
            game.turns.enter(standing.turn, "published")
            game.turns.enter(standing.turn + 1, "open")


def confirm_arrival(game: Game, entry_id: int) -> None:
    """The GM's word that a part is on the forum, or that they have passed it on themselves."""
    with game.exclusive():
        delivery = pending_delivery(game, entry_id)
        with game.db.transaction():
            game.outbox.record(entry_id, ARRIVED)
            game.turns.record(game.turns.standing().turn, say("said_arrived", mark=delivery.entry.part.mark))
        publish(game)


def send_again(game: Game, entry_id: int) -> None:
    """The GM's word that a part is not on the forum."""
    with game.exclusive():
        delivery = pending_delivery(game, entry_id)
        status, attempted = delivery.entry.status, delivery.entry.attempted
        # A second press of the button must not put a second copy into a moderator's queue.
        just_queued = status == "queued" and attempted and abs(game.clock() - attempted) < IN_FLIGHT
        if just_queued or status not in ("unsure", "queued", "refused", "waiting"):
            raise TurnwrightError(say("cannot_resend", part=entry_id))
        with game.db.transaction():
            game.outbox.record(entry_id, SEND_AGAIN)
            game.turns.record(game.turns.standing().turn, say("said_resend", mark=delivery.entry.part.mark))
        publish(game)


def pending_delivery(game: Game, entry_id: int) -> Delivery:
    for delivery in game.outbox.pending():
        if delivery.entry.id == entry_id:
            return delivery
    raise TurnwrightError(say("no_such_part", part=entry_id))
