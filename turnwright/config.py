"""`config.toml`: which games there are and where they are played. Passwords are never in it."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import time
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from pydantic import BeforeValidator, Field, field_validator, model_validator

from resolver.errors import ResolverError
from resolver.text import Catalogue
from resolver.turn import Room, RoomKind
from resolver.validation import Mistake, Table, validate, with_nearest
from scraper.forum import Markup
from turnwright.files import in_file, read_toml

say = Catalogue(__file__)

CONFIG_FORMAT = 1

Folded = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Word = Annotated[
    str, BeforeValidator(lambda value: str(value).strip() if type(value) in (int, str) else value)
]
_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Names = Annotated[tuple[Word, ...], _ONE_OR_MORE]

WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_RUSSIAN_DAYS = ("пн пон", "вт вто", "ср сре", "чт чет", "пт пят", "сб суб", "вс вос")


def _weekday(name: object) -> object:
    start = str(name).strip().lower()[:3]
    days = zip(WEEKDAYS, _RUSSIAN_DAYS, strict=True)
    return next((day for day, russian in days if start in (day, *russian.split())), name)


Weekday = Annotated[Literal["mon", "tue", "wed", "thu", "fri", "sat", "sun"], BeforeValidator(_weekday)]


class RoomConfig(Table):
    name: Word = Field(min_length=1)
    url: Word = ""  # empty: the GM pastes the room's posts
    kind: Annotated[RoomKind, Folded] = "common"
    actor: Word = ""
    first_post: Word = ""

    @field_validator("url")
    @classmethod
    def _is_web_address(cls, url: str) -> str:
        if url and not re.match(r"https?://[^/\s\[\]]+|https?://\[[0-9a-f:]+\]", url, re.IGNORECASE):
            raise Mistake(say("not_an_address", url=url))
        if urlsplit(url).password:
            raise Mistake(say("password_in_address"))
        return url

    @model_validator(mode="after")
    def _private_rooms_have_an_owner(self) -> Self:
        if (self.kind == "private") != bool(self.actor):
            raise Mistake(say("private_room_needs_actor"))
        return self

    @property
    def room(self) -> Room:
        return Room(self.name, self.kind, self.actor)


class GameConfig(Table):
    name: Word = Field(min_length=1)
    file: Path
    rooms: tuple[RoomConfig, ...] = Field(alias="room", min_length=1)
    username: Word = ""
    password_env: Word = ""
    api_key_env: Word = ""
    cookies: Path | None = None
    gm: Names = ()
    profile: Word = ""
    zone: Word = "UTC"
    poll_seconds: float = Field(default=300, ge=0.1, le=86_400)
    pause_seconds: float | None = Field(default=None, ge=0, le=600)
    timeout_seconds: float = Field(default=30, gt=0, le=600)
    obey_robots: bool = True
    post_by_hand: bool = False
    markup: Annotated[Markup | None, Folded] = None
    private_by: tuple[Annotated[Literal["tag", "message"], Folded], ...] = ("tag", "message")
    own_dice: bool = False
    deadline_days: Annotated[tuple[Weekday, ...], _ONE_OR_MORE] = ()
    deadline_time: time = time(21)
    grace_minutes: int = Field(default=0, ge=0, le=10_080)
    absent: Annotated[Literal["ask", "skip", "wait"], Folded] = "ask"
    receipts: bool = False
    remind_hours: int = Field(default=0, ge=0, le=336)

    @model_validator(mode="before")
    @classmethod
    def _holds_no_secret(cls, table: Any) -> Any:
        if isinstance(table, dict) and {"password", "api_key"} & {str(key).lower() for key in table}:
            raise Mistake(say("password_in_config"))
        return table

    @field_validator("zone")
    @classmethod
    def _is_time_zone(cls, zone: str) -> str:
        known = _zones()
        if zone.lower() not in known:
            raise Mistake(with_nearest(say("unknown_zone", zone=zone), zone, known.values()))
        return known[zone.lower()]

    @property
    def hosts(self) -> set[str]:
        return {urlsplit(room.url).netloc.lower() for room in self.rooms if room.url}

    @property
    def own_names(self) -> set[str]:
        """The GM's names on the forum, case-folded. Their posts are never orders."""
        return {name.casefold() for name in (self.username, *self.gm) if name}

    @model_validator(mode="after")
    def _rooms_differ(self) -> Self:
        _refuse_repeats([room.name for room in self.rooms])
        if len(self.hosts) > 1:
            raise Mistake(say("several_forums", hosts=", ".join(sorted(self.hosts))))
        return self


