"""Where a game's messages can go, and who reads for each actor."""

from dataclasses import replace

from poster.routing import Venue
from resolver.turn import State
from scraper.forum import Posting
from scraper.posts import Post
from turnwright.config import RoomConfig
from turnwright.game import Game
from turnwright.gamefile import system_of


def venues(game: Game) -> list[Venue]:
    config = game.config
    # Reading a post back needs the account's name, so cookies alone only read.
    by_hand = config.post_by_hand or not config.username
    return [
        Venue(room.room, room.url, _posting(game, room), by_hand or not room.url) for room in config.rooms
    ]


def _posting(game: Game, room: RoomConfig) -> Posting:
    posting = game.rooms.get(room.name).posting if room.url else None
    if posting is None and game.profile:
        from scraper.engines import load_profile

        stated = load_profile(game.profile).posting
        posting = Posting(stated.markup, stated.max_length, stated.length_in_bytes, stated.private_tag)
    posting = posting or Posting()
    return replace(posting, markup=game.config.markup or posting.markup)


def readers(game: Game, state: State) -> dict[str, list[Post]]:
    """Each actor's members, with the forum's id for those who have posted."""
    members = {name.casefold(): member for name, member in game.posts.members().items()}
    return {
        actor.name: [
            Post("", author=name, author_id=members.get(name.casefold(), "")) for name in actor.authors
        ]
        for actor in system_of(state).actors(state)
    }
