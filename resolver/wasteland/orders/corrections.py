"""The GM's rulings on orders: added, read otherwise, void, modified or given an outcome."""

from functools import partial

from grammar.wasteland.declarations import Declaration
from resolver.draft import Option, Question
from resolver.orders.verdicts import ruled_on, try_ruling, with_reason
from resolver.rulings import Docket
from resolver.text import Catalogue
from resolver.wasteland.orders.fields import correct
from resolver.wasteland.orders.items import NOWHERE, TASKS, Item
from resolver.wasteland.orders.titles import title_of
from resolver.wasteland.state.world import World
from scraper.posts import Post

say = Catalogue(__file__)

_TAKE_MODIFIERS = (*TASKS, "soak", "damage", "unclear")


def added_orders(faction: str, world: World, docket: Docket) -> list[Item]:
    items = []
    for ruling in docket.about("add", faction):
        item = Item(f"gm.{ruling.id}", Declaration("unclear", NOWHERE), Post(""), fingerprint="added")
        if try_ruling(ruling, partial(correct, item, ruling.values, world), docket):
            item.note(say("added_by_gm"), "ruling")
            items.append(item)
    return items


def apply_readings(item: Item, world: World, docket: Docket) -> None:
    for ruling in docket.on_order("reading", item.id, item.fingerprint, title_of(item.said, world.book)):
        try_ruling(ruling, partial(correct, item, ruling.values, world), docket)


def apply_verdicts(item: Item, world: World, docket: Docket) -> None:
    ruled = ruled_on(item.id, item.fingerprint, title_of(item.said, world.book), docket)
    item.modifiers += ruled.modifiers
    item.verdict = ruled.verdict or item.verdict
    has_no_die = item.said.kind not in (*TASKS, "soak")  # to fail is then not to happen
    if item.verdict and (
        item.verdict.outcome == "void" or (has_no_die and item.verdict.outcome != "success")
    ):
        item.void(with_reason(say("void_by_gm"), item.verdict.reason), "ruling")


def ask_about_idle_modifiers(item: Item, world: World, docket: Docket) -> None:
    """A modifier on a wild die or a hire changes nothing, and must not seem to."""
    if item.modifiers and item.stands and item.said.kind not in _TAKE_MODIFIERS:
        text = say("idle_modifier", order=title_of(item.said, world.book))
        options, count = (Option("drop", say("drop_modifier")),), str(len(item.modifiers))
        if docket.ask(Question(f"modifier:{item.id}", text, options, order=item.id, fingerprint=count)):
            item.modifiers.clear()
