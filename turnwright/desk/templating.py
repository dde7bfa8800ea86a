"""What every template can use: wordings, times, safe links and the navigation."""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

from flask import Flask, current_app, g, request, url_for
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context

from resolver.text import Catalogue, Text
from turnwright.desk.context import Link, current_workspace, language
from turnwright.desk.feedback import Form, feedback

say = Catalogue(__file__)

# A post must not reverse or hide the words around it.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_ESCAPED_CYRILLIC = re.compile("(?:%D[01]%[89AB][0-9A-F])+", re.IGNORECASE)


def set_up_templates(app: Flask, links: Sequence[Link]) -> None:
    environment = app.jinja_env
    environment.autoescape = True
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.finalize = _shown
    environment.filters.update(web_address=_web_address, ago=_ago, say=lambda text: text.say(language()))
    environment.filters.update(legible=_legible)
    environment.globals.update(
        t=_wording,
        language=language,
        feedback=feedback,
        Form=Form,
        here=_here,
        navigation=lambda of_game: _navigation(links, of_game),
        game_names=lambda: list(current_workspace().games),
    )


@cache
def catalogue_of(template: str) -> Catalogue:
    """`draft.html` and all of `draft/` are worded in `pages/draft.messages.toml`."""
    page = re.split(r"[./]", template)[0]
    own = Catalogue(str(Path(__file__).parent / "pages" / page), f"{page}.messages.toml")
    return own if own.path.exists() else say


@pass_context
def _wording(context: Context, key: str, /, **facts: object) -> str:
    own = catalogue_of(context.name or "")
    return (own if key in own else say)(key, **facts).say(language())


@pass_context
def _shown(_: Context, value: object) -> object:
    if isinstance(value, Text):
        value = value.say(language())
    if type(value) is str:
        return _CONTROLS.sub("\ufffd", value)
    return "" if value is None else value


def _web_address(url: str) -> str:
    """An address from a forum, or nothing if following it could do more than open a page."""
    return url if re.fullmatch(r"https?://[^\s\\]+", url, re.IGNORECASE) else ""


def _legible(words: Text | str) -> str:
    """An address that is quoted in a message is spelled as the browser's address bar shows it."""
    plain = words.say(language()) if isinstance(words, Text) else words
    return _ESCAPED_CYRILLIC.sub(lambda found: unquote(found[0]), plain)


def _ago(moment: datetime) -> Text:
    seconds = (current_workspace().clock() - moment).total_seconds()
    for unit, length, least in (("days", 86_400, 2), ("hours", 3600, 1), ("minutes", 60, 1)):
        if (count := int(abs(seconds) // length)) >= least:
            return say("ago" if seconds > 0 else "ahead", span=say(unit, n=count))
    return say("just_now")


def _here() -> str:
    """This page's address, to come back to. That of the login holds the token, and is never repeated."""
    if request.method != "GET" or request.endpoint in ("login", None):
        return "/"
    query = request.query_string.decode(errors="replace")
    return quote(request.path) + (f"?{query}" if query else "")


def _navigation(links: Sequence[Link], of_game: bool) -> list[tuple[str, Text, bool]]:
    """Each link's address, its label, and whether it leads to the page that is open."""
    return [
        (url_for(link.endpoint), link.label, link.endpoint.partition(".")[0] == request.blueprint)
        for link in sorted(links, key=lambda link: link.order)
        if current_app.url_map.is_endpoint_expecting(link.endpoint, "game") == of_game
        and (not of_game or "game_name" in g)
        and link.shown()
    ]
