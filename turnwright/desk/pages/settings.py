"""A game's settings: its first steps, deadlines and news, its forum, and how that is read."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from resolver.text import Catalogue
from scraper.errors import ScraperError
from scraper.forum import Access
from turnwright.config import WEEKDAYS
from turnwright.desk import room_settings
from turnwright.desk.attempts import Attempt, attempts, reteach, show_attempt, typed_cookies, uploaded_page
from turnwright.desk.context import Link, current_game, current_workspace, game_blueprint
from turnwright.desk.drawer import Drawer
from turnwright.desk.feedback import done
from turnwright.desk.labels import with_labels
from turnwright.errors import TurnwrightError
from turnwright.forms.entries import split_list
from turnwright.play import deadlines
from turnwright.play.stages import is_under_way
from turnwright.setting_up import settings
from turnwright.setting_up.doctor import Check, examine
from turnwright.setting_up.rooms import change_profile, loss_in
from turnwright.setting_up.sampling import Sample, Teaching, sample, teach
from turnwright.telling.gm import send

say = Catalogue(__file__, "settings.messages.toml")

blueprint = game_blueprint("settings")
NAV = [Link("settings.index", say("settings"), 90)]
room_settings.add_pages(blueprint)
blueprint.context_processor(
    lambda: {"current_game": current_game, "is_under_way": is_under_way, "loss_in": loss_in}
)

_checkups: Drawer[list[Check]] = Drawer()


@blueprint.get("/settings")
def index() -> ResponseReturnValue:
    return redirect(url_for(".timing" if is_under_way(current_game()) else ".start"))


@blueprint.get("/settings/start")
def start() -> str:
    return render_template("settings/start.html")


@blueprint.post("/settings/check")
def check() -> ResponseReturnValue:
    return redirect(url_for(".checked", key=_checkups.put(list(examine(current_game())))), 303)


@blueprint.get("/settings/check/<key>")
def checked(key: str) -> str:
    return render_template("settings/checked.html", checks=_checkups.get(key))


def _typed(*keys: str, switches: Iterable[str] = ()) -> dict[str, Any]:
    values = {key: request.form.get(key, "").strip() or None for key in keys}
    return values | {key: key in request.form for key in switches}


def _change(values: dict[str, Any]) -> ResponseReturnValue:
    with with_labels(say):
        settings.change_settings(current_workspace(), current_game().name, values)
    return done(say("saved"))


def _save_secrets(**values: str | None) -> None:
    workspace = current_workspace()
    settings.save_secrets(workspace.folder / workspace.config.secrets, current_game().name, values)


@blueprint.get("/settings/deadlines")
def timing() -> str:
    game = current_game()
    turn = game.turns.standing().gathering
    actors = [actor.name for actor in game.system.actors(game.state) if actor.gives_orders]
    due = deadlines.due_dates(game, turn)
    return render_template("settings/timing.html", turn=turn, due=due, actors=actors, weekdays=WEEKDAYS)


@blueprint.post("/settings/schedule")
def schedule() -> ResponseReturnValue:
    values = _typed("deadline_time", "grace_minutes", "absent", "zone")
    answer = _change(values | {"deadline_days": request.form.getlist("deadline_days")})
    deadlines.follow_schedule(current_workspace().game(current_game().name))
    return answer


@blueprint.post("/settings/deadline")
def deadline() -> ResponseReturnValue:
    game = current_game()
    due = None if "none" in request.form else deadlines.read_time(game, request.form.get("time", ""))
    return done(deadlines.set_deadline(game, due, request.form.get("actor", "")))


@blueprint.post("/settings/pause")
def pause() -> ResponseReturnValue:
    game = current_game()
    if "end" in request.form:
        return done(deadlines.resume(game))
    return done(deadlines.pause(game, deadlines.read_time(game, request.form.get("time", ""))))


@blueprint.post("/settings/players")
def telling() -> ResponseReturnValue:
    return _change(_typed("remind_hours", switches=["receipts"]))


@blueprint.post("/settings/notify")
def notify() -> ResponseReturnValue:
    """An address is kept only once a test message has reached it."""
    game = current_game()
    if "forget" in request.form:
        _save_secrets(notify=None)
        return done(say("saved"))
    typed = request.form.get("notify_secret", "").split()
    if not (addresses := typed or game.secrets.notify):
        raise TurnwrightError(say("address_needed"))
    send(game, addresses, say("test_message"))
    if typed:
        _save_secrets(notify=" ".join(typed))
    return done(say("test_sent"))


@blueprint.get("/settings/forum")
def forum() -> str:
    return render_template("settings/forum.html")


@blueprint.post("/settings/account")
def account() -> ResponseReturnValue:
    values = _typed("username") | {"gm": split_list(request.form.get("gm", ""))}
    given = {"password": request.form.get("password", ""), "api_key": request.form.get("api_key", "").strip()}
    game, cookies = current_game(), typed_cookies()
    if values["username"] and not (any(given.values()) or cookies or game.has_login):
        raise TurnwrightError(say("password_needed"))
    if not values["username"] and (any(given.values()) or cookies):
        raise TurnwrightError(say("username_needed"))
    if game.config.username and not values["username"]:
        settings.forget_login(current_workspace(), game.name)
        values["gm"].append(game.config.username)
    if cookies:
        values["cookies"] = settings.save_cookies(current_workspace(), _thread(), cookies)
    if any(given.values()):
        _save_secrets(**{key: value for key, value in given.items() if value})
    return _change(values)


@blueprint.post("/settings/forget-login")
def forget_login() -> ResponseReturnValue:
    settings.forget_login(current_workspace(), current_game().name)
    return done(say("login_forgotten"))


@blueprint.post("/settings/posting")
def posting() -> ResponseReturnValue:
    ways = request.form.get("private_by", "").split()
    return _change(_typed("markup", switches=["post_by_hand", "own_dice"]) | {"private_by": ways})


@blueprint.post("/settings/reading")
def reading() -> ResponseReturnValue:
    keys = ("poll_seconds", "pause_seconds", "timeout_seconds", "password_env", "api_key_env")
    _change_profile(request.form.get("profile", ""))
    return _change(_typed(*keys, switches=["obey_robots"]))


def _change_profile(profile: str) -> None:
    discard = "discard" in request.form
    change_profile(current_workspace(), current_game().name, profile, discard=discard)


def _thread() -> str:
    for room in current_game().config.rooms:
        if room.url:
            return room.url
    raise TurnwrightError(say("no_thread"))


@blueprint.post("/settings/posts")
def look() -> ResponseReturnValue:
    game = current_game()
    url, access = game.room(request.form.get("room")).url or _thread(), replace(game.access, login_file=None)
    try:
        seen = sample(access, url)
    except ScraperError as error:
        seen = Sample(problem=error)
    return redirect(url_for(".posts", key=attempts.put(Attempt(url, access, seen))), 303)


@blueprint.post("/settings/saved-page")
def study() -> ResponseReturnValue:
    """For a game by hand, whose forum Turnwright sees only in the pages that the GM saves."""
    access, teaching = Access(zone=current_game().config.zone), Teaching(page=uploaded_page() or abort(400))
    attempt = Attempt("", access, teach(access, "", teaching), teaching=teaching)
    return redirect(url_for(".posts", key=attempts.put(attempt)), 303)


@blueprint.get("/settings/posts/<key>")
def posts(key: str) -> str:
    return show_attempt("settings/posts.html", key)


@blueprint.post("/settings/posts/<key>/learn")
def learn(key: str) -> ResponseReturnValue:
    reteach(key)
    return done()


@blueprint.post("/settings/posts/<key>")
def adopt(key: str) -> ResponseReturnValue:
    workspace, attempt = current_workspace(), attempts.get(key)
    if attempt.sample.profile:
        host = urlsplit(attempt.url).hostname or "forum"
        _change_profile(settings.save_profile(workspace, host, attempt.sample.profile))
    attempts.take(key)
    return done(say("profile_adopted"), url_for(".forum"))


@blueprint.post("/settings/remove")
def remove() -> ResponseReturnValue:
    name = current_game().name
    if " ".join(request.form.get("name", "").split()).casefold() != name.casefold():
        raise TurnwrightError(say("type_the_name", name=name))
    settings.remove_game(current_workspace(), name)
    return done(say("game_removed", name=name), "/")
