"""A game over all its turns: their list, how each actor grew, and how the dice fell."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from resolver.audit.luck import Luck, luck_in
from resolver.text import Text
from resolver.views import views_of
from scraper.posts import Post
from turnwright.game import Game
from turnwright.play.grounds.inputs import gather
from turnwright.store.posts import BEFORE_THE_GAME, Place
from turnwright.store.turns import Stage

Series = dict[int, int]  # a value at the start of each turn

_LAST_BEFORE_THE_GAME = 10


@dataclass(frozen=True, slots=True)
class TurnSummary:
    turn: int
    stage: Stage
    since: datetime
    posts: int
    rulings: int


@dataclass(frozen=True, slots=True)
class PlacedPost:
    place: Place
    post: Post  # as last seen alive


def turns_played(game: Game) -> list[int]:
    """With the one under way."""
    return sorted({*game.drafts.approved_turns(), game.turns.standing().turn})


def summaries(game: Game) -> list[TurnSummary]:
    lives = (game.turns.life(turn)[-1] for turn in turns_played(game))
    return [
        TurnSummary(
            life.turn,
            life.stage,
            life.since,
            len(_places(game, life.turn)),
            len(game.rulings.in_force(life.turn)),
        )
        for life in lives
    ]


def posts_of(game: Game, turn: int) -> list[PlacedPost]:
    return _placed(game, _places(game, turn))


def posts_outside(game: Game) -> list[PlacedPost]:
    """Those that wait for the next turn, those set aside, and the last few from before the game."""
    places = _places(game, game.turns.standing().turn + 1)
    for room in game.config.rooms:
        aside = game.posts.of_turn(room.name, BEFORE_THE_GAME)
        places += [place for place in aside if place.moved or place in aside[-_LAST_BEFORE_THE_GAME:]]
    return _placed(game, places)


def _places(game: Game, turn: int) -> list[Place]:
    return [place for room in game.config.rooms for place in game.posts.of_turn(room.name, turn)]


def _placed(game: Game, places: list[Place]) -> list[PlacedPost]:
    return list(map(PlacedPost, places, game.posts.latest(places)))


def growth(game: Game) -> dict[str, dict[Text, Series]]:
    """By actor, then by what is measured."""
    system, found = game.system, dict[str, dict[Text, Series]]()
    for turn in turns_played(game):
        state = game.turns.state(turn).state
        for actor in system.actors(state):
            for label, value in views_of(system).growth(state, actor.name).items():
                found.setdefault(actor.name, {}).setdefault(label, {})[turn] = value
    return found


def luck(game: Game) -> tuple[Luck, ...]:
    return luck_in((post for turn in turns_played(game) for post in _players_posts(game, turn)), game.state)


def _players_posts(game: Game, turn: int) -> Iterable[Post]:
    approved = game.drafts.approved(turn)
    return (game.drafts.inputs(approved.number) if approved else gather(game, turn)).posts
