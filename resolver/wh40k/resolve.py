"""One turn: actions or a round, then new sheets, then the order of the next round."""

from collections.abc import Iterator

from resolver.audit.findings import brief, finding
from resolver.audit.records import Entry
from resolver.dice.own import Dice
from resolver.draft import PUBLIC, ActorTurn, Draft, Line, Order
from resolver.rulings import Docket
from resolver.text import Catalogue, Text
from resolver.turn import Turn
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.orders.gather import Declared, gather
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
    table = Table(stage, docket, Dice(turn.secrets), rolls, declared.unread)
    _notes(table, turn, declared)
    fought, before = stage.scene.fight, {figure: figure.now for figure in stage.figures}
    play(table, declared.deeds)
    actors = {figure.name: _actor_turn(figure, declared.deeds) for figure in stage.figures}
    _unused_rolls(table)
    changed = [
        one for one, was in before.items() if (one.now.wounds, one.now.loaded) != (was.wounds, was.loaded)
    ]
    if (
        shown := [one for one in stage.figures if not one.now.absent]
        if fought and declared.deeds
        else changed
    ):
        table.heading(say("standing"))
        for figure in shown:
            table.tell(Text.join(_standing(stage, figure)))
    for name, order in hear_sheets(table, declared.sheets, turn.rooms).items():
        actors[name] = _with_sheet(actors.get(name, ActorTurn()), order)
    announce(table)
    if not any(line.audience == PUBLIC for line in table.lines):
        table.tell(say("nothing"), item=False)
    title = say("titled", title=game.title, n=game.turn) if game.title else say("turn", n=game.turn)
    return Draft(
        turn=game.turn,
        next_state=state_of(read_game(state_of(_taught(stage.next_game(), declared.lessons)))),
        actors=actors,
        questions=docket.questions,
        findings=docket.findings,
        lines=(Line(title, PUBLIC, "title"), *table.lines),
        rolled=table.dice.rolled,
        deferred=declared.ledger.deferred,
    )


def _notes(table: Table, turn: Turn, declared: Declared) -> None:
    for note in declared.ledger.notes:
        table.note(note)
    if declared.onlookers:
        table.note(say("onlookers", authors=", ".join(sorted(declared.onlookers))))
    for figure, name in table.stage.unknown_names():
        table.note(say("unknown_figure", name=figure.name, other=name))
    secret = {room.name for room in turn.rooms if room.kind == "private"}
    for deed in declared.deeds:
        if deed.post and deed.post.room in secret and not deed.withdrawn:
            table.note(say("not_secret", name=deed.figure.name, action=deed.title), deed)


def _unused_rolls(table: Table) -> None:
    for name, entries in table.forum_rolls.items():
        stood = []
        for entry in entries:
            message = say("unused_roll", name=name, roll=brief(entry.roll.line))
            stood.append(
                table.docket.report(
                    finding("unused_roll", entry.id, entry.post, message, evidence=entry.roll.line)
                )
            )
        if any(stood):
            table.tell(
                say("rolls_not_needed" if table.dice.has(PUBLIC) else "rolls_not_used", name=name), item=False
            )


def _standing(stage: Stage, figure: Figure) -> Iterator[Text]:
    yield say("wounds", name=figure.name, n=figure.now.wounds, most=figure.most_wounds)
    if figure.down:
        yield say("down")
        return
    if figure.now.cover:
        yield say("in_cover")
    if figure.now.aiming:
        yield say("aiming")
    for weapon in dict.fromkeys(stage.weapons(figure)):
        if weapon.name in figure.now.loaded and not figure.is_npc:
            yield say("loaded", weapon=weapon.name, n=figure.loaded(weapon), most=weapon.magazine)


def _actor_turn(figure: Figure, deeds: list[Deed]) -> ActorTurn:
    own = [deed for deed in deeds if deed.figure is figure]
    posted = any(not deed.withdrawn for deed in own)
    figures = {"wounds": figure.now.wounds, "down": figure.down}
    return ActorTurn(tuple(deed.as_order() for deed in own), (), figures, posted, posted)


def _with_sheet(turn: ActorTurn, sheet: Order) -> ActorTurn:
    return ActorTurn(turn.orders, (sheet,), turn.figures, posted=True, complete=True)


def _taught(game: Game, lessons: list[tuple[str, str]]) -> Game:
    words = dict(game.words)
    for meaning, word in lessons:
        words[meaning] = tuple(dict.fromkeys((*words.get(meaning, ()), word)))
    return game.model_copy(update={"words": words})
