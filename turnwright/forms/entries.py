"""Editing any system's state through the forms that it describes."""

import copy
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from resolver.errors import ResolverError
from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.views import Control, Form, Values, views_of
from turnwright.errors import TurnwrightError
from turnwright.gamefile import system_of

say = Catalogue(__file__)

Typed = Sequence[str]  # a control as a page holds it: one string, or those that are ticked
Path = tuple[str, ...]

_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")


@dataclass(frozen=True, slots=True)
class Edit:
    """Only what the GM changed, so that it can be made on a later state too."""

    form: str  # its key
    entry: str = ""  # in a list, the entry's name; empty adds one
    values: tuple[tuple[Path, Any], ...] = ()  # None takes a key out
    remove: bool = False


def forms_of(state: State) -> Sequence[Form]:
    return views_of(system_of(state)).forms(state)


def form_of(state: State, key: str) -> Form:
    for form in forms_of(state):
        if form.key == key:
            return form
    raise TurnwrightError(say("no_entry", name=key))


def entry_of(form: Form, name: str) -> Values:
    if not form.identity:
        return form.entries[0]
    for entry in form.entries:
        if entry[form.identity] == name:
            return entry
    if name:
        raise TurnwrightError(say("no_entry", name=name))
    return form.blank


def label_of(form: Form, name: str) -> Text:
    return form.labels.get(name) or Text.same(name)


def value_at(entry: Values, path: Path) -> Any:
    value: Any = entry
    for step in path:
        value = value.get(step) if isinstance(value, Mapping) else None
    return value


def shown(control: Control, value: Any) -> list[str]:
    """A value as its control holds it."""
    if control.kind == "switch":
        return ["yes"] if value else []
    if control.kind == "choices":
        return [option.id for option in control.options if option.id in (value or ())]
    if control.kind == "words":
        return [", ".join(map(str, value or ()))]
    return ["" if value is None else str(value)]


def worded(control: Control, value: Any) -> Text:
    """A value for reading. Empty if there is none."""
    if control.kind == "switch":
        return say("yes") if value else Text.same("")
    labels = {option.id: option.label for option in control.options if option.id}
    return Text.join(labels.get(part, part) for part in shown(control, value))


def parsed(control: Control, typed: Typed) -> Any:
    text = unicodedata.normalize("NFC", "".join(typed[:1])).replace("\r\n", "\n").strip()
    if control.kind == "switch":
        return bool(text)
    if control.kind == "choices":
        return list(typed)
    if control.kind == "words":
        return split_list(text)
    if control.kind == "number" and text:
        if not (match := _WHOLE_NUMBER.fullmatch(re.sub(r"\s", "", re.sub("[−–]", "-", text)))):
            raise TurnwrightError(say("not_a_number", label=control.label, value=text[:40]))
        return int(match[1])
    # A line break inside a spreadsheet's cell must not become part of a name.
    return (text if control.kind == "prose" else re.sub(r"[\x00-\x1f]+", " ", text).strip()) or None


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,;\n]", text) if part.strip()]


def with_edits(state: State, edits: Sequence[Edit]) -> State:
    """The checked state after edits of different entries. A mistake is named by its control's label."""
    forms = {form.key: form for form in forms_of(state)}
    table = copy.deepcopy(dict(state))
    for edit in edits:
        _make(table, forms.get(edit.form) or form_of(state, edit.form), edit)
    try:
        return system_of(state).load(table)
    except ResolverError as error:
        problem = error.text
        for key in {edit.form for edit in edits}:
            problem = _in_plain_words(problem, forms[key])
        raise TurnwrightError(problem) from None


def _make(table: dict[str, Any], form: Form, edit: Edit) -> None:
    in_force = entry_of(form, edit.entry)
    if not form.identity:
        _write(table.setdefault(form.key, {}) if form.key else table, in_force, edit)
        return
    listed = table.setdefault(form.key, [])
    own = [one for one in listed if edit.entry and _is_called(form, edit.entry, one.get(form.identity, ""))]
    if edit.remove:
        table[form.key] = [one for one in listed if one not in own]
        return
    _refuse_bad_name(form, edit)
    if not own:
        start = in_force if form.copies_built_in or not edit.entry else {form.identity: edit.entry}
        listed.append(copy.deepcopy(dict(start)))
    _write(own[-1] if own else listed[-1], in_force, edit)


def _is_called(form: Form, name: str, spelling: str) -> bool:
    label = label_of(form, name)
    return spelling.casefold() in (name.casefold(), label.en.casefold(), label.ru.casefold())


def _refuse_bad_name(form: Form, edit: Edit) -> None:
    """A second entry of one name would be laid over the first in silence."""
    given = dict(edit.values).get((form.identity,), edit.entry)
    if not given:
        control = next(one for one in form.controls if one.path == (form.identity,))
        raise TurnwrightError(say("must_be_filled", label=control.label))
    others = (entry[form.identity] for entry in form.entries if entry[form.identity] != edit.entry)
    if given != edit.entry and any(_is_called(form, other, given) for other in others):
        raise TurnwrightError(say("name_taken", name=given))


def _write(own: dict[str, Any], in_force: Values, edit: Edit) -> None:
    # A key replaces the book's whole, so a table inside starts from all that is in force.
    for key in {path[0] for path, _ in edit.values if path[1:]}:
        own[key] = copy.deepcopy(in_force.get(key, {}))
    for path, value in edit.values:
        node = own
        for step in path[:-1]:
            node = node.setdefault(step, {})
        if value is None:
            node.pop(path[-1], None)
        else:
            node[path[-1]] = value


def _in_plain_words(problem: Text, form: Form) -> Text:
    def reworded(language: str) -> str:
        words = problem.say(language)
        for control in sorted(form.controls, key=lambda one: -len(one.path)):
            label, place = control.label.say(language), re.escape(" → ".join(control.path))
            words = re.sub(rf"(?m)(?:(?<=→ )|^){place}\b", label.replace("\\", r"\\"), words)
        return re.sub(rf"(?m)^{re.escape(form.key)}(?: → | (?=“))", "", words)

    return Text(reworded("en"), reworded("ru"))


def subject_of(form: Form, name: str) -> Text:
    return Text.join([form.title, label_of(form, name)], " — ") if name else form.title


def control_labels(form: Form) -> Iterator[tuple[Control, Text]]:
    """Each control, with a label that is clear away from the form."""
    for group in form.groups:
        for control in group.controls:
            place = [group.title] if group.title and control.path[1:] else []
            yield control, Text.join([*place, control.label], " / ")


def describe(form: Form, edit: Edit) -> Text:
    values, changes = dict(edit.values), []
    name = edit.entry or str(values.get((form.identity,), ""))
    if edit.remove:
        return say("restored" if name in form.built_in else "removed", subject=subject_of(form, name))
    for control, label in control_labels(form):
        if control.path in values:
            value = worded(control, values[control.path])
            changes.append(Text.join([label, value if value.en else "—"], " → "))
    return Text.join([subject_of(form, name), Text.join(changes, "; ")], ": ")
