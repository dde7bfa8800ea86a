"""Words that only answer what others do: a yes to an exchange, and how to meet an attack."""

from collections.abc import Sequence

from grammar.language.mood import Mood
from grammar.language.sentences import Clause
from grammar.wasteland.declarations import Declaration
from grammar.wasteland.meaning.boosts import doubles_ammo
from grammar.wasteland.meaning.declaring import doubted
from grammar.wasteland.meaning.mentions import mentions
from grammar.wasteland.meaning.passage import Passage, values_of
from grammar.wasteland.post.pieces import Piece


def reply_to_exchange(piece: Piece) -> list[Declaration] | None:
    """A yes is an exchange with no terms of its own, and a no declares nothing. None if it is neither."""
    passage = piece.passage
    if not passage.has("agree") or passage.has("group", "cell", "kind"):
        return None
    if any(phrase.head.text.startswith("торг") for phrase in passage.phrases):  # a trader's task
        return None
    named = {
        value
        for phrase in passage.phrases
        for value in phrase.head.values("action") + phrase.head.values("skill")
    }
    parties = values_of(passage.stated("party"), "party")
    is_exchange = named == {"barter"} or (named == {"deal"} and bool(parties))
    if not is_exchange and (named or not (parties and passage.has("proposal"))):
        return None
    if not passage.stated("agree") or not piece.mood.possible:
        return []
    if passage.has("resource"):
        return None
    found = [Declaration("exchange", passage.span, party=party) for party in tuple(parties) or (None,)]
    if is_exchange and len(found) == 1 and piece.mood is Mood.LIVE:
        return found
    return [doubted(passage, "condition" if piece.mood is Mood.CONDITIONAL else "vague", found)]


def defence_if_attacked(clauses: Sequence[Clause]) -> Declaration | None:
    """The "if" of "если нападут, тратим двойные патроны" is the rule's own, and leaves the GM no choice."""
    passage = Passage(list(clauses))
    if not passage.has("resource") or passage.has(
        "group", "cell", "party", "site", "foe", "not", "later", "earlier"
    ):
        return None
    tasks = passage.stated("action", "skill")
    kinds = values_of(passage.stated("kind"), "kind")
    if len(tasks) != 1 or values_of(tasks, "action") != ["attack"] or kinds not in ([], ["defend"]):
        return None
    attack, condition = tasks[0].head, passage.clause_of(tasks[0])
    words = {word.text for word in (*condition.joint, *condition.words)}
    supposed = condition.has("if") or not words.isdisjoint(("если", "при", "случае", "if", "case"))
    by_others = kinds or attack.is_("third") or not words.isdisjoint(("нас", "us", "attacked"))
    if supposed and by_others and not attack.is_("first") and doubles_ammo(passage, mentions(passage)):
        return Declaration("defend", passage.span, boost=("double_ammo",))
    return None
