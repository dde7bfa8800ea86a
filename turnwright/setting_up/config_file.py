"""Changing `config.toml` for the GM: checked before writing, with comments and the keys' spelling kept."""

import threading
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from typing import Any

import tomlkit

from resolver.text import Catalogue
from resolver.validation import validate
from turnwright.config import Config, load_config
from turnwright.errors import TurnwrightError
from turnwright.files import read_toml_text, write_text
from turnwright.workspace import Workspace

say = Catalogue(__file__)

Table = MutableMapping[str, Any]

ONE_WRITER = threading.RLock()


@contextmanager
def editing_game(workspace: Workspace, name: str) -> Iterator[Table]:
    """The game's table. The file is replaced, and the games reloaded, only if all of it is sound."""
    with ONE_WRITER:
        load_config(workspace.config_path)  # a mistake made by hand is reported, not overwritten
        document = tomlkit.parse(read_toml_text(workspace.config_path))
        yield table_named(value_of(document, "game"), name)
        validate(Config, document.unwrap())
        write_text(workspace.config_path, tomlkit.dumps(document))
        workspace.reload()


def own_key(table: Table, key: str) -> str:
    return next((own for own in table if own.strip().casefold() == key.casefold()), key)


def value_of(table: Table, key: str) -> Any:
    """The config takes a list of tables by its plural too."""
    return table.get(own_key(table, key), table.get(own_key(table, key + "s")))


def table_named(tables: list[Table] | None, name: str) -> Table:
    for table in tables or ():
        if str(value_of(table, "name")).strip() == name:
            return table
    raise TurnwrightError(say("gone", name=name))


def set_values(table: Table, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if value is None:
            table.pop(own_key(table, key), None)
        elif table.get(own_key(table, key)) != value:
            table[own_key(table, key)] = value
