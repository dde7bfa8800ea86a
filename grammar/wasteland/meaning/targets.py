"""Where a task is aimed: a cell as typed, or a name that the author knows."""

from typing import NamedTuple

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import Doubt
from grammar.wasteland.meaning.passage import Passage, stated
from grammar.wasteland.sentence.cells import CELLS
from grammar.wasteland.sentence.senses import AT_HOME
from grammar.wasteland.vocabulary import Vocabulary

AIMED = ("attack", "intimidate", "explore", "espionage", "diplomacy")  # these make no sense at home


class Aim(NamedTuple):
    cells: tuple[str, ...] = ()
    doubt: Doubt | None = None
    word: str | None = None


def cells_in(clause: Clause) -> list[Phrase]:
    """The phrases that may be its target. A die, a way through and a replaced cell are not."""
    found = []
    for index, phrase in enumerate(clause.phrases if clause.has(*CELLS) else ()):
        before = clause.phrases[index - 1] if index else None
        if not phrase.head.has(*CELLS) or phrase.led_by("not", "without") or phrase.preposition == "via":
            continue
        if before and (before.head.has("instead") or _is_home(before)) and not phrase.preposition:
            continue
        if not phrase.head.has("die_or_cell") or not _is_die(phrase, before, clause):
            found.append(phrase)
    return found


def _is_home(phrase: Phrase) -> bool:
    """As in "База N16" and "у нашей базы N16", but not "атакуем базу N16"."""
    head = phrase.head
    label = head.is_("nominative") and not head.is_("plural") and not phrase.lead
    return head.has("home") and (phrase.led_by("ours") or label)


def cells_of(passage: Passage) -> list[Phrase]:
    return [phrase for clause in passage.clauses for phrase in cells_in(clause)]


def _is_die(phrase: Phrase, before: Phrase | None, clause: Clause) -> bool:
    capital = phrase.head.typed[0].isupper()
    if phrase.preposition:
        dice_talk = clause.has("raise", "attribute") or phrase.lead[-1].text in ("до", "вместо")
        return dice_talk or (not capital and clause.has("kind") and not clause.has("action", "group"))
    if before is None:
        return not capital and not clause.joined_by("or", "and")
    head = before.head
    if head.has("attribute", "roll", "learn", "dice", "level") or head.value("kind") in ("wild", "damage"):
        return True
    if (head.value("action") or head.value("skill")) in AT_HOME:
        return True
    # In lower case it is a cell only as the object of a task: "исследует к6", "бункер к8".
    aimed = head.has("action", "hint", "site", "filler", "cell") and not head.has("skill", "group")
    return not capital and (clause.aside or not aimed)


def aim_of(passage: Passage, action: str | None, vocabulary: Vocabulary) -> Aim:
    cells = [(_rank(phrase, clause), phrase) for clause in passage.clauses for phrase in cells_in(clause)]
    if action in AT_HOME:
        cells = [
            (rank, phrase) for rank, phrase in cells if not _is_anothers(phrase, passage.clause_of(phrase))
        ]
    if not cells:
        named = _named(passage, action, vocabulary)
        return named if named.cells or action not in AIMED else _by_the_way(passage, action) or named
    best = min(rank for rank, _ in cells)
    chosen = [phrase for rank, phrase in cells if rank == best]
    names = tuple(dict.fromkeys(phrase.head.text for phrase in chosen))
    if chosen[0].head.has("odd_cell") or chosen[0].preposition == "near":
        return Aim(names, "unknown_name", chosen[0].head.typed)
    return Aim(names, "choice" if len(names) > 1 else None)


def _is_anothers(cell: Phrase, clause: Clause) -> bool:
    """In "лечим раны после штурма М7" the cell goes with the attack."""
    return any(phrase.head.value("action") in AIMED for phrase in clause.before(cell)[-1:])


def _by_the_way(passage: Passage, action: str | None) -> Aim | None:
    """With no other cell, the way "через Т9" is what a scout explores; any cell may be the target."""
    phrases = passage.stated("cell")
    cells = tuple(dict.fromkeys(phrase.head.text for phrase in phrases))
    sure = action == "explore" and len(cells) == 1 and phrases[0].preposition == "via"
    return Aim(cells, None if sure else "detail") if cells else None


def _rank(phrase: Phrase, clause: Clause) -> tuple[bool, ...]:
    head = phrase.head
    doubtful = head.has("weak_cell") or (head.has("die_or_cell") and not head.typed[0].isupper())
    # "Л1 атакует Х18" numbers a lieutenant.
    label = (
        phrase is clause.phrases[0]
        and not phrase.lead
        and head.typed[-2:-1].isalpha()
        and head.typed[-1] in "1234"
    )
    after_skill = head.has("die_or_cell") and not phrase.preposition
    return (
        doubtful,
        label or after_skill,
        phrase.preposition == "near",
        phrase.preposition == "from" or (phrase.preposition == "with" and clause.has("rather")),
        head.has("die_or_cell") and clause.aside,
    )


def _named(passage: Passage, action: str | None, vocabulary: Vocabulary) -> Aim:
    if not vocabulary.knows_names:
        return Aim()
    places = [
        phrase
        for clause in passage.clauses
        for phrase in stated(clause, "place", "party", "site")
        if phrase.preposition not in ("via", "near") and not phrase.led_by("ours")
    ]
    for phrase in sorted(places, key=lambda place: not place.head.has("place", "party")):
        head = phrase.head
        cells = [cell for name in head.values("place") for cell in vocabulary.places[name]]
        if not head.has("place", "party") and action not in AT_HOME:
            cells = [cell for kind in head.values("site") for cell in vocabulary.sites.get(kind, ())]
        if cells:
            different = tuple(dict.fromkeys(cells))
            return Aim(different, "ambiguous_name", head.typed) if len(different) > 1 else Aim(different)
        if head.has("party"):
            return Aim((), "unknown_name", head.typed)
    if action in AIMED:
        strangers = [
            word for clause in passage.clauses for word in clause.strange if word is not clause.words[0]
        ]
        unknown = [phrase.head for phrase in places] + [
            word for word in strangers if word.typed[:1].isupper()
        ]
        if unknown:
            return Aim((), "unknown_name", unknown[0].typed)
    return Aim()
