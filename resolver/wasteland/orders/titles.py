"""A declaration in a few words."""

from dataclasses import replace

from grammar.wasteland.declarations import Cancellation, Declaration, Purchase
from resolver.text import Catalogue, Text, capitalised, lowered
from resolver.wasteland.state import names
from resolver.wasteland.state.rulebook import Rulebook

say = Catalogue(__file__, "titles.messages.toml")


def title_of(said: Declaration, book: Rulebook) -> Text:
    if said.kind == "order":
        return _with_notes(_task(said, book), said)
    if said.kind == "unclear":
        likely = Text.join((title_of(reading, book) for reading in said.readings), " / ")
        return say("unclear_perhaps", readings=likely) if said.readings else say("unclear")
    return Text.join(filter(None, (say(said.kind), _details(said, book))), ": ")


def cancellation_title(cancellation: Cancellation, book: Rulebook) -> Text:
    if cancellation.everything:
        return say("cancel_everything")
    named = Declaration(
        cancellation.kind or "order",
        cancellation.span,
        cancellation.group,
        cancellation.action,
        cancellation.target,
    )
    if named.kind == "order" and not (named.group or named.action or named.target):
        return say("cancel_latest")
    return say("cancel", what=lowered(title_of(named, book)))


def purchase_title(purchase: Purchase, book: Rulebook) -> Text:
    if not purchase.name:
        return say(f"some_{purchase.kind}")
    if purchase.kind == "attribute":
        return names.label(purchase.name)
    traits = book.edges if purchase.kind == "edge" else book.hindrances
    found = (book.skills if purchase.kind == "skill" else traits).find(purchase.name)
    return found.label if found else Text.same(purchase.name)


def _details(said: Declaration, book: Rulebook) -> Text | None:
    parts: list[Text | str] = []
    if said.kind == "hire":
        parts = [names.amount(said.group, said.count or 1)] if said.group else []
    elif said.kind == "advance":
        parts = [purchase_title(purchase, book) for purchase in said.buys]
    elif said.kind in ("gift", "exchange"):
        goods = [names.amounts(dict(side)) if side else Text.same("?") for side in (said.gives, said.wants)]
        deal = say("gift_terms", gives=goods[0], party=said.party or "?")
        if said.kind == "exchange":
            terms = "exchange_terms" if said.gives or said.wants else "their_terms"
            deal = say(terms, gives=goods[0], wants=goods[1], party=said.party or "?")
        parts = [deal]
    else:
        parts = [lowered(say(said.continues))] if said.continues else []
        if said.group or said.action or said.target:
            task = _with_notes(_task(said, book), said)
            parts.append(lowered(task) if said.group or said.action else task)
    return Text.join(parts) if parts else None


def _task(said: Declaration, book: Rulebook) -> Text:
    action = book.actions.find(said.action) if said.action else None
    head = action.label if action else capitalised(names.label(said.group)) if said.group else None
    return head if head and not said.target else Text.join(filter(None, (head, said.target)), " ")


def _with_notes(task: Text, said: Declaration) -> Text:
    notes = []
    if said.give and said.want:
        notes.append(Text.join([names.label(said.give), names.label(said.want)], " → "))
    elif resource := said.give or said.want:
        notes.append(say("gives" if said.give else "wants", what=names.label(resource)))
    notes += [say(f"with_{boost}") for boost in said.boost]
    return say("noted", task=task, notes=Text.join(notes)) if notes else task


def short_title(said: Declaration, book: Rulebook, *, goods: bool = False) -> Text:
    """Without the boosts and purchases, and unless asked for, the goods."""
    if said.kind == "order" and not goods:
        return _task(said, book)
    give, want = (said.give, said.want) if goods else (None, None)
    return title_of(replace(said, boost=(), buys=(), give=give, want=want), book)
