"""How two states differ, in the words of the forms that edit them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.views import Control, Form, Values
from turnwright.forms.entries import Path, control_labels, forms_of, subject_of, value_at, worded
from turnwright.statetree import Difference, differences

say = Catalogue(__file__)

_NOTHING = Text.same("—")


def worded_changes(before: State, after: State) -> dict[Path, Text]:
    """By each value's place in the state. One that no form shows goes by its key."""
    found = list(differences(before, after))
    if not found:
        return {}
    keys, changes = {difference.path[0] for difference in found}, dict[Path, Text]()
    earlier, forms = ({form.key: form for form in forms_of(state)} for state in (before, after))
    for key, form in forms.items():
        if key in keys or not key:
            changes.update(_in_form(earlier.get(key, form), form))
    for difference in found:
        if not any(_overlap(difference.path, path) for path in changes):
            changes[difference.path] = _by_key(difference, forms)
    return changes


def _overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]


def _entries(form: Form) -> dict[str, Values]:
    return {entry[form.identity] if form.identity else "": entry for entry in form.entries}


def _in_form(earlier: Form, form: Form) -> Iterator[tuple[Path, Text]]:
    """The values in force are compared, so one that the state leaves out shows as its default."""
    old, new = _entries(earlier), _entries(form)
    controls = {one.path: (one, label) for each in (earlier, form) for one, label in control_labels(each)}
    for name in old | new:
        place, subject = tuple(filter(None, (form.key, name))), subject_of(form, name)
        if name not in old or name not in new:
            yield place, say("added" if name in new else "removed", subject=subject)
        elif old[name] != new[name]:
            for path, (control, label) in controls.items():
                if change := _change(control, value_at(old[name], path), value_at(new[name], path)):
                    yield (*place, *path), Text.join([subject, label, change], ": ")


def _change(control: Control, before: Any, after: Any) -> Text | None:
    if control.kind in ("words", "choices"):
        was, now = before or (), after or ()
        moves = {"+": [one for one in now if one not in was], "−": [one for one in was if one not in now]}
        parts = [Text.join([sign, worded(control, items)], " ") for sign, items in moves.items() if items]
        return Text.join(parts, "; ") if parts else None
    was, now = _value(control, before), _value(control, after)
    return None if was == now else Text.join([was, now], " → ")


def _value(control: Control, value: Any) -> Text:
    if control.kind == "switch":
        return say("yes" if value else "no")
    if control.kind == "number" and value is None and control.path[1:]:
        return Text.same("0")  # a stock holds only what there is some of
    words = worded(control, value)
    return words if words.en else _NOTHING


def _by_key(difference: Difference, forms: Mapping[str, Form]) -> Text:
    path, values = difference.path, [difference.before, difference.after]
    place: Sequence[Text | str] = [say("deadline") if path == ("deadline",) else ".".join(path)]
    form = forms.get(path[0])
    if form and form.identity and path[2:]:
        place = [subject_of(form, path[1]), ".".join(path[2:])]
    if path[2:] and any(type(value) is int for value in values):
        values = [value or 0 for value in values]  # an entry leaves out a count that is zero
    return Text.join([*place, " → ".join(map(_plain, values))], ": ")


def _plain(value: object) -> str:
    if isinstance(value, dict) and value:
        return ", ".join(f"{key} = {_plain(item)}" for key, item in value.items())
    if isinstance(value, list) and value:
        return ", ".join(map(_plain, value))
    return "—" if value in (None, [], {}) else str(value)
