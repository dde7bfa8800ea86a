"""The GM's hand on the game itself: `set`, `export`, `import`, `move`, `undo`, `history`, `backup`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from resolver.text import Catalogue, Text
from turnwright.cli.games import amend_option, config_option, open_workspace, with_game
from turnwright.cli.output import show
from turnwright.errors import TurnwrightError

if TYPE_CHECKING:
    from turnwright.game import Game

say = Catalogue(__file__, "state.messages.toml")

reason_option = click.option("--reason", required=True, help="Why; it is kept with the change.")


@click.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("path")
@click.argument("value")
@reason_option
@amend_option
@with_game
def set_command(game: "Game", path: str, value: str, reason: str, amend: bool) -> None:
    """Change any value of the game, as in: set Oasis.resources.caps 7 --reason "a find" """
    from scraper.typed_toml import parse_toml
    from turnwright.editing.state import set_value

    try:
        typed = parse_toml(f"value = {value}")["value"]
    except ValueError:
        typed = value
    _show_edit(game, set_value(game, path, typed, reason, amend=amend), amend=amend)


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@reason_option
@with_game
def import_command(game: "Game", file: Path, reason: str) -> None:
    """Replace the state of the current turn with a game file, such as an edited export."""
    from turnwright.editing.game_file import import_game

    _show_edit(game, import_game(game, file, reason))


def _show_edit(game: "Game", changed: bool, *, amend: bool = False) -> None:
    from turnwright.forms.changes import worded_changes

    if not changed:
        show(say("no_change"))
        return
    before, after = game.turns.states(game.turns.standing().turn - amend)[-2:]
    for change in worded_changes(before.state, after.state).values():
        show(change)


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@with_game
def export(game: "Game", file: Path | None) -> None:
    """Write the game as it stands at the start of the current turn, to FILE or the screen."""
    from turnwright.files import write_text
    from turnwright.gamefile import game_file_text

    if file is None:
        click.echo(game_file_text(game.state), nl=False)
    else:
        write_text(_unused(file), game_file_text(game.state))
        show(say("written", path=file))


def _unused(path: Path) -> Path:
    if path.exists():
        raise TurnwrightError(say("exists", path=path))
    return path


@click.command()
@click.argument("post")
@click.argument("turn", type=int, required=False)
@click.option("--never", is_flag=True, help="The post counts in no turn.")
@with_game
def move(game: "Game", post: str, turn: int | None, never: bool) -> None:
    """Give POST (its id) to another TURN."""
    from turnwright.play.moving_posts import move_post

    if never == (turn is not None):
        raise TurnwrightError(say("turn_or_never"))
    show(move_post(game, post, turn))


@click.command()
@with_game
def undo(game: "Game") -> None:
    """Take back the last approved turn. Its posts, rulings and dice stay, and so does the forum."""
    from turnwright.play import undoing

    turn = undoing.undo(game)
    show(say("undone", turn=turn))
    if game.dice.promised(turn):
        show(say("dice_are_known"))


@click.command()
@click.argument("turn", type=int, required=False)
@with_game
def history(game: "Game", turn: int | None) -> None:
    """List what happened in TURN, by default the current one: stages, changes and rulings."""
    from turnwright.reports.turn_history import chronicle

    for event in chronicle(game, game.turns.standing().turn if turn is None else turn):
        show(Text.join([game.local_time(event.at), event.text], "  "))
        for detail in event.details:
            show(detail, indent=4)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@config_option
def backup(file: Path, config_path: Path) -> None:
    """Copy the store, with every game in it, to FILE. Safe while the service runs."""
    open_workspace(config_path).db.back_up(_unused(file))
    show(say("written", path=file))


COMMANDS = [set_command, import_command, export, move, undo, history, backup]
