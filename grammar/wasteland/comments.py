"""A roll's comment: it holds exactly one declaration, and the roll shows that it is meant."""

from dataclasses import replace

from grammar.language.mood import Mood
from grammar.language.scope import moods
from grammar.language.sentences import Clause
from grammar.language.words import Word
from grammar.span import Span
from grammar.wasteland.declarations import Declaration, Kind
from grammar.wasteland.meaning.declaring import declare, doubted, not_understood, readings_of
from grammar.wasteland.meaning.deeds import Deed, deed_of
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.meaning.targets import cells_in
from grammar.wasteland.sentence.senses import is_slang
from grammar.wasteland.sentence.slips import mend_slips
from grammar.wasteland.sentence.syntax import parse
from grammar.wasteland.vocabulary import Vocabulary

_MEANINGFUL = (
    "group",
    "role",
    "somebody",
    "resource",
    "hint",
    "vague",
    "order",
    "site",
    "party",
    "place",
    "attribute",
    "drug",
    "wound",
    "same",
    "foe",
    "ordinal",
)
_VOWELS = "аеиоуыэюяaeiouy"
_KEYBOARD = ("йцукенгшщзх", "фывапролджэ", "ячсмитьбю", "qwertyuiop", "asdfghjkl")
_ABOUT_A_TASK: tuple[Kind, ...] = ("reroll", "explosion", "wild", "help")


def read(words: list[Word], whole: Span, vocabulary: Vocabulary) -> Declaration:
    clauses = parse(words)
    mend_slips([clauses])
    if not clauses:
        return Declaration("uncommented", whole)
    deeds = [deed_of(Passage([clause]), vocabulary) for clause in clauses]
    felt = moods(clauses, [deed and deed.phrase for deed in deeds], question=False)
    live = [
        clause
        for clause, deed, mood in zip(clauses, deeds, felt, strict=True)
        if not _is_beside_the_point(clause, deed, mood, first=clause is clauses[0])
    ]
    passage = Passage(live, carried=_group_named(clauses, deeds, vocabulary))
    deed = deeds[0] if live == clauses and len(live) == 1 else deed_of(passage, vocabulary) if live else None
    if deed and not any(cells_in(clause) for clause in live):
        passage = _with_denied_target(passage, clauses, felt)
    if deed is None:
        passage = Passage(clauses)
        deed = deed_of(passage, vocabulary)
        if deed is None:
            return (
                Declaration("uncommented", whole)
                if _says_nothing(passage)
                else not_understood(passage, vocabulary)
            )
        if set(felt) - {Mood.LIVE, Mood.PAST, Mood.REPORTED} and deed.kind != "benny":
            return doubted(passage, "vague", _readings(passage, deed, vocabulary))
    found = declare(passage, deed, vocabulary)
    undecided = deed.kind == "order" and any(
        mood is Mood.DOUBTFUL and own for mood, own in zip(felt, deeds, strict=True)
    )
    if len(found) != 1 or undecided or _is_spent_benny(passage, deed):
        return doubted(passage, "vague", _readings(passage, deed, vocabulary))
    if found[0].kind == "order" and _has_strange_label(passage):
        rivals = [replace(found[0], kind=kind, give=None, want=None, boost=()) for kind in _ABOUT_A_TASK]
        return doubted(passage, "detail", [*found, *rivals])
    return found[0]


def _has_strange_label(passage: Passage) -> bool:
    """Unknown slang where "переброс" or "ДК" would stand: before the task's name, or by itself."""
    for clause in passage.clauses:
        first, *rest = clause.phrases
        if clause.verbs or first.lead or not is_slang(first.head, opening=clause is passage.clauses[0]):
            continue
        if not rest or (rest[0].head.has("action", "skill", "group") and not rest[0].head.is_("infinitive")):
            return True
    return False


