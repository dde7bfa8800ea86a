"""What one sentence of a story says of the order in another: its task, its target, its specialist."""

from collections.abc import Sequence

from grammar.language.mood import Mood
from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.meaning.actions import group_of
from grammar.wasteland.meaning.deeds import deed_of
from grammar.wasteland.meaning.mentions import WITH_GOODS
from grammar.wasteland.meaning.targets import AIMED, cells_in, cells_of
from grammar.wasteland.post.pieces import Piece, orders_among
from grammar.wasteland.post.supplies import (
    boost_in,
    give_boost,
    give_goods,
    offer_boost,
    share_boost,
    take_goods,
)
from grammar.wasteland.sentence.senses import WORKERS
from grammar.wasteland.vocabulary import Vocabulary

_REACH = 6  # pieces to either side
_BACKGROUND = (Mood.NEGATED, Mood.PAST, Mood.REPORTED, Mood.NARRATED)


def around(pieces: Sequence[Piece], index: int) -> list[Piece]:
    """Its neighbours in the same paragraph."""
    near = pieces[max(0, index - _REACH) : index + _REACH + 1]
    return [other for other in near if other.line == pieces[index].line and other is not pieces[index]]


def share_details(pieces: Sequence[Piece], vocabulary: Vocabulary) -> None:
    for index, piece in enumerate(pieces):
        if piece.mood.possible:
            _share(pieces, index, vocabulary)
        elif piece.mood in (Mood.NEGATED, Mood.PAST) and not piece.passage.has("earlier", "action", "skill"):
            offer_boost(piece, around(pieces, index))
    for index, piece in enumerate(pieces):
        if not (piece.deed and piece.mood.possible):
            continue
        if piece.deed.choice.action in WITH_GOODS:
            take_goods(piece, around(pieces, index))
        elif piece.deed.kind == "hire":
            _take_hired(piece, around(pieces, index))
        elif piece.deed.kind in ("reroll", "explosion", "wild"):
            _take_rolled_task(piece, around(pieces, index), vocabulary)


def _share(pieces: Sequence[Piece], index: int, vocabulary: Vocabulary) -> None:
    piece, near = pieces[index], around(pieces, index)
    wider = pieces[max(0, index - _REACH) : index + _REACH]
    if piece.deed is None and cells_of(piece.passage):
        _borrow_task(piece, pieces[index + 1 : index + _REACH], vocabulary)
    if piece.deed is None:
        give_boost(piece, wider if piece.passage.has("group") else near)
        give_goods(piece, near)
        if not piece.lent:
            offer_boost(piece, wider)
    elif piece.deed.kind == "help" or _is_only_goods(piece):
        offer_boost(piece, wider)
    elif piece.deed.kind == "order":
        _lend_task(piece, pieces[max(0, index - _REACH) : index], vocabulary)
        share_boost(piece, near)
        if piece.deed.choice.actions[0] in (*AIMED, "barter"):
            _take_target(piece, near)
            _offer_target(piece, wider)


def _is_only_goods(piece: Piece) -> bool:
    """A line such as "Химия: 1" may be a scientist's task, a count of the stock or a dose."""
    return bool(piece.deed and piece.deed.phrase.role == "goods" and not piece.passage.carried)


def _borrow_task(piece: Piece, following: Sequence[Piece], vocabulary: Vocabulary) -> None:
    """As in "К5, К6, К7 - разведка"."""
    if piece.passage.verbs or piece.passage.strange:
        return
    for other in following:
        cells = cells_of(other.passage)
        if not cells or not other.passage.clauses[0].joined_by("comma", "and") or other.passage.subject:
            return
        if other.deed:
            if other.deed.kind == "order" and (
                cells[0].head.start < other.deed.phrase.head.start
                or other.passage.clause_of(other.deed.phrase).aside
            ):
                piece.passage.borrowed, piece.mood = other.deed.phrase, other.mood
                piece.deed = deed_of(piece.passage, vocabulary)
            return


