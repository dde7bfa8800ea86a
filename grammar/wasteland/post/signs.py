"""What the wording around a task shows: who is to do it, and whether it is put as a command."""

from dataclasses import dataclass
from itertools import takewhile

from grammar.language.sentences import Clause, Phrase
from grammar.language.verbs import governor
from grammar.language.words import Word
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.sentence.senses import WORKERS

# Verbs that take a task's name as what is to be done: "идёт на разведку", "займётся торговлей".
_CARRYING = (
    "go",
    "do",
    "order",
    "decide",
    "need",
    "hint",
    "cue",
    "roll",
    "take",
    "raise",
    "action",
    "kind",
    "auxiliary",
    "rather",
)


@dataclass(frozen=True, slots=True)
class Signs:
    passage: Passage
    deed: Deed
    clause: Clause  # that names the task
    verb: Phrase | None  # that the task hangs on
    prose: bool  # its sentence has many unknown words
    essay: bool  # and so has the post
    staffed: bool  # a specialist is named
    ordered: bool  # it is worded as a command, or stands in a list
    topic: bool  # the task is what the clause talks about: "торговля идёт плохо"
    strange: int  # unknown words in the clause

    @property
    def bare(self) -> bool:
        return not any(clause.strange for clause in self.passage.clauses)


def signs_of(piece: Piece, deed: Deed, *, essay: bool) -> Signs:
    passage = piece.passage
    clause = passage.clause_of(deed.phrase)
    verb = governor(clause, deed.phrase)
    return Signs(
        passage,
        deed,
        clause,
        verb,
        piece.prose,
        essay,
        staffed=passage.staffed or passage.has("group"),
        ordered=_is_command(passage, clause, deed.phrase, verb) or (piece.listed and not verb),
        topic=_is_topic(clause, deed.phrase, verb),
        strange=len(_strange_words(clause, deed.phrase)),
    )


def _strange_words(clause: Clause, focus: Phrase) -> list[Word]:
    """A short label, such as "Дополнение к ходу:", takes nothing from the order after it."""
    colons = [phrase.head.start for phrase in clause.before(focus)[:4] if phrase.head.text == ":"]
    strange = [word for word in clause.strange if not colons or word.start > colons[0]]
    return [word for word in strange if word not in named_doer(clause, focus)]


def named_doer(clause: Clause, focus: Phrase) -> list[Word]:
    """The unknown words that only say who acts: "Фима заключает сделки", "куму варить химию"."""
    before = [phrase for phrase in clause.before(focus) if not phrase.head.has("title", "filler")]
    names = list(takewhile(lambda phrase: not (phrase.head.senses or phrase.lead), before))
    if not 0 < len(names) <= 2:
        return []
    verb = (*before, focus)[len(names)].head
    acts = verb.has("go") or verb.is_("third") or verb.value("auxiliary") == "future"
    acts = acts or (
        focus.head.is_("progressive") and (verb.has("auxiliary") or names[-1].head.text.endswith("'s"))
    )
    if acts and all(name.head.typed[0].isupper() for name in names) and not verb.is_("plural"):
        return [name.head for name in names]
    told = verb.is_("infinitive") and names[-1].head.is_("dative")
    return [name.head for name in names] if told else []


def is_framed(signs: Signs) -> bool:
    """The task hangs on words that no list has, and they may as well refuse it as order it."""
    clause, focus, verb = signs.clause, signs.deed.phrase, signs.verb
    if verb is focus or clause.has("order", "decide"):
        return False
    before = clause.before(focus)
    if focus.lead and focus.lead[0].text == "для" and verb and not clause.has("go", "kind", *WORKERS):
        return True  # "ищу союзника для атаки"
    if before and before[0].head.has("table") and not clause.has("pause", *WORKERS) and not verb:
        return True  # "вероятность атаки"
    if focus.head.text.isascii():
        if focus.head.is_("progressive") and not before and verb and verb.head.has("auxiliary"):
            return bool(signs.strange)  # "attacking K7 is a mistake"
        named = focus.led_by("determiner", "ours") and not clause.has(*WORKERS, "pause", "go", "do")
        return named and (signs.strange > 1 or any(not phrase.head.senses for phrase in before[-2:]))
    if not focus.head.is_("infinitive"):
        return False
    if any(phrase.led_by("not") for phrase in clause.after(focus) if not phrase.head.senses):
        return not verb  # "атаковать К7 нам не по чину"
    # "рвётся атаковать", "просит разрешения атаковать"
    head = before[-1].head if before else None
    if not head or head.senses or before[-1].preposition or not head.typed.islower():
        return False
    return head.is_("verb") or (head.is_("noun") and not head.is_("dative"))


def is_impersonal(signs: Signs) -> bool:
    """Nobody in particular does it: "в К7 торгуют", "they attack", "на К7 идёт бой"."""
    passage, clause, focus = signs.passage, signs.clause, signs.deed.phrase
    if passage.carried or passage.has(*WORKERS, "somebody", "ours", "we", "order", "kind"):
        return False
    if clause.words[0].text in ("они", "they"):
        return True
    verb = signs.verb
    if not verb or not verb.head.is_("third") or verb.head.text.isascii():
        return False
    if verb is not focus and signs.deed.choice.hinted and focus.head.is_("nominative") and not focus.lead:
        return True
    return (
        verb is focus
        and verb.head.is_("plural")
        and not clause.joint
        and all(phrase.preposition for phrase in clause.before(verb))
    )


def has_a_doer(signs: Signs) -> bool:
    """Amid prose, the bare name of a task is only talk of it."""
    passage, focus, verb = signs.passage, signs.deed.phrase, signs.verb
    if passage.has(*WORKERS) or named_doer(signs.clause, focus):
        return True
    if not verb and focus.preposition in ("for", "in", "from"):
        return False  # "за атаку на М-22", "в ночном набеге"
    if passage.has("cell", "weak_cell", "place", "party") or (
        focus.head.text.isascii() and not focus.head.is_("noun")
    ):
        return True
    if focus.head.has("kind") and passage.has("level", "each", "die_or_cell", "number", "arrow", "wound"):
        return not passage.has("modal")
    if verb:
        return (
            verb is focus
            or verb.head.is_("first", "imperative")
            or bool(passage.carried)
            or verb.head.is_("present")
        )
    labelled = signs.clause.has("pause") and focus is passage.phrases[0]
    return labelled or (passage.has("order", "need", "now") and focus.head.is_("infinitive"))


def _is_command(passage: Passage, clause: Clause, focus: Phrase, verb: Phrase | None) -> bool:
    if passage.has("order"):
        return True
    if verb:
        return verb.head.is_("first", "imperative")
    opens = all(phrase.head.has("then", "now") for phrase in clause.before(focus)) and not focus.head.is_(
        "plural"
    )
    return focus.head.is_("infinitive") or (opens and focus.head.is_("bare", "progressive"))


def _is_topic(clause: Clause, focus: Phrase, verb: Phrase | None) -> bool:
    head = focus.head
    if verb is None:
        return head.is_("noun") and any(word.is_("infinitive") for word in clause.strange)
    if verb is focus or not head.is_("noun", "bare") or head.is_("progressive"):
        return False
    subject = head.is_("nominative") and head.start < verb.head.start and not focus.preposition
    if subject and not verb.head.is_("first"):
        return not clause.has("pause", *WORKERS)
    return not verb.head.has(*_CARRYING)