def _is_beside_the_point(clause: Clause, deed: Deed | None, mood: Mood, *, first: bool) -> bool:
    """Another task that the comment denies, recalls or plans. That a die "exploded" is no memory."""
    if (
        clause.has("instead")
        and deed
        and clause.words[0].has("instead")
        and not clause.verbs
        and not clause.has("pause")
    ):
        return deed.kind == "order"
    if not deed:
        return (
            (clause.has("if") or (mood is Mood.PLAN and bool(cells_in(clause))))
            and not first
            and not clause.has("signed")
        )
    if mood is Mood.PAST:
        return clause.has("earlier") or (
            not first and deed.kind in ("reroll", "soak", "order") and deed.phrase.head.is_("noun")
        )
    verbs = [verb.head for verb in clause.verbs]
    # "Урон кину отдельно"
    separate = not first and any(
        verb.has("roll") and verb.is_("future") and not verb.is_("present") for verb in verbs
    )
    return separate or (
        mood in (Mood.NEGATED, Mood.CANCELLED, Mood.PLAN, Mood.UNREAL)
        and not clause.has("signed")
        and (mood is not Mood.UNREAL or not first)
    )


def _group_named(clauses: list[Clause], deeds: list[Deed | None], vocabulary: Vocabulary) -> str | None:
    """Even a task that is only recalled or regretted says whose die is thrown again."""
    if subject := Passage(clauses).subject:
        return subject.head.value("group")
    groups = {vocabulary.groups[deed.choice.action] for deed in deeds if deed and deed.choice.action}
    again = any(deed and deed.kind in ("reroll", "explosion", "wild") for deed in deeds)
    return groups.pop() if again and len(groups) == 1 else None


def _with_denied_target(passage: Passage, clauses: list[Clause], felt: list[Mood]) -> Passage:
    """In "не атакуем Т9, а запугиваем" the cell belongs to both."""
    denied = [clause for clause, mood in zip(clauses, felt, strict=True) if mood is Mood.NEGATED]
    cells = [Clause(found) for clause in denied if (found := cells_in(clause))]
    return replace(passage, clauses=[*passage.clauses, *cells])


def _readings(passage: Passage, deed: Deed, vocabulary: Vocabulary) -> list[Declaration]:
    if deed.kind == "benny":
        return [Declaration(kind, passage.span) for kind in ("reroll", "soak", "benny")]
    return readings_of(declare(passage, deed, vocabulary))


def _is_spent_benny(passage: Passage, deed: Deed) -> bool:
    """The comment "трачу фишку" does not say on what."""
    if deed.kind != "benny" or passage.has("fresh"):
        return False
    spent = any(phrase.head.value("cue") == "use" for phrase in passage.phrases)
    return (
        spent
        or passage.has("group", "cell")
        or (bool(deed.phrase.lead) and deed.phrase.lead[0].text == "за" and not passage.has("roll"))
    )


def _says_nothing(passage: Passage) -> bool:
    if passage.has("again"):
        return False  # an explosion or a reroll
    if passage.has("foe", "site") or (passage.has(*_MEANINGFUL) and not passage.has("noise", "roll")):
        return False
    numbered = passage.has("ordinal") and not any(
        phrase.tail for phrase in passage.stated("roll")
    )  # "бросок №4"
    if (
        numbered
        or passage.has("group", "role", "resource", "vague", "attribute", "signed")
        or any(cells_in(clause) for clause in passage.clauses)
    ):
        return False
    strange = passage.strange
    if passage.has("noise"):
        return len(strange) <= (2 if passage.has(*_MEANINGFUL) else 4)
    if any(phrase.preposition and not phrase.head.senses for phrase in passage.phrases):
        return False  # "за Джо"
    return all(map(_is_gibberish, strange)) and not passage.has("go")


def _is_gibberish(word: Word) -> bool:
    """A grunt or keys struck at random are no word that the GM could teach."""
    letters = set(word.text)
    return len(letters) < 4 or letters.isdisjoint(_VOWELS) or any(word.text in row for row in _KEYBOARD)
