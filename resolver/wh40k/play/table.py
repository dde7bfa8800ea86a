"""What every step of a turn works with: the stage, the GM's docket, the dice and the report."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from resolver.audit.records import Entry
from resolver.dice.own import Dice
from resolver.draft import GM, PUBLIC, Basis, Line, Option, Question
from resolver.orders.answers import ask_for
from resolver.rulings import Docket
from resolver.text import Catalogue, Text
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.state.stage import Figure, Stage

say = Catalogue(__file__)

T = TypeVar("T")


class Unanswered(Exception):
    """What is being played cannot go on until the GM answers the question just asked."""


class Impossible(Exception):
    """An action cannot be done; `why` is told to the players."""

    def __init__(self, why: Text, basis: Basis = "book") -> None:
        super().__init__(why.en)
        self.why, self.basis = why, basis


@dataclass
class Table:
    stage: Stage
    docket: Docket
    dice: Dice
    forum_rolls: dict[str, list[Entry]]  # by character: those that nothing has used
    lines: list[Line] = field(default_factory=list)

    def heading(self, text: Text, audience: str = PUBLIC) -> None:
        self.lines.append(Line(text, audience, "heading"))

    @contextmanager
    def section(self, heading: Text) -> Iterator[None]:
        """The heading is left out if nothing under it is public."""
        start = len(self.lines)
        yield
        if any(line.audience == PUBLIC for line in self.lines[start:]):
            self.lines.insert(start, Line(heading, PUBLIC, "heading"))

    def tell(self, text: Text, deed: Deed | None = None, basis: Basis = "book", *, item: bool = True) -> None:
        """To those who may know of the deed. The GM reads a hidden one's effects beside its order."""
        audience = deed.audience if deed else PUBLIC
        if audience != GM:
            self.lines.append(
                Line(text, audience, "item" if item else "text", basis, deed.id if deed else "")
            )
        if deed and item:
            deed.effects.append(text)

    def dice_for(self, deed: Deed | None) -> str | None:
        """Whose secret rolls for it. The public one's dice are listed for all, so never a hidden deed's."""
        audience = deed.audience if deed else PUBLIC
        return next(filter(self.dice.has, [PUBLIC] if audience == PUBLIC else [audience, GM]), None)

    def note(self, text: Text, deed: Deed | None = None) -> None:
        """For the GM alone, and said once."""
        if (line := Line(text, GM, "item", order=deed.id if deed else "")) not in self.lines:
            self.lines.append(line)

    def remind(self, figure: Figure, occasion: str, deed: Deed) -> None:
        """Of what may matter here, though the book gives it no number."""
        for pick in figure.build.features:
            if occasion in pick.entry.remind:
                self.note(say("reminder", name=figure.name, feature=pick.name, action=deed.title), deed)

    def answer(self, question: Question) -> str:
        if (answer := self.docket.ask(question)) is None:
            raise Unanswered
        return answer

    def choose(self, deed: Deed, topic: str, text: Text, options: Mapping[str, Text]) -> str:
        return self.answer(deed.question(topic, text, options))

    def fact(self, key: str, text: Text, options: Mapping[str, Text]) -> str:
        """About the scene, and so tied to no action: one answer serves all that need it."""
        return self.answer(Question(key, text, tuple(Option(*pair) for pair in options.items())))

    def number(self, question: Question, low: int, high: int) -> int | str:
        """A number within these bounds, or an option's id."""

        def read(words: str) -> int | None:
            found = re.fullmatch(r"[+-]?\d{1,4}", words.replace("−", "-"))
            return int(found[0]) if found and low <= int(found[0]) <= high else None

        if (answer := ask_for(self.docket, replace(question, free="number"), read)) is None:
            raise Unanswered
        return answer


def together(*steps: Callable[[], T]) -> list[T]:
    """Every step's result. The GM gets all of their questions at once, and not one to a draft."""
    results = []
    for step in steps:
        with suppress(Unanswered):
            results.append(step())
    if len(results) < len(steps):
        raise Unanswered
    return results
