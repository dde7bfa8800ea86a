"""Every game at a glance."""

from flask import Blueprint, render_template

from resolver.text import Catalogue
from turnwright.desk.context import Link, current_workspace
from turnwright.errors import EXPECTED, wording
from turnwright.reports.agenda import agenda

say = Catalogue(__file__, "games.messages.toml")

blueprint = Blueprint("games", __name__)
NAV = [Link("games.index", say("games"), 10)]


@blueprint.get("/")
def index() -> str:
    workspace, games, broken = current_workspace(), [], {}
    for name in list(workspace.games):
        try:
            game = workspace.game(name)
            games.append((game, agenda(game)))
        except EXPECTED as error:
            broken[name] = wording(error)
    return render_template("games/index.html", games=games, broken=broken)
