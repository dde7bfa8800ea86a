"""Loading profiles: those that are shipped, and the GM's own."""

import os
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError

from scraper.decoding import decode_text
from scraper.errors import ScraperError
from scraper.limits import MEGABYTE, PAGE_BYTES
from scraper.profile import Profile, listed
from scraper.typed_toml import parse_toml

_FOLDER = Path(__file__).with_name("profiles")
GENERIC = "generic"  # what every other profile stands on
# These add to the inherited list. Every other key replaces what it inherits.
_ADDED = {("posts", "drop"), ("paging", "strip")}

Table = dict[str, Any]


@cache
def engine_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml") if path.stem != GENERIC))


def load_profile(name: str | Path) -> Profile:
    """A shipped profile by its name, or any profile by its path."""
    if name in engine_names():
        return _shipped(str(name))
    path = _locate(str(name), Path())
    return _shipped(path.stem) if path.parent == _FOLDER else _validated(_table(path), path)


def make_profile(table: Table) -> Profile:
    """The profile that a file holding `table` would give."""
    return _validated(_extended({"name": "forum"} | table, Path(), ()), Path("profile"))


def profile_for_host(url: str) -> Profile | None:
    host = f".{urlsplit(url).hostname}"
    known = (name for name, table in _signs().items() for site in table["hosts"] if host.endswith(f".{site}"))
    return next(map(_shipped, known), None)


def engines_marked_in(html: str, at_least: int = 1) -> list[str]:
    """The engines whose markers the page holds, the likeliest first."""
    counts = {name: sum(marker in html for marker in table["markers"]) for name, table in _signs().items()}
    return sorted((name for name in counts if counts[name] >= at_least), key=lambda name: -counts[name])


@cache
def _signs() -> dict[str, dict[str, list[str]]]:
    """Read apart from the rest, so that recognising a page compiles one profile's selectors, not all."""
    tables = {name: _read(_FOLDER / f"{name}.toml") for name in engine_names()}
    return {name: {key: own.get(key, []) for key in ("hosts", "markers")} for name, own in tables.items()}


@cache
def _shipped(name: str) -> Profile:
    path = _FOLDER / f"{name}.toml"
    return _validated(_table(path), path)


def _locate(name: str, beside: Path) -> Path:
    if name.lower() in (*engine_names(), GENERIC):
        return _FOLDER / f"{name.lower()}.toml"
    if not os.path.isfile(path := beside / name):  # noqa: PTH113 - Path.is_file raises on an overlong name
        raise ScraperError("no_profile", name=name, known=", ".join(engine_names()))
    return path


def _read(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            content = file.read(PAGE_BYTES + 1)
        if len(content) > PAGE_BYTES:
            raise ScraperError("file_too_large", file=path, limit=PAGE_BYTES // MEGABYTE)
        return parse_toml(decode_text(content))
    except (OSError, ValueError) as error:
        raise ScraperError("profile_unreadable", file=path, detail=error) from None


def _table(path: Path, heirs: tuple[Path, ...] = ()) -> Table:
    if path.resolve() in heirs:
        raise ScraperError("profile_circle", file=path)
    own = {"name": path.stem} | _read(path)
    return (
        own if path == _FOLDER / f"{GENERIC}.toml" else _extended(own, path.parent, (*heirs, path.resolve()))
    )


def _extended(own: Table, folder: Path, heirs: tuple[Path, ...]) -> Table:
    merged = _table(_locate(str(own.pop("extends", "") or GENERIC), folder), heirs)
    for key, value in own.items():
        inherited = merged.get(key)
        if isinstance(value, dict) and isinstance(inherited, dict):
            for part, setting in value.items():
                adds = key == "notices" or (key, part) in _ADDED
                inherited[part] = listed(inherited.get(part)) + listed(setting) if adds else setting
        else:
            merged[key] = value
    return merged


def _validated(table: Table, path: Path) -> Profile:
    try:
        return Profile.model_validate(table)
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(part for part in fault["loc"] if isinstance(part, str))
        if fault["type"] == "extra_forbidden":
            raise ScraperError("profile_unknown_key", file=path, key=key) from None
        detail = fault["msg"].removeprefix("Value error, ")
        raise ScraperError("profile_bad_value", file=path, key=key, detail=detail) from None
