"""What one sentence of a story says of the order in another: its target, its dose, its specialist."""

from collections.abc import Sequence

from grammar.language.mood import Mood
from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.meaning.actions import group_of
from grammar.wasteland.meaning.deeds import deed_of
from grammar.wasteland.meaning.goods import goods_of
from grammar.wasteland.meaning.mentions import WITH_GOODS, mentions
from grammar.wasteland.meaning.passage import Passage, has_own_doer, label_of, values_of
from grammar.wasteland.meaning.targets import AIMED, cells_in, cells_of
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.sentence.senses import WORKERS, is_slang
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
            _offer_boost(piece, around(pieces, index))
    for index, piece in enumerate(pieces):
        if not (piece.deed and piece.mood.possible):
            continue
        if piece.deed.choice.action in WITH_GOODS:
            _take_goods(piece, around(pieces, index))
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
        _give_boost(piece, wider if piece.passage.has("group") else near)
        _give_goods(piece, near)
        if not piece.lent:
            _offer_boost(piece, wider)
    elif piece.deed.kind == "help" or _is_only_goods(piece):
        _offer_boost(piece, wider)
    elif piece.deed.kind == "order":
        _lend_task(piece, pieces[max(0, index - _REACH) : index], vocabulary)
        _share_boost(piece, near)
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
            clause for clause in piece.passage.clauses if _boost_in(clause) and not cells_in(clause)
        ]
        other.deed = deed_of(passage, vocabulary)


