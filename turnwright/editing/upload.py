"""A game file that the GM uploads at the desk, with any map that it names."""

from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from resolver.text import Catalogue, Text
from turnwright.editing.state import replace_state
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.gamefile import load_game
from turnwright.play.stages import is_under_way
from turnwright.setting_up.takeover import set_turn

say = Catalogue(__file__)


def import_files(game: Game, files: Mapping[str, bytes], reason: str) -> bool:
    """False if it changes nothing. Before the first approval, the file's turn number is taken too."""
    named = {PureWindowsPath(name.replace("\0", "")).name: content for name, content in files.items()}
    tables = [name for name in named if name.lower().endswith(".toml") or len(named) == 1]
    if len(tables) != 1 or not all(name.strip(".") and len(name.encode()) < 250 for name in named):
        raise TurnwrightError(say("one_game_file"))
    with TemporaryDirectory() as folder:
        for name, content in named.items():
            Path(folder, name).write_bytes(content)
        try:
            _, state = load_game(Path(folder, tables[0]))
        except TurnwrightError as error:
            prefix = str(Path(folder, "x"))[:-1]
            raise TurnwrightError(
                Text(error.text.en.replace(prefix, ""), error.text.ru.replace(prefix, ""))
            ) from None
    with game.exclusive(), game.db.transaction():
        moved = not is_under_way(game) and state["turn"] != game.state["turn"]
        if moved:
            set_turn(game, state["turn"])
        return replace_state(game, state, reason) or moved
