"""One turn: actions or a round, then new sheets, then the order of the next round."""

from resolver.audit.findings import brief, finding
from resolver.audit.records import Entry
from resolver.dice.own import Dice
from resolver.draft import GM, PUBLIC, ActorTurn, Draft, Line, Order, private
from resolver.rulings import Docket
from resolver.text import Catalogue, Text
from resolver.turn import Turn
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.orders.gather import Declared, gather, room_owner
from resolver.wh40k.play.joining import hear_sheets
from resolver.wh40k.play.rounds import announce, play
from resolver.wh40k.play.table import Table
from resolver.wh40k.state.game import Game
from resolver.wh40k.state.loading import read_game, state_of
from resolver.wh40k.state.stage import Figure, Stage

say = Catalogue(__file__)


def resolve(turn: Turn, game: Game) -> Draft:
    stage, docket = Stage(game), Docket(turn.rulings)
    declared = gather(turn, stage, docket)
    rolls: dict[str, list[Entry]] = {}
    for entry in declared.ledger.entries:
        rolls.setdefault(declared.owners.get(entry.post.id, entry.post.author), []).append(entry)
    table = Table(stage, docket, Dice(turn.secrets), rolls)
    _notes(table, declared)
    play(table, declared.deeds, declared.unread)
    _note_who_is_told(table, declared.deeds)
    actors = {figure.name: _actor_turn(figure, declared.deeds) for figure in stage.figures}
    _unused_rolls(table, turn)
    for name, order in hear_sheets(table, declared.sheets, turn).items():
        actors[name] = _with_sheet(actors.get(name, ActorTurn()), order)
    announce(table)
    if not any(line.audience == PUBLIC for line in table.lines):
        table.tell(say("nothing"), item=False)
    players = dict.fromkeys(line.audience for line in table.lines if line.audience != GM)
    return Draft(
        turn=game.turn,
        next_state=state_of(read_game(state_of(_taught(stage.next_game(), declared.lessons)))),
        actors=actors,
        questions=docket.questions,
        findings=docket.findings,
        lines=(*(Line(_title(game), audience, "title") for audience in players), *table.lines),
        rolled=table.dice.rolled,
        deferred=declared.ledger.deferred,
    )


def _title(game: Game) -> Text:
    title = say("titled", title=game.title, n=game.turn) if game.title else say("turn", n=game.turn)
    return Text.join(filter(None, [title, game.scene.name]), ". ")


def _notes(table: Table, declared: Declared) -> None:
    for note in declared.ledger.notes:
        table.note(note)
    if declared.onlookers:
        table.note(say("onlookers", authors=", ".join(sorted(declared.onlookers))))
    for figure, name in table.stage.unknown_names():
        table.note(say("unknown_figure", name=figure.name, other=name))


def _note_who_is_told(table: Table, deeds: list[Deed]) -> None:
    for deed in deeds:
        if deed.withdrawn or deed.held:
            continue
        if deed.audience != PUBLIC:
            table.note(say("hidden" if deed.audience == GM else "kept_secret", action=deed.title), deed)
        elif deed.room_owner and deed.action.secret is None:
            table.note(say("witnessed", action=deed.title), deed)


def _unused_rolls(table: Table, turn: Turn) -> None:
    """A player is answered where they rolled."""
    key = "rolls_not_needed" if table.dice.has(PUBLIC) else "rolls_not_used"
    for name, entries in table.forum_rolls.items():
        for entry in entries:
            message = say("unused_roll", name=name, roll=brief(entry.roll.line))
            found = finding("unused_roll", entry.id, entry.post, message, evidence=entry.roll.line)
            owner = room_owner(turn, entry.post)
            line = Line(say(key, name=name), private(owner) if owner else PUBLIC)
            if table.docket.report(found) and line not in table.lines:
                table.lines.append(line)


def _actor_turn(figure: Figure, deeds: list[Deed]) -> ActorTurn:
    own = [deed for deed in deeds if deed.figure is figure]
    posted = any(deed.unread or not deed.withdrawn for deed in own)
    figures = {"wounds": figure.now.wounds, "down": figure.down}
    return ActorTurn(tuple(deed.as_order() for deed in own), (), figures, posted, posted)


def _with_sheet(turn: ActorTurn, sheet: Order) -> ActorTurn:
    return ActorTurn(turn.orders, (sheet,), turn.figures, posted=True, complete=True)


def _taught(game: Game, lessons: list[tuple[str, str]]) -> Game:
    words = dict(game.words)
    for meaning, word in lessons:
        words[meaning] = tuple(dict.fromkeys((*words.get(meaning, ()), word)))
    return game.model_copy(update={"words": words})
