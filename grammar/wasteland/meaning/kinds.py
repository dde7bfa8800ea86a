"""Whether a passage is about something other than a plain order: help, a die, hiring, an advance."""

from itertools import pairwise
from typing import NamedTuple, cast

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import Kind
from grammar.wasteland.meaning.passage import Passage, stated, subject_of, values_of
from grammar.wasteland.sentence.senses import WORKERS

# The first that is named decides: the explosion of a wild die is an explosion.
_PRECEDENCE = (
    "explosion",
    "reroll",
    "wild",
    "soak",
    "damage",
    "help",
    "hire",
    "advance",
    "gift",
    "defend",
    "benny",
)
_TELLING = ("kind", "raise", "take", "reach", "become", "level", "attribute", "cue", "signed", "fresh")
RAISED = ("level", "attribute", "skill", "own_skill", "learn")


class Found(NamedTuple):
    kind: Kind
    phrase: Phrase


def kinds_of(passage: Passage) -> list[Found]:
    telling = (clause for clause in passage.clauses if clause.has(*_TELLING))
    found = [kind for clause in telling for kind in _in_clause(clause, passage)]
    found += _implied(passage) if passage.has("top", "face", "attribute", "toughness", "luck") else []
    if passage.borrowed and (kind := passage.borrowed.head.value("kind")):
        found.append(Found(cast("Kind", kind), passage.borrowed))
    return sorted(
        found,
        key=lambda item: (
            _PRECEDENCE.index(item.kind),
            not item.phrase.head.is_("first"),
            not item.phrase.head.has("kind"),
        ),
    )


def _implied(passage: Passage) -> list[Found]:
    """Dice that are named by their cause: a top face, Strength, luck."""
    found = []
    if (top := passage.stated("top")) and passage.has("roll", "again") and not passage.has("kind"):
        found.append(Found("explosion", top[0]))
    if (face := passage.stated("face")) and passage.has("again") and not passage.has("kind"):
        found.append(Found("explosion", face[0]))
    if (
        (toughness := passage.stated("toughness"))
        and passage.has("cell")
        and not passage.has("kind", "action", "skill", "group")
    ):
        found.append(Found("damage", toughness[0]))
    strength = [
        phrase for phrase in passage.stated("attribute") if phrase.head.value("attribute") == "strength"
    ]
    rolled = strength and (
        passage.has("roll") or (strength[0].head.is_("nominative") and passage.has("cell", "wound"))
    )
    if rolled and not passage.has("kind", "raise", "take", "hint"):
        found.append(Found("damage", strength[0]))
    if (luck := passage.stated("luck")) and not passage.has(
        "kind", "action", "skill", "group", "cell", "edge", "take"
    ):
        found.append(Found("benny", luck[0]))
    return found


def _in_clause(clause: Clause, passage: Passage) -> list[Found]:
    found = [
        Found(cast("Kind", kind), phrase)
        for phrase in stated(clause, "kind")
        if (kind := phrase.head.values("kind")[0]) and _holds(kind, phrase, clause, passage)
    ]
    if raised := _raises_level(clause, passage):
        found.append(Found("advance", raised))
    if taken := _takes_on(clause):
        found.append(Found("hire", taken))
    if (benny := next((item.phrase for item in found if item.kind == "benny"), None)) and not passage.has(
        "fresh"
    ):
        if _mends_wounds(passage) and not (clause.has("number", "stock") and not clause.has("cue")):
            found.append(Found("soak", benny))
        elif passage.has("again") and (
            benny.preposition == "for" or clause.has("cue") or not clause.has("again")
        ):
            found.append(Found("reroll", benny))
    if (
        clause.has("attribute")
        and passage.stated("wound")
        and "vigor" in (p.head.value("attribute") for p in clause.phrases)
    ):
        found.append(Found("soak", clause.headed("attribute")[0]))
    return found


def _mends_wounds(passage: Passage) -> bool:
    meant = values_of(passage.stated("hint", "attribute"), "hint", "attribute")
    return bool(passage.stated("wound") or "heal" in meant or "vigor" in meant) and not passage.has(
        "action", "skill", "group"
    )


