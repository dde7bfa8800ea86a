"""Whether a passage is about something other than a plain order: help, a die, hiring, an advance."""

from typing import NamedTuple, cast

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import Kind
from grammar.wasteland.meaning.growth import raises_level, takes_on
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
        "kind", "action", "skill", "group", "cell", "edge", "take", "so"
    ):
        found.append(Found("benny", luck[0]))
    return found


def _in_clause(clause: Clause, passage: Passage) -> list[Found]:
    found = [
        Found(cast("Kind", kind), phrase)
        for phrase in stated(clause, "kind")
        if (kind := phrase.head.values("kind")[0]) and _holds(kind, phrase, clause, passage)
    ]
    if raised := raises_level(clause, passage):
        found.append(Found("advance", raised))
    if taken := takes_on(clause):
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
