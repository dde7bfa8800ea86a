"""The Flask application: its guards, its pages, and what it says when something goes wrong."""

import importlib
import pkgutil
from datetime import timedelta
from typing import Any

from flask import Flask, current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from resolver.text import Catalogue, Language, Text
from turnwright.desk import pages
from turnwright.desk.context import LANGUAGE_COOKIE, Link, NameConverter
from turnwright.desk.feedback import refused, way_back
from turnwright.desk.keys import load_keys
from turnwright.desk.security import MAX_REQUEST_BYTES, secure
from turnwright.desk.templating import set_up_templates
from turnwright.errors import EXPECTED, wording
from turnwright.logs import log_path
from turnwright.workspace import Workspace

say = Catalogue(__file__)


def create_app(workspace: Workspace, language: Language | None = None) -> Flask:
    """With no `language`, the desk speaks the browser's until the GM chooses."""
    app = Flask(__name__)
    app.config.update(WORKSPACE=workspace, LANGUAGE=language)
    app.url_map.converters["name"] = NameConverter
    app.url_defaults(_stay_in_the_game)
    secure(app, load_keys(workspace.data), workspace.config.desk)
    app.add_url_rule("/language/<any(en, ru):code>", "language", _switch_language)
    set_up_templates(app, _add_pages(app))
    for kind in EXPECTED:
        app.register_error_handler(kind, _explain)
    app.register_error_handler(HTTPException, _refuse)
    return app


def _add_pages(app: Flask) -> list[Link]:
    links: list[Link] = []
    for found in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        page = importlib.import_module(found.name)
        app.register_blueprint(page.blueprint)
        links += getattr(page, "NAV", ())
    return links


def _stay_in_the_game(endpoint: str, values: dict[str, Any]) -> None:
    if "game_name" in g and current_app.url_map.is_endpoint_expecting(endpoint, "game"):
        values.setdefault("game", g.game_name)


def _switch_language(code: str) -> ResponseReturnValue:
    response = redirect(way_back(), 303)
    response.set_cookie(LANGUAGE_COOKIE, code, timedelta(days=365), httponly=True, samesite="Lax")
    return response


def _explain(error: Any) -> ResponseReturnValue:
    if request.method == "POST":
        return refused(wording(error))
    return _page(say("cannot_show"), wording(error), 409)


def _refuse(error: HTTPException) -> ResponseReturnValue:
    code = error.code or 500
    key = "csrf" if isinstance(error, CSRFError) else code if f"error_{code}" in say else 400
    advice = say(f"error_{key}_advice", limit=MAX_REQUEST_BYTES // 1_000_000, log=log_path())
    return _page(say(f"error_{key}"), advice, code)


def _page(title: Text, advice: Text, code: int) -> ResponseReturnValue:
    stranger = code in (403, 421)
    # The form cannot be trusted or finished, but a story that took an hour must not vanish with it.
    typed = request.form.get("text", "") if request.method == "POST" and code in (400, 500) else ""
    page = render_template("error.html", title=title, advice=advice, stranger=stranger, typed=typed)
    return page, code
