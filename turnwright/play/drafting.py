"""The draft of a turn, made again whenever anything that it rests on has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.metadata import version

from poster.compose import compose
from poster.routing import SecretWay, Venue
from resolver.adjudicate import adjudicate
from resolver.dice.proof import commitment_lines
from resolver.draft import GM, PUBLIC, Draft, Line
from resolver.rulings import fingerprint
from resolver.text import Catalogue, Text
from resolver.turn import State, Turn
from scraper.posts import Post
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.grounds.absent_players import overdue, with_absent
from turnwright.play.grounds.corrections import correction_lines
from turnwright.play.grounds.inputs import dice_audiences, gather
from turnwright.play.grounds.unapproved_correction import unapproved_changes, with_unapproved
from turnwright.play.grounds.unknown_results import unknown_messages, with_unknown_messages
from turnwright.play.grounds.venues import readers, venues
from turnwright.play.reading import unread_rooms
from turnwright.play.stages import editable_turn, follow_draft
from turnwright.store.drafts import Kind, Proposal, SavedDraft

say = Catalogue(__file__)


@dataclass(frozen=True, slots=True)
class Grounds:
    """All that a draft's messages depend on. While these stay the same, so do the messages."""

    kind: Kind
    inputs: Turn
    venues: Sequence[Venue]
    readers: Mapping[str, Sequence[Post]]
    private_by: Sequence[SecretWay]
    overdue: Mapping[str, str]
    unknown: Sequence[Post]  # messages with a mark that the store never gave out
    unapproved: Sequence[Text]  # changes of the turn before
    following: State | None  # the turn under way, which a correction changes
    label: str  # differs after each approval, so that no two approved parts share a mark

    @property
    def basis(self) -> str:
        return fingerprint(_version(), asdict(self))


@cache
def _version() -> str:
    return version("turnwright")


def grounds_of(game: Game, turn: int) -> Grounds:
    inputs = gather(game, turn)
    kind: Kind = "result"
    if turn != game.turns.standing().turn:
        kind = "correction"
    elif game.config.own_dice and not inputs.secrets:
        kind = "opening"
        inputs = Turn(inputs.state, secrets=game.dice.prepare(turn, dice_audiences(game, inputs.state)))
    return Grounds(
        kind=kind,
        inputs=inputs,
        venues=venues(game),
        readers=readers(game, inputs.state),
        private_by=game.config.private_by,
        overdue=overdue(game, inputs) if kind == "result" else {},
        unknown=unknown_messages(game, turn) if kind == "result" else [],
        unapproved=unapproved_changes(game, turn - 1) if kind == "result" else [],
        following=game.state if kind == "correction" else None,
        label=f"{game.turns.uid}:{turn}:{game.drafts.approval_count()}",
    )


def current_draft(game: Game, *, amend: bool = False) -> SavedDraft:
    """The draft as things stand, or with `amend` the correction of the last published turn."""
    standing = game.turns.standing()
    if standing.stage == "approved" and not amend and (approved := game.drafts.approved(standing.turn)):
        return approved
    _refuse_unread_rooms(game)
    with game.db.transaction():  # one moment's view, while another process may be polling
        turn = editable_turn(game, amend=amend)
        grounds, last_version = grounds_of(game, turn), game.posts.last_version()
    saved = game.drafts.latest(turn)
    if saved is None or saved.basis != grounds.basis:
        saved = game.drafts.add(_propose(game, grounds), grounds.basis, last_version)
    if saved.proposal.kind == "result":
        follow_draft(game, saved.draft)
    return saved


def _refuse_unread_rooms(game: Game) -> None:
    """A room that could not be read must never pass for one in which nobody posted."""
    if unread := unread_rooms(game):
        name, troubles = unread[0].name, {trouble.place: trouble.text for trouble in game.rooms.troubles()}
        raise TurnwrightError(say("not_read_yet", room=name, cause=troubles.get(name, say("poll_first"))))


def _propose(game: Game, grounds: Grounds) -> Proposal:
    draft, lines = _resolve(game, grounds)
    composed = compose(
        lines,
        language=grounds.inputs.state["language"],
        label=grounds.label,
        venues=grounds.venues,
        readers=grounds.readers,
        secrets_by=grounds.private_by,
    )
    return Proposal(grounds.kind, draft, tuple(lines), composed.parts, composed.withheld)


def _resolve(game: Game, grounds: Grounds) -> tuple[Draft, Sequence[Line]]:
    state = grounds.inputs.state
    if grounds.kind == "opening":
        title = Line(say("opening_title", turn=state["turn"]), PUBLIC, "title")
        lines = (title, *commitment_lines(state["turn"], grounds.inputs.secrets))
        return Draft(state["turn"], state, lines=lines), lines
    draft = with_absent(adjudicate(grounds.inputs), grounds.inputs, grounds.overdue)
    draft = with_unknown_messages(draft, grounds.inputs.rulings, grounds.unknown)
    draft = with_unapproved(draft, grounds.inputs.rulings, grounds.unapproved)
    if grounds.kind == "correction" and (published := game.drafts.approved(draft.turn)):
        return draft, correction_lines(game, published.draft, draft)
    if game.drafts.was_undone(draft.turn):
        return draft, _with_notice(draft.lines, say("replaces_result", turn=draft.turn))
    return draft, draft.lines


def _with_notice(lines: Sequence[Line], notice: Text) -> list[Line]:
    audiences = dict.fromkeys(line.audience for line in lines if line.audience != GM)
    return [*(Line(notice, audience) for audience in audiences), *lines]
