"""A new game: from a thread's address, or wholly by hand."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from resolver.system import find_system, system_names
from resolver.text import Catalogue, Language, Text
from resolver.validation import validate
from scraper.engines import engine_names
from scraper.errors import ScraperError
from scraper.forum import Access
from turnwright.config import Config
from turnwright.desk.attempts import Attempt, attempts, on_the_desk, reteach, show_attempt, typed_cookies
from turnwright.desk.context import Link, current_workspace
from turnwright.desk.feedback import done
from turnwright.desk.labels import with_labels
from turnwright.errors import TurnwrightError
from turnwright.logs import keep_out_of_log
from turnwright.setting_up.founding import NewGame, found_in
from turnwright.setting_up.sampling import sample
from turnwright.setting_up.settings import save_cookies, save_profile

say = Catalogue(__file__, "setup.messages.toml")

blueprint = Blueprint("setup", __name__, url_prefix="/setup")
NAV = [Link("setup.index", say("new_game"), 20)]


@blueprint.app_template_global()
def time_zones() -> list[str]:
    return sorted(name for name in available_timezones() if "/" in name or name == "UTC")


@blueprint.app_template_global()
def engines() -> list[tuple[str, str]]:
    return [(name, name) for name in engine_names()]


def _systems() -> list[tuple[str, Text]]:
    return [(name, find_system(name).title) for name in reversed(system_names())]


@blueprint.get("")
def index() -> str:
    return render_template("setup/index.html", systems=_systems())


@blueprint.post("")
def look() -> ResponseReturnValue:
    workspace, typed = current_workspace(), request.form
    url = typed["url"].strip()
    url = url if "://" in url else f"https://{url}"
    settings: dict[str, Any] = {
        key: typed[key].strip() for key in ("username", "zone", "profile") if typed.get(key)
    }
    settings |= {"obey_robots": False} if "robots_leave" in typed else {}
    game = {"name": "\0", "file": "game.toml", "room": [{"name": "main", "url": url}], **settings}
    if any(room.url == url for other in workspace.config.games for room in other.rooms):
        raise TurnwrightError(say("thread_in_use"))
    with with_labels(say):
        config = validate(Config, {"game": [game]}).games[0]
    password, api_key, cookies = typed.get("password", ""), typed.get("api_key", "").strip(), typed_cookies()
    if bool(config.username) != bool(password or api_key or cookies):
        raise TurnwrightError(say("password_needed") if config.username else say("username_needed"))
    access = Access(
        config.username,
        password,
        api_key,
        profile=config.profile,
        zone=config.zone,
        obey_robots=config.obey_robots,
    )
    keep_out_of_log(password, api_key)
    if cookies:
        settings["cookies"] = save_cookies(workspace, url, cookies)
        access = replace(access, cookie_file=workspace.folder / settings["cookies"])
    try:
        attempt = Attempt(url, access, sample(access, url), settings | {"zone": config.zone})
    except ScraperError as error:
        raise TurnwrightError(on_the_desk(error)) from None
    return redirect(url_for(".posts", key=attempts.put(attempt)), 303)


@blueprint.get("/<key>")
def posts(key: str) -> str:
    return show_attempt("setup/posts.html", key, systems=_systems())


@blueprint.post("/<key>/learn")
def learn(key: str) -> ResponseReturnValue:
    reteach(key)
    return done()


@blueprint.post("/<key>")
def found(key: str) -> ResponseReturnValue:
    attempt = attempts.get(key)
    settings = dict(attempt.settings)
    if attempt.sample.profile:
        host = urlsplit(attempt.url).hostname or "forum"
        settings["profile"] = save_profile(current_workspace(), host, attempt.sample.profile)
    players = tuple(name for name in attempt.authors if name in request.form.getlist("players"))
    answer = _found(settings, attempt.url, players, attempt.access)
    attempts.take(key)
    return answer


@blueprint.post("/by-hand")
def by_hand() -> ResponseReturnValue:
    gm, players = request.form.get("gm", "").strip(), request.form.get("players", "").splitlines()
    settings = {"gm": [gm] if gm else [], "zone": request.form.get("zone", "").strip()}
    return _found(settings, "", tuple(filter(None, map(str.strip, players))), Access())


def _found(
    settings: dict[str, Any], url: str, players: tuple[str, ...], access: Access
) -> ResponseReturnValue:
    language: Language = "ru" if request.form.get("language") == "ru" else "en"
    room = {"name": say("main_room").say(language), "url": url}
    table = settings | {"name": " ".join(request.form.get("name", "").split()), "room": [room]}
    new = NewGame(table, request.form["rules"], language, access.password, access.api_key, players)
    with with_labels(say):
        name = found_in(current_workspace(), new)
    return done(say("founded"), url_for("settings.start", game=name))