class DeskConfig(Table):
    host: Word = Field(default="127.0.0.1", min_length=1)
    port: int | None = Field(default=None, ge=0, le=65_535)
    public_url: Word = ""

    @field_validator("public_url")
    @classmethod
    def _is_a_site(cls, url: str) -> str:
        if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", url, re.I | re.A):
            raise Mistake(say("not_a_site", url=url))
        return url.lower().rstrip("/")


class Config(Table):
    format: int = CONFIG_FORMAT
    data: Path = Path("turnwright-data")
    secrets: Path = Path("secrets.toml")
    desk: DeskConfig = DeskConfig()
    games: tuple[GameConfig, ...] = Field(default=(), alias="game")

    @field_validator("format")
    @classmethod
    def _is_known_format(cls, number: int) -> int:
        if number > CONFIG_FORMAT:
            raise Mistake(say("newer_config"))
        return number

    @model_validator(mode="after")
    def _games_differ(self) -> Self:
        _refuse_repeats([game.name for game in self.games])
        # Two games on one thread would post every result twice.
        _refuse_repeats([room.url for game in self.games for room in game.rooms if room.url])
        return self


@dataclass(frozen=True, slots=True)
class Secrets:
    password: str = field(default="", repr=False)
    api_key: str = field(default="", repr=False)
    notify: tuple[str, ...] = field(default=(), repr=False)  # apprise addresses, which hold tokens


@cache
def _zones() -> dict[str, str]:
    return {name.lower(): name for name in available_timezones()}


def _refuse_repeats(names: list[str]) -> None:
    counts = Counter(name.casefold() for name in names)
    for name in names:
        if counts[name.casefold()] > 1:
            raise Mistake(say("repeated_name", name=name))


def load_config(path: Path) -> Config:
    try:
        return validate(Config, read_toml(path))
    except ResolverError as error:
        raise in_file(path, error.text) from None


def load_secrets(path: Path, game: GameConfig, others: Iterable[GameConfig] = ()) -> Secrets:
    """A game's password and key: from its table in the secrets file, else from the environment."""
    tables = read_toml(path, secret=True) if path.exists() else {}
    # Checked by hand, because the usual message would quote the value at fault.
    if not all(map(_is_secrets_table, tables.values())):
        raise in_file(path, say("secrets_shape", game=game.name))
    own: dict[str, object] = next(
        (table for name, table in tables.items() if name.casefold() == game.name.casefold()), {}
    )
    filed = {key.lower(): str(value) for key, value in own.items()}
    # A variable that names no game must not carry one forum's password to another.
    alone = all(other.hosts <= game.hosts for other in others)
    variables = (
        game.password_env or ("TURNWRIGHT_PASSWORD" if alone and game.username else ""),
        game.api_key_env or ("TURNWRIGHT_API_KEY" if alone else ""),
    )
    password, api_key = (os.environ.get(variable, "") for variable in variables)
    notify = filed.get("notify", os.environ.get("TURNWRIGHT_NOTIFY", ""))
    return Secrets(filed.get("password", password), filed.get("api_key", api_key), tuple(notify.split()))


def _is_secrets_table(table: object) -> bool:
    return isinstance(table, dict) and all(
        key.lower() in ("password", "api_key", "notify") and type(value) in (str, int)
        for key, value in table.items()
    )
