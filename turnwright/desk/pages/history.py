"""Past turns and posts, the plots, and the ways back: undoing, moving a post, a backup."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import abort, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from resolver.text import Catalogue
from scraper.posts import Post
from turnwright.desk import plots
from turnwright.desk.context import Link, current_game, game_blueprint
from turnwright.desk.feedback import done
from turnwright.errors import TurnwrightError
from turnwright.play import undoing
from turnwright.play.moving_posts import move_post, turns_within_reach
from turnwright.play.stages import last_approved
from turnwright.reports import all_turns
from turnwright.reports.review import review
from turnwright.reports.turn_history import chronicle
from turnwright.store import backups
from turnwright.store.posts import BEFORE_THE_GAME

say = Catalogue(__file__, "history.messages.toml")

blueprint = game_blueprint("history")
NAV = [Link("history.index", say("tab"), 70)]

_MOST_WORDS_COMPARED = 8_000  # the comparison is quadratic at worst


@blueprint.get("/history")
def index() -> str:
    game = current_game()
    return render_template(
        "history/index.html",
        game=game,
        turns=all_turns.summaries(game)[::-1],
        last=last_approved(game),
        outside=all_turns.posts_outside(game),
        daily=backups.folder_of(game.db).absolute(),
        kept=backups.KEPT,
    )


@blueprint.get("/history/turns/<int:number>")
def turn(number: int) -> str:
    game = current_game()
    if number not in all_turns.turns_played(game):
        abort(404)
    approved = game.drafts.approved(number)
    return render_template(
        "history/turn.html",
        game=game,
        number=number,
        last=last_approved(game),
        events=chronicle(game, number),
        posts=all_turns.posts_of(game, number),
        review=approved and review(game, approved),
    )


@blueprint.get("/history/posts/<name:post_id>")
def post(post_id: str) -> str:
    game = current_game()
    place, versions = game.posts.place(post_id) or abort(404), game.posts.versions_of(post_id)
    alive = [version for version in versions if not version.post.deleted]
    earlier = {new.id: old.post for old, new in zip([alive[0], *alive], alive, strict=False)}
    turns = turns_within_reach(game)
    return render_template(
        "history/post.html",
        game=game,
        place=place,
        post=alive[-1].post,
        versions=[(one, list(_compared(earlier.get(one.id, one.post), one.post))) for one in versions],
        turns=turns if place.turn in (BEFORE_THE_GAME, *turns) else [],
        current=game.turns.standing().turn,
    )


def _compared(old: Post, new: Post) -> Iterator[tuple[str, str]]:
    """Runs of words, each `same`, `removed` or `added`."""
    before, after = (re.findall(r"\w+|\W", "\n".join([one.text, *one.rolls]).strip()) for one in (old, new))
    if before == after or max(len(before), len(after)) > _MOST_WORDS_COMPARED:
        yield "same", "".join(after)
        return
    for tag, start, end, new_start, new_end in SequenceMatcher(" ".__eq__, before, after).get_opcodes():
        if tag in ("replace", "delete"):
            yield "removed", "".join(before[start:end])
        if tag != "delete":
            yield "same" if tag == "equal" else "added", "".join(after[new_start:new_end])


@blueprint.post("/history/move")
def move() -> ResponseReturnValue:
    chosen = request.form["turn"]
    target = None if chosen == "none" else request.form.get("turn", type=int) or abort(400)
    return done(move_post(current_game(), request.form["post"], target))


@blueprint.get("/history/undo")
def confirm_undo() -> str:
    game = current_game()
    if (last := last_approved(game)) is None:
        raise TurnwrightError(say("nothing_to_undo"))
    return render_template("history/undo.html", number=last, dice_are_known=bool(game.dice.promised(last)))


@blueprint.post("/history/undo")
def undo() -> ResponseReturnValue:
    game = current_game()
    with game.exclusive():
        # A second click must not take back the turn before as well.
        if request.form.get("turn", type=int) != last_approved(game):
            raise TurnwrightError(say("undone_already"))
        number = undoing.undo(game)
    return done(say("undone", turn=number), url_for("draft.show"))


@blueprint.get("/history/growth")
def growth() -> str:
    return render_template("history/growth.html", curves=plots.curves(all_turns.growth(current_game())))


@blueprint.get("/history/dice")
def dice() -> str:
    players = [(one, plots.histograms(one)) for one in all_turns.luck(current_game())]
    return render_template("history/dice.html", players=players)


@blueprint.get("/history/backup")
def backup() -> ResponseReturnValue:
    game = current_game()
    with TemporaryDirectory(dir=game.db.path.parent) as folder:
        game.db.back_up(copy := Path(folder, "copy.db"))
        content = BytesIO(copy.read_bytes())
    name = f"turnwright-{game.clock():%Y-%m-%d}.db"
    return send_file(content, "application/vnd.sqlite3", as_attachment=True, download_name=name)
