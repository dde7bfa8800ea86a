"""What a page needs to know of the request: the workspace, the game and the reader's language."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote, unquote

from flask import Blueprint, abort, current_app, g, request
from werkzeug.routing import BaseConverter

from resolver.text import LANGUAGES, Language, Text
from turnwright.game import Game
from turnwright.store import LARGEST_ID
from turnwright.store.drafts import SavedDraft
from turnwright.workspace import Workspace

LANGUAGE_COOKIE = "turnwright_language"


@dataclass(frozen=True, slots=True)
class Link:
    """An entry of the navigation: among a game's tabs if its address names a game, else at the top."""

    endpoint: str
    label: Text
    order: int
    shown: Callable[[], bool] = lambda: True


class NameConverter(BaseConverter):
    """`<name:x>` in a route takes any name, also one with slashes, which servers decode too early."""

    def to_python(self, value: str) -> str:
        return unquote(value)

    def to_url(self, value: Any) -> str:
        escaped = str(value).replace("%", "%25").replace("/", "%2F").replace("\\", "%5C")
        return quote(escaped if escaped.strip(".") else escaped.replace(".", "%2E"), safe="")


def game_blueprint(name: str) -> Blueprint:
    """For pages about one game. Their views call `current_game`, and `url_for` fills in the game."""
    blueprint = Blueprint(name, __name__, url_prefix="/games/<name:game>")

    @blueprint.url_value_preprocessor
    def take_name(_: str | None, values: dict[str, Any] | None) -> None:
        g.game_name = (values or {}).pop("game")

    return blueprint


def current_workspace() -> Workspace:
    workspace: Workspace = current_app.config["WORKSPACE"]
    return workspace


def current_game() -> Game:
    if "game" not in g:
        g.game = current_workspace().game(g.game_name)
    game: Game = g.game
    return game


def language() -> Language:
    """The reader's choice, else the one that the desk was started in, else the browser's."""
    chosen = (
        request.cookies.get(LANGUAGE_COOKIE)
        or current_app.config["LANGUAGE"]
        or request.accept_languages.best_match(LANGUAGES)
    )
    return "ru" if chosen == "ru" else "en"


def stored_draft(number: int | None) -> SavedDraft | None:
    """The current game's draft of a number that came in a form or an address."""
    return current_game().drafts.get(number) if number and 0 < number < LARGEST_ID else None


def draft_of_form() -> SavedDraft:
    """Each form about a draft carries its number, so that it acts on what the GM saw."""
    return stored_draft(request.form.get("draft", type=int)) or abort(400)
