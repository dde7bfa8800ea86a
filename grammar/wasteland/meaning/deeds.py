"""What a passage is about: an order, a die, a hire or some other kind of declaration."""

from typing import NamedTuple

from grammar.language.sentences import Phrase
from grammar.wasteland.declarations import Kind
from grammar.wasteland.meaning.actions import Choice, choose_action
from grammar.wasteland.meaning.kinds import Found, kinds_of
from grammar.wasteland.meaning.mentions import mentions
from grammar.wasteland.meaning.passage import Passage, amount_of
from grammar.wasteland.sentence.senses import TASKS
from grammar.wasteland.vocabulary import Vocabulary

# A passage with none of these names no deed, and most of a story has none.
_TELLING = (
    *TASKS,
    "hint",
    "resource",
    "drug",
    "wound",
    "group",
    "attribute",
    "toughness",
    "luck",
    "top",
    "face",
    "raise",
    "take",
    "reach",
    "become",
    "level",
)


class Deed(NamedTuple):
    """What a passage is about, and the phrase that says so."""

    kind: Kind
    phrase: Phrase
    choice: Choice = Choice()


def deed_of(passage: Passage, vocabulary: Vocabulary) -> Deed | None:
    if not passage.borrowed and not passage.has(*_TELLING):
        return None
    kinds = kinds_of(passage)
    choice = choose_action(passage, vocabulary)
    if kinds and not (kinds[0].kind == "benny" and choice.actions):
        return Deed(kinds[0].kind, kinds[0].phrase, choice)
    if moved := _transfer(passage, choice):
        return Deed(moved.kind, moved.phrase)
    if not choice.phrase:
        return None
    # "Атака за фишку" is a reroll.
    paid = kinds and (kinds[0].phrase.preposition == "for" or not kinds[0].phrase.head.is_("plural"))
    return Deed("reroll" if paid else "order", choice.phrase, choice)


def _transfer(passage: Passage, choice: Choice) -> Found | None:
    """Goods that pass between two factions with no trader."""
    if not passage.has("party") or not passage.has("resource") or passage.has("group", "skill", "cell"):
        return None
    if choice.actions not in ((), ("barter",)) or (
        choice.phrase and choice.phrase.head.text.startswith("торг")
    ):
        return None
    verbs = [
        p
        for p in passage.stated("cue", "go")
        if p.head.has("go") or p.head.value("cue") in ("sell", "swap", "buy")
    ]
    found = mentions(passage)
    if not verbs or not found:
        return None
    if len(found) > 1 and any(
        mention.link in ("on", "for", "arrow") or mention.cue in ("want", "buy") for mention in found
    ):
        return Found("exchange", verbs[0]) if any(amount_of(mention.phrase) for mention in found) else None
    return None if choice.actions else Found("gift", verbs[0])
