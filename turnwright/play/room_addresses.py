"""A room that was renamed, or given another thread, neither loses posts nor counts any twice."""

from dataclasses import replace

from resolver.text import Catalogue
from turnwright.config import RoomConfig
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.store.posts import BEFORE_THE_GAME
from turnwright.store.rooms import RoomRecord

say = Catalogue(__file__)


def follow_address(game: Game, room: RoomConfig) -> RoomRecord:
    """The room's record, brought in line with the config."""
    record = game.rooms.get(room.name)
    if record.url == room.url:
        return record
    with game.db.transaction():
        former = set(game.rooms.at(room.url)) - {other.name for other in game.config.rooms}
        if former and not game.posts.live_before(room.name, None, 1):
            game.rooms.rename(min(former), room.name)
        elif record.url:
            game.posts.forget_pages(room.name)
            game.rooms.put(room.name, replace(record, url=room.url, read_at=None))
        return game.rooms.get(room.name)


def settle_first_reading(game: Game, room: RoomConfig, *, was_pasted: bool) -> None:
    """A thread that joins a game under way holds posts that are played, or that were pasted before."""
    turn = game.turns.standing().gathering
    under_way = bool(game.drafts.approved_turns())
    pasted = [place for place in game.posts.live_after(room.name, float("-inf")) if not place.page]
    first = game.posts.find(room.name, room.first_post)
    # One that was given for an earlier turn says nothing of where this one begins.
    if was_pasted and under_way and pasted and (not room.first_post or (first and first.turn != turn)):
        raise TurnwrightError(say("first_post_needed", room=room.name))
    start = start_position(game, room) if under_way else float("-inf")
    for place in game.posts.of_turn(room.name, turn):
        is_played = place.position < start if place.page else was_pasted and bool(place.content)
        if is_played:
            game.posts.move(place.id, turn, BEFORE_THE_GAME)


def start_position(game: Game, room: RoomConfig) -> float:
    if not room.first_post:
        return BEFORE_THE_GAME
    place = game.posts.find(room.name, room.first_post)
    if place is None:
        raise TurnwrightError(say("no_first_post", room=room.name, post=room.first_post))
    return place.position
