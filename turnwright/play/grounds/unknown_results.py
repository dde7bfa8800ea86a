"""Results that are on the forum and not in the store, as after restoring a backup, must not go out again."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from poster.delivery import Entry, Result
from poster.marks import find_marks
from resolver.draft import Draft, Option, Question
from resolver.rulings import Docket
from resolver.text import Catalogue
from resolver.turn import Ruling
from scraper.posts import Post
from turnwright.game import Game
from turnwright.store.calendar import Calendar
from turnwright.store.database import Database
from turnwright.store.drafts import SavedDraft
from turnwright.store.outbox import StoredOutbox
from turnwright.store.shelf import Clock
from turnwright.store.turns import Turns

say = Catalogue(__file__)

_RESTORED = "restored"
_QUESTION = "forgotten:"  # starts the id of a question, which stored rulings hold


def unknown_messages(game: Game, turn: int) -> list[Post]:
    """The turn's posts that bear a mark which this store never gave out, and that no player wrote."""
    marked = {
        version.post.id: version.post
        for version in game.posts.versions_in(turn)
        if (marks := find_marks(version.post.text)) and not all(map(game.outbox.has_mark, marks))
    }
    if not marked:
        return []
    players = game.player_names - game.config.own_names
    posts = (post for post in marked.values() if post.author.casefold() not in players)
    return [post for post in posts if (place := game.posts.place(post.id)) and place.turn == turn]


def with_unknown_messages(draft: Draft, rulings: Sequence[Ruling], unknown: Sequence[Post]) -> Draft:
    docket = Docket(rulings)
    _results_among(unknown, docket)
    return replace(draft, questions=(*docket.questions, *draft.questions))


def _results_among(unknown: Sequence[Post], docket: Docket) -> list[Post]:
    """In each room, the first that the GM has called this turn's result. The docket keeps open questions."""
    options = (Option("result", say("is_the_result")), Option("other", say("is_something_else")))
    settled: set[str] = set()
    results = []
    for post in unknown:
        if post.room in settled:
            continue
        text = say("unknown_message", post=post.id, room=post.room, words=" ".join(post.text.split())[:80])
        answer = docket.ask(Question(_QUESTION + post.id, text, options, post=post.id))
        if answer != "other":
            settled.add(post.room)  # what follows may belong to later turns
        if answer == "result":
            results.append(post)
    return results


def _results(game: Game, turn: int) -> list[Post]:
    rulings = [ruling for ruling in game.rulings.in_force(turn) if ruling.subject.startswith(_QUESTION)]
    return _results_among(unknown_messages(game, turn), Docket(rulings)) if rulings else []


def written_later(game: Game, turn: int) -> set[str]:
    """The ids of the posts that follow such a result, and so belong to a later turn."""
    results = {post.room: post for post in _results(game, turn)}
    if not results:
        return set()
    published = max((post.posted for post in results.values() if post.posted), default=None)
    later: set[str] = set()
    for room in game.config.rooms:
        places = game.posts.of_turn(room.name, turn)
        ids = [place.id for place in places]
        if result := results.get(room.name):
            later.update(ids[ids.index(result.id) + 1 :])
        else:
            later.update(post.id for post in game.posts.latest(places) if _is_after(post, published))
    return later


def _is_after(post: Post, moment: datetime | None) -> bool:
    return bool(post.posted and moment and post.posted > moment)


def fill_outbox(game: Game, approved: SavedDraft) -> None:
    """A part that may be out already is left for the GM to settle."""
    posted = approved.proposal.kind == "result" and bool(_results(game, approved.turn))
    game.outbox.fill(approved.number, approved.proposal.parts)
    # A private message leaves no trace in the rooms.
    restored = str(approved.turn) in game.calendar.told(_RESTORED)
    for delivery in game.outbox.of_draft(approved.number):
        kind = delivery.entry.part.destination.kind
        if kind != "hand" and (posted or (restored and kind == "message")):
            _hold(game.outbox, delivery.entry)


def doubt_after_restoring(db: Database, game: str, clock: Clock) -> None:
    """What was unsent when the backup was taken may have gone out since."""
    outbox, turns = StoredOutbox(db, game, clock), Turns(db, game, clock)
    with db.transaction():
        for entry in outbox.unfinished():
            if entry.status != "by_hand":
                _hold(outbox, entry)
        standing = turns.standing()
        Calendar(db, game, clock).note_told(_RESTORED, str(standing.gathering))
        turns.record(standing.turn, say("restored"))


def _hold(outbox: StoredOutbox, entry: Entry) -> None:
    outbox.record(entry.id, Result("unsure", say("may_be_out", mark=entry.part.mark)))
