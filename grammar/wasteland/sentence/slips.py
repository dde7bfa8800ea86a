"""A slip that the player mends on the spot: "исследует М8, ой, то есть М9"."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.language.sentences import Clause, Phrase
from grammar.language.words import Word
from grammar.wasteland.sentence.senses import TASKS, WORKERS

_MARKERS = ("oops", "rather", "better")
_SLOTS = (("cell", "die_or_cell"), ("resource",), WORKERS)
_IDLE_WORDS = (*_MARKERS, "filler", "not", "pause", "need", "now", "after_all", "cue", "do")
_REACH = 4  # clauses from the marker, to either side


def mend_slips(sentences: Sequence[list[Clause]]) -> None:
    """Puts the new cell, resource, specialist or number in the place of the old, within one paragraph."""
    clauses = [(sentence, clause) for sentence in sentences for clause in sentence]
    if not any(clause.has(*_MARKERS, "not") for _, clause in clauses[1:]):
        return
    marker = None
    for index, (sentence, clause) in enumerate(clauses):
        if index and (
            clause.has(*_MARKERS)
            or (all(word.has("not", "filler") for word in clause.words) and clause.has("not"))
        ):
            marker = index if marker is None or index - marker > 1 else marker
        if marker is None or index - marker > _REACH or not (new := _lone_value(clause)):
            continue
        earlier = [other for _, other in clauses[max(0, marker - _REACH) : marker]]
        if any(_supersede(other, new) for other in reversed(earlier)):
            sentence.remove(clause)
            marker = None


def _lone_value(clause: Clause) -> Phrase | None:
    values = [
        phrase for phrase in clause.phrases if not phrase.head.has(*_IDLE_WORDS) or phrase.value("number")
    ]
    if (
        len(values) != 1
        or clause.has(*TASKS)
        or clause.words[-1].has("not")  # "патронов нет"
        or (values[0].led_by("not") and not (values[0].head.has("number") and clause.words[0].text == "нет"))
    ):
        return None
    return (
        values[0] if any(values[0].head.has(*slot) for slot in _SLOTS) or values[0].value("number") else None
    )


def _supersede(clause: Clause, new: Phrase) -> bool:
    slot = next((slot for slot in _SLOTS if new.head.has(*slot)), ())
    if not slot:
        old = [phrase for phrase in clause.phrases if phrase.led_by("number")]
        old = old or (clause.headed("group") if clause.has("kind") else [])
    else:
        old = [phrase for phrase in clause.headed(*slot) if not phrase.led_by("not", "without")]
        if new.led_by("without"):
            old = [phrase for phrase in old if phrase.head.senses == new.head.senses]
    if not old:
        return False
    phrase = next(
        (phrase for phrase in old[::-1] if new.preposition and phrase.preposition == new.preposition), old[-1]
    )
    if new.led_by("without"):
        phrase.lead = [word for word in new.lead if word.has("without")]
    elif slot:
        phrase.head.text, phrase.head.senses = new.head.text, new.head.senses
    if (number := new.value("number")) or "group" in slot:
        amount = Word(number or "1", "", phrase.head.start, phrase.head.start, {"number": (number or "1",)})
        phrase.lead = [*(word for word in phrase.lead if not word.has("number")), amount]
    # The clause now reaches to the new word, so that the GM is shown both.
    clause.append(Phrase("other", replace(new.words[-1], senses={"filler": ("",)}, form=frozenset())))
    return True
