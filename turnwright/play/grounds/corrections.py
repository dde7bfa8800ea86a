"""A published turn, resolved again, becomes a correction for those whose report changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from resolver.draft import GM, Draft, Line
from resolver.text import Catalogue
from resolver.turn import State
from turnwright.editing.state import with_later_edits
from turnwright.forms.changes import worded_changes
from turnwright.game import Game

say = Catalogue(__file__)


def correction_lines(game: Game, published: Draft, amended: Draft) -> list[Line]:
    lines = []
    for audience in dict.fromkeys(line.audience for line in (*amended.lines, *published.lines)):
        old, new = (
            [line for line in draft.lines if line.audience == audience] for draft in (published, amended)
        )
        if audience != GM and (changed := list(_changed(old, new))):
            lines += [Line(say("correction_title", turn=amended.turn), audience, "title"), *changed]
    return [*lines, *_consequences(game, published.next_state, amended.next_state)]


def _consequences(game: Game, published: State, amended: State) -> Iterator[Line]:
    """For the GM: what changes in the turn under way, and what their own later changes keep from changing."""
    turn, merged = amended["turn"], with_later_edits(game, amended)
    made = worded_changes(game.turns.state(turn).state, merged)
    held_back = worded_changes(published, amended).keys() - made.keys()
    overridden = [text for path, text in worded_changes(amended, merged).items() if path in held_back]
    for heading, changes in (("consequences", list(made.values())), ("overridden", overridden)):
        if changes:
            yield Line(say(heading, turn=turn), GM, "heading")
            yield from (Line(change, GM, "item") for change in changes)


def _changed(old: Sequence[Line], new: Sequence[Line]) -> Iterator[Line]:
    matcher = SequenceMatcher(None, [line.text for line in old], [line.text for line in new], autojunk=False)
    told = None
    for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if tag == "equal":
            continue
        heading = next((line for line in reversed(new[:new_start]) if line.style == "heading"), None)
        if heading is not told and heading is not None:
            told = heading
            yield heading
        for line in old[old_start:old_end]:
            if line.style != "fixed":
                yield replace(line, text=say("line_was", line=line.text), style="item")
        for line in new[new_start:new_end]:
            yield (
                line
                if line.style == "fixed"
                else replace(line, text=say("line_now", line=line.text), style="item")
            )
