"""The demo itself: set the table, then hand it to the newcomer or play it unattended."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from resolver.text import Catalogue, Language, Text
from turnwright.demo.scenario import Scenario, ScriptedTurn, load_scenario
from turnwright.demo.table import PASSWORD, DemoTable
from turnwright.desk.server import Served, announce, serving
from turnwright.errors import TurnwrightError
from turnwright.logs import log_to
from turnwright.play.approving import approve
from turnwright.play.drafting import current_draft
from turnwright.play.polling import poll
from turnwright.play.ruling import Bench
from turnwright.practice.forum import PracticeForum
from turnwright.reports.status import headlines
from turnwright.service import Service, wait_for_stop

say = Catalogue(__file__)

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
            for turn in scenario.turns:
                _play(table, turn, tell)
        else:
            _hand_over(
                table, scenario, tell, stack.enter_context(serving(table.workspace, language, port)), browse
            )


def _play(table: DemoTable, turn: ScriptedTurn, tell: Tell) -> None:
    game = table.game
    table.post_orders(turn)
    poll(game)
    while (saved := current_draft(game)).draft.questions:
        question = saved.draft.questions[0]
        Bench(game, saved).answer(question.id, question.options[0].id)
        tell(say("answered", question=question.text, answer=question.options[0].label))
    if turn.story:
        Bench(game, saved).story(turn.story)
    saved = current_draft(game)
    approve(game, saved.number)
    poll(game)
    if game.turns.standing().turn == saved.turn:
        raise TurnwrightError(Text.join(headlines(game), "\n"))
    marks = [part.mark for part in saved.proposal.parts]
    for post in game.forum.read_end(table.thread).posts:
        if any(mark in post.text for mark in marks):
            tell(say("published", author=post.author, text=post.text))
    tell(Text.join(headlines(game), "\n"))


def _hand_over(table: DemoTable, scenario: Scenario, tell: Tell, desk: Served, browse: bool) -> None:
    table.post_orders(scenario.turns[0])
    poll(table.game)
    tell(
        say(
            "guide",
            thread=table.thread,
            players=", ".join(scenario.players),
            password=PASSWORD,
            program=_program(),
            config=subprocess.list2cmdline(["--config", str(table.workspace.config_path)]),
        )
    )
    announce(desk, tell, browse=browse)
    tell(say("stopping"))
    with Service(table.workspace, tell):
        wait_for_stop()


def _program() -> str:
    """How to call this installation from a second terminal, where its environment is not active."""
    script = Path(sys.executable).with_name("turnwright.exe" if os.name == "nt" else "turnwright")
    return subprocess.list2cmdline([str(script)] if script.exists() else [sys.executable, "-m", "turnwright"])
