"""What has happened since the GM looked at a draft."""

from collections import Counter
from dataclasses import dataclass

from resolver.text import Catalogue, Text
from scraper.posts import Post
from turnwright.game import Game
from turnwright.play.grounds.inputs import gather
from turnwright.store.drafts import SavedDraft

say = Catalogue(__file__)

_MOST_LINES = 12
_LINE_LENGTH = 200


@dataclass(frozen=True, slots=True)
class Change:
    text: Text
    url: str = ""
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()


def changes_since(game: Game, seen: SavedDraft) -> list[Change]:
    players_posts = {post.id for post in gather(game, seen.turn).posts}
    fresh = (v for v in game.posts.versions_in(seen.turn) if v.id > seen.last_version)
    changes = [
        _post_change(game, post_id, seen.last_version)
        for post_id in dict.fromkeys(version.post.id for version in fresh)
        if post_id in players_posts
    ]
    rulings = (
        saved for saved in game.rulings.history(seen.turn) if saved.at > seen.at and not saved.withdrawn
    )
    changes += [Change(say("changed_ruling", ruling=saved.about)) for saved in rulings]
    states = (saved for saved in game.turns.states(seen.turn) if saved.at > seen.at)
    changes += [Change(say("changed_state", reason=saved.reason or game.config.file)) for saved in states]
    return changes or [Change(say("changed_otherwise"))]


def _post_change(game: Game, post_id: str, last_version: int) -> Change:
    history = game.posts.versions_of(post_id)
    alive = [version for version in history if not version.post.deleted]
    before = next((version.post for version in reversed(alive) if version.id <= last_version), None)
    after, post = history[-1].post, alive[-1].post
    kind = "deleted" if after.deleted else "edited" if before else "new"
    old, new = Counter(_lines(before)), Counter(_lines(after))
    text = say(f"changed_post_{kind}", author=post.author or "?", post=post_id)
    return Change(text, post.url, _brief(list(old - new)), _brief(list(new - old)))


def _lines(post: Post | None) -> list[str]:
    return [line for line in (*post.text.splitlines(), *post.rolls) if line.strip()] if post else []


def _brief(lines: list[str]) -> tuple[str, ...]:
    shown = tuple(line[:_LINE_LENGTH] for line in lines[:_MOST_LINES])
    return (*shown, "…") if len(lines) > _MOST_LINES else shown