def _holds(kind: str, phrase: Phrase, clause: Clause, passage: Passage) -> bool:
    head = phrase.head
    ordered = bool(passage.stated("action", "skill"))
    if _is_subordinate(kind, phrase, clause, passage) or (kind == "explosion" and _is_hoped_for(phrase)):
        return False
    if kind == "help":
        return _is_help(phrase, clause, passage, ordered)
    if phrase.preposition == "about" and not (kind == "damage" and not ordered):
        return False
    if kind == "damage":
        return not any(
            "heal" in other.head.values("action") + other.head.values("skill") + other.head.values("hint")
            for other in passage.phrases
        )
    if kind == "advance":
        # "развитие отношений" and "улучшение брони" raise no level.
        following = clause.phrases[clause.phrases.index(phrase) + 1 :][:1]
        return not any(
            not other.lead and other.head.senses.keys() <= {"table"} and other.head.is_("noun")
            for other in following
        ) and not (clause.has("cell") and passage.has(*WORKERS, "action"))
    if kind in ("gift", "defend"):
        return (
            passage.has("resource", "double")
            and not ordered
            and not (kind == "gift" and passage.has("group"))
        )
    if kind == "reroll" and head.is_("verb", "infinitive") and passage.has("cell", "resource"):
        return passage.has("kind", "roll", "action", "skill") and (
            ordered
            or passage.has("roll")
            or len(passage.stated("kind")) > 1
            or not head.text.startswith("переб")
        )
    return True


def _is_subordinate(kind: str, phrase: Phrase, clause: Clause, passage: Passage) -> bool:
    """It only says what an earlier task is for: "крышки на найм", "атакуем, чтобы помочь"."""
    earlier = [
        other
        for other in passage.stated("action", "skill", "kind", "hint")
        if other.head.start < phrase.head.start and (not other.head.has("hint") or other.head.is_("verb"))
    ]
    tasks = [other for other in earlier if other.head.value("kind") in (None, "hire")]
    if kind in ("hire", "advance") and phrase.preposition in ("on", "to", "for"):
        return any(
            not other.head.has("kind", "take", "raise") and other.head.value("cue") != "use"
            for other in tasks
        )
    if not any(other.head.has("action", "skill", "kind") for other in tasks):
        return False
    if kind == "help":
        return clause.joined_by("purpose") or any(other.head.has("kind") for other in tasks)
    # "исследуем место взрыва"
    governed = not phrase.head.is_("nominative", "verb", "infinitive") and any(
        other.head.is_("verb") and other in clause.phrases for other in tasks
    )
    return kind in ("explosion", "damage") and (governed or phrase.preposition in ("from", "on", "without"))


def _is_hoped_for(phrase: Phrase) -> bool:
    return phrase.head.is_("future") and phrase.head.is_("third") and not phrase.head.is_("present")


def _is_help(phrase: Phrase, clause: Clause, passage: Passage, ordered: bool) -> bool:
    """In "атака при поддержке второго" the roll is the attacker's."""
    index = clause.phrases.index(phrase)
    asked_for = (
        index and clause.phrases[index - 1].head.value("cue") in ("want", "sell") and phrase.head.is_("noun")
    )
    first_aid = any(other.head.has("wound") for other in clause.phrases[index + 1 : index + 2])
    # "Lord help us", "к нам присоединяется новый торговец"
    to_us = any(
        other.head.has("us") or other.head.text == "нам"
        for other in clause.phrases[max(0, index - 1) : index + 2]
    )
    if asked_for or first_aid or to_us:
        return False
    if phrase.preposition in ("about", "with", "under", "for") and ordered:
        return phrase.preposition == "for" and phrase.head.text.isascii()
    if clause is not passage.clauses[0] and (clause.aside or subject_of(clause)):
        led_by_task = any(stated(passage.clauses[0], "action", "skill"))
        helper_named = clause.has(*WORKERS, "ordinal", "signed") and (
            phrase.head.is_("verb") or clause.has("signed")
        )
        return not (led_by_task and helper_named and passage.subject in passage.clauses[0].phrases)
    return True


def _raises_level(clause: Clause, passage: Passage) -> Phrase | None:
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


def _takes_on(clause: Clause) -> Phrase | None:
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
