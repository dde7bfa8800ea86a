"""A game's rules, from a chosen turn on."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue

from resolver.text import Catalogue
from turnwright.desk import editor
from turnwright.desk.context import Link, current_game, game_blueprint
from turnwright.desk.feedback import done
from turnwright.editing.plans import planned, withdraw_plan
from turnwright.store import LARGEST_ID

say = Catalogue(__file__, "editor.messages.toml")

blueprint = game_blueprint("rules")
NAV = [Link("rules.index", say("rules"), 60)]
editor.add_editor(blueprint)
blueprint.context_processor(lambda: {"plans": lambda: planned(current_game())})


@blueprint.get("/rules")
def index() -> ResponseReturnValue:
    forms = editor.page_forms()
    return redirect(editor.address("listing", forms[0])) if forms else render_template("editor/none.html")


@blueprint.post("/planned/<int:plan>/withdraw")
def withdraw(plan: int) -> ResponseReturnValue:
    withdraw_plan(current_game(), min(plan, LARGEST_ID))
    return done(say("withdrawn"))
