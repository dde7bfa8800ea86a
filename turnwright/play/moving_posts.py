"""The GM gives a post to another turn, or to none."""

from resolver.text import Catalogue, Text
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.stages import editable_turn
from turnwright.store.posts import BEFORE_THE_GAME

say = Catalogue(__file__)


def turns_within_reach(game: Game) -> list[int]:
    """The last published turn, if there is one, the current and the next."""
    current = game.turns.standing().turn
    return list(range(current - 1 if current - 1 in game.drafts.approved_turns() else current, current + 2))


def move_post(game: Game, post_id: str, turn: int | None) -> Text:
    """Give a post to the last published, the current or the next turn; with None, to no turn."""
    with game.exclusive(), game.db.transaction():
        current = editable_turn(game)
        place = game.posts.place(post_id)
        if place is None:
            raise TurnwrightError(say("no_such_post", post=post_id))
        allowed = turns_within_reach(game)
        if turn not in (None, *allowed) or place.turn not in (BEFORE_THE_GAME, *allowed):
            raise TurnwrightError(say("cannot_move", turns=", ".join(map(str, allowed))))
        for old in sorted({version.turn for version in game.posts.versions_of(post_id)}):
            if old == place.turn or turn is None:
                game.posts.move(post_id, old, BEFORE_THE_GAME if turn is None else turn)
        moved = say("set_aside", post=post_id) if turn is None else say("moved", post=post_id, turn=turn)
        game.turns.record(current, moved)
        return moved
