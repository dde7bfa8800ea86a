"""How two states differ, in the words of the forms that edit them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.views import Control, Form, Values, views_of
from turnwright.forms.entries import Path, control_labels, forms_of, subject_of, value_at, worded
from turnwright.gamefile import system_of
from turnwright.statetree import Difference, differences, value_in

say = Catalogue(__file__)

_NOTHING = Text.same("—")


def worded_changes(before: State, after: State) -> dict[Path, Text]:
    """By each value's place in the state. One that neither a form nor its system words goes by its key."""
    found = list(differences(before, after))
    if not found:
        return {}
    keys, changes = {difference.path[0] for difference in found}, dict[Path, Text]()
    earlier, forms = ({form.key: form for form in forms_of(state)} for state in (before, after))
    for key, form in forms.items():
        if key in keys or not key:
            changes.update(_in_form(earlier.get(key, form), form))
    views = views_of(system_of(after))
    for difference in found:
        subject = _subject(difference.path, forms)
        whole = difference.path[: 3 if subject else 1]
        unshown = not any(_overlap(difference.path, path) for path in changes)
        if not (unshown or whole in changes):
            continue
        if words := views.worded_change(whole, value_in(before, whole), value_in(after, whole)):
            changes[whole] = Text.join([subject, words], ": ") if subject else words
        elif unshown:
            changes[difference.path] = _by_key(difference, subject)
    return changes


def _subject(path: Path, forms: Mapping[str, Form]) -> Text | None:
    """The entry that holds the value, if it lies inside one."""
    form = forms.get(path[0])
    return subject_of(form, path[1]) if form and form.identity and path[2:] else None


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
    if control.kind in ("words", "choices") and not _are_numbers([*(before or ()), *(after or ())]):
        old, new = Counter(before or ()), Counter(after or ())
        moves = {"+": list((new - old).elements()), "−": list((old - new).elements())}
        parts = [Text.join([sign, worded(control, items)], " ") for sign, items in moves.items() if items]
        return Text.join(parts, "; ") if parts else None
    was, now = _value(control, before), _value(control, after)
    return None if was == now else Text.join([was, now], " → ")


def _are_numbers(items: Sequence[object]) -> bool:
    """Then each has its place, as the shots in a pair of weapons do, and the list is shown whole."""
    return all(isinstance(item, int) for item in items)


def _value(control: Control, value: Any) -> Text:
    if control.kind == "switch":
        return say("yes" if value else "no")
    if control.kind == "number" and value is None and control.path[1:]:
        return Text.same("0")  # a stock holds only what there is some of
    words = worded(control, value)
    return words if words.en else _NOTHING


def _by_key(difference: Difference, subject: Text | None) -> Text:
    path, values = difference.path, [difference.before, difference.after]
    place: Sequence[Text | str] = [say("deadline") if path == ("deadline",) else ".".join(path)]
    if subject:
        place = [subject, ".".join(path[2:])]
    if path[2:] and any(type(value) is int for value in values):
        values = [value or 0 for value in values]  # an entry leaves out a count that is zero
    return Text.join([*place, " → ".join(map(_plain, values))], ": ")


def _plain(value: object) -> str:
    if isinstance(value, dict) and value:
        return ", ".join(f"{key} = {_plain(item)}" for key, item in value.items())
    if isinstance(value, list) and value:
        return ", ".join(map(_plain, value))
    return "—" if value in (None, [], {}) else str(value)
