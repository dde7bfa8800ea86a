"""When orders are due: by the weekly schedule, the game file or the GM's word."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote
from zoneinfo import ZoneInfo

from resolver.text import Catalogue, Text
from resolver.validation import with_nearest
from turnwright.config import WEEKDAYS, GameConfig
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.store.calendar import EVERYBODY, Deadline
from turnwright.store.rulings import SavedRuling

say = Catalogue(__file__, "deadlines.messages.toml")

# A result published just before the weekly hour must not close the next turn at once.
SHORTEST_TURN = timedelta(hours=12)
ABSENT = "absent:"  # starts the id of the question about an actor who has not posted
ONE_MORE_DAY = "extend"


@dataclass(frozen=True, slots=True)
class Due:
    """A turn's deadlines as the players are told them, and the grace that follows each."""

    common: datetime | None
    extended: Mapping[str, datetime]  # by actor
    grace: timedelta

    def of(self, actor: str) -> datetime | None:
        return self.common and max(self.common, self.extended.get(actor, self.common))

    def closes(self, actor: str = EVERYBODY) -> datetime | None:
        due = self.of(actor)
        return due and due + self.grace


def due_dates(game: Game, turn: int) -> Due:
    stored = game.calendar.deadlines(turn)
    common, stated = stored.pop(EVERYBODY, None), game.turns.state(turn).state.get("deadline")
    due = common.due if common else None
    if stated and not (common and common.set_by == "gm"):
        due = datetime.fromisoformat(stated)
    extended = {actor: deadline.due for actor, deadline in stored.items() if deadline.due}
    for actor, saved in _extra_days(game, turn):
        until = saved.at + timedelta(days=1)
        extended[actor] = max(until, extended.get(actor, until))
    return Due(due, extended, timedelta(minutes=game.config.grace_minutes))


def _extra_days(game: Game, turn: int) -> list[tuple[str, SavedRuling]]:
    """Each answer in force that gave an absent actor one more day."""
    standing = (saved for saved in game.rulings.history(turn) if not saved.withdrawn)
    return [
        (unquote(saved.ruling.subject.removeprefix(ABSENT)), saved)
        for saved in standing
        if saved.ruling.subject.startswith(ABSENT) and saved.ruling.values.get("choice") == ONE_MORE_DAY
    ]


def has_closed(game: Game, closes: datetime | None) -> bool:
    """After a sleep the clock is past the deadline before the last posts have been read."""
    if closes is None or game.clock() < closes or game.calendar.paused_until():
        return False
    readings = (game.rooms.get(room.name).read_at for room in game.config.rooms if room.url)
    return all(read_at and read_at >= closes for read_at in readings)


def next_scheduled(config: GameConfig, after: datetime) -> datetime | None:
    """The first weekly deadline that leaves the players time, by the clock of the game's zone."""
    zone, earliest = ZoneInfo(config.zone), after + SHORTEST_TURN
    days = (earliest.astimezone(zone).date() + timedelta(days=ahead) for ahead in range(8))
    slots = (
        datetime.combine(day, config.deadline_time, zone).astimezone(UTC)
        for day in days
        if WEEKDAYS[day.weekday()] in config.deadline_days
    )
    return next((slot for slot in slots if slot >= earliest), None)


def follow_schedule(game: Game) -> None:
    """Give an open turn its weekly deadline. It is stored, so that a changed schedule makes nobody late."""
    with game.db.transaction():
        standing = game.turns.standing()
        if standing.stage == "approved" or EVERYBODY in game.calendar.deadlines(standing.turn):
            return
        if due := next_scheduled(game.config, game.calendar.paused_until() or game.clock()):
            game.calendar.set_deadline(standing.turn, Deadline(EVERYBODY, due, "schedule"))


def set_deadline(game: Game, due: datetime | None, actor: str = EVERYBODY) -> Text:
    """Move the open turn's deadline, or extend it for one actor. None takes it away."""
    with game.db.transaction():
        turn = game.turns.standing().gathering
        if actor:
            actor = _actor_named(game, actor)
            common = due_dates(game, turn).common
            if due and (common is None or due <= common):
                raise TurnwrightError(say("not_an_extension"))
            # The later word replaces the earlier, however that was given.
            for name, saved in _extra_days(game, turn):
                if name == actor:
                    game.rulings.withdraw(turn, saved.ruling.id)
        game.calendar.set_deadline(turn, Deadline(actor, due, "gm"))
        time = game.local_time(due) if due else "—"
        return _noted(game, say("extended", actor=actor, time=time) if actor else say("moved", time=time))


def pause(game: Game, until: datetime) -> Text:
    """The forum is still read, but nothing falls due, and the players keep the time that they had left."""
    now = game.clock()
    if until <= now:
        raise TurnwrightError(say("pause_in_past"))
    with game.db.transaction():
        turn = game.turns.standing().gathering
        _shift(game, turn, game.calendar.paused_until() or now, until)
        game.calendar.pause(until)
        return _noted(game, say("paused", time=game.local_time(until)))


def resume(game: Game) -> Text:
    """End a pause early. The deadline stays where the pause put it, as the players were told."""
    game.calendar.pause(game.clock())
    return _noted(game, say("resumed"))


def _noted(game: Game, event: Text) -> Text:
    game.turns.record(game.turns.standing().gathering, event)
    return event


def _shift(game: Game, turn: int, stopped: datetime, until: datetime) -> None:
    due = due_dates(game, turn)
    if due.common is None or until <= stopped:
        return
    moved = next_scheduled(game.config, until) or until + max(due.common - stopped, SHORTEST_TURN)
    game.calendar.set_deadline(turn, Deadline(EVERYBODY, max(moved, due.common), "gm"))


def read_time(game: Game, text: str) -> datetime:
    """`2027-01-10 21:00` or `10.01.2027 21:00` in the game's zone; with no hour, at the usual one."""
    iso = re.sub(r"^(\d\d)\.(\d\d)\.(\d{4})", r"\3-\2-\1", text.strip())
    try:
        time = datetime.fromisoformat(iso)
    except ValueError:
        time = None
    if time is None or not 2000 <= time.year < 2200:
        raise TurnwrightError(say("not_a_time", text=text[:40]))
    if ":" not in iso:
        time = datetime.combine(time.date(), game.config.deadline_time)
    return time if time.tzinfo else time.replace(tzinfo=ZoneInfo(game.config.zone))


def _actor_named(game: Game, name: str) -> str:
    names = [actor.name for actor in game.system.actors(game.state)]
    for known in names:
        if known.casefold() == name.casefold():
            return known
    raise TurnwrightError(with_nearest(say("no_such_actor", name=name), name, names))
