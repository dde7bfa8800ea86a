"""Text becomes words, and the words of a sentence become clauses."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from grammar.language.lexicon import Lexicon
from grammar.language.sentences import Clause, Phrase
from grammar.language.tokens import tokenize
from grammar.language.words import Word, tag
from grammar.wasteland.sentence.cells import with_cells
from grammar.wasteland.sentence.classes import CLOSE, JOINT, OPEN, classified, role_of
from grammar.wasteland.sentence.run_ons import split_run_on
from grammar.wasteland.sentence.senses import narrow
from grammar.wasteland.sentence.shapes import shapes_of

_LAYOUT = frozenset({"quote", "newline", "bullet"})


def words_of(live: str, lexicon: Lexicon) -> list[Word]:
    return tag(list(with_cells(list(tokenize(live)), live, lexicon)), lexicon)


def parse(words: Sequence[Word]) -> list[Clause]:
    """The clauses of one sentence. An aside follows the clause that holds it."""
    words = [word for word in words if _LAYOUT.isdisjoint(word.senses)]
    narrow(words)
    clauses = [clause for joint, classes, run in _runs(words) for clause in _clauses(joint, classes, run)]
    for before, clause in pairwise(clauses):
        _share_lead(before, clause)
    return [piece for clause in clauses for piece in split_run_on(clause)]


def _runs(words: Sequence[Word]) -> Iterator[tuple[list[Word], str, list[Word]]]:
    """The words between joints outside brackets, after the joints before them and their classes."""
    joint: list[Word] = []
    run: list[Word] = []
    classes, inside = "", False
    for kind, word in classified(words):
        if kind != JOINT or inside:
            classes += kind
            run.append(word)
            inside = kind == OPEN or (inside and kind != CLOSE)
            continue
        if run:
            yield joint, classes, run
            joint, classes, run = [], "", []
        joint.append(word)
    if run:
        yield joint, classes, run


def _clauses(joint: list[Word], classes: str, run: list[Word]) -> Iterator[Clause]:
    for shape in shapes_of(classes):
        phrases = [
            Phrase(role_of(run[head]), run[head], run[start:head], run[head + 1 : end])
            for start, head, end in shape.phrases
        ]
        yield Clause(phrases, joint or [run[index] for index in shape.joint], shape.aside)
        joint = []


def _share_lead(before: Clause, clause: Clause) -> None:
    """The words "без химии и двойных патронов" decline both, and "через М5 и М6" pass through both."""
    if len(clause.joint) != 1 or not clause.joined_by("and", "or") or clause.verbs:
        return
    first = clause.phrases[0]
    passing = len(clause.words) == 1 and first.head.has("cell")
    shared = [
        word
        for word in before.phrases[-1].lead
        if word.has("without") or (passing and word.value("preposition") == "via")
    ]
    if shared and not first.preposition:
        first.lead = [*shared, *first.lead]
        clause.tags.update(*(word.senses for word in shared))
