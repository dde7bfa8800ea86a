"""The verb of a clause, and its tense."""

from grammar.language.sentences import Clause, Phrase


def has_tense(verb: Phrase, tense: str) -> bool:
    """That tense and no other: "атакуем" may be present or future."""
    return verb.head.form & {"past", "present", "future"} == {tense}


def governor(clause: Clause, focus: Phrase | None) -> Phrase | None:
    """The finite verb that the focus hangs on: itself, the last before it, or the first after."""
    verbs = clause.verbs
    if focus is None or not verbs:
        return verbs[0] if verbs else None
    before = [verb for verb in verbs if verb.head.start <= focus.head.start]
    english_verb = focus.head.is_("bare", "progressive") and not focus.head.is_("noun", "infinitive")
    if before:
        return None if english_verb and focus.head.is_("plural") and before[-1] is not focus else before[-1]
    # "Hit the camp we found" is a command; "attack failed" is not.
    commands = english_verb and any(phrase.led_by("determiner") for phrase in clause.phrases[1:2])
    return None if commands or (english_verb and focus is not clause.phrases[0]) else verbs[0]
