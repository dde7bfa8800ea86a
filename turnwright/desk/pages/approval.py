"""What each recipient will get, the one button, and the delivery that follows."""

from collections.abc import Sequence
from dataclasses import dataclass

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from poster.delivery import describe
from poster.markup import Block, legend, to_blocks
from poster.parts import Part
from resolver.draft import PUBLIC
from resolver.text import Catalogue
from turnwright.desk.context import Link, current_game, draft_of_form, game_blueprint, stored_draft
from turnwright.desk.feedback import done
from turnwright.desk.lastseen import changes_since_read
from turnwright.play import approving
from turnwright.play.drafting import current_draft
from turnwright.play.publishing import confirm_arrival, send_again
from turnwright.play.stages import awaited, is_ready
from turnwright.reports.agenda import agenda
from turnwright.store.drafts import SavedDraft

say = Catalogue(__file__, "approval.messages.toml")

blueprint = game_blueprint("approval")
blueprint.add_app_template_filter(describe, "delivery_status")
NAV = [Link("approval.show", say("tab"), 30)]


@dataclass(frozen=True, slots=True)
class Letter:
    """All that one audience gets: to read, and as it will be sent."""

    blocks: Sequence[Block]
    parts: Sequence[Part]


@blueprint.get("/approval")
def show() -> ResponseReturnValue:
    game = current_game()
    saved = current_draft(game, amend="amend" in request.args)
    if game.drafts.is_approved(saved.number):
        return redirect(url_for(".delivery", number=saved.number))
    kind, refused = saved.proposal.kind, request.args.get("refused", type=int)
    return render_template(
        "approval/preview.html",
        game=game,
        saved=saved,
        plan=agenda(game),
        letters=_letters(saved),
        refused=refused,
        changes=changes_since_read(saved, refused),
        is_early=kind == "result" and not is_ready(game, saved.draft),
        awaited=awaited(game, saved.draft),
        is_empty=approving.corrects_nothing(game, saved),
    )


def _letters(saved: SavedDraft) -> list[Letter]:
    language, proposal = current_game().turns.state(saved.turn).state["language"], saved.proposal
    letters = []
    for audience in sorted(dict.fromkeys(part.audience for part in proposal.parts), key=PUBLIC.__ne__):
        blocks = to_blocks((line for line in proposal.lines if line.audience == audience), language)
        parts = [part for part in proposal.parts if part.audience == audience]
        letters.append(Letter([*blocks, *legend(blocks, language)], parts))
    return letters


@blueprint.post("/approval")
def approve() -> ResponseReturnValue:
    seen = draft_of_form()
    verdict = approving.approve(current_game(), seen.number, early="early" in request.form).verdict
    if verdict == "stale":
        amend = 1 if seen.proposal.kind == "correction" else None
        return done(to=url_for(".show", amend=amend, refused=seen.number))
    return done(say(verdict), url_for(".delivery", number=seen.number))


@blueprint.get("/approval/<int:number>")
def delivery(number: int) -> str:
    game, saved = current_game(), stored_draft(number)
    if saved is None or not game.drafts.is_approved(number):
        abort(404)
    deliveries = game.outbox.of_draft(number)
    return render_template("approval/delivery.html", game=game, saved=saved, deliveries=deliveries)


@blueprint.post("/outbox/<int:entry>/arrived")
def arrived(entry: int) -> ResponseReturnValue:
    confirm_arrival(current_game(), entry)
    return done(say("noted"))


@blueprint.post("/outbox/<int:entry>/again")
def again(entry: int) -> ResponseReturnValue:
    send_again(current_game(), entry)
    return done()
