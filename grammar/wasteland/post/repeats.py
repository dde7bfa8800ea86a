"""A post may give one order twice: in its story, and again in a list."""

from dataclasses import replace

from grammar.span import Span
from grammar.wasteland.declarations import Declaration


def is_same(old: Declaration, new: Declaration) -> bool:
    if (old.kind, old.group, old.action) != (new.kind, new.group, new.action):
        return False
    if new.kind == "hire":
        return old.count == new.count
    labels = {old.specialist or "", new.specialist or ""}
    if new.kind not in ("order", "advance", "soak") or (len(labels) > 1 and any(map(str.isdigit, labels))):
        return False
    names = ("target", "want", "give", "specialist")
    return all(len({getattr(old, name), getattr(new, name)} - {None}) <= 1 for name in names)


def as_one(old: Declaration, new: Declaration) -> Declaration | None:
    """One question in place of two about the same vague wish, unless they differ in who or where."""
    differ = any(len({getattr(old, name), getattr(new, name)} - {None}) > 1 for name in ("group", "target"))
    if old.kind != "unclear" or differ or (old.group and new.group):
        return None
    fuller = new if new.group or not old.readings else old
    return replace(fuller, span=Span(old.span.start, new.span.end))


def joined(old: Declaration, new: Declaration) -> Declaration:
    return replace(
        old,
        target=old.target or new.target,
        give=old.give or new.give,
        want=old.want or new.want,
        boost=tuple(sorted({*old.boost, *new.boost})),
        specialist=old.specialist or new.specialist,
        gives=old.gives or new.gives,
        buys=tuple(dict.fromkeys((*old.buys, *new.buys))),
    )
