"""The demo itself: set the table, then hand it to the newcomer or play it unattended."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from resolver.text import Catalogue, Language, Text
from turnwright.demo.scenario import load_scenario
from turnwright.demo.table import PASSWORD, DemoTable
from turnwright.desk.server import Served, announce, serving
from turnwright.errors import EXPECTED, TurnwrightError, wording
from turnwright.logs import log_to
from turnwright.play.approving import approve
from turnwright.play.drafting import current_draft
from turnwright.play.polling import poll
from turnwright.play.ruling import Bench
from turnwright.practice.forum import PracticeForum
from turnwright.reports.status import headlines
from turnwright.service import Service, wait_for_stop

say = Catalogue(__file__)

_WATCH_SECONDS = 1

Tell = Callable[[Text | str], None]


def run_demo(
    rules: str,
    language: Language,
    tell: Tell,
    *,
    auto: bool,
    folder: Path | None,
    browse: bool = False,
    port: int = 0,
) -> None:
    scenario = load_scenario(rules, language)
    if folder and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise TurnwrightError(say("folder_not_empty", path=folder))
    with ExitStack() as stack:
        if folder is None:
            scratch = tempfile.TemporaryDirectory(prefix="turnwright-demo-", ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch))
        tell(say("starting"))
        table = DemoTable(stack.enter_context(PracticeForum(folder / "forum")), scenario, folder.absolute())
        stack.callback(table.workspace.db.close)
        log_to(table.workspace.data)
        table.open_first_turn()
        if auto:
            while table.has_more:
                _play(table, tell)
        else:
            _hand_over(table, tell, stack.enter_context(serving(table.workspace, language, port)), browse)


def _play(table: DemoTable, tell: Tell) -> None:
    game = table.game
    table.catch_up()
    poll(game)
    while (saved := current_draft(game)).draft.questions:
        question = saved.draft.questions[0]
        Bench(game, saved).answer(question.id, question.options[0].id)
        tell(say("answered", question=question.text, answer=question.options[0].label))
    approve(game, saved.number)
    poll(game)
    if game.turns.standing().turn == saved.turn:
        raise TurnwrightError(Text.join(headlines(game), "\n"))
    marks = [part.mark for part in saved.proposal.parts]
    for post in game.forum.read_end(table.thread).posts:
        if any(mark in post.text for mark in marks):
            tell(say("published", author=post.author, text=post.text))
    tell(Text.join(headlines(game), "\n"))


def _hand_over(table: DemoTable, tell: Tell, desk: Served, browse: bool) -> None:
    table.catch_up()
    poll(table.game)
    steps = ["draft", "rule answer 1 a", "draft"] if current_draft(table.game).draft.questions else ["draft"]
    config = subprocess.list2cmdline(["--config", str(table.workspace.config_path)])
    commands = "\n".join(f"  {_program()} {step} {config}" for step in (*steps, "approve"))
    players = ", ".join(table.scenario.players)
    tell(say("guide", thread=table.thread, players=players, password=PASSWORD, commands=commands))
    announce(desk, tell, browse=browse)
    tell(say("stopping"))
    with Service(table.workspace, tell), _players_answering(table, tell):
        wait_for_stop()


@contextmanager
def _players_answering(table: DemoTable, tell: Tell) -> Iterator[None]:
    """The fictional players post again whenever the newcomer opens a turn that the script has."""
    stopping = threading.Event()

    def follow() -> None:
        with closing(table.workspace.db):
            try:
                while table.has_more and not stopping.wait(_WATCH_SECONDS):
                    if table.catch_up():
                        tell(say("posted_again" if table.has_more else "script_over"))
            except EXPECTED as error:
                tell(wording(error))

    players = threading.Thread(target=follow, name="players", daemon=True)
    players.start()
    try:
        yield
    finally:
        stopping.set()
        players.join()


def _program() -> str:
    """How to call this installation from a second terminal, where its environment is not active."""
    script = Path(sys.executable).with_name("turnwright.exe" if os.name == "nt" else "turnwright")
    return subprocess.list2cmdline([str(script)] if script.exists() else [sys.executable, "-m", "turnwright"])
