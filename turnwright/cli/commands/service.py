"""Setting a game up and keeping it running: `init`, `doctor`, `run`, `demo`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from resolver.text import Catalogue, Text
from turnwright.cli.games import config_option, open_workspace, with_game
from turnwright.cli.output import language, show

if TYPE_CHECKING:
    from turnwright.game import Game

say = Catalogue(__file__, "service.messages.toml")


@click.command()
@click.argument("url")
@click.option("--rules", default="wasteland", show_default=True, help="The rule system; none only audits.")
@click.option("--name", help="A short name for the game. Default: its rules.")
@click.option("--username", default="", envvar="TURNWRIGHT_USERNAME", help="The GM's name on the forum.")
@click.option("--first-post", default="", help="The id of the current turn's first post, in a running game.")
@click.option("--profile", default="", help="An engine's name or a profile's path. Default: recognise it.")
@click.option("--zone", default="UTC", help="The forum's time zone, such as Europe/Moscow.")
@click.option("--by-hand", is_flag=True, help="Never contact the forum: you paste posts and copy results.")
@config_option
def init(config_path: Path, url: str, rules: str, name: str | None, by_hand: bool, **forum: str) -> None:
    """Write config.toml and a game file for the thread at URL, or add a game to config.toml."""
    from turnwright.setting_up.founding import NewGame, found_game

    password = ""
    if forum["username"] and not by_hand and sys.stdin.isatty() and not os.environ.get("TURNWRIGHT_PASSWORD"):
        password = click.prompt(say("password").say(language()), hide_input=True)
    room = {"name": "main", "url": "" if by_hand else url, "first_post": forum.pop("first_post")}
    founded = found_game(
        config_path, NewGame({"name": name, "room": [room], **forum}, rules, language(), password)
    )
    if founded.authors:
        show(say("authors", names=", ".join(founded.authors)))
    show(say("founded", config=config_path, file=founded.game_file))
    if not by_hand and not room["first_post"]:
        show(say("whole_thread"))
    show(say("then_paste" if by_hand else "then_run" if forum["username"] else "no_account"))


@click.command()
@with_game
def doctor(game: "Game") -> None:
    """Try the game's set-up without posting, and say what to mend."""
    from turnwright.setting_up.doctor import examine

    sound = True
    for check in examine(game):
        show(Text.join([say("ok" if check.ok else "mend"), check.text], "  "))
        sound &= check.ok
    click.get_current_context().exit(0 if sound else 1)


port_option = click.option(
    "--port", type=click.IntRange(0, 65_535), help="The desk's port; 0 is any free one."
)


@click.command()
@click.option("--open", "browse", is_flag=True, help="Open the desk in the browser.")
@port_option
@config_option
def run(config_path: Path, browse: bool, port: int | None) -> None:
    """Serve the GM's desk and poll every game, until Ctrl-C."""
    from turnwright.config import CONFIG_FORMAT
    from turnwright.desk.server import announce, serving
    from turnwright.files import write_text
    from turnwright.service import Service, wait_for_stop

    if not config_path.exists():
        write_text(config_path, f"format = {CONFIG_FORMAT}\n")
    workspace = open_workspace(config_path)
    chosen = click.get_current_context().meta.get("language")
    with Service(workspace, show), serving(workspace, chosen, port) as desk:
        announce(desk, show, browse=browse)
        names = ", ".join(workspace.games)
        show(say("running", names=names) if names else say("no_games_yet", path=config_path.absolute()))
        wait_for_stop()


@click.command()
@click.option("--auto", is_flag=True, help="Play one turn unattended, print the published post and exit.")
@click.option("--folder", type=click.Path(path_type=Path), help="An empty folder to keep the game in.")
@click.option("--rules", default="wasteland", show_default=True, help="Which game to play.")
@click.option(
    "--open/--no-open", "browse", default=None, help="Open the desk in the browser. Default: from a terminal."
)
@port_option
def demo(rules: str, auto: bool, folder: Path | None, browse: bool | None, port: int | None) -> None:
    """Play a small game on a practice forum on this computer."""
    from turnwright.demo.show import run_demo

    browse = sys.stdout.isatty() if browse is None else browse
    run_demo(rules, language(), show, auto=auto, folder=folder, browse=browse, port=port or 0)


COMMANDS = [init, doctor, run, demo]
