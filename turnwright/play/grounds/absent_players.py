"""A player who has let the deadline pass is a question, unless the GM has said what to do."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import quote

from resolver.draft import Draft, Option, Question
from resolver.rulings import Docket, fingerprint
from resolver.text import Catalogue
from resolver.turn import Turn
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.deadlines import ABSENT, ONE_MORE_DAY, due_dates, has_closed

say = Catalogue(__file__)


def overdue(game: Game, inputs: Turn) -> dict[str, str]:
    """The actors to ask about if they have not posted, each with the deadline that passed."""
    if game.config.absent != "ask":
        return {}
    due = due_dates(game, inputs.state["turn"])
    actors = (actor.name for actor in system_of(inputs.state).actors(inputs.state) if actor.gives_orders)
    deadlines = {name: due.of(name) for name in actors if has_closed(game, due.closes(name))}
    return {name: game.local_time(time) for name, time in deadlines.items() if time}


def with_absent(draft: Draft, inputs: Turn, deadlines: Mapping[str, str]) -> Draft:
    docket = Docket(inputs.rulings)
    options = (Option("skip", say("go_on_without")), Option(ONE_MORE_DAY, say("one_more_day")))
    for name, time in deadlines.items():
        if name not in draft.actors or not draft.actors[name].posted:
            text = say("absent", actor=name, time=time)
            docket.ask(
                Question(ABSENT + quote(name), text, options, actor=name, fingerprint=fingerprint(time))
            )
    return replace(draft, questions=(*draft.questions, *docket.questions))
