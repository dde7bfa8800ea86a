"""A boost or goods that one sentence names, for the order in another."""

from collections.abc import Sequence

from grammar.language.mood import Mood
from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.meaning.goods import goods_of
from grammar.wasteland.meaning.mentions import WITH_GOODS, mentions
from grammar.wasteland.meaning.passage import Passage, values_of
from grammar.wasteland.meaning.targets import cells_in, cells_of
from grammar.wasteland.post.pieces import Piece, orders_among
from grammar.wasteland.sentence.senses import WORKERS


def give_boost(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Агата глотает ментат. Ночью она шпионит в S14"."""
    passage = piece.passage
    notes = [clause for clause in passage.clauses if _tells_of_boost(clause)]
    if not notes and passage.has("cue"):  # "жуёт траву (химия)"
        notes = [clause for clause in passage.clauses if clause.aside and boost_in(clause)]
    if not notes or passage.has("stock"):
        return
    groups = values_of(passage.stated("group"), "group")
    orders = [other for other in orders_among(near) if not groups or other.passage.carried in groups]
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
    return (used or taken or by_means or handed) and boost_in(clause)


def boost_in(clause: Clause) -> bool:
    return bool(goods_of(Passage([clause]), "attack").boost)


def offer_boost(piece: Piece, near: Sequence[Piece]) -> None:
    """A boost that no order has claimed may be the nearest one's."""
    passage = piece.passage
    if not passage.has("resource", "drug", "double") or passage.has("stock") or cells_of(passage):
        return
    notes = [clause for clause in passage.clauses if boost_in(clause) or clause.has("plenty")]
    if piece.deed and piece.deed.kind == "help":  # a helper may take a dose, but fires no second unit
        notes = [clause for clause in notes if "double_ammo" in goods_of(Passage([clause]), "attack").boost]
    orders = [order for order in orders_among(near) if order is not piece]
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


def share_boost(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Атакуем В13 и В14, везде двойные патроны": what follows the last cell may be for all."""
    task = piece.passage.borrowed
    if not task or piece.passage.subject:
        return
    everywhere = piece.passage.has("both", "each", "all")
    notes = [
        Clause(phrases)
        for clause in piece.passage.clauses
        if boost_in(clause) and (everywhere or not clause.aside)
        if (phrases := [phrase for phrase in clause.phrases if phrase.role != "place"])
    ]
    for other in orders_among(near):
        if other.deed and other.deed.phrase is task and other.start < piece.start:
            (other.passage.clauses if everywhere else other.perhaps).extend(notes)


def give_goods(piece: Piece, near: Sequence[Piece]) -> None:
    """As in "Нам нужны патроны. Делец заключает сделку"."""
    if piece.lent or not piece.passage.has("resource") or piece.passage.has("stock"):
        return
    notes = [
        mention.clause
        for mention in mentions(piece.passage)
        if mention.cue in ("want", "buy", "sell") and not cells_in(mention.clause)
    ]
    for other in orders_among(near) if notes else ():
        action = other.deed and other.deed.choice.action
        if action in WITH_GOODS and len(mentions(other.passage)) < 1 + (action == "barter"):
            other.passage.clauses += dict.fromkeys(notes)
            piece.lent = True
            return


def take_goods(piece: Piece, near: Sequence[Piece]) -> None:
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
