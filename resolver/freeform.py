"""`rules = "none"`: any game at all. Every author is an actor, and the draft is the audit of their rolls."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal

import pydantic
from pydantic import AwareDatetime, BeforeValidator

from grammar.rolls.model import Roll
from resolver.audit.findings import brief, who
from resolver.audit.ledger import build_ledger
from resolver.audit.records import Entry, Ledger, PostRecord
from resolver.audit.repeats import report_repeats
from resolver.audit.settings import AuditSettings
from resolver.draft import GM, PUBLIC, ActorTurn, Draft, Line
from resolver.errors import ResolverError
from resolver.forms import audit_form, language_control
from resolver.rulings import Docket
from resolver.system import Actor, Field, ReadFile, RuleSystem, SheetReport, Understood, no_files
from resolver.text import Catalogue, Language, Text
from resolver.turn import State, Turn
from resolver.validation import Table, as_toml, folded, validate
from resolver.views import Control, Form, Group, Views

say = Catalogue(__file__, "freeform.messages.toml")

_Folded = BeforeValidator(folded)


class _GameFile(Table):
    rules: Annotated[Literal["none"], _Folded] = "none"
    language: Annotated[Language, _Folded] = "en"
    turn: int = pydantic.Field(default=1, ge=1)
    deadline: AwareDatetime | None = None
    players: tuple[str, ...] = ()  # whom a turn waits for; the rolls of others are audited too
    audit: AuditSettings = AuditSettings()


def audit_rolls(turn: Turn, docket: Docket) -> Ledger:
    """All that can be said with no rules. Only a post with rolls can be late."""
    ledger = build_ledger(turn, docket, lambda post: True, declares=lambda post: False)
    report_repeats(ledger, docket)
    return ledger


class _Views(Views):
    def forms(self, state: State) -> Sequence[Form]:
        players = Control(("players",), say("players"), "words", help=say("players_help"))
        game = Form("", "sheets", say("the_game"), (Group(None, (players, language_control())),), (state,))
        return [game, audit_form(state)]


class Freeform:
    views = _Views()

    @property
    def title(self) -> Text:
        return say("title")

    def starter(self, language: Language, authors: Sequence[str]) -> str:
        players = as_toml(list(filter(None, authors)))
        return say("starter", language=language, players=players).say(language)

    def load(self, game_file: Mapping[str, Any], read: ReadFile = no_files) -> State:
        return validate(_GameFile, game_file).model_dump(mode="json", exclude_none=True)

    def actors(self, state: State) -> Sequence[Actor]:
        return [Actor(name, (name,), has_secrets=False) for name in state.get("players", ())]

    def understand(self, text: str, *, comment: bool, state: State | None, author: str) -> list[Understood]:
        return []

    def order_fields(self, state: State) -> Sequence[Field]:
        return ()

    def resolve(self, turn: Turn) -> Draft:
        docket = Docket(turn.rulings)
        ledger = audit_rolls(turn, docket)
        listed = {name.casefold(): name for name in turn.state.get("players", ())}
        posts: dict[str, list[PostRecord]] = {name: [] for name in listed.values()}
        for record in ledger.posts:
            posts.setdefault(listed.get(record.post.author.casefold(), record.post.author), []).append(record)
        number = turn.state["turn"]
        lines = [Line(say("turn", turn=number), PUBLIC, "title"), *_rolls(posts, turn)]
        lines += [Line(note, GM) for note in ledger.notes]
        return Draft(
            turn=number,
            next_state={key: value for key, value in turn.state.items() if key != "deadline"}
            | {"turn": number + 1},
            actors={name: _actor_turn(records) for name, records in posts.items()},
            questions=docket.questions,
            findings=docket.findings,
            lines=tuple(lines),
            deferred=ledger.deferred,
        )

    def check_sheet(self, sheet: Mapping[str, Any] | str, state: State | None = None) -> SheetReport:
        raise ResolverError(say("no_sheets"))


def _actor_turn(records: Sequence[PostRecord]) -> ActorTurn:
    posted = any(record.entries or not (record.settled or record.deleted) for record in records)
    return ActorTurn(posted=posted, complete=posted)


def _rolls(posts: Mapping[str, Sequence[PostRecord]], turn: Turn) -> Iterator[Line]:
    """What was rolled in a private room is for the GM alone."""
    hidden = {room.name for room in turn.rooms if room.kind == "private"}
    entries = [[entry for record in records for entry in record.entries] for records in posts.values()]
    if not any(entries):
        yield Line(say("no_rolls"), PUBLIC)
    for audience in (PUBLIC, GM):
        for theirs in entries:
            if shown := [entry for entry in theirs if (entry.post.room in hidden) == (audience == GM)]:
                yield Line(who(shown[0].post), audience, "heading")
                yield from (Line(_describe(entry), audience, "item") for entry in shown)


def _describe(entry: Entry) -> Text:
    """Worded unlike any roller's line, so that the published post is never read as rolls."""
    roll = entry.roll
    if isinstance(roll, Roll):
        result = say(
            "result", dice=roll.dice + (f"{roll.modifier:+}" if roll.modifier else ""), total=roll.total
        )
    else:
        result = say("unreadable")
    parts = [say("for", result=result, comment=brief(roll.comment)) if roll.comment else result]
    if entry.trust == "claim" and entry.post.origin_known:
        parts.append(say("claim"))
    if entry.held:
        parts.append(say("held"))
    return Text.join(parts, " ")


SYSTEM: RuleSystem = Freeform()
