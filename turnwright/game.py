"""One game: its settings, its shelves in the store, and its forum."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo

from filelock import FileLock, Timeout

from resolver.rulings import fingerprint
from resolver.system import RuleSystem
from resolver.text import Catalogue, Language
from resolver.turn import State
from scraper.forum import Access, Forum
from turnwright.config import Config, GameConfig, RoomConfig, Secrets, load_secrets
from turnwright.errors import TurnwrightError
from turnwright.gamefile import system_of
from turnwright.logs import keep_out_of_log
from turnwright.store.calendar import Calendar
from turnwright.store.database import Database, StoreError
from turnwright.store.dice import DiceSecrets
from turnwright.store.drafts import Drafts
from turnwright.store.outbox import StoredOutbox
from turnwright.store.plans import Plans
from turnwright.store.posts import Posts
from turnwright.store.rooms import Rooms
from turnwright.store.rulings import Rulings
from turnwright.store.shelf import Clock
from turnwright.store.turns import Turns

say = Catalogue(__file__)

_WAIT_FOR_GAME_SECONDS = 180


class Game:
    """The functions of `play`, `editing` and `reports` act on one of these."""

    def __init__(self, config: GameConfig, common: Config, folder: Path, db: Database, clock: Clock) -> None:
        self.config = config
        self.name = config.name
        self.folder = folder
        self.db = db
        self.clock = clock
        self.common = common
        self.turns = Turns(db, self.name, clock)
        self.rooms = Rooms(db, self.name, clock)
        self.posts = Posts(db, self.name, clock)
        self.rulings = Rulings(db, self.name, clock)
        self.drafts = Drafts(db, self.name, clock)
        self.outbox = StoredOutbox(db, self.name, clock)
        self.calendar = Calendar(db, self.name, clock)
        self.dice = DiceSecrets(db, self.name, clock)
        self.plans = Plans(db, self.name, clock)
        self._connection: tuple[Access, Forum] | None = None

    @property
    def state(self) -> State:
        """At the start of the current turn."""
        return self.turns.state(self.turns.standing().turn).state

    @property
    def system(self) -> RuleSystem:
        return system_of(self.state)

    @property
    def player_names(self) -> set[str]:
        """The forum members who write for an actor now, case-folded."""
        return {author.casefold() for actor in self.system.actors(self.state) for author in actor.authors}

    @property
    def language(self) -> Language:
        return "ru" if self.state["language"] == "ru" else "en"

    def room(self, name: str | None) -> RoomConfig:
        """The room of that name; with no name, the game's only room."""
        rooms = self.config.rooms
        for room in rooms:
            if room.name.casefold() == name.casefold() if name else len(rooms) == 1:
                return room
        names = ", ".join(room.name for room in rooms)
        raise TurnwrightError(
            say("unknown_room", name=name, names=names) if name else say("which_room", names=names)
        )

    def local_time(self, moment: datetime) -> str:
        return f"{moment.astimezone(ZoneInfo(self.config.zone)):%Y-%m-%d %H:%M %Z}"

    @property
    def profile(self) -> str:
        return _profile(self.config, self.folder)

    @property
    def secrets(self) -> Secrets:
        return load_secrets(self.folder / self.common.secrets, self.config, self.common.games)

    @property
    def has_login(self) -> bool:
        return bool(self.secrets.password or self.secrets.api_key or self.config.cookies)

    @property
    def access(self) -> Access:
        return replace(access_for(self.config, self.common, self.folder), login_file=self.login_file)

    @property
    def login_file(self) -> Path:
        return _own_file(self.db.path.parent / "logins", self.name, f"{self.config.username}.json")

    @property
    def forum(self) -> Forum:
        """Made anew when the password changes, so that mending it needs no restart."""
        from scraper.connect import connect

        access = self.access
        if self._connection is None or self._connection[0] != access:
            self._connection = (access, connect(access))
        return self._connection[1]

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """One reader and one sender at a time, across threads and processes."""
        try:
            held = self._lock.acquire(timeout=_WAIT_FOR_GAME_SECONDS)
        except Timeout:
            raise TurnwrightError(say("game_busy", game=self.name)) from None
        except OSError as error:
            raise StoreError(say("file_unwritable", path=self.db.path.parent, cause=error.strerror)) from None
        with held:
            yield

    @cached_property
    def _lock(self) -> FileLock:
        return lock_of(self.db.path.parent, self.name)


def lock_of(data: Path, game: str) -> FileLock:
    return FileLock(_own_file(data / "locks", game, "game.lock"))


def _own_file(folder: Path, game: str, name: str) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    # Names of games and members may hold what no file name can.
    return folder / (fingerprint(game, name) + Path(name).suffix)


def access_for(config: GameConfig, common: Config, folder: Path, password: str = "") -> Access:
    """`password` is one that the GM has just typed, and is not saved yet."""
    secrets_file = folder / common.secrets
    secrets = load_secrets(secrets_file, config, common.games)
    secrets = replace(secrets, password=password or secrets.password)
    keep_out_of_log(secrets.password, secrets.api_key, *secrets.notify)
    if config.username and not (secrets.password or secrets.api_key or config.cookies):
        raise TurnwrightError(
            say("no_password", path=secrets_file, username=config.username, game=config.name)
        )
    return Access(
        username=config.username,
        password=secrets.password,
        api_key=secrets.api_key,
        cookie_file=config.cookies and folder / config.cookies,
        profile=_profile(config, folder),
        zone=config.zone,
        pause=config.pause_seconds,
        timeout=config.timeout_seconds,
        obey_robots=config.obey_robots,
    )


def _profile(config: GameConfig, folder: Path) -> str:
    """An engine's name, or the path of the GM's own profile."""
    return str(folder / config.profile) if config.profile.lower().endswith(".toml") else config.profile
