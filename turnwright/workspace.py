"""A folder with a `config.toml`: its store and its games."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from resolver.text import Catalogue
from resolver.validation import with_nearest
from turnwright.config import load_config
from turnwright.editing.game_file import follow_game_file
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.store.database import Database
from turnwright.store.shelf import Clock, system_clock

say = Catalogue(__file__)

STORE_FILE = "turnwright.db"


@contextmanager
def only_service(data: Path) -> Iterator[None]:
    """Held by the running service, and by whatever must not happen beside it."""
    try:
        held = FileLock(data / "service.lock", thread_local=False).acquire(timeout=0)
    except Timeout:
        raise TurnwrightError(say("already_running", path=data)) from None
    except OSError as error:
        raise TurnwrightError(say("file_unwritable", path=data, cause=error.strerror)) from None
    with held:
        yield


class Workspace:
    def __init__(self, config_path: Path | str, clock: Clock = system_clock) -> None:
        self.config_path = Path(config_path)
        if not self.config_path.exists():
            raise TurnwrightError(say("no_config", path=self.config_path))
        self.config = load_config(self.config_path)
        self.folder = self.config_path.parent
        self.data = self.folder / self.config.data
        self.db = Database(self.data / STORE_FILE)
        self.clock = clock
        self.games: dict[str, Game] = {}
        self._meet_games()

    def reload(self) -> None:
        """Take in an edited config. If it has a mistake, the games go on as they were."""
        self.config = load_config(self.config_path)
        self._meet_games()

    def _meet_games(self) -> None:
        common = self.config
        self.games = {
            game.name: Game(game, common, self.folder, self.db, self.clock) for game in common.games
        }

    def names(self) -> list[str]:
        if not self.games:
            raise TurnwrightError(say("no_games", path=self.config_path))
        return list(self.games)

    def game(self, name: str | None = None) -> Game:
        """The game of that name, or the only one, with its game file imported."""
        names = self.names()
        if name is None and len(names) > 1:
            raise TurnwrightError(say("which_game", names=", ".join(names)))
        for known in names:
            if name is None or known.casefold() == name.casefold():
                follow_game_file(self.games[known])
                return self.games[known]
        problem = say("unknown_game", name=name, names=", ".join(names))
        raise TurnwrightError(with_nearest(problem, name or "", names))
