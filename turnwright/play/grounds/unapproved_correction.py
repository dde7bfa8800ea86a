"""Only the last published turn can be corrected, so approving the next would drop a waiting correction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from resolver.draft import Draft, Option, Question
from resolver.rulings import Docket, fingerprint
from resolver.text import Catalogue, Text
from resolver.turn import Ruling, Turn
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.grounds.inputs import is_ours

say = Catalogue(__file__)


def unapproved_changes(game: Game, turn: int) -> list[Text]:
    """What the GM has done to a published turn since its result, or its last correction, was approved."""
    published = game.drafts.approved(turn)
    if published is None:
        return []
    inputs = game.drafts.inputs(published.number)
    counted = {ruling.id for ruling in inputs.rulings}
    changes = [
        say("ruling_withdrawn" if saved.withdrawn else "ruling_made", ruling=saved.about)
        for saved in game.rulings.history(turn)
        if saved.withdrawn == (saved.ruling.id in counted)
    ]
    if (start := game.turns.state(turn)).state != inputs.state:
        changes.append(say("state_changed", reason=start.reason))
    return [*changes, *_moved_posts(game, inputs, published.draft)]


def _moved_posts(game: Game, inputs: Turn, published: Draft) -> Iterator[Text]:
    counted = (
        {post.id for post in inputs.posts} - {post.id for post in inputs.settled} - {*published.deferred}
    )
    places = [place for room in game.config.rooms for place in game.posts.of_turn(room.name, published.turn)]
    actors = system_of(inputs.state).actors(inputs.state)
    for post in game.posts.latest(place for place in places if place.moved and place.id not in counted):
        if not is_ours(game, post, actors):
            yield say("post_moved_in", post=post.id)
    for post_id in sorted(counted - {place.id for place in places}):
        if (place := game.posts.place(post_id)) and place.turn != published.turn:
            yield say("post_moved_out", post=post_id)


def with_unapproved(draft: Draft, rulings: Sequence[Ruling], changes: Sequence[Text]) -> Draft:
    if not changes:
        return draft
    docket, turn = Docket(rulings), draft.turn - 1
    text = say("unapproved", turn=turn, changes=Text.join(changes, "; "))
    options = (Option("without", say("without_correction", turn=turn)),)
    docket.ask(Question(f"correction:{turn}", text, options, fingerprint=fingerprint(changes)))
    return replace(draft, questions=(*docket.questions, *draft.questions))
