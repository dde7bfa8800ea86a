"""What the GM can set on an action."""

from collections.abc import Iterable, Mapping
from typing import Any

from resolver.draft import Option
from resolver.system import Field
from resolver.text import Catalogue, Text
from resolver.validation import Mistake, validate, with_nearest
from resolver.wh40k.book.entries import Entry
from resolver.wh40k.book.tables import ACTIONS, PARTS, WAYS, name_of
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.stage import Stage

say = Catalogue(__file__)


def options_of(entries: Iterable[Entry]) -> tuple[Option, ...]:
    return tuple(Option(entry.id, name_of(entry)) for entry in entries)


def named(names: Iterable[str]) -> tuple[Option, ...]:
    return tuple(Option(name, Text.same(name)) for name in names)


def order_fields(stage: Stage) -> list[Field]:
    figures, weapons = named(one.name for one in stage.figures), named(one.name for one in stage.armoury)
    yes_no = (Option("yes", say("yes")), Option("no", say("no")))
    choices = {
        "action": options_of(ACTIONS),
        "target": figures,
        "weapon": weapons,
        "second_weapon": weapons,
        "burst": yes_no,
        "aimed": yes_no,
        "part": options_of(PARTS),
        "way": options_of(WAYS),
        "aspect": options_of(stage.book.bases),
        "resist": options_of(stage.book.bases),
        "secret": (Option("yes", say("told_privately")), Option("no", say("told_to_all"))),
    }
    return [
        *(Field(name, say(f"field_{name}"), "choice", options) for name, options in choices.items()),
        *(Field(name, say(f"field_{name}"), "number") for name in ("difficulty", "shots", "days")),
        Field("helpers", say("field_helpers"), "choices", figures),
        Field("words", say("field_words")),
    ]


def corrected(action: Action, values: Mapping[str, Any], stage: Stage) -> Action:
    """A value of None clears its field."""
    old = action.model_dump(exclude_defaults=True)
    if values.get("action", action.action) != action.action:
        old.pop("words", None)
    new = validate(Action, {name: value for name, value in (old | dict(values)).items() if value is not None})
    for name in (*(new.helpers if "helpers" in values else ()), values.get("target")):
        if name and not stage.find(name):
            raise Mistake(
                with_nearest(say("no_such_figure", name=name), name, (one.name for one in stage.figures))
            )
    for name in (values.get("weapon"), values.get("second_weapon")):
        if name and not stage.armoury.find(name):
            raise Mistake(
                with_nearest(say("no_such_weapon", name=name), name, (one.name for one in stage.armoury))
            )
    return new.checked_by(stage.book)
