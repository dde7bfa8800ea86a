"""A new game: its table in `config.toml`, its game file, and its password."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from resolver.system import find_system
from resolver.text import Catalogue, Language
from resolver.validation import validate
from turnwright.config import CONFIG_FORMAT, Config, GameConfig, load_config
from turnwright.errors import TurnwrightError
from turnwright.files import read_text, write_text
from turnwright.game import access_for
from turnwright.setting_up.config_file import ONE_WRITER
from turnwright.setting_up.settings import save_secrets
from turnwright.store.turns import Turns
from turnwright.workspace import Workspace

say = Catalogue(__file__)

_PAGES_FOR_NAMES = 2


@dataclass(frozen=True, slots=True)
class NewGame:
    settings: Mapping[str, Any]  # the game's table in the config; `name` and `file` may be left out
    rules: str
    language: Language
    password: str = field(default="", repr=False)
    api_key: str = field(default="", repr=False)
    authors: tuple[str, ...] | None = None  # the players, where the thread has been read already


@dataclass(frozen=True, slots=True)
class Founded:
    name: str
    game_file: Path
    authors: tuple[str, ...]


def found_game(config_path: Path, new: NewGame) -> Founded:
    """Nothing is written unless the threads can be read, and no file of the GM's is replaced."""
    system, folder = find_system(new.rules), config_path.parent
    config = load_config(config_path) if config_path.exists() else Config()
    name = new.settings.get("name") or _unused(new.rules.lower(), {game.name for game in config.games})
    stem = re.sub(r"[^\w-]+", "-", name)[:60] if config.games else "game"
    file = (
        _unused(stem, {path.stem for path in folder.glob("*.toml")} | {config_path.stem, "secrets"}) + ".toml"
    )
    table = {"name": name, "file": file} | _filled(new.settings)
    game = validate(Config, {"game": [*config.games, table]}).games[-1]
    authors = _authors(game, config, folder, new.password) if new.authors is None else new.authors
    write_text(folder / file, system.starter(new.language, authors))
    if secrets := _filled({"password": new.password, "api_key": new.api_key}):
        save_secrets(folder / config.secrets, name, secrets)
    head = (
        read_text(config_path)
        if config_path.exists()
        else say("config_head", format=CONFIG_FORMAT).say(new.language)
    )
    write_text(config_path, f"{head.rstrip()}\n\n{_commented(table, new.language)}")
    return Founded(name, folder / file, authors)


def found_in(workspace: Workspace, new: NewGame) -> str:
    """Add a game to a workspace that is running, and give its name."""
    name = new.settings["name"]
    with ONE_WRITER:
        known = name.casefold() in map(str.casefold, workspace.games)
        # The store goes by names, and would give the new game the turns of one that was removed.
        if known or Turns(workspace.db, name, workspace.clock).imported is not None:
            raise TurnwrightError(say("name_was_used", name=name))
        founded = found_game(workspace.config_path, new)
        workspace.reload()
    return workspace.game(founded.name).name


def _unused(name: str, taken: set[str]) -> str:
    folded = {other.casefold() for other in taken}
    candidates = (name if number == 1 else f"{name}-{number}" for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate.casefold() not in folded)


def _filled(table: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: [_filled(room) for room in value] if key == "room" else value
        for key, value in table.items()
        if value not in (None, "", [])
    }


def _authors(game: GameConfig, config: Config, folder: Path, password: str) -> tuple[str, ...]:
    from scraper.connect import connect

    urls = [room.url for room in game.rooms if room.url]
    if not urls:
        return ()
    forum = connect(access_for(game, config, folder, password))
    names = (post.author for url in urls for post in forum.read_end(url, _PAGES_FOR_NAMES).posts)
    return tuple(dict.fromkeys(name for name in names if name and name.casefold() not in game.own_names))


def _commented(table: Mapping[str, Any], language: Language) -> str:
    """The settings that a GM most often needs stand ready, with a word on each."""
    game = {"username": "", "zone": "UTC", "poll_seconds": 300, "own_dice": False}
    lines = ["[[game]]", *_lines({"name": "", "file": ""} | game | dict(table), language)]
    for room in table["room"]:
        lines += ["", "[[game.room]]", *_lines({"name": "", "url": "", "first_post": ""} | room, language)]
    return "\n".join(lines) + "\n"


def _lines(table: Mapping[str, Any], language: Language) -> list[str]:
    lines = []
    for key, value in table.items():
        if f"setting_{key}" in say:
            lines.append("# " + say(f"setting_{key}").say(language))
        if key != "room":
            lines.append(f"{key} = {tomlkit.item(value).as_string()}")
    return lines
