"""The actors' sheets: editing them, taking in a new one, and the game file as a whole."""

from itertools import takewhile

from flask import Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from resolver.text import Catalogue
from turnwright.desk import editor
from turnwright.desk.context import Link, current_game, game_blueprint
from turnwright.desk.feedback import done
from turnwright.editing.by_form import state_at
from turnwright.editing.players import handover, newcomers_posts
from turnwright.editing.upload import import_files
from turnwright.errors import TurnwrightError
from turnwright.gamefile import game_file_text

say = Catalogue(__file__, "editor.messages.toml")

blueprint = game_blueprint("sheets")
NAV = [Link("sheets.index", say("sheets"), 50)]
editor.add_editor(blueprint)


@blueprint.get("/sheets")
def index() -> str:
    return render_template("editor/sheets.html", posts=newcomers_posts(current_game()))


@blueprint.post("/sheets/<key>/check")
def check(key: str) -> ResponseReturnValue:
    game, form = current_game(), editor.page_form(key)
    if not (text := request.form.get("text", "").replace("\r\n", "\n")).strip():
        raise TurnwrightError(say("no_post"))
    report = game.system.check_sheet(text, state_at(game, editor.when()))
    entry = dict(report.figures.get(form.key, {}))
    if author := request.form.get("author", "").strip():
        entry[form.player] = author
    return redirect(editor.address("checked", form, proposal=editor.proposals.put((entry, report))), 303)


@blueprint.get("/sheets/<key>/checked/<proposal>")
def checked(key: str, proposal: str) -> str:
    entry, report = editor.proposals.get(proposal)
    # After a blank line comes the sheet as a game file's table, which the form below replaces.
    lines = list(takewhile(lambda line: line.en, report.lines))
    facts = {"entry": entry, "findings": report.findings, "lines": lines, "proposal": proposal}
    return render_template("editor/checked.html", form=editor.page_form(key), **facts)


@blueprint.post("/sheets/<key>/handover")
def hand_over(key: str) -> ResponseReturnValue:
    form, player = editor.page_form(key), request.form.get("player", "")
    if not form.player:
        abort(404)
    edit = handover(form, request.args["name"], player)
    return editor.save_edits([edit], notice=say("handed_over", player=player.strip()))


@blueprint.get("/game.toml")
def export() -> Response:
    state = current_game().state
    response = Response(game_file_text(state), mimetype="application/toml")
    response.headers.set("Content-Disposition", "attachment", filename=f"game-turn-{state['turn']}.toml")
    return response


@blueprint.post("/game.toml")
def take_file() -> ResponseReturnValue:
    files = {file.filename: file.read() for file in request.files.getlist("file") if file.filename}
    changed = import_files(current_game(), files, editor.reason())
    return done(say("imported") if changed else say("unchanged"))
