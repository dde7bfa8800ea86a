"""Words inside an order that its reading does not explain, and the boosts that they may stand for."""

from dataclasses import replace

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import Declaration
from grammar.wasteland.meaning.mentions import Mention, mentions, sign_of
from grammar.wasteland.meaning.passage import Passage, amount_of
from grammar.wasteland.sentence.senses import is_slang


def rival_readings(passage: Passage, order: Declaration) -> list[Declaration]:
    """The order with each set of boosts that its unexplained words may stand for."""
    if not passage.strange and not passage.has("resource", "drug"):
        return []
    if "chems" in order.boost and any(map(_may_be_no_dose, mentions(passage))):
        return [replace(order, boost=tuple(boost for boost in order.boost if boost != "chems"))]
    boosts = []
    if any(_is_strange_note(clause) for clause in passage.clauses):
        boosts = ["chems", "double_ammo"]
    elif any(map(_may_be_extra_ammo, mentions(passage))):
        boosts = ["double_ammo"]
    elif _has_loose_bonus(passage):
        boosts = ["chems"]
    return [
        replace(order, boost=tuple(sorted((*order.boost, boost))))
        for boost in boosts
        if boost not in order.boost and (boost == "chems" or order.action == "attack")
    ]


def _may_be_no_dose(mention: Mention) -> bool:
    """An unknown verb does something with the chems, and may as well seize them as swallow them."""
    phrase, clause = mention.phrase, mention.clause
    if (
        phrase.head.value("resource") != "chems"
        or mention.cue
        or mention.link
        or clause.has("signed", "dose")
    ):
        return False
    return any(other.head.is_("verb") and not other.head.senses for other in clause.before(phrase)[-1:])


def _has_loose_bonus(passage: Passage) -> bool:
    """A +1 that does not say what it is for, where chems are spoken of."""
    loose = any(phrase.head.value("signed") == "1" and phrase.lead for phrase in passage.phrases)
    return loose and any(mention.resource == "chems" for mention in mentions(passage))


def _is_strange_note(clause: Clause) -> bool:
    """Slang where a boost would stand: "под ширкой", "+1 бурбон", "2хпатр"."""
    return any(
        is_slang(phrase.head) and _stands_as_boost(phrase, clause, index)
        for index, phrase in enumerate(clause.phrases)
    )


def _stands_as_boost(phrase: Phrase, clause: Clause, index: int) -> bool:
    before = clause.phrases[index - 1] if index else None
    if phrase.led_by("not", "without") or sign_of(phrase) < 0:
        return False
    return (
        phrase.preposition == "under"
        or (phrase.led_by("signed", "times", "double") and phrase.preposition is None)
        or (not index and clause.joined_by("plus"))
        or bool(before and before.head.value("cue") == "use" and not before.led_by("not"))
        or bool(before and before.tail and before.tail[-1].end == phrase.head.start)
    )


def _may_be_extra_ammo(mention: Mention) -> bool:
    """Every attack spends one unit, so a player who speaks of more than that may mean two."""
    phrase, clause = mention.phrase, mention.clause
    if mention.resource != "ammo" or amount_of(phrase) == 1 or mention.cue in ("want", "keep"):
        return False
    if sign_of(phrase) == -2 and not phrase.preposition and not phrase.head.is_("nominative"):
        return True  # two units spent, or the penalty for having none
    if any(sign_of(other) < 0 or amount_of(other) == 1 for other in clause.phrases):
        return False
    return clause.has("plenty", "all", "dose") or (amount_of(phrase) or 0) > 2 or clause.joined_by("plus")
