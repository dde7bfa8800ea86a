"""A published turn, resolved again, becomes a correction for those whose report changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from resolver.draft import GM, Draft, Line
from resolver.text import Catalogue
from turnwright.editing.state import with_later_edits
from turnwright.game import Game
from turnwright.statetree import differences

say = Catalogue(__file__)


def correction_lines(game: Game, published: Draft, amended: Draft) -> list[Line]:
    lines = []
    for audience in dict.fromkeys(line.audience for line in (*amended.lines, *published.lines)):
        old, new = (
            [line for line in draft.lines if line.audience == audience] for draft in (published, amended)
        )
        if audience != GM and (changed := list(_changed(old, new))):
            lines += [Line(say("correction_title", turn=amended.turn), audience, "title"), *changed]
    following = game.turns.state(amended.turn + 1).state
    if consequences := list(differences(following, with_later_edits(game, amended.next_state))):
        lines.append(Line(say("consequences", turn=amended.turn + 1), GM, "heading"))
        lines += [Line(difference.describe(), GM, "item") for difference in consequences]
    return lines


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
