"""The turn's lines: what is public, each faction's own result, and the GM's notes."""

from dataclasses import replace
from typing import Literal

from resolver.draft import GM, PUBLIC, Line, private
from resolver.text import Catalogue, Text, capitalised
from resolver.wasteland.report.orders import order_lines, strongest
from resolver.wasteland.report.sheets import map_lines, sheet_lines
from resolver.wasteland.state import names
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.world import World
from resolver.wasteland.steps.play import Play, Side
from resolver.wasteland.steps.purse import KINDS
from resolver.wasteland.steps.sights import numbers_at
from resolver.wasteland.steps.wording import signed

say = Catalogue(__file__)


def report(play: Play, after: World) -> list[Line]:
    game = play.world.game
    title = say("titled", title=game.title, turn=game.turn) if game.title else say("title", turn=game.turn)
    lines = [Line(title, PUBLIC, "title")]
    lines += [
        Line(say("has_fallen", faction=side.name), PUBLIC) for side in play.sides.values() if side.fallen
    ]
    if game.settings.secrets:
        lines.append(Line(say("results_are_private"), PUBLIC))
    later = {faction.name: faction for faction in after.game.faction}
    results = [_result(play, side, after, later[side.name]) for side in play.sides.values()]
    for side, result in zip(play.sides.values(), results, strict=True):
        if game.settings.secrets:
            lines.append(Line(say("titled", title=side.name, turn=game.turn), side.audience, "title"))
        else:
            lines.append(Line(Text.same(side.name), PUBLIC, "heading"))
        lines += result
    for press in game.press:
        if press.sees_all and game.settings.secrets:
            audience = private(press.name)
            lines.append(Line(say("press_title", turn=game.turn), audience, "title"))
            for side, result in zip(play.sides.values(), results, strict=True):
                lines.append(Line(Text.same(side.name), audience, "heading"))
                lines += [replace(line, audience=audience) for line in result]
    return lines + _for_gm(play, after)


def _result(play: Play, side: Side, after: World, later: Faction) -> list[Line]:
    audience = side.audience

    def section(name: str, lines: list[Line]) -> list[Line]:
        # At an open table the headings are the factions' names.
        style: Literal["heading", "text"] = "heading" if play.settings.secrets else "text"
        heading = say(name) if play.settings.secrets else Text.join([say(name), ":"], "")
        return [Line(heading, audience, style), *lines] if lines else []

    orders = order_lines(play, side) or [Line(say("no_orders"), audience, "item")]
    news = [Line(note.text, audience, "item", note.basis) for note in side.news]
    lines = section("briefing", _briefing(play, side) if side.faction.briefing else [])
    lines += (
        section("orders", orders) + section("events", news) + section("stock_changes", _stock_lines(side))
    )
    if not later.fallen:
        lines += section("sheet", sheet_lines(after, later, audience))
        lines += section("map", map_lines(after, later, audience))
    return lines


def _stock_lines(side: Side) -> list[Line]:
    lines = []
    for kind in KINDS:
        if moves := [move for move in side.purse.moves if move.kind == kind]:
            reasons = Text.join((Text.join([signed(move.change), move.why], " ") for move in moves), "; ")
            start, end = side.purse.start[kind], side.purse[kind]
            text = say(
                "stock_change", kind=capitalised(names.label(kind)), start=start, end=end, reasons=reasons
            )
            lines.append(Line(text, side.audience, "item", strongest(move.basis for move in moves)))
    return lines


def _briefing(play: Play, side: Side) -> list[Line]:
    """What a new player cannot read off the sheet and the map."""
    faction, world = side.faction, play.world
    rows = [say("welcome", faction=faction.name, race=play.book.races[faction.race].label, home=faction.home)]
    for treaty in world.game.treaty:
        if faction.name in treaty.parties:
            others = ", ".join(party for party in treaty.parties if party != faction.name)
            rows.append(say("your_treaty", others=others, text=treaty.text))
    for cell in faction.spied:
        if world.site_at(cell):
            rows.append(Text.join([cell, numbers_at(play, cell)], ": "))
    rows.append(say("how_to_play"))
    return [Line(row, side.audience, "item") for row in rows]


def _for_gm(play: Play, after: World) -> list[Line]:
    lines = [Line(note, GM, "item") for note in play.declared.ledger.notes]
    if onlookers := sorted(play.declared.onlookers):
        lines.append(Line(say("onlookers", authors=", ".join(onlookers)), GM, "item"))
    lines += [Line(note.text, GM, "item", note.basis) for note in play.for_gm]
    lines += [
        Line(say("is_stuck", faction=faction.name, n=play.house.hire_cost), GM, "item", "house")
        for faction in after.factions.values()
        if not faction.specialists and faction.resources.get("caps", 0) < play.house.hire_cost
    ]
    lines += [
        Line(say("learned", word=word, meaning=meaning), GM, "item", "ruling")
        for meaning, word in play.declared.lessons
    ]
    return [Line(say("for_gm"), GM, "heading"), *lines] if lines else []
