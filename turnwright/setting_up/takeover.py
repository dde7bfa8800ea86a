"""Taking over a running campaign: its turn, where that turn begins in each room, and a trial."""

from collections.abc import Mapping
from dataclasses import replace

from resolver.adjudicate import adjudicate
from resolver.draft import Draft
from resolver.text import Catalogue
from resolver.turn import Turn
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.grounds.inputs import is_ours
from turnwright.play.stages import is_under_way
from turnwright.store.posts import BEFORE_THE_GAME

say = Catalogue(__file__)


def _refuse_under_way(game: Game) -> None:
    if is_under_way(game):
        raise TurnwrightError(say("under_way"))


def set_turn(game: Game, turn: int) -> None:
    """Renumber the first turn. Its posts, rulings and deadline go with it."""
    with game.exclusive(), game.db.transaction():
        _refuse_under_way(game)
        old = game.turns.standing().turn
        state = game.system.load({**game.state, "turn": turn})
        if turn != old:
            game.turns.renumber(old, turn)
            game.turns.save_state(state, "edit", say("taken_over").say(game.language))
            game.turns.enter(turn, "open")


def start_room_at(game: Game, room: str, first_post: str) -> None:
    """Set the posts before one aside at once. The caller writes it to the config as `first_post`."""
    with game.db.transaction():
        _refuse_under_way(game)
        place = game.posts.find(room, first_post)
        if first_post and place is None:
            raise TurnwrightError(say("no_such_post"))
        game.posts.start_at(room, place.position if place else BEFORE_THE_GAME, game.turns.standing().turn)
        game.rooms.put(room, replace(game.rooms.get(room), first_post=first_post))


def trial(game: Game, first_posts: Mapping[str, str]) -> Draft:
    """The turn before, from a post in each room, by today's sheets. Nothing is stored or posted."""
    state = game.state
    actors = game.system.actors(state)
    posts = []
    for room, first in first_posts.items():
        if (start := game.posts.find(room, first)) is None:
            raise TurnwrightError(say("no_such_post"))
        earlier = game.posts.of_turn(room, BEFORE_THE_GAME)
        posts += game.posts.latest(one for one in earlier if one.content and one.position >= start.position)
    if not posts:
        raise TurnwrightError(say("nothing_to_try"))
    before = {key: value for key, value in state.items() if key != "deadline"}
    return adjudicate(
        Turn(
            before | {"turn": max(1, state["turn"] - 1)},
            tuple(post for post in posts if not is_ours(game, post, actors)),
            rooms=tuple(room.room for room in game.config.rooms),
        )
    )
