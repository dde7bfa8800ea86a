"""The map, as the GM or as one actor sees it, with its cells to edit."""

from flask import Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from resolver.draft import Draft
from resolver.text import Catalogue
from resolver.views import Views, views_of
from turnwright.desk import editor
from turnwright.desk.context import Link, current_game, game_blueprint, language
from turnwright.desk.feedback import done
from turnwright.desk.map_layout import CELL, Chart, cell_name, column_name, spot_of
from turnwright.editing.state import replace_state
from turnwright.errors import EXPECTED, TurnwrightError
from turnwright.play.drafting import current_draft

say = Catalogue(__file__, "map.messages.toml")

blueprint = game_blueprint("map")
editor.add_editor(blueprint)
blueprint.context_processor(lambda: {"cell_name": cell_name, "column_name": column_name, "CELL": CELL})

# A Russian keyboard gives these for the Latin letters that they look like.
_LOOK_ALIKES = str.maketrans("АВСЕНКМОРТХУ", "ABCEHKMOPTXY", " -")


def _views() -> Views:
    return views_of(current_game().system)


def _has_map() -> bool:
    try:
        return _views().has_map
    except EXPECTED:
        return False  # the page that reports a broken game has tabs too


NAV = [Link("map.index", say("map"), 40, _has_map)]


def _draft() -> Draft | None:
    try:
        return current_draft(current_game()).draft
    except TurnwrightError:
        return None  # a room is not read yet: the map has no orders, and the draft's page says why


def _chart(in_language: str) -> Chart | None:
    game, viewer = current_game(), request.args.get("as") or None
    orders = None if request.args.get("orders") == "no" or not _views().has_map else _draft()
    if (seen := _views().map(game.state, orders, viewer)) is None:
        return None
    return Chart(seen, say("caption", name=viewer or game.name, turn=game.state["turn"]).say(in_language))


@blueprint.get("/map")
def index() -> str:
    game, chart = current_game(), _chart(language())
    if chart is None:
        return abort(404) if _views().has_map else render_template("map/none.html")
    typed = request.args.get("cell", "").strip()
    spot = spot_of(typed.upper().translate(_LOOK_ALIKES))
    form = next(iter(editor.page_forms()), None)
    cell = cell_name(spot) if spot else ""
    return render_template(
        "map/index.html",
        chart=chart,
        spoken=language(),
        viewer=request.args.get("as", ""),
        viewers=[actor.name for actor in game.system.actors(game.state) if actor.gives_orders],
        typed=typed,
        spot=spot,
        cell=cell,
        form=form,
        site=form and next((entry for entry in form.entries if entry[form.identity] == cell), None),
    )


@blueprint.get("/map.svg")
def picture() -> Response:
    """To be posted, so in the game's language."""
    game = current_game()
    chart = _chart(game.language) or abort(404)
    drawn = render_template("map/picture.svg", chart=chart, spoken=game.language)
    return Response(drawn, mimetype="image/svg+xml")


@blueprint.post("/map-knowledge")
def set_known() -> ResponseReturnValue:
    game, known = current_game(), request.form.get("known") == "yes"
    actor, cells = request.form["actor"], request.form["cells"].strip()
    with game.db.transaction():
        changed = replace_state(
            game, _views().with_known(game.state, actor, cells, known=known), editor.reason()
        )
    return done(
        say("opened" if known else "closed", cells=cells, name=actor) if changed else say("as_it_was")
    )
