"""What an order gives, wants and spends."""

from itertools import pairwise
from typing import Literal, NamedTuple

from grammar.wasteland.meaning.boosts import boosts, is_dose
from grammar.wasteland.meaning.mentions import WITH_GOODS, Mention, mentions, sign_of
from grammar.wasteland.meaning.passage import Passage


class Goods(NamedTuple):
    give: str | None = None
    want: str | None = None
    boost: tuple[str, ...] = ()
    doubtful: bool = False


def goods_of(passage: Passage, action: str | None) -> Goods:
    if action not in WITH_GOODS and not passage.has("resource", "drug", "antirad", "double", "times"):
        return Goods()
    found = mentions(passage)
    if action == "barter" and len(found) == 2 and sign_of(found[0].phrase) < 0 < sign_of(found[1].phrase):
        return Goods(found[0].resource, found[1].resource)  # "-2 трофея, +2 химии"
    # What has a minus explains a modifier or a cost.
    traded = [m for m in found if sign_of(m.phrase) >= 0 and not is_dose(m, action, found)]
    both = sides(traded) if action == "barter" else _made_or_asked(traded, action, passage)
    give, want = (list(dict.fromkeys(mention.resource for mention in side)) for side in both)
    doubtful = len(give) > 1 or len(want) > 1
    lacking = not want or (action == "barter" and not give)
    if action in WITH_GOODS and lacking:
        doubtful |= _has_strange_goods(passage, action)
    if action == "barter":
        doubtful |= passage.has("back_arrow") or (lacking and len({m.resource for m in traded}) > 1)
    return Goods(next(iter(give), None), next(iter(want), None), boosts(passage, action, found), doubtful)


def _made_or_asked(
    traded: list[Mention], action: str | None, passage: Passage
) -> tuple[list[Mention], list[Mention]]:
    gives: list[Mention] = []
    if action == "produce":
        gives = [m for m in traded if m.resource == "trophies"]
        wants = [m for m in traded if m.resource != "trophies" and m.link != "from"]
    elif action == "deal":
        wants = [m for m in traded if m.cue not in ("sell", "use")]
    else:
        wants = [m for m in traded if action == "intimidate" and m.cue in ("want", "buy")]
    return gives, [m for m in wants if m.cue in ("want", "buy")] or _without_title(wants, passage)


def _has_strange_goods(passage: Passage, action: str | None) -> bool:
    """An unknown word where a resource should stand: "трофеи на шмотки", "нужна вода"."""
    for clause in passage.clauses:
        for before, phrase in pairwise(clause.phrases):
            head = phrase.head
            if head.senses or not head.is_("noun", "bare") or head.typed.istitle():
                continue
            swapped = action == "barter" and before.role == "goods" and phrase.preposition in ("on", "for")
            if swapped or (
                before.head.value("cue") == "want" and before.head.has("need") and not phrase.lead
            ):
                return True
    return False


def _without_title(wants: list[Mention], passage: Passage) -> list[Mention]:
    """In "Химия (патроны)" the first word is the task."""
    titled = len(wants) > 1 and wants[0].resource == "chems" and wants[0].phrase.head.is_("nominative")
    return wants[1:] if titled and not passage.has("or", "and") else wants


def sides(traded: list[Mention]) -> tuple[list[Mention], list[Mention]]:
    """What is given and what is wanted in a swap."""
    placed: list[Literal["give", "want"] | None] = [_side(mention) for mention in traded]
    for index, mention in enumerate(traded):
        previous = traded[index - 1] if index else None
        if previous and mention.link and placed[index] is None and previous.clause is mention.clause:
            placed[index] = "give" if placed[index - 1] == "want" else "want"
            placed[index - 1] = placed[index - 1] or "give"
        elif previous and placed[index] is None and mention.clause.joined_by("and", "plus"):
            placed[index] = placed[index - 1]
    known = {side for side in placed if side}
    if len(known) == 1:
        other: Literal["give", "want"] = "want" if "give" in known else "give"
        placed = [side or other for side in placed]
    return (
        [mention for mention, side in zip(traded, placed, strict=True) if side == "give"],
        [mention for mention, side in zip(traded, placed, strict=True) if side == "want"],
    )


def _side(mention: Mention) -> Literal["give", "want"] | None:
    if mention.phrase.led_by("ours"):
        return "give"
    if mention.phrase.led_by("theirs") or any(word.text == "их" for word in mention.phrase.lead):
        return "want"
    if mention.cue == "sell" and not mention.link and mention.clause.words[0].text in ("они", "they"):
        return "want"
    price = mention.link in ("for", "on", "arrow", "with", "to", "in")
    if mention.cue == "want" and mention.link == "for" and len(mention.clause.headed("resource")) == 1:
        return "want"
    if mention.cue in ("buy", "want"):
        return "give" if price else "want"
    if mention.cue in ("sell", "swap", "use"):
        return "want" if price and mention.link not in ("with", "in") else "give"
    if mention.link in ("on", "for") and len(mention.clause.headed("resource")) == 1:
        return "want"
    return None
