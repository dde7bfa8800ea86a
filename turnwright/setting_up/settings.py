"""Changing `config.toml` and `secrets.toml` for the GM: checked before writing, with comments kept."""

import json
import re
import threading
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tomlkit

from resolver.text import Catalogue, Text
from resolver.validation import validate
from turnwright.config import Config, GameConfig, load_config
from turnwright.errors import TurnwrightError
from turnwright.files import read_text, read_toml_text, write_text
from turnwright.game import Game
from turnwright.play.grounds.inputs import is_ours
from turnwright.play.stages import is_under_way
from turnwright.setting_up.takeover import start_room_at
from turnwright.store.rooms import RoomRecord
from turnwright.workspace import Workspace

say = Catalogue(__file__)

Table = MutableMapping[str, Any]

ONE_WRITER = threading.RLock()


@contextmanager
def _editing(workspace: Workspace, name: str) -> Iterator[Table]:
    """The game's table. The file is replaced, and the games reloaded, only if all of it is sound."""
    with ONE_WRITER:
        load_config(workspace.config_path)  # a mistake made by hand is reported, not overwritten
        document = tomlkit.parse(read_toml_text(workspace.config_path))
        yield _named(_get(document, "game"), name)
        validate(Config, document.unwrap())
        write_text(workspace.config_path, tomlkit.dumps(document))
        workspace.reload()


def _key(table: Table, key: str) -> str:
    return next((own for own in table if own.strip().casefold() == key.casefold()), key)


def _get(table: Table, key: str) -> Any:
    """The config takes a list of tables by its plural too."""
    return table.get(_key(table, key), table.get(_key(table, key + "s")))


def _named(tables: list[Table] | None, name: str) -> Table:
    for table in tables or ():
        if str(_get(table, "name")).strip() == name:
            return table
    raise TurnwrightError(say("gone", name=name))


def _set(table: Table, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value is None:
            table.pop(_key(table, key), None)
        elif table.get(_key(table, key)) != value:
            table[_key(table, key)] = value


def change_settings(workspace: Workspace, name: str, values: Mapping[str, Any]) -> None:
    """Values may be as typed, such as "300" for a number. None restores a default."""
    now = workspace.game(name).config.model_dump(mode="json", by_alias=True)
    given = {key: value for key, value in (now | dict(values)).items() if value is not None}
    checked = validate(GameConfig, given).model_dump(mode="json")
    changes = {
        key: None if values[key] is None else checked[key] for key in values if checked[key] != now[key]
    }
    with _editing(workspace, name) as table:
        _set(table, changes)


def remove_game(workspace: Workspace, name: str) -> None:
    """It is no longer polled or shown. Its record stays in the store, and its game file in the folder."""
    with workspace.game(name).exclusive(), ONE_WRITER:
        forget_login(workspace, name)
        save_secrets(workspace.folder / workspace.config.secrets, name, {"notify": None})
        document = tomlkit.parse(read_toml_text(workspace.config_path))
        games = _get(document, "game")
        del games[list(games).index(_named(games, name))]
        write_text(workspace.config_path, tomlkit.dumps(document))
        workspace.reload()


def forget_login(workspace: Workspace, name: str) -> None:
    """The forum is read as a guest from now on, and the account's posts are still the GM's."""
    game = workspace.game(name)
    gm = list(filter(None, dict.fromkeys((*game.config.gm, game.config.username))))
    change_settings(workspace, name, {"cookies": None, "username": None, "gm": gm})
    save_secrets(workspace.folder / workspace.config.secrets, name, {"password": None, "api_key": None})
    game.login_file.unlink(missing_ok=True)
    lent = game.config.cookies
    is_our_copy = lent and lent.parent == workspace.config.data / "logins"
    if lent and is_our_copy and all(other.cookies != lent for other in workspace.config.games):
        (workspace.folder / lent).unlink(missing_ok=True)


def add_room(workspace: Workspace, name: str, room: Mapping[str, str]) -> None:
    _refuse_other_site(workspace.game(name), room.get("url", ""))
    with _editing(workspace, name) as table:
        _get(table, "room").append({key: value for key, value in room.items() if value})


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
        with _editing(workspace, name) as table:
            unmarked = {"first_post": None} if moved and not is_under_way(game) else {}
            _set(_named(_get(table, "room"), old.name), changes | unmarked)
        if moved:
            _read_afresh(game, old.name)


def _refuse_other_site(game: Game, url: str) -> None:
    """A slip in an address must not carry the forum's password to another site."""
    host = re.sub(r"^\w+://|[/?#].*", "", url.lower())
    if "://" in url and game.config.hosts and host not in game.config.hosts and _has_login(game):
        raise TurnwrightError(say("other_site", host=host[:80], known=", ".join(game.config.hosts)))


def _has_login(game: Game) -> bool:
    return bool(game.secrets.password or game.secrets.api_key or game.config.cookies)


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
        with _editing(workspace, name) as table:
            rooms = _get(table, "room")
            del rooms[list(rooms).index(_named(rooms, room))]
        if not is_under_way(game):
            _forget(game, room)


def mark_first_post(workspace: Workspace, name: str, room: str, post: str) -> None:
    game = workspace.game(name)
    with game.exclusive(), game.db.transaction():
        start_room_at(game, game.room(room).name, post)
        with _editing(workspace, name) as table:
            _set(_named(_get(table, "room"), game.room(room).name), {"first_post": post or None})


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


def save_secrets(path: Path, game_name: str, values: Mapping[str, str | None]) -> None:
    """None takes one out."""
    with ONE_WRITER:
        document = tomlkit.parse(read_toml_text(path, secret=True) if path.exists() else "")
        _set(document.setdefault(_key(document, game_name), tomlkit.table()), values)
        write_text(path, tomlkit.dumps(document), private=True)


def save_cookies(workspace: Workspace, url: str, text: str) -> str:
    """Keep only the forum's own cookies of a browser's export. Gives the path for the config."""
    from scraper.web.cookies import browser_cookies

    host = urlsplit(url).hostname or ""
    if not (cookies := browser_cookies(text, host)):
        raise TurnwrightError(say("no_cookies", host=host))
    rows = [
        {
            "name": one.name,
            "value": one.value,
            "path": one.path,
            "domain": one.domain if "." in host else host,
        }
        for one in cookies
    ]
    return _save_new(workspace, workspace.config.data / "logins", host, ".cookies.json", json.dumps(rows))


def save_profile(workspace: Workspace, host: str, text: str) -> str:
    """A learned profile, beside the config. Gives the path for the config."""
    return _save_new(workspace, Path(), host, ".profile.toml", text)


def _save_new(workspace: Workspace, folder: Path, host: str, suffix: str, text: str) -> str:
    """Another game, or the GM's own edits, may be in an earlier file of that name."""
    stem = re.sub(r"[^\w.-]", "-", host)
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    path = next(
        one for one in paths if not (full := workspace.folder / one).exists() or read_text(full) == text
    )
    write_text(workspace.folder / path, text, private=True)
    return path.as_posix()
