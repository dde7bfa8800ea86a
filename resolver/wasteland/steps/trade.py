"""Gifts and exchanges between factions. They need no roll, and each is made once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from resolver.draft import Basis
from resolver.orders.answers import ask_for
from resolver.rulings import fingerprint
from resolver.text import Catalogue, Text
from resolver.wasteland.orders.goods import goods_in
from resolver.wasteland.orders.items import Item, essence
from resolver.wasteland.state import names
from resolver.wasteland.steps.asking import question
from resolver.wasteland.steps.play import Play, Side
from resolver.wasteland.steps.purse import taken

say = Catalogue(__file__, "trade.messages.toml")

Goods = dict[str, int]


@dataclass(frozen=True, slots=True, eq=False)
class _Offer:
    side: Side
    item: Item
    party: Side
    gives: Goods
    wants: Goods


def trade(play: Play) -> None:
    """By the factions' names, so that the order of posts does not matter."""
    sides = sorted(play.sides.values(), key=lambda side: side.name)
    offers = [offer for side in sides for offer in _offers(play, side)]
    between: dict[tuple[Side, Side], list[_Offer]] = {}
    for offer in offers:
        between.setdefault((offer.side, offer.party), []).append(offer)
    done: set[_Offer] = set()
    # Those that match go first, so that none of them is taken for the answer to another offer.
    for exact in (True, False):
        for offer in offers:
            if offer in done or offer.item.said.kind != "exchange":
                continue
            answers = [one for one in between.get((offer.party, offer.side), ()) if one not in done]
            answer = next((one for one in answers if _matches(offer, one)), None)
            if not exact:
                answer = next((one for one in answers if one.item.said.kind == "exchange"), None)
            if answer or not exact:
                done |= {offer, answer or offer}
                _exchange(play, offer, answer, agreed=exact)
    for offer in offers:
        if offer not in done:
            _give(play, offer)


def _offers(play: Play, side: Side) -> Iterator[_Offer]:
    earlier: dict[object, str] = {}
    for item in side.items:
        if item.said.kind not in ("gift", "exchange") or not item.stands or item.held:
            continue
        if earlier.setdefault(essence(item.said), item.post.id) != item.post.id:
            item.void(say("said_before"), "house")
        elif party := _party(play, side, item):
            gives, wants = _summed(item.said.gives), _summed(item.said.wants)
            if item.said.kind == "gift" and not gives:
                gives = _ask_amount(play, side, item)
            if gives or item.said.kind == "exchange":
                yield _Offer(side, item, party, gives, wants)


def _summed(amounts: tuple[tuple[str, int], ...]) -> Goods:
    return dict(sum((Counter({kind: count}) for kind, count in amounts), Counter()))


def _party(play: Play, side: Side, item: Item) -> Side | None:
    party = play.sides.get(item.said.party or "") or play.side_at(item.said.target or "")
    if party and party is not side:
        return party
    others = {f"faction-{other.key}": other for other in play.sides.values() if other is not side}
    options = {key: Text.same(other.name) for key, other in others.items()} | {"void": say("call_off")}
    answer = play.docket.ask(question(side, "party", item, say("with_whom", words=item.words), options))
    if answer == "void":
        item.void(say("called_off"), "ruling")
    return others.get(answer or "")


def _ask_amount(play: Play, side: Side, item: Item) -> Goods:
    asked = question(
        side, "amount", item, say("how_much", words=item.words), {"void": say("call_off")}, "text"
    )
    answer = ask_for(play.docket, asked, lambda words: goods_in(words, signed=False) or None)
    if answer == "void":
        item.void(say("called_off"), "ruling")
    return answer if isinstance(answer, dict) else {}


def _matches(offer: _Offer, answer: _Offer) -> bool:
    """A gift of just what was asked for is an answer too, and so is a plain yes to full terms."""
    if not (offer.gives and offer.wants):
        return False
    if answer.item.said.kind == "gift":
        return answer.gives == offer.wants
    if not (answer.gives and answer.wants) and _is_newer(offer.item, answer.item):
        return False  # nobody agrees to terms that are yet to be written
    return answer.gives in (offer.wants, {}) and answer.wants in (offer.gives, {})


def _is_newer(one: Item, other: Item) -> bool:
    return any(
        second.since.before(first.since) for first in one.texts.values() for second in other.texts.values()
    )


def _exchange(play: Play, offer: _Offer, answer: _Offer | None, *, agreed: bool) -> None:
    items = [one.item for one in (offer, answer) if one]
    choice, terms = (None, offer) if agreed else _ask_terms(play, offer, answer)
    if not terms:
        for item in items if choice else ():
            item.void(say("not_agreed"), "house")
        return
    payments = ((terms.side, terms.party, terms.gives), (terms.party, terms.side, terms.wants))
    for payer, _, goods in payments:
        item = next((one.item for one in (offer, answer) if one and one.side is payer), offer.item)
        message = say("cannot_exchange", faction=payer.name, goods=names.amounts(goods))
        if not payer.purse.covers(goods) and play.refuses(item, "not_enough", message, payer.key):
            for one in filter(None, (offer, answer)):
                one.item.void(say("you_lack_it" if one.side is payer else "fell_through"), "house")
            return
    paid = [
        taken(payer.purse.spend(goods, say("for_exchange", faction=payee.name), "house"))
        for payer, payee, goods in payments
    ]
    for (payer, payee, _), given, got in zip(payments, paid, reversed(paid), strict=True):
        payer.purse.gain(got, say("for_exchange", faction=payee.name), "house")
        told = say("exchanged", given=names.amounts(given), got=names.amounts(got))
        own = next((one.item for one in (offer, answer) if one and one.side is payer), None)
        basis: Basis = "house" if agreed else "ruling"
        if own:
            own.outcome, own.said = "success", replace(own.said, kind="exchange", party=payee.name)
            own.note(told, basis)
        else:
            payer.tell(Text.join([say("exchanged_with", faction=payee.name), told], " "), basis)


def _ask_terms(play: Play, offer: _Offer, answer: _Offer | None) -> tuple[str | None, _Offer | None]:
    versions = {"first": offer, "second": answer}
    whole = {key: one for key, one in versions.items() if one and one.gives and one.wants}
    options = {
        key: say("on_terms", faction=one.side.name, terms=play.title(one.item)) for key, one in whole.items()
    }
    text = (
        say("terms_differ", words=offer.item.words, party=offer.party.name, answer=answer.item.words)
        if answer
        else say("no_answer", words=offer.item.words, party=offer.party.name)
    )
    asked = question(offer.side, "exchange", offer.item, text, {"none": say("no_exchange")} | options)
    both = fingerprint(offer.item.fingerprint, answer.item.fingerprint if answer else "")
    choice = play.docket.ask(replace(asked, fingerprint=both))
    return choice, whole.get(choice or "")


def _give(play: Play, offer: _Offer) -> None:
    side, item, party = offer.side, offer.item, offer.party
    message = say("cannot_give", goods=names.amounts(offer.gives), party=party.name)
    if not side.purse.covers(offer.gives) and play.refuses(item, "not_enough", message):
        item.void(say("you_lack_it"), "house")
        return
    given = taken(side.purse.spend(offer.gives, say("for_gift", faction=party.name), "house"))
    party.purse.gain(given, say("gift_from", faction=side.name), "house")
    if given:
        party.tell(say("was_given", faction=side.name, goods=names.amounts(given)), "house")
    item.outcome = "success"
    item.note(say("handed_over"), "house")
