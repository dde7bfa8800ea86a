"""A game's settings, and the files that they name: its secrets, cookies and learned profile."""

import json
import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import tomlkit

from resolver.text import Catalogue
from resolver.validation import validate
from turnwright.config import GameConfig
from turnwright.errors import TurnwrightError
from turnwright.files import read_text, read_toml_text, write_text
from turnwright.setting_up.config_file import (
    ONE_WRITER,
    editing_game,
    own_key,
    set_values,
    table_named,
    value_of,
)
from turnwright.workspace import Workspace

say = Catalogue(__file__)


def change_settings(workspace: Workspace, name: str, values: Mapping[str, Any]) -> None:
    """Values may be as typed, such as "300" for a number. None restores a default."""
    now = workspace.game(name).config.model_dump(mode="json", by_alias=True)
    given = {key: value for key, value in (now | dict(values)).items() if value is not None}
    checked = validate(GameConfig, given).model_dump(mode="json")
    changes = {
        key: None if values[key] is None else checked[key] for key in values if checked[key] != now[key]
    }
    with editing_game(workspace, name) as table:
        set_values(table, changes)


def remove_game(workspace: Workspace, name: str) -> None:
    """It is no longer polled or shown. Its record stays in the store, and its game file in the folder."""
    with workspace.game(name).exclusive(), ONE_WRITER:
        forget_login(workspace, name)
        save_secrets(workspace.folder / workspace.config.secrets, name, {"notify": None})
        document = tomlkit.parse(read_toml_text(workspace.config_path))
        games = value_of(document, "game")
        del games[list(games).index(table_named(games, name))]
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


def save_secrets(path: Path, game_name: str, values: Mapping[str, str | None]) -> None:
    """None takes one out."""
    with ONE_WRITER:
        document = tomlkit.parse(read_toml_text(path, secret=True) if path.exists() else "")
        set_values(document.setdefault(own_key(document, game_name), tomlkit.table()), values)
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
