"""The other specialists that one order brings in: its helpers, and those who do the same."""

from itertools import pairwise

from grammar.language.sentences import Phrase
from grammar.span import Span
from grammar.wasteland.declarations import Declaration
from grammar.wasteland.meaning.passage import Passage, amount_of, label_of
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.sentence.senses import AT_HOME

_MOST_WORKERS = 12


def supporters(passage: Passage, order: Declaration) -> list[Declaration]:
    """The helper of "атакует при поддержке второго лейтенанта"."""
    return [
        Declaration(
            "help",
            Span(word.head.start, helper.head.end),
            order.group,
            order.action,
            order.target,
            specialist=label_of(helper),
        )
        for clause in passage.clauses
        for word, helper in pairwise(clause.phrases)
        if _introduces_helper(word) and helper.head.value("group") == order.group
    ]


def _introduces_helper(phrase: Phrase) -> bool:
    """As in "при поддержке" and "с помощью", but not "+1 за помощь"."""
    supported = phrase.head.value("kind") == "help" and phrase.preposition in ("about", "with")
    return (supported or phrase.head.has("by_means")) and not phrase.led_by("signed")


def workers(passage: Passage, declaration: Declaration, near: list[Piece]) -> int:
    """As "два дельца заключают сделки" is two orders, but "2 делец" is the second dealer."""
    subject = passage.subject
    repeatable = declaration.kind == "help" or (declaration.kind == "order" and not declaration.target)
    times = next((task.value("times") for task in passage.stated("action", "skill")), None)
    if repeatable and times and declaration.action in AT_HOME:
        return max(1, int(times))
    if declaration.kind == "help" and not subject and any(verb.head.is_("plural") for verb in passage.verbs):
        helpers = passage.clauses[0].before(passage.verbs[0])  # "ещё двое помогают"
        return min(next(filter(None, map(amount_of, helpers)), 1), _MOST_WORKERS)
    if not repeatable or not subject or not subject.head.has("group"):
        return 1
    head = subject.head
    count = next((int(word.values("number")[0]) for word in subject.lead if word.has("number")), 1)
    numbered = head.is_("nominative") and head.is_("singular") and not head.text.isascii()
    # "Два дельца: один на сделки, другой в казино"
    shared_out = any(
        phrase is not subject
        and phrase.role == "other"
        and (phrase.value("number") == "1" or phrase.value("ordinal"))
        for phrase in passage.phrases
    )
    shared_out = shared_out or any(other.deed and other.deed.kind == "help" for other in near)
    return (
        1 if numbered or (shared_out and declaration.kind == "order") else max(1, min(count, _MOST_WORKERS))
    )
