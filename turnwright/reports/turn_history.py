"""What happened in a turn, in the order of time."""

from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from resolver.text import Catalogue, Text
from turnwright.errors import TurnwrightError
from turnwright.forms.changes import worded_changes
from turnwright.game import Game

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Event:
    at: datetime
    text: Text
    details: tuple[Text, ...] = ()


def chronicle(game: Game, turn: int) -> list[Event]:
    states = game.turns.states(turn)
    if not states:
        raise TurnwrightError(say("no_such_turn", turn=turn))
    events = [
        Event(step.since, say("turn_is", turn=turn, stage=say(f"stage_{step.stage}")))
        for step in game.turns.life(turn)
    ]
    events += [Event(entry.at, entry.text) for entry in game.turns.journal(turn)]
    for saved in game.rulings.history(turn):
        text = say("withdrawn_ruling" if saved.withdrawn else "ruling", ruling=saved.about)
        events.append(Event(saved.at, text))
    for before, after in pairwise(states):
        if after.source == "edit":
            changes = worded_changes(before.state, after.state).values()
            events.append(Event(after.at, say("edit", reason=after.reason), tuple(changes)))
    return sorted(events, key=lambda event: event.at)
