"""Changing a game's rooms, or how they are read, without losing in silence what was read so far."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from resolver.text import Catalogue, Text
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.grounds.inputs import is_ours
from turnwright.play.stages import is_under_way
from turnwright.setting_up.config_file import (
    editing_game,
    set_values,
    table_named,
    value_of,
)
from turnwright.setting_up.settings import change_settings
from turnwright.setting_up.takeover import start_room_at
from turnwright.store.rooms import RoomRecord
from turnwright.workspace import Workspace

say = Catalogue(__file__)


def add_room(workspace: Workspace, name: str, room: Mapping[str, str]) -> None:
    _refuse_other_site(workspace.game(name), room.get("url", ""))
    with editing_game(workspace, name) as table:
        value_of(table, "room").append({key: value for key, value in room.items() if value})


def change_room(
    workspace: Workspace, name: str, room: str, values: Mapping[str, str], *, discard: bool = False
) -> None:
    game = workspace.game(name)
    old = game.room(room)
    _refuse_other_site(game, values.get("url", ""))
    moved = values.get("url", "") not in ("", old.url)
    changes = {key: value or None for key, value in values.items()}
    with game.exclusive():
        if moved and not discard:
            _refuse_loss(game, [old.name])
        with editing_game(workspace, name) as table:
            unmarked = {"first_post": None} if moved and not is_under_way(game) else {}
            set_values(table_named(value_of(table, "room"), old.name), changes | unmarked)
        if moved:
            _read_afresh(game, old.name)


def _refuse_other_site(game: Game, url: str) -> None:
    """A slip in an address must not carry the forum's password to another site."""
    host = re.sub(r"^\w+://|[/?#].*", "", url.lower())
    if "://" in url and game.config.hosts and host not in game.config.hosts and game.has_login:
        raise TurnwrightError(say("other_site", host=host[:80], known=", ".join(game.config.hosts)))


def remove_room(workspace: Workspace, name: str, room: str, *, discard: bool = False) -> None:
    game = workspace.game(name)
    if len(game.config.rooms) == 1:
        raise TurnwrightError(say("last_room"))
    with game.exclusive():
        posts = game.posts.latest(game.posts.of_turn(room, game.turns.standing().gathering))
        actors = game.system.actors(game.state)
        if is_under_way(game) and not all(is_ours(game, post, actors) for post in posts):
            raise TurnwrightError(say("room_in_use", room=room))
        if not discard:
            _refuse_loss(game, [room])
        with editing_game(workspace, name) as table:
            rooms = value_of(table, "room")
            del rooms[list(rooms).index(table_named(rooms, room))]
        if not is_under_way(game):
            _forget(game, room)


def mark_first_post(workspace: Workspace, name: str, room: str, post: str) -> None:
    game = workspace.game(name)
    with game.exclusive(), game.db.transaction():
        start_room_at(game, game.room(room).name, post)
        with editing_game(workspace, name) as table:
            set_values(
                table_named(value_of(table, "room"), game.room(room).name), {"first_post": post or None}
            )


def follow_renamings(workspace: Workspace, name: str, renamed: Mapping[str, str]) -> None:
    """A private room stays with its actor."""
    for room in workspace.game(name).config.rooms:
        if room.actor in renamed:
            change_room(workspace, name, room.name, {"actor": renamed[room.actor]})


def change_profile(workspace: Workspace, name: str, profile: str, *, discard: bool = False) -> None:
    """Until something is approved, what was misread is forgotten; later it is kept, as evidence."""
    game = workspace.game(name)
    misread = [room.name for room in game.config.rooms if room.url and profile != game.config.profile]
    with game.exclusive():
        if not discard:
            _refuse_loss(game, misread)
        change_settings(workspace, name, {"profile": profile or None})
        if not is_under_way(game):
            for room in misread:
                _forget(game, room)


def loss_in(game: Game, rooms: Iterable[str]) -> Text | None:
    """What forgetting these rooms would drop that no reading of the forum brings back."""
    if is_under_way(game):
        return None
    counts = {room: n for room in rooms if (n := game.posts.count_irreplaceable(room))}
    return say("would_lose", rooms=", ".join(counts), n=sum(counts.values())) if counts else None


def _refuse_loss(game: Game, rooms: Iterable[str]) -> None:
    if loss := loss_in(game, rooms):
        raise TurnwrightError(loss)


def _read_afresh(game: Game, room: str) -> None:
    if is_under_way(game):
        game.posts.forget_pages(room)
        game.rooms.put(room, replace(game.rooms.get(room), read_at=None))
    else:
        _forget(game, room)


def _forget(game: Game, room: str) -> None:
    with game.db.transaction():
        game.posts.forget(room)
        game.rooms.put(room, RoomRecord())
