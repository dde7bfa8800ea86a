"""A turn becomes a draft: the rule system's result, the GM's stories and the proof of the dice."""

from collections.abc import Sequence
from dataclasses import replace

from resolver.dice.proof import commitment_lines, disclosure_lines
from resolver.draft import Draft, Line, Option, Question
from resolver.rulings import Docket
from resolver.system import find_system
from resolver.text import Catalogue, Text
from resolver.turn import Ruling, Turn

say = Catalogue(__file__)

_ON_ORDERS = ("reading", "modifier", "outcome", "void")


def adjudicate(turn: Turn) -> Draft:
    """Pure: the same turn always gives the same draft."""
    draft = find_system(turn.state["rules"]).resolve(turn)
    lines = list(draft.lines)
    for story in (ruling for ruling in turn.rulings if ruling.kind == "story"):
        _weave(lines, story)
    lines += disclosure_lines(draft.turn, turn.secrets, draft.rolled)
    lines += commitment_lines(draft.turn + 1, turn.next_secrets)
    return replace(draft, lines=tuple(lines), questions=(*draft.questions, *_orphans(turn.rulings, draft)))


def _weave(lines: list[Line], story: Ruling) -> None:
    """A story follows its order where its audience sees that order, and else opens their report."""
    after = str(story.values.get("after", ""))
    theirs = [index for index, line in enumerate(lines) if line.audience == story.subject]
    followed = [index for index in theirs if after and lines[index].order == after]
    if followed:
        place = followed[-1] + 1
    else:
        body = (index for index in theirs if lines[index].style != "title" and not lines[index].by_gm)
        place = next(body, theirs[-1] + 1 if theirs else len(lines))
    paragraphs = filter(str.strip, str(story.values["text"]).splitlines())
    order = after if followed else ""
    lines[place:place] = [
        Line(Text.same(words), story.subject, order=order, by_gm=True) for words in paragraphs
    ]


def _orphans(rulings: Sequence[Ruling], draft: Draft) -> tuple[Question, ...]:
    """A ruling whose order or actor has vanished must not lapse in silence."""
    docket = Docket(rulings)
    present = {order.id for order in draft.all_orders()}
    for ruling in rulings:
        if ruling.kind in _ON_ORDERS and ruling.subject not in present:
            text = say("ruling_orphaned", order=ruling.subject, ruling=say(f"ruling_{ruling.kind}"))
        elif ruling.kind == "add" and ruling.subject not in draft.actors:
            text = say("added_for_nobody", actor=ruling.subject)
        else:
            continue
        docket.ask(Question(f"orphan:{ruling.id}", text, (Option("drop", say("drop_ruling")),)))
    return docket.questions
