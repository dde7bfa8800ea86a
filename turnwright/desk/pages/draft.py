"""The draft, and the GM's rulings on it."""

from collections.abc import Sequence

from flask import abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from resolver.draft import Order
from resolver.system import Field
from resolver.text import Catalogue, Text
from turnwright.desk.context import Link, current_game, draft_of_form, game_blueprint
from turnwright.desk.feedback import done
from turnwright.desk.lastseen import changes_since_read
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.drafting import current_draft
from turnwright.play.ruling import OUTCOMES, Bench
from turnwright.play.stages import awaited
from turnwright.reports.agenda import agenda
from turnwright.reports.review import review
from turnwright.store import LARGEST_ID

say = Catalogue(__file__, "draft.messages.toml")

blueprint = game_blueprint("draft")
NAV = [Link("draft.show", say("tab"), 20)]


@blueprint.get("/draft")
def show() -> str:
    game = current_game()
    saved = current_draft(game, amend="amend" in request.args)
    if saved.proposal.kind == "opening":
        return render_template("draft/opening.html", saved=saved)
    news = [change for change in changes_since_read(saved) if change.added or change.removed]
    session["read"] = saved.number
    return render_template(
        "draft/show.html",
        game=game,
        review=review(game, saved),
        editable=not game.drafts.is_approved(saved.number),
        awaited=awaited(game, saved.draft) if saved.proposal.kind == "result" else [],
        unpasted=saved.proposal.kind == "result" and _has_unpasted_rooms(game),
        news=news,
        outcomes=OUTCOMES,
    )


def _has_unpasted_rooms(game: Game) -> bool:
    by_hand = any(not room.url for room in game.config.rooms)
    return by_hand and any(check.is_due for check in agenda(game).rooms)


@blueprint.post("/draft/answer")
def answer() -> ResponseReturnValue:
    reply = request.form.get("choice") or request.form.get("text", "")
    _bench().answer(request.form["question"], reply, remember="remember" in request.form)
    return _ruled(say("answered"))


@blueprint.post("/draft/reading")
def reading() -> ResponseReturnValue:
    """Only what the GM altered becomes a ruling; the rest goes on following the player's words."""
    bench = _bench()
    order = {one.id: one for one in bench.draft.all_orders()}.get(request.form["order"]) or abort(400)
    altered = {
        field.name: ",".join(_typed(field))
        for field in _fields()
        if set(_typed(field)) != set(shown_values(field, order))
    }
    if not altered:
        raise TurnwrightError(say("nothing_altered"))
    bench.change(order.id, altered)
    return _ruled()


@blueprint.post("/draft/add")
def add() -> ResponseReturnValue:
    given = {field.name: ",".join(_typed(field)) for field in _fields() if _typed(field)}
    if not given:
        raise TurnwrightError(say("nothing_to_add"))
    _bench().add(request.form["actor"], given)
    return _ruled()


@blueprint.post("/draft/modifier")
def modifier() -> ResponseReturnValue:
    value = request.form.get("quick") or request.form.get("value", "")
    _bench().modifier(request.form["order"], value, _reason())
    return _ruled()


@blueprint.post("/draft/outcome")
def outcome() -> ResponseReturnValue:
    order, chosen = request.form["order"], request.form["outcome"]
    if chosen == "void":
        _bench().void(order, _reason())
    else:
        _bench().outcome(order, chosen, request.form.get("raises", 0, type=int), _reason())
    return _ruled()


@blueprint.post("/draft/overrule")
def overrule() -> ResponseReturnValue:
    _bench().overrule(request.form["finding"], _reason())
    return _ruled()


@blueprint.post("/draft/story")
def story() -> ResponseReturnValue:
    bench, form = _bench(), request.form
    with current_game().db.transaction():
        if "ruling" in form:
            bench.withdraw(_ruling())
        bench.story(form["text"].replace("\r\n", "\n"), to=form.get("to", ""), after=form.get("after", ""))
    return _ruled(say("story_saved"))


@blueprint.post("/draft/withdraw")
def withdraw() -> ResponseReturnValue:
    _bench().withdraw(_ruling())
    return _ruled(say("withdrawn"))


@blueprint.app_template_global()
def shown_values(field: Field, order: Order | None) -> list[str]:
    """What a field's control holds when the form opens."""
    value = order.reading.get(field.name) if order else None
    values = [
        str(one) for one in (value if isinstance(value, list | tuple) else [value]) if one not in (None, "")
    ]
    offered = {option.id for option in field.options}
    return [one for one in values if one in offered or field.kind in ("text", "number")]


def _bench() -> Bench:
    return Bench(current_game(), draft_of_form())


def _fields() -> Sequence[Field]:
    state = current_game().turns.state(draft_of_form().turn).state
    return system_of(state).order_fields(state)


def _typed(field: Field) -> list[str]:
    return [value.strip() for value in request.form.getlist(f"field.{field.name}") if value.strip()]


def _reason() -> str:
    return " ".join(request.form.get("reason", "").split())


def _ruling() -> int:
    number = request.form.get("ruling", 0, type=int)
    return number if 0 < number < LARGEST_ID else abort(400)


def _ruled(notice: Text | None = None) -> ResponseReturnValue:
    """Back to the same place in the new draft, with the form closed."""
    amend = 1 if draft_of_form().proposal.kind == "correction" else None
    anchor = request.form.get("_anchor")
    return done(notice or say("ruled"), url_for(".show", amend=amend, _anchor=anchor or None))
