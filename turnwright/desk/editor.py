"""The pages that edit any form of a rule system. Rules, sheets and the map each have them under their tab."""

import json
from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Response, abort, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from resolver.rulings import fingerprint
from resolver.system import SheetReport
from resolver.text import Text
from resolver.views import Control, Form, Values
from turnwright.desk.context import current_game, current_workspace, language
from turnwright.desk.drawer import Drawer
from turnwright.desk.feedback import done
from turnwright.desk.templating import catalogue_of
from turnwright.editing.by_form import When, make_edits, state_at
from turnwright.errors import TurnwrightError
from turnwright.forms import entries
from turnwright.forms.entries import Edit, Path
from turnwright.forms.spreadsheets import read_sheet, write_sheet
from turnwright.play.stages import is_under_way

say = catalogue_of("editor")

TOP = "game"  # stands in an address for the form whose key is empty

# Entries that were read from a player's post, with the values that no control shows.
proposals: Drawer[tuple[Values, SheetReport]] = Drawer()


def when() -> When:
    """Only the rules can be changed for a later turn."""
    given = request.args.get("when", "")
    if request.blueprint == "rules" and given.isascii() and given.isdigit() and len(given) <= 4:
        is_later = int(given) > current_game().turns.standing().turn
        return int(given) if is_later or request.method == "POST" else "now"
    return "amend" if given == "amend" else "now"


def page_forms() -> list[Form]:
    if "forms" not in g:
        g.forms = entries.forms_of(state_at(current_game(), when()))
    return [form for form in g.forms if form.page == request.blueprint]


def page_form(key: str) -> Form:
    return next((form for form in page_forms() if (form.key or TOP) == key), None) or abort(404)


def field_name(control: Control) -> str:
    return "v" + fingerprint(*control.path)


def pairs(control: Control) -> list[tuple[str, Text]]:
    return [(option.id, option.label) for option in control.options]


def address(view: str, form: Form | None = None, **values: Any) -> str:
    """Of one of these pages, keeping the chosen turn."""
    chosen = values.pop("when", when())
    key = form and (form.key or TOP)
    return url_for(f".{view}", key=key, when=None if chosen == "now" else chosen, **values)


def as_shown(form: Form, entry: Values) -> str:
    """Sent back with the form: only what the GM changed is saved, whatever else has changed meanwhile."""
    values = {field_name(one): entries.shown(one, entries.value_at(entry, one.path)) for one in form.controls}
    return json.dumps(values, ensure_ascii=False)


def _changes(form: Form) -> Iterator[tuple[Path, Any]]:
    try:
        was = dict(json.loads(request.form["_shown"]))
    except (ValueError, TypeError, RecursionError):
        abort(400)
    for control in form.controls:
        name = field_name(control)
        typed = [text.replace("\r\n", "\n") for text in request.form.getlist(name)]
        if name in was and typed != was[name]:
            yield control.path, entries.parsed(control, typed)


def needs_reason(form: Form | None = None) -> bool:
    """A sheet is somebody's. A form that names nobody, such as a scene, changes in the course of play."""
    somebodys = not form or (bool(form.identity) and not form.gms_own)
    return request.blueprint == "sheets" and is_under_way(current_game()) and somebodys


def reason(form: Form | None = None) -> str:
    game = current_game()
    usual = say(f"reason_{request.blueprint}" if is_under_way(game) else "reason_setup").say(game.language)
    if not (given := request.form.get("reason", "").strip()) and needs_reason(form):
        raise TurnwrightError(say("reason_needed"))
    return given or usual


def save_edits(
    edits: list[Edit], to: str = "", notice: Text | None = None, form: Form | None = None
) -> ResponseReturnValue:
    chosen = when()
    if not make_edits(current_workspace(), current_game().name, edits, reason(form), chosen):
        return done(say("unchanged"), to)
    if isinstance(chosen, int):
        return done(say("planned", turn=chosen), to)
    return done(say("amended") if chosen == "amend" else notice or say("saved"), to)


def _after(form: Form) -> str:
    if request.form.get("_stay") or not form.identity:
        return ""
    return address("index") if form.page == "sheets" else address("listing", form)


def listing(key: str) -> str:
    return render_template("editor/listing.html", form=page_form(key))


def entry(key: str) -> str:
    form, name = page_form(key), request.args.get("name", "")
    return render_template("editor/entry.html", form=form, name=name, entry=entries.entry_of(form, name))


def save(key: str) -> ResponseReturnValue:
    form = page_form(key)
    values = dict(_changes(form))
    if proposal := request.form.get("_proposal"):
        shown = {control.path[0] for control in form.controls}
        values |= {(name,): one for name, one in proposals.get(proposal)[0].items() if name not in shown}
    edit = Edit(form.key, request.args.get("name", ""), tuple(values.items()))
    return save_edits([edit], _after(form), form=form)


def remove(key: str) -> ResponseReturnValue:
    form = page_form(key)
    return save_edits([Edit(form.key, request.args["name"], remove=True)], _after(form), say("removed"), form)


def template(key: str) -> Response:
    form = _list_form(key)
    response = Response(write_sheet(form, language()), mimetype="text/csv")
    response.headers.set("Content-Disposition", "attachment", filename=f"{form.key}.csv")
    return response


def take_sheet(key: str) -> ResponseReturnValue:
    form, file = _list_form(key), request.files.get("file")
    if not (content := (file.read() if file else b"") or request.form.get("text", "").encode()).strip():
        raise TurnwrightError(say("no_table"))
    edits = read_sheet(form, content, whole="whole" in request.form)
    added, removed = sum(not edit.entry for edit in edits), sum(edit.remove for edit in edits)
    counts = {"added": added, "changed": len(edits) - added - removed, "removed": removed}
    return save_edits(edits, notice=say("sheet_taken", **counts), form=form)


def _list_form(key: str) -> Form:
    form = page_form(key)
    return form if form.takes_tables else abort(404)


def add_editor(blueprint: Blueprint) -> None:
    root = f"/{blueprint.name}/<key>"
    blueprint.get(root)(listing)
    blueprint.get(f"{root}/entry")(entry)
    blueprint.post(f"{root}/entry")(save)
    blueprint.post(f"{root}/remove")(remove)
    blueprint.get(f"{root}/template.csv")(template)
    blueprint.post(f"{root}/sheet")(take_sheet)
    # Globals, because macros that are imported see no others.
    helpers = (when, page_forms, field_name, pairs, address, as_shown, needs_reason, current_game)
    readers = (entries.shown, entries.worded, entries.value_at, entries.label_of)
    tools = {tool.__name__: tool for tool in (*helpers, *readers)}
    blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(editor=tools))
