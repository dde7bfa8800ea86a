"""One game's turn under way: who has posted, and each room's reading or pasting."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from resolver.text import Catalogue
from turnwright.desk.context import Link, current_game, game_blueprint, language
from turnwright.desk.feedback import done
from turnwright.errors import TurnwrightError
from turnwright.play.deadlines import due_dates
from turnwright.play.polling import poll
from turnwright.play.publishing import publish
from turnwright.play.reading import take_by_hand
from turnwright.reports.agenda import agenda

say = Catalogue(__file__, "turn.messages.toml")

blueprint = game_blueprint("turn")
NAV = [Link("turn.show", say("tab"), 10)]


@blueprint.get("/")
def show() -> str:
    game = current_game()
    plan = agenda(game)
    actors = [actor for actor in game.system.actors(game.state) if actor.gives_orders]
    due = due_dates(game, plan.view.standing.turn)
    return render_template("turn.html", game=game, plan=plan, actors=actors, due=due)


@blueprint.post("/check")
def check() -> ResponseReturnValue:
    polled = poll(current_game())
    # What went wrong stays on the page until it is mended.
    return done(
        None if polled.troubles else say("checked" if polled.changes else "no_news", n=polled.changes)
    )


@blueprint.post("/paste")
def paste() -> ResponseReturnValue:
    game = current_game()
    room, text = game.room(request.form["room"]), request.form.get("text", "")
    sources = [(file.read(), file.filename) for file in request.files.getlist("file") if file.filename]
    if text.strip():
        sources.append((text.encode(), say("pasted_text").say(language())))
    if not sources:
        raise TurnwrightError(say("nothing_given"))
    changes = sum(take_by_hand(game, room, content, name) for content, name in sources)
    publish(game)  # the paste may hold a result that the GM copied out
    return done(say("taken" if changes else "nothing_new", room=room.name, n=changes))
