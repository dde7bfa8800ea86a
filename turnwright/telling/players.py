"""Receipts and reminders: the only posts that need no approval. They hold no result."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from poster.compose import compose
from poster.routing import Venue
from resolver.adjudicate import adjudicate
from resolver.draft import PUBLIC, ActorTurn, Draft, Line, Order, private
from resolver.odds import chance_to_reach
from resolver.rulings import fingerprint
from resolver.system import Actor
from resolver.text import Catalogue, Text
from resolver.turn import Turn
from turnwright.game import Game
from turnwright.play.deadlines import due_dates
from turnwright.play.grounds.inputs import gather
from turnwright.play.grounds.venues import readers, venues
from turnwright.play.stages import awaited

say = Catalogue(__file__)

MOST_RECEIPTS = 3  # for one actor, room and turn, so that editing a post cannot flood a thread


def tell_players(game: Game, draft: Draft) -> None:
    """Put what is due into the outbox."""
    if game.calendar.paused_until() or game.turns.standing().stage == "approved":
        return
    if game.config.receipts:
        _give_receipts(game, gather(game, draft.turn))
    if game.config.remind_hours:
        _remind(game, draft)


def _give_receipts(game: Game, inputs: Turn) -> None:
    turn, posts_seen = inputs.state["turn"], str(len(inputs.posts))
    if posts_seen in game.calendar.told(f"receipts:{turn}"):
        return
    # Without the rulings, which are the GM's own until the turn is approved.
    draft = adjudicate(replace(inputs, rulings=()))
    room_of = {post.id: post.room for post in inputs.posts}
    with game.db.transaction():
        for actor in game.system.actors(inputs.state):
            for venue in venues(game):
                orders = _given_in(venue, draft.actors.get(actor.name, ActorTurn()), room_of)
                _give_receipt(game, turn, actor, venue, orders)
        game.calendar.note_told(f"receipts:{turn}", posts_seen)


def _given_in(venue: Venue, turn: ActorTurn, room_of: dict[str, str]) -> list[Order]:
    """The orders that were wholly written in this room."""
    orders = (*turn.orders, *turn.other_orders)
    return [o for o in orders if {room_of.get(excerpt.post) for excerpt in o.excerpts} == {venue.room.name}]


def _give_receipt(game: Game, turn: int, actor: Actor, venue: Venue, orders: Sequence[Order]) -> None:
    topic = f"receipt:{turn}:{actor.name}:{venue.room.name}"
    items, told = [_understood(order) for order in orders], game.calendar.told(topic)
    if not items or fingerprint(items) in told or len(told) >= MOST_RECEIPTS:
        return
    # Where orders can hide in a tag, or a reading can show what a faction knows, the receipt is private.
    in_the_open = venue.room.kind != "private" and not actor.has_secrets and not venue.posting.private_tag
    audience = PUBLIC if in_the_open else private(actor.name)
    lines = [
        Line(say("receipt", actor=actor.name, turn=turn), audience, "heading"),
        *(Line(item, audience, "item") for item in items),
        Line(say("receipt_note"), audience),
    ]
    _queue(game, topic, fingerprint(items), lines, [venue] if in_the_open else venues(game))


def _understood(order: Order) -> Text:
    if order.owed_die and order.difficulty is not None and order.foreseeable:
        chance = chance_to_reach(order.owed_die, order.difficulty - order.modifier)
        percent = f"{float(chance):.0%}"
        return say(
            "needs_die_odds", order=order.title, sides=order.owed_die, odds=str(chance), percent=percent
        )
    if order.owed_die:
        return say("needs_die", order=order.title, sides=order.owed_die)
    if order.owes_more:
        return say("needs_next_die", order=order.title)
    return say("for_the_gm" if order.outcome == "pending" else "understood", order=order.title)


def _remind(game: Game, draft: Draft) -> None:
    due, now = due_dates(game, draft.turn), game.clock()
    lead = timedelta(hours=game.config.remind_hours)
    places = venues(game)
    with_room = {venue.room.actor for venue in places}
    waiting = [
        (name, time)
        for name in awaited(game, draft)
        if (time := due.of(name))
        and time - lead <= now < time
        and not game.calendar.told(f"reminder:{draft.turn}:{name}")
    ]
    lines = [
        Line(
            say("reminder", actor=name, turn=draft.turn, time=game.local_time(time)),
            private(name) if name in with_room else PUBLIC,
        )
        for name, time in waiting
    ]
    with game.db.transaction():
        for name, _ in waiting:
            game.calendar.note_told(f"reminder:{draft.turn}:{name}")
        if lines:
            _queue(game, f"reminders:{draft.turn}", fingerprint(waiting), lines, places)


def _queue(game: Game, topic: str, what: str, lines: Sequence[Line], places: Sequence[Venue]) -> None:
    composed = compose(
        lines,
        language=game.language,
        label=f"{game.turns.uid}:{topic}:{what}",
        venues=places,
        readers=readers(game, game.state),
        secrets_by=game.config.private_by,
    )
    game.outbox.fill(None, [part for part in composed.parts if part.destination.kind != "hand"])
    game.calendar.note_told(topic, what)
