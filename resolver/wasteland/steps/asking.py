"""Questions for the GM, and the dice that nobody has rolled."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from grammar.rolls.model import Roll
from resolver.draft import Option, Question, Trust
from resolver.orders.answers import ask_for
from resolver.text import Catalogue, Text
from resolver.wasteland.orders.items import Item
from resolver.wasteland.state.names import die_name
from resolver.wasteland.steps.play import Play, Side
from resolver.wasteland.steps.throws import Throw

say = Catalogue(__file__, "dice.messages.toml")

_HIGHEST_ANSWER = 999


def question(
    side: Side,
    topic: str,
    item: Item | None,
    text: Text,
    options: Mapping[str, Text],
    free: Literal["", "number", "text"] = "",
) -> Question:
    """About one item, or with none about the faction's turn."""
    return Question(
        id=f"{topic}:{item.id if item else side.key}",
        text=say("about", faction=side.name, text=text),
        options=tuple(Option(key, label) for key, label in options.items()),
        free=free,
        actor=side.name,
        order=item.id if item else "",
        post=item.post.id if item else "",
        fingerprint=item.fingerprint if item else "",
    )


def ask_among(
    play: Play, side: Side, topic: str, item: Item, text: Text, items: Iterable[Item]
) -> str | None:
    """The id of the item that the GM picks, or "ignore"."""
    options = {other.id: as_option(play, other) for other in items} | {"ignore": say("ignore_it")}
    return play.docket.ask(question(side, topic, item, text, options))


def as_option(play: Play, item: Item) -> Text:
    """With its roll's total, since two orders may have one title."""
    roll = item.roll.entry.roll if item.roll else None
    title = play.title(item)
    return say("with_total", order=title, total=roll.total) if isinstance(roll, Roll) else title


@dataclass(frozen=True, slots=True)
class Supplied:
    faces: tuple[int, ...]
    trust: Trust

    def as_throw(self, item: Item, sides: int) -> Throw:
        return Throw(item, sides, list(self.faces), self.trust, by_gm=self.trust == "claim")


def supply(
    play: Play,
    asked: Question,
    sides: int,
    audience: str,
    *,
    automatic: bool,
    explodes: bool = True,
    purpose: str = "",
) -> Supplied | str | None:
    """A die from Turnwright or from the GM, or the other option that the GM chose.

    The audience is told what Turnwright's die was for: the question's id, unless `purpose` is given.
    """
    can_roll = play.dice.has(audience)
    answer: int | str | None = "roll"
    if not (automatic and can_roll):
        how = say("give_exploding" if explodes else "give_die", die=die_name(sides))
        options = (Option("roll", say("roll_it")),) * can_roll + asked.options
        asked = replace(asked, text=Text.join([asked.text, how], " "), options=options, free="number")
        answer = ask_for(
            play.docket, asked, lambda words: _number(words, _HIGHEST_ANSWER if explodes else sides)
        )
    if isinstance(answer, int):
        return Supplied((answer,), "claim")
    if answer != "roll":
        return answer
    purpose = purpose or asked.id
    faces = [play.dice.roll(audience, purpose, sides)]
    while explodes and faces[-1] == sides:
        faces.append(play.dice.roll(audience, f"{purpose}:{len(faces) + 1}", sides))
    return Supplied(tuple(faces), "turnwright")


def players_die(
    play: Play, side: Side, asked: Question, sides: int, *, explodes: bool = True
) -> Supplied | str | None:
    """A die that the player should have rolled."""
    automatic = play.settings.roll_missing_dice
    answer = supply(play, asked, sides, side.audience, automatic=automatic, explodes=explodes)
    side.owes_dice |= answer is None
    return answer


def _number(words: str, most: int) -> int | None:
    match = re.fullmatch(r"\+?([0-9]{1,3})(?:\.0)?", words)
    return int(match[1]) if match and 1 <= int(match[1]) <= most else None
