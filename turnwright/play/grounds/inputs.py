"""What the store holds of a turn becomes the resolver's input."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from poster.marks import find_marks
from resolver.draft import GM, PUBLIC, private
from resolver.system import Actor
from resolver.turn import State, Turn
from scraper.posts import Post
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.deadlines import due_dates
from turnwright.play.grounds.unknown_results import written_later
from turnwright.store.posts import Version


def gather(game: Game, turn: int) -> Turn:
    state = game.turns.state(turn).state
    actors = system_of(state).actors(state)
    later = written_later(game, turn)
    versions = [version for version in game.posts.versions_in(turn) if version.post.id not in later]
    rename = _renamer(game, actors)
    seen = [rename(version.post) for version in versions]
    settled = [rename(post) for post in _settled(game, turn, versions)]
    ours = {post.id for post in (*seen, *settled) if is_ours(game, post, actors)}
    deadline, extensions = _deadlines(game, turn, actors)
    return Turn(
        state=state,
        posts=tuple(post for post in seen if post.id not in ours),
        rulings=game.rulings.in_force(turn),
        rooms=tuple(room.room for room in game.config.rooms),
        deadline=deadline,
        extensions=extensions,
        settled=tuple(post for post in settled if post.id not in ours),
        stragglers=tuple(_stragglers(game, turn, [post for post in seen if post.id in ours])),
        secrets=game.dice.promised(turn),
        next_secrets=game.dice.prepare(turn + 1, dice_audiences(game, state)),
    )


def _deadlines(
    game: Game, turn: int, actors: Sequence[Actor]
) -> tuple[datetime | None, Mapping[str, datetime]]:
    """Everybody's, and the later ones by author. An approved turn keeps those that it had."""
    if approved := game.drafts.approved(turn):
        inputs = game.drafts.inputs(approved.number)
        return inputs.deadline, inputs.extensions
    due, zone = due_dates(game, turn), ZoneInfo(game.config.zone)
    common = due.closes()
    later = {author: due.closes(a.name) for a in actors if a.name in due.extended for author in a.authors}
    return common and common.astimezone(zone), {name: t.astimezone(zone) for name, t in later.items() if t}


def dice_audiences(game: Game, state: State) -> list[str]:
    if not game.config.own_dice:
        return []
    actors = system_of(state).actors(state)
    return [PUBLIC, GM, *(private(actor.name) for actor in actors if actor.has_secrets)]


def is_ours(game: Game, post: Post, actors: Sequence[Actor]) -> bool:
    """The GM's posts and Turnwright's. A player who copies a result's mark is still a player."""
    author = post.author.casefold()
    if author in game.config.own_names:
        return True
    marks = find_marks(post.text)
    return bool(marks) and author not in _players(actors) and any(map(game.outbox.has_mark, marks))


def _players(actors: Sequence[Actor]) -> set[str]:
    return {author.casefold() for actor in actors for author in actor.authors}


def _renamer(game: Game, actors: Sequence[Actor]) -> Callable[[Post], Post]:
    """A member who changed their name goes on under the one that the game knows."""
    known = _players(actors) | game.config.own_names

    def rename(post: Post) -> Post:
        if not post.author_id or post.author.casefold() in known:
            return post
        names = (name for name in game.posts.names_of(post.author_id) if name.casefold() in known)
        return replace(post, author=next(names, post.author))

    return rename


def _settled(game: Game, turn: int, versions: Sequence[Version]) -> Iterable[Post]:
    """Posts of earlier turns that changed in this one, each as it stood before."""
    for post_id in dict.fromkeys(version.post.id for version in versions):
        place = game.posts.place(post_id)
        if place and place.turn < turn:
            earlier = [
                v.post for v in game.posts.versions_of(post_id) if v.turn < turn and not v.post.deleted
            ]
            yield from earlier[-1:]


def _stragglers(game: Game, turn: int, ours: Sequence[Post]) -> Iterable[str]:
    """Posts that stand before the last turn's result were written without knowing it."""
    for room in game.config.rooms:
        places = game.posts.of_turn(room.name, turn)
        results = {post.id for post in ours if post.room == room.name and _is_result_of(game, post, turn - 1)}
        first_result = min((place.position for place in places if place.id in results), default=None)
        if first_result is not None:
            early = (place for place in places if place.position < first_result and not place.moved)
            yield from (place.id for place in early)


def _is_result_of(game: Game, post: Post, turn: int) -> bool:
    return any(game.outbox.result_turn(mark) == turn for mark in find_marks(post.text))
