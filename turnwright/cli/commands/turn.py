"""One step of the service from the shell: `poll`, `status`, `draft`, `approve`, `outbox`, `paste`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from resolver.text import Catalogue, Text
from turnwright.cli.games import amend_option, config_option, game_option, open_workspace, with_game
from turnwright.cli.output import json_option, language, prefer, show, show_json
from turnwright.errors import EXPECTED, TurnwrightError, wording
from turnwright.store import LARGEST_ID

if TYPE_CHECKING:
    from collections.abc import Callable

    from turnwright.game import Game

say = Catalogue(__file__, "turn.messages.toml")


def _for_each_game(config_path: Path, game_name: str | None, step: "Callable[[Game], bool]") -> None:
    """One game's trouble never stops the others, and shows in the exit status."""
    workspace, sound = open_workspace(config_path), True
    for name in [game_name] if game_name else workspace.names():
        try:
            game = workspace.game(name)
            prefer(game.language)
            sound &= step(game)
        except EXPECTED as error:
            show(wording(error), err=True)
            sound = False
    click.get_current_context().exit(0 if sound else 2)


@click.command()
@config_option
@game_option
def poll(config_path: Path, game_name: str | None) -> None:
    """Read the forum once, send what is approved, and redraft."""
    from turnwright.play import polling
    from turnwright.reports.status import headlines

    def progress(room: str, count: int) -> None:
        click.echo(say("progress", room=room, n=count).say(language()) + "\r", nl=False, err=True)

    def step(game: "Game") -> bool:
        done = polling.poll(game, progress if sys.stderr.isatty() else None)
        for trouble in dict.fromkeys(trouble.text for trouble in done.troubles):
            show(Text.join([game.name, trouble], ": "), err=True)
        if not done.troubles:
            show(say("polled", game=game.name, n=done.changes))
            show(Text.join(headlines(game), "\n"))
        return not done.troubles

    _for_each_game(config_path, game_name, step)


@click.command()
@config_option
@game_option
def status(config_path: Path, game_name: str | None) -> None:
    """Say where each game stands. Asks nothing of the forum."""
    from turnwright.reports.status import headlines, overview

    def step(game: "Game") -> bool:
        view = overview(game)
        show(Text.join(headlines(game), "\n"))
        if view.deadline:
            show(say("deadline", time=game.local_time(view.deadline)), indent=2)
        for room, read_at in view.read_at.items():
            when = game.local_time(read_at) if read_at else say("never")
            show(say("read_at" if game.room(room).url else "pasted_at", room=room, time=when), indent=2)
        return True

    _for_each_game(config_path, game_name, step)


@click.command()
@click.option("--exact", is_flag=True, help="Show the messages in the forum's markup, as they will be sent.")
@amend_option
@json_option
@with_game
def draft(game: "Game", exact: bool, amend: bool, as_json: bool) -> None:
    """Show the draft of the turn: questions, findings, and what each recipient will get."""
    from turnwright.cli.draftview import draft_json, show_doubts, show_messages, show_reports
    from turnwright.play.drafting import current_draft
    from turnwright.reports.status import headlines

    saved = current_draft(game, amend=amend)
    game.drafts.mark_shown(saved.number)
    if as_json:
        messages = [
            {"to": part.destination.describe().en, "body": part.body} for part in saved.proposal.parts
        ]
        show_json({"draft": saved.number, **draft_json(saved.draft, language()), "messages": messages})
        return
    show(say("draft_title", number=saved.number, turn=saved.turn), bold=True)
    show_doubts(saved.draft)
    if exact:
        show_messages(saved.proposal)
    else:
        show_reports(saved.proposal.lines, saved.proposal)
    show()
    show(Text.join(headlines(game), "\n"))
    if not game.drafts.is_approved(saved.number):
        flag = " --amend" if amend else ""
        show(
            say("how_to_answer", flag=flag)
            if saved.draft.questions
            else say("how_to_approve", number=saved.number)
        )


@click.command()
@click.argument("number", type=click.IntRange(1, LARGEST_ID), required=False)
@click.option("--early", is_flag=True, help="Approve although some players have not finished.")
@with_game
def approve(game: "Game", number: int | None, early: bool) -> None:
    """Post draft NUMBER, by default the one that `draft` last showed, if it is still current."""
    from turnwright.play import approving

    if number is None:
        if (shown := game.drafts.last_shown()) is None:
            raise TurnwrightError(say("look_first"))
        number = shown.number
    approval = approving.approve(game, number, early=early)
    if approval.verdict == "stale":
        lines = [say("stale", number=number)]
        for change in approval.changes:
            lines.append(Text.join(["", change.text, change.url], "  "))
            lines += [Text.same(f"    - {line}") for line in change.removed]
            lines += [Text.same(f"    + {line}") for line in change.added]
        raise TurnwrightError(Text.join([*lines, say("look_again")], "\n"))
    show(say(approval.verdict, number=number))
    _show_deliveries(game, number)


def _show_deliveries(game: "Game", draft_number: int | None = None) -> None:
    from turnwright.reports.status import describe_delivery, headlines

    for delivery in game.outbox.of_draft(draft_number) if draft_number else ():
        if delivery.entry.status == "delivered":
            show(describe_delivery(delivery))
    show(Text.join(headlines(game), "\n"))
    if game.outbox.pending():
        show(say("how_to_deliver"))


@click.command()
@click.option("--show", "shown", type=int, metavar="N", help="Print message N alone, ready to copy.")
@click.option("--arrived", type=int, metavar="N", multiple=True, help="Message N is on the forum.")
@click.option("--resend", type=int, metavar="N", help="Message N is not on the forum: send it again.")
@with_game
def outbox(game: "Game", shown: int | None, arrived: tuple[int, ...], resend: int | None) -> None:
    """List the approved messages that have not arrived, copy one out, or settle a doubt."""
    from turnwright.play.publishing import confirm_arrival, pending_delivery, send_again

    if shown is not None:
        click.echo(pending_delivery(game, shown).entry.part.body)
        return
    for entry_id in arrived:
        confirm_arrival(game, entry_id)
    if resend is not None:
        send_again(game, resend)
    _show_deliveries(game)


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--room", help="Which room, if there are several.")
@with_game
def paste(game: "Game", file: BinaryIO, room: str | None) -> None:
    """Add a room's posts from a saved page or copied text. FILE may be - for standard input."""
    from scraper.limits import FILE_BYTES
    from turnwright.play import polling
    from turnwright.play.reading import take_by_hand
    from turnwright.reports.status import headlines

    changes = take_by_hand(game, game.room(room), file.read(FILE_BYTES + 1), getattr(file, "name", "-"))
    polling.poll(game)
    show(say("polled", game=game.name, n=changes))
    show(Text.join(headlines(game), "\n"))


COMMANDS = [poll, status, draft, approve, outbox, paste]
