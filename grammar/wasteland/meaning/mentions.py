"""The resources that a passage names, each with the verb and preposition that say what for."""

from collections.abc import Iterator
from typing import NamedTuple

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.sentence.senses import AT_HOME

WITH_GOODS = ("barter", "deal", "produce")


class Mention(NamedTuple):
    phrase: Phrase
    clause: Clause
    resource: str
    cue: str | None  # what the nearest verb does with it
    link: str | None  # its preposition, or "arrow"


def mentions(passage: Passage) -> list[Mention]:
    """The resources that are named and not declined."""
    found: list[Mention] = []
    for clause in passage.clauses:
        if clause.has("resource", "drug"):
            found += _in(clause)
    return found


def _in(clause: Clause) -> Iterator[Mention]:
    for index, phrase in enumerate(clause.phrases):
        if phrase.head.has("resource", "drug") and not is_declined(clause, index):
            verb = _cue(clause.phrases, index)
            cue = verb.head.value("cue") if verb else None
            link = phrase.preposition or _arrow(clause.phrases[max(0, index - 2) : index])
            yield Mention(phrase, clause, phrase.head.value("resource") or "chems", cue, link)


def _arrow(before: list[Phrase]) -> str | None:
    """As in "трофеи -> крышки", "трофеи/крышки" and "трофеи крышки"."""
    if before and before[-1].role == "goods":
        return None if before[-1].preposition else "arrow"
    marked = len(before) == 2 and before[1].head.has("arrow", "slash", "pause")
    return "arrow" if marked and before[0].role == "goods" else None


def _cue(phrases: list[Phrase], index: int) -> Phrase | None:
    for phrase in phrases[max(0, index - 8) : index][::-1]:
        if phrase.head.has("cue"):
            return phrase
    for at in range(index + 1, min(index + 4, len(phrases))):
        # In "химия нужны крышки" the verb is the second resource's.
        taken = any(other.role == "goods" and not other.preposition for other in phrases[at + 1 : at + 2])
        if phrases[at].head.has("cue") and not taken:
            return phrases[at]
    return None


def is_declined(clause: Clause, index: int) -> bool:
    """The resource there is refused, lacking, or only counted."""
    phrase, after = clause.phrases[index], clause.phrases[index + 1 : index + 4]
    counted = clause.has("stock") and not clause.has("cue", "action", "hint", "group")
    zero = phrase.value("number") == "0" or any(
        p.head.has("pause") and p.value("number") == "0" for p in after[:1]
    )
    if (
        counted
        or zero
        or phrase.led_by("not", "without")
        or (clause.has("skip") and not clause.has("action"))
    ):
        return True
    before = clause.phrases[index - 1] if index else None
    if before and before.head.has("instead") and _is_at_home(clause):
        return True  # "производит крышки вместо патронов"
    if before and before.led_by("without", "not") and not before.head.has("action", "cell"):
        return not phrase.led_by("signed")
    cue = _cue(clause.phrases, index)
    if cue and (cue.led_by("not") or cue.head.value("cue") == "keep"):
        return True
    return any(other.head.has("not") or (other.led_by("not") and other.head.is_("verb")) for other in after)


def _is_at_home(clause: Clause) -> bool:
    """In a barter or an advance, what goes "instead" of something is its price."""
    return any(
        task in AT_HOME for word in clause.words for task in (*word.values("action"), *word.values("hint"))
    )


def sign_of(phrase: Phrase) -> int:
    """The 1 of "+1 химия"; 0 if there is none."""
    return int(phrase.value("signed") or 0)