def _lend_task(piece: Piece, earlier: Sequence[Piece], vocabulary: Vocabulary) -> None:
    """As in "Первый скаут - К5, второй - К6, оба исследуют"."""
    if not piece.deed or not piece.passage.has("both", "all"):
        return
    for other in earlier[::-1]:
        passage = other.passage
        if other.deed or passage.verbs or not cells_of(passage) or passage.carried != piece.passage.carried:
            return
        passage.borrowed = piece.deed.phrase
        passage.clauses += [
            clause for clause in piece.passage.clauses if boost_in(clause) and not cells_in(clause)
        ]
        other.deed = deed_of(passage, vocabulary)


def _take_hired(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Хочу ещё дельца. Нанимаю!": the one specialist who is spoken of and has no task."""
    if piece.passage.has(*WORKERS):
        return
    spare = [
        (phrase, other)
        for other in near
        if other.start < piece.start and (not other.deed or other.deed.kind == "hire")
        for phrase in other.passage.stated("group")
    ]
    if len(spare) != 1:
        return
    phrase, other = spare[0]
    counted = (
        other.sentence == piece.sentence and not phrase.head.is_("nominative") and phrase.led_by("number")
    )
    if counted or (phrase.head.is_("singular") and not phrase.led_by("number")):
        piece.passage.clauses.append(Clause([phrase if counted else Phrase("specialist", phrase.head)]))
        other.lent = True


def _take_rolled_task(piece: Piece, near: Sequence[Piece], vocabulary: Vocabulary) -> None:
    """As in "Единица на дипломатии с W12. Реролл за фишку": the die is that of the task just told of."""
    if piece.passage.has(*WORKERS, "action", "skill", "cell"):
        return
    told = [other for other in near if other.start < piece.start and other.deed and other.deed.choice.action]
    if len(told) == 1 and told[0].deed:
        task = told[0].deed.phrase.head
        piece.passage.clauses.append(Clause([Phrase("task", task), *cells_of(told[0].passage)]))
        piece.deed = deed_of(piece.passage, vocabulary)


def _offer_target(piece: Piece, near: Sequence[Piece]) -> None:
    """An order with no cell may be aimed at any that no other order has taken, or at its neighbour's."""
    if piece.passage.has("place", "party") or cells_of(piece.passage):
        return
    aimed = bool(piece.deed and piece.deed.choice.action in AIMED) and not piece.passage.has("site", "foe")
    taken = {cell.head.text for other in orders_among(near) for cell in cells_of(other.passage)}
    piece.perhaps += [
        Clause([cell])
        for other in near
        if not other.passage.has("home") and other.mood is not Mood.PLAN
        for cell in cells_of(other.passage)
        if cell.head.has("cell")
        and (cell.head.text not in taken or piece.passage.has("same") or (aimed and other.line == piece.line))
    ]


def _take_target(piece: Piece, near: list[Piece]) -> None:
    """As in "На К19 засели рейдеры. Лейтенант атакует их": the one spare cell is the target."""
    if piece.passage.has("place", "party") or cells_of(piece.passage):
        return
    spare = {
        phrase.head.text: phrase
        for other in near
        if _can_lend_target(other, piece)
        for clause in other.passage.clauses
        for phrase in cells_in(clause)
        if phrase.head.has("cell") and not clause.has("home", "stock")
    }
    earlier = [cell for other in near if other.start < piece.start for cell in cells_of(other.passage)]
    named = {
        cell.head.text for other in near if not other.passage.has("home") for cell in cells_of(other.passage)
    }
    taken = {cell.head.text for other in orders_among(near) for cell in cells_of(other.passage)}
    if (
        earlier and piece.passage.has("same", "it") and len(spare) < 2
    ):  # "шпионит там же", "другой её атакует"
        piece.passage.clauses.append(Clause(earlier[-1:]))
    elif len(spare) == 1 and named - taken <= spare.keys():
        piece.passage.clauses.append(Clause(list(spare.values())))


def _can_lend_target(other: Piece, piece: Piece) -> bool:
    hands = (None, piece.passage.carried)
    if other.deed is None:
        return other.mood is not Mood.PLAN and group_of(other.passage) in hands
    if other.start < piece.start:
        return other.mood in _BACKGROUND and other.passage.carried in hands
    # "Атакуем и запугиваем Х18"
    dangling = piece.deed is not None and piece.passage.phrases[-1] is piece.deed.phrase
    return dangling and other.passage.clauses[0].joined_by("and") and not other.passage.subject
