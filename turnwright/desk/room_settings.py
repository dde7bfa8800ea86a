"""The settings' pages about a game's rooms, its players, and where a running campaign is taken over."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from resolver.views import views_of
from turnwright.desk.context import current_game, current_workspace
from turnwright.desk.editor import reason
from turnwright.desk.feedback import done
from turnwright.desk.labels import with_labels
from turnwright.desk.templating import catalogue_of
from turnwright.editing.by_form import make_edits
from turnwright.editing.players import actor_forms, strangers
from turnwright.editing.state import replace_state
from turnwright.errors import TurnwrightError
from turnwright.forms.entries import Edit
from turnwright.play.polling import poll
from turnwright.setting_up import rooms as room_changes
from turnwright.setting_up import takeover
from turnwright.store.posts import BEFORE_THE_GAME

say = catalogue_of("settings")

_POSTS_SHOWN = 30
_MOST_POSTS_SHOWN = 2000
_PRIVATE = "private:"


def rooms() -> str:
    game = current_game()
    state, views = game.state, views_of(game.system)
    actors = game.system.actors(state)
    return render_template(
        "settings/rooms.html",
        actors=actors,
        forms=actor_forms(state),
        members=list(game.posts.members()),
        strangers=strangers(game),
        troubles={trouble.place: trouble.text for trouble in game.rooms.troubles()},
        may_keep_secrets=views.with_secrets(state, secret=True) != views.with_secrets(state, secret=False),
        has_secrets=any(actor.has_secrets for actor in actors),
    )


def _typed_room() -> dict[str, str]:
    use, url = request.form.get("use", "common"), request.form.get("url", "").strip()
    kind, actor = ("private", use.removeprefix(_PRIVATE)) if use.startswith(_PRIVATE) else (use, "")
    start = {"first_post": request.form["first_post"].strip()} if "first_post" in request.form else {}
    return {"url": url, "kind": kind, "actor": actor, **start}


def add_room() -> ResponseReturnValue:
    room = _typed_room()
    if not (name := " ".join(request.form.get("name", "").split()) or room["actor"]):
        raise TurnwrightError(say("room_name_needed"))
    with with_labels(say):
        room_changes.add_room(current_workspace(), current_game().name, {"name": name, **room})
    return done(say("room_added", name=name))


def change_room() -> ResponseReturnValue:
    workspace, game, room = current_workspace(), current_game(), request.form["room"]
    discard = "discard" in request.form
    with with_labels(say):
        if "remove" in request.form:
            room_changes.remove_room(workspace, game.name, room, discard=discard)
        else:
            room_changes.change_room(workspace, game.name, room, _typed_room(), discard=discard)
    return done(say("saved"))


def read_now() -> ResponseReturnValue:
    found = poll(current_game())
    if found.troubles:
        raise TurnwrightError(found.troubles[0].text)
    return done(say("read", n=found.changes))


def match_players() -> ResponseReturnValue:
    game, edits = current_game(), []
    for form in actor_forms(game.state):
        for entry in form.entries:
            name = entry[form.identity]
            typed = {
                key: request.form.get(f"{key}:{name}", entry.get(key, "")).strip()
                for key in (form.identity, form.player)
            }
            changed = [((key,), value or None) for key, value in typed.items() if value != entry.get(key, "")]
            edits.append(Edit(form.key, name, tuple(changed)))
    make_edits(current_workspace(), game.name, edits, reason())
    return done(say("saved"))


def keep_secrets() -> ResponseReturnValue:
    game = current_game()
    with game.db.transaction():
        secret = request.form.get("results") == "private"
        replace_state(game, views_of(game.system).with_secrets(game.state, secret=secret), reason())
    return done(say("saved"))


def taking_over() -> str:
    game = current_game()
    shown = min(max(request.args.get("posts", _POSTS_SHOWN, type=int), 1), _MOST_POSTS_SHOWN)
    listed = {}
    for room in game.config.rooms:
        places = game.posts.live_before(room.name, None, shown)[::-1]
        listed[room.name] = list(zip(places, game.posts.latest(places), strict=True))
    return render_template("settings/takeover.html", listed=listed, shown=shown, aside=BEFORE_THE_GAME)


def set_turn() -> ResponseReturnValue:
    with with_labels(say):
        takeover.set_turn(current_game(), request.form.get("turn", type=int) or abort(400))
    return done(say("saved"))


def first_post() -> ResponseReturnValue:
    room, post = request.form["room"], request.form.get("post", "")
    room_changes.mark_first_post(current_workspace(), current_game().name, room, post)
    return done(say("saved"))


def trial() -> str:
    game = current_game()
    chosen = {room.name: request.args.get(f"room:{room.name}", "") for room in game.config.rooms}
    draft = takeover.trial(game, {room: post for room, post in chosen.items() if post})
    return render_template("settings/trial.html", draft=draft)


def add_pages(blueprint: Blueprint) -> None:
    for page in (rooms, taking_over, trial):
        blueprint.get(f"/settings/{page.__name__.replace('_', '-')}")(page)
    for action in (add_room, change_room, read_now, match_players, keep_secrets, set_turn, first_post):
        blueprint.post(f"/settings/{action.__name__.replace('_', '-')}")(action)
