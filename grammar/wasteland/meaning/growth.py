"""An advance or a hire that is put in everyday words."""

from itertools import pairwise

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.meaning.passage import Passage, values_of

RAISED = ("level", "attribute", "skill", "own_skill", "learn")


def raises_level(clause: Clause, passage: Passage) -> Phrase | None:
    if not clause.has("raise", "become", "level", "edge", "attribute"):
        return None
    verbs = clause.headed("raise") or (clause.headed("take", "reach") if clause.has("level", "edge") else [])
    verbs = verbs or [
        verb for verb in clause.headed("become") if verb.head.is_("first") or len(clause.headed("site")) > 1
    ]
    if not verbs:
        return _advance_by_its_effect(clause)
    towns = [phrase for phrase in clause.phrases if phrase.head.value("site") == "settlement"]
    # "Город растёт" is only scenery; "растёт до города" is not.
    settlement = any(
        town.preposition == "to" or not (town.preposition or (verbs[0].head.is_("third") and len(towns) == 1))
        for town in towns
    )
    up_to = any(
        phrase.preposition == "to" and phrase.head.has("ordinal", "number") for phrase in clause.phrases
    )
    settlement = settlement or bool(towns and passage.has("level"))
    raised = clause.has(*RAISED, "home", "edge") or settlement or (up_to and not clause.has("resource"))
    return verbs[0] if raised and not clause.has("cell") else None


def _advance_by_its_effect(clause: Clause) -> Phrase | None:
    """As in "Сила до к8", "уровень 2 → 3" and "тратим по одному каждого на второй уровень"."""
    if not clause.has("attribute", "level") or clause.has("cell", "kind", "group"):
        return None
    for first, second in pairwise(clause.phrases):
        if first.head.has("attribute") and second.head.has("die_or_cell") and second.preposition == "to":
            return first
    paid = "use" in values_of(clause.headed("cue"), "cue")
    for level in clause.headed("level"):
        numbered = level.value("number") or level.value("ordinal")
        rises = clause.has("arrow") or (level.preposition == "to" and not clause.has("stock", "need", "lack"))
        if (numbered and rises) or (paid and level.preposition in ("on", "for")):
            return level
    return None


def _is_paid_for(workers: list[Phrase], clause: Clause) -> bool:
    """As in "две крышки на нового скаута"."""
    new = len(workers) == 1 and workers[0].preposition in ("on", "for") and workers[0].led_by("fresh")
    return (
        new
        and values_of(clause.headed("resource"), "resource") == ["caps"]
        and not clause.has("kind", "action", "skill")
    )


def takes_on(clause: Clause) -> Phrase | None:
    """As in "Берём ещё одного скаута", "+1 скаут": hiring with no word for it."""
    workers = clause.headed("group")
    if not workers:
        return None
    if _is_paid_for(workers, clause):
        return workers[0]
    other_kind = any(phrase.head.value("kind") != "hire" for phrase in clause.headed("kind"))
    if other_kind or clause.has("action", "skill", "cell", "resource", "go"):
        return None
    if clause.has("kind") and not workers[0].led_by("signed"):
        return None
    verbs = [
        phrase for phrase in clause.phrases if phrase.head.has("take") or phrase.head.value("cue") == "buy"
    ]
    if verbs and verbs[0].head.start < workers[0].head.start and not workers[0].preposition:
        return verbs[0]
    if verbs and not workers[0].head.is_("nominative") and not workers[0].preposition:
        return verbs[0]
    return (
        workers[0]
        if workers[0].led_by("signed") and not clause.aside and workers[0] is clause.phrases[0]
        else None
    )
