"""A game file becomes the stored state: by itself until the game begins, and later on the GM's word."""

from pathlib import Path

from resolver.rulings import fingerprint
from turnwright.editing.state import replace_state
from turnwright.game import Game
from turnwright.gamefile import load_game
from turnwright.play.stages import is_under_way


def follow_game_file(game: Game) -> None:
    """Import the game file, and again after each change until the store holds something of its own."""
    if not _follows_game_file(game):
        return
    _, state = load_game(game.folder / game.config.file)
    if fingerprint(state) == game.turns.imported:
        return
    with game.db.transaction():
        if not _follows_game_file(game):  # approved or changed elsewhere while the file was being read
            return
        if game.turns.imported is None:
            game.turns.enter(state["turn"], "open")
        elif (turn := game.turns.standing().turn) != state["turn"]:
            game.turns.renumber(turn, state["turn"])
            game.turns.enter(state["turn"], "open")
        game.turns.save_state(state, "import")
        game.turns.note_import(fingerprint(state))


def _follows_game_file(game: Game) -> bool:
    if game.turns.imported is None:
        return True
    return not is_under_way(game) and game.turns.state(game.turns.standing().turn).source == "import"


def import_game(game: Game, path: Path, reason: str) -> bool:
    """Replace the current turn's state with a game file, such as an edited export."""
    return replace_state(game, load_game(path)[1], reason)
