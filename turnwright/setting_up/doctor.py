"""A game's set-up, tried without posting or storing anything."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from resolver.text import Catalogue, Text
from resolver.validation import with_nearest
from scraper.checkup import check_forum
from turnwright.config import RoomConfig
from turnwright.errors import EXPECTED, wording
from turnwright.game import Game

say = Catalogue(__file__)

_PAGES_FOR_NAMES = 3


@dataclass(frozen=True, slots=True)
class Check:
    ok: bool
    text: Text


def examine(game: Game) -> Iterator[Check]:
    authors = set(game.posts.members())
    for room in game.config.rooms:
        if room.url:
            yield from _examine_room(game, room, authors)
    yield from _examine_names(game, authors)


def _examine_room(game: Game, room: RoomConfig, authors: set[str]) -> Iterator[Check]:
    try:
        checks = check_forum(game.access, room.url)
        for check in checks:
            yield Check(check.ok, Text.join([room.name, Text(check.say("en"), check.say("ru"))], ": "))
        if all(check.ok for check in checks):
            authors.update(post.author for post in game.forum.read_end(room.url, _PAGES_FOR_NAMES).posts)
    except EXPECTED as error:
        yield Check(False, Text.join([room.name, wording(error)], ": "))


def _examine_names(game: Game, authors: Set[str]) -> Iterator[Check]:
    actors = game.system.actors(game.state)
    seen = {author.casefold() for author in authors}
    own, players = game.config.own_names, game.player_names
    strangers = sorted(author for author in authors if author and author.casefold() not in players | own)
    for actor in actors:
        for author in actor.authors:
            facts = {"actor": actor.name, "author": author}
            if author.casefold() in own:
                yield Check(False, say("player_is_gm", **facts))
            elif author.casefold() in seen:
                yield Check(True, say("player_found", **facts))
            elif authors:
                yield Check(False, with_nearest(say("player_unseen", **facts), author, strangers))
    names = [actor.name for actor in actors]
    for room in game.config.rooms:
        if room.actor and room.actor not in names:
            yield Check(
                False,
                with_nearest(say("room_owner_unknown", room=room.name, name=room.actor), room.actor, names),
            )
    if strangers and actors:
        yield Check(True, say("onlookers", names=", ".join(strangers)))