def _give_boost(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Агата глотает ментат. Ночью она шпионит в S14"."""
    passage = piece.passage
    notes = [clause for clause in passage.clauses if _tells_of_boost(clause)]
    if not notes and passage.has("cue"):  # "жуёт траву (химия)"
        notes = [clause for clause in passage.clauses if clause.aside and _boost_in(clause)]
    if not notes or passage.has("stock"):
        return
    groups = values_of(passage.stated("group"), "group")
    orders = [other for other in _orders_among(near) if not groups or other.passage.carried in groups]
    earlier = [order for order in orders if order.start < piece.start]
    later = orders[len(earlier) :]
    nearest = later[:1] if later and (passage.subject or piece.opening or not earlier) else earlier[-1:]
    for order in orders if passage.has("all", "each", "both") else nearest:
        order.passage.clauses += notes
        piece.lent = True


def _tells_of_boost(clause: Clause) -> bool:
    if not clause.has("resource", "drug", "antirad") or cells_in(clause):
        return False
    used = "use" in values_of(clause.headed("cue"), "cue") or clause.has("signed", "double", "dose")
    # Wheels that creak are no pills.
    taken = any(
        not phrase.head.is_("nominative") or phrase.lead or clause.has("cue")
        for phrase in clause.headed("drug", "antirad")
    )
    by_means = any(phrase.head.is_("instrumental") for phrase in clause.headed("resource"))
    handed = any(phrase.head.is_("dative") for phrase in clause.headed(*WORKERS, "all"))
    return (used or taken or by_means or handed) and _boost_in(clause)


def _boost_in(clause: Clause) -> bool:
    return bool(goods_of(Passage([clause]), "attack").boost)


def _orders_among(pieces: Sequence[Piece]) -> list[Piece]:
    return [one for one in pieces if one.deed and one.deed.kind in ("order", "help") and one.mood.possible]


def _offer_boost(piece: Piece, near: Sequence[Piece]) -> None:
    """A boost that no order has claimed may be the nearest one's."""
    passage = piece.passage
    if not passage.has("resource", "drug", "double") or passage.has("stock") or cells_of(passage):
        return
    notes = [clause for clause in passage.clauses if _boost_in(clause) or clause.has("plenty")]
    if piece.deed and piece.deed.kind == "help":  # a helper may take a dose, but fires no second unit
        notes = [clause for clause in notes if "double_ammo" in goods_of(Passage([clause]), "attack").boost]
    orders = [order for order in _orders_among(near) if order is not piece]
    attacks = [order for order in orders if order.deed and order.deed.choice.action == "attack"]
    if len(attacks) == 1 and piece.mood is Mood.LIVE and all(map(_only_doubles_ammo, notes)):
        attacks[0].passage.clauses += notes
        return
    nearest = [order for order in orders if order.start < piece.start][-1:] or orders[:1]
    if piece.opening and (own := [order for order in orders if order.sentence == piece.sentence]):
        nearest = own[:1]
        if piece.mood is not Mood.NEGATED and all(map(_tells_of_boost, notes)):  # "закинулся винтом и бежит"
            nearest[0].passage.clauses += notes
            return
    if passage.has("ordinal"):  # "первому химию"
        nearest = [order for order in orders if order.line == piece.line] or orders
    for order in orders if passage.has("all", "each", "both") else nearest:
        if order.deed and order.deed.choice.action not in WITH_GOODS:
            order.perhaps += notes


def _only_doubles_ammo(clause: Clause) -> bool:
    """Such words fit nothing but an attack."""
    return clause.has("double") and not clause.strange and not clause.has("kind", "cell")


def _share_boost(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Атакуем В13 и В14, везде двойные патроны": what follows the last cell may be for all."""
    task = piece.passage.borrowed
    if not task or piece.passage.subject:
        return
    everywhere = piece.passage.has("both", "each", "all")
    notes = [
        Clause([phrase for phrase in clause.phrases if phrase.role != "place"])
        for clause in piece.passage.clauses
        if _boost_in(clause) and (everywhere or not clause.aside)
    ]
    for other in _orders_among(near):
        if other.deed and other.deed.phrase is task and other.start < piece.start:
            (other.passage.clauses if everywhere else other.perhaps).extend(notes)


def _give_goods(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Нам нужны патроны. Делец заключает сделку"."""
    if piece.lent or not piece.passage.has("resource") or piece.passage.has("stock"):
        return
    notes = [
        mention.clause
        for mention in mentions(piece.passage)
        if mention.cue in ("want", "buy", "sell") and not cells_in(mention.clause)
    ]
    for other in _orders_among(near) if notes else ():
        action = other.deed and other.deed.choice.action
        if action in WITH_GOODS and len(mentions(other.passage)) < 1 + (action == "barter"):
            other.passage.clauses += dict.fromkeys(notes)
            piece.lent = True
            return


def _take_goods(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Химии мало, учёный варит ещё": the one resource that is spoken of nearby."""
    named = {mention.resource for mention in mentions(piece.passage)}
    swap = bool(piece.deed and piece.deed.choice.action == "barter")
    if len(named) != swap or (not swap and piece.passage.has("resource")):
        return
    spare = {
        phrase.head.value("resource"): (phrase, other)
        for other in near
        if not other.lent and (not other.deed or other.deed.phrase.role == "goods")
        for clause in other.passage.clauses
        for phrase in clause.headed("resource")
        if phrase.head.value("resource") not in named
    }
    if len(spare) == 1:
        ((phrase, other),) = spare.values()
        sure = other.sentence == piece.sentence and other.start < piece.start and not swap
        (piece.passage.clauses if sure else piece.perhaps).append(Clause([Phrase("goods", phrase.head)]))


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
    if len(spare) == 1 and spare[0][0].head.is_("singular"):
        phrase, other = spare[0]
        piece.passage.clauses.append(Clause([Phrase("specialist", phrase.head)]))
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
    taken = {cell.head.text for other in _orders_among(near) for cell in cells_of(other.passage)}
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
    if not spare and piece.passage.has("same", "it"):  # "скаут шпионит там же", "другой её атакует"
        earlier = [cell for other in near if other.start < piece.start for cell in cells_of(other.passage)]
        spare = {cell.head.text: cell for cell in earlier[-1:]}
    if len(spare) == 1:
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


def sets_the_scene(piece: Piece, near: list[Piece]) -> bool:
    """It brings on stage the specialist or the cell of an order in the same paragraph."""
    passage = piece.passage
    if any(is_slang(verb.head) and verb.head.is_("first") for verb in passage.verbs):
        return False
    if len(passage.phrases) == 1 and not (passage.verbs or passage.subject or cells_of(passage)):
        return any(other.deed and other.sentence == piece.sentence for other in near)  # "Как обычно, ..."
    if passage.has("vague", "order") or (label_of(passage.subject) or "").isdigit():
        return False
    if any(verb.head.has("hint") for verb in passage.verbs) and any(
        other.sentence == piece.sentence and has_own_doer(other.passage.clauses[0]) for other in near
    ):
        return False  # "Сильвер играет, Крюк штурмует G8"
    cells = {phrase.head.text for phrase in cells_of(passage)}
    for other in near:
        if other.deed and other.mood.possible and group_of(passage) in (None, _group_at_work(other)):
            theirs = {phrase.head.text for phrase in cells_of(other.passage)}
            if cells <= theirs or not theirs:
                return True
    return False


def _group_at_work(piece: Piece) -> str | None:
    action = piece.deed.choice.action if piece.deed else None
    return GROUP_OF_ACTION.get(action or "") or group_of(piece.passage) or piece.passage.carried
