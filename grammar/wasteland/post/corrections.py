"""Words that take an order back, or put another in its place."""

from itertools import pairwise

from grammar.language.mood import Mood
from grammar.wasteland.declarations import Cancellation, Declaration
from grammar.wasteland.meaning.actions import group_of
from grammar.wasteland.meaning.passage import label_of
from grammar.wasteland.meaning.targets import aim_of
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.vocabulary import Vocabulary

_WITHOUT_SPECIALIST = ("hire", "advance", "soak", "gift", "exchange")


def cancellation_in(piece: Piece, near: list[Piece], vocabulary: Vocabulary) -> Cancellation | None:
    """What the piece takes back, if that is all it does."""
    passage, deed = piece.passage, piece.deed
    specific = deed and (deed.kind in _WITHOUT_SPECIALIST or passage.has("cell", "place", "group"))
    implied = piece.mood is Mood.NEGATED and bool(specific)
    if not (implied or piece.mood is Mood.CANCELLED or _is_replaced(piece) or _is_recanted(piece, near)):
        return None
    action = deed.choice.action if deed and deed.kind in ("order", "help") else None
    worker = next((phrase for phrase in passage.phrases if phrase.head.has("group")), None)
    cells = aim_of(passage, action, vocabulary).cells
    group = group_of(passage) or (worker.head.value("group") if worker else None)
    return Cancellation(
        passage.span,
        kind=deed.kind if deed else None,
        group=group or (vocabulary.groups[action] if action else None),
        action=action,
        target=cells[0] if len(cells) == 1 else None,
        specialist=None if deed and deed.kind == "hire" else label_of(worker),
        everything=passage.has("all") and not (deed or worker or cells),
        implied=implied,
    )


def _is_recanted(piece: Piece, near: list[Piece]) -> bool:
    """As in "Атакую К7... нет, не атакую": the same verb again, denied and with nothing added."""
    if piece.mood is not Mood.NEGATED or len(piece.passage.phrases) > 2:
        return False
    if not piece.deed:  # "хотя нет, не буду"
        earlier = [other for other in near if other.start < piece.start]
        bare = [word.text for word in piece.passage.clauses[0].words] in (["не", "буду"], ["не", "будем"])
        return bare and any(other.passage.has("rather", "oops") for other in earlier[-1:])
    said = [other.deed.phrase.head.text for other in near if other.deed and other.start < piece.start]
    return said[-1:] == [piece.deed.phrase.head.text] and not piece.passage.strange


def _is_replaced(piece: Piece) -> bool:
    """The "вместо атаки на К5" of an order that follows."""
    clause = piece.passage.clauses[0]
    if not piece.deed or piece.deed.phrase.head.is_("verb") or not piece.mood.possible:
        return False
    return any(
        before.head.has("instead") and after is piece.deed.phrase
        for before, after in pairwise(clause.phrases)
    )


def replaced_by(piece: Piece, order: Declaration, near: list[Piece]) -> Cancellation | None:
    """The order that a new one supplants: "не К19, а К20", "вместо этого", "нет, лучше"."""
    passage = piece.passage
    for before, phrase in pairwise(passage.phrases):
        if phrase.head.has("cell") and (before.head.has("instead") or phrase.led_by("not")):
            denied = not before.head.has("instead") and not passage.has("rather", "oops")
            return Cancellation(passage.span, group=order.group, target=phrase.head.text, implied=denied)
    earlier = [other for other in near if other.start < piece.start][-2:]
    if any(
        (other.mood in (Mood.CANCELLED, Mood.NEGATED) and (other.deed or other.passage.has("cancel")))
        or _is_replaced(other)
        for other in earlier
    ):
        return None  # it has been named already
    second_thoughts = passage.has("better") and any(
        other.passage.has("oops", "not") for other in (*earlier, piece)
    )
    lead_in = [clause for other in earlier for clause in other.passage.clauses][-1:]
    lead_in += passage.clauses[:1]
    # A bare "нет" or "вернее" just before it.
    second_thoughts = second_thoughts or (
        any(
            clause.has("not", "rather")
            and all(word.has("not", "rather", "oops", "filler") for word in clause.words)
            for clause in lead_in
        )
        and any(other.deed for other in earlier)
    )
    if passage.has("rather") or second_thoughts or (passage.has("instead") and order.action != "barter"):
        return Cancellation(passage.span, "order", order.group, specialist=order.specialist)
    return None
