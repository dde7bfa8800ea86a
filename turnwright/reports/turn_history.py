"""What happened in a turn, in the order of time."""

from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from resolver.text import Catalogue, Text
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.statetree import differences

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Event:
    at: datetime
    text: Text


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
        events.append(
            Event(saved.at, say("withdrawn_ruling" if saved.withdrawn else "ruling", ruling=saved.about))
        )
    for before, after in pairwise(states):
        if after.source == "edit":
            changes = (change.describe() for change in differences(before.state, after.state))
            events.append(Event(after.at, Text.join([say("edit", reason=after.reason), *changes], "; ")))
    return sorted(events, key=lambda event: event.at)
