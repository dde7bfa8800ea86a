"""Tells the author's own people from raiders, neighbours and whoever is being addressed."""

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.meaning.passage import Passage


def is_somebody_elses(passage: Passage, clause: Clause, verb: Phrase) -> bool:
    if verb.head.is_("second") and not verb.head.is_("imperative"):
        return True
    if verb.head.is_("first"):
        return False
    subject = passage.subject
    if subject is None or subject.head.has("somebody"):
        victim = (
            verb.head.is_("third")
            and any(p.preposition in (None, "on") for p in clause.headed("us"))
            and clause.has("cell", "foe")
        )
        return victim or (not verb.head.is_("noun") and has_foreign_subject(clause, verb))
    if any(
        owner.preposition == "from" and (owner.head.has("party", "faction") or _is_proper(owner))
        for owner in clause.before(subject)
    ):
        return True  # "у Братства скаут исследует"
    # "скаут соседа исследует"
    owners = [phrase for phrase in clause.after(subject)[:1] if phrase in clause.before(verb)]
    return subject.led_by("theirs") or any(
        owner.head.has("foe", "party") and not owner.lead for owner in owners
    )


def _is_proper(phrase: Phrase) -> bool:
    return phrase.lead[0].text == "у" and phrase.head.typed.istitle() and not phrase.head.senses


def is_a_factions_deed(passage: Passage, task: Phrase) -> bool:
    """Without the game's names there is no telling whose order "Легион атакует Х18" is."""
    before = passage.clause_of(task).before(task)
    return not passage.subject and any(
        phrase.head.has("faction") and phrase.head.is_("nominative") and not phrase.preposition
        for phrase in before
    )


def has_foreign_subject(clause: Clause, verb: Phrase) -> bool:
    return any(
        (phrase.head.has("foe", "party", "theirs") or phrase.led_by("theirs"))
        and phrase.head.is_("nominative", "bare")
        and not phrase.preposition
        and not phrase.led_by("ours")
        for phrase in clause.before(verb)
    )
