"""All that each faction declared this turn, with the GM's rulings applied."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammar.rolls.reader import find_rolls
from grammar.wasteland.reader import Context, read_post
from resolver.audit.lateness import deadline_for
from resolver.audit.ledger import build_ledger
from resolver.audit.records import Ledger
from resolver.orders.authors import attribute
from resolver.rulings import Docket, fingerprint
from resolver.system import Actor
from resolver.text import Catalogue
from resolver.turn import Turn
from resolver.wasteland.orders.context import faction_context, game_context, narrowed
from resolver.wasteland.orders.corrections import (
    added_orders,
    apply_readings,
    apply_verdicts,
    ask_about_idle_modifiers,
)
from resolver.wasteland.orders.doubts import Doubts
from resolver.wasteland.orders.history import History, best_fit, joined
from resolver.wasteland.orders.items import BARE_DICE, TASKS, Item, essence
from resolver.wasteland.orders.titles import title_of
from resolver.wasteland.orders.versions import Version, read_versions
from resolver.wasteland.state.names import fold
from resolver.wasteland.state.world import World
from scraper.posts import Post

say = Catalogue(__file__)


@dataclass(frozen=True)
class Declared:
    items: dict[str, list[Item]]  # by faction, in the order posted
    ledger: Ledger
    arrivals: dict[Item, tuple[float, int]]  # smaller for what was posted earlier
    onlookers: frozenset[str]
    lessons: tuple[tuple[str, str], ...]  # the (meaning, word) pairs that the game has learned


def gather(turn: Turn, world: World, docket: Docket) -> Declared:
    shared = game_context(world.game, world.book)

    def declares(post: Post) -> bool:
        statement = read_post(post.text, shared)
        return bool(statement.declarations or statement.cancellations)

    members = [
        Actor(one.name, one.authors, gives_orders=one.name in world.factions)
        for one in (*world.game.faction, *world.game.press)
    ]
    authors = attribute(
        turn, members, docket, lambda post: bool(post.rolls or find_rolls(post.text)) or declares(post), fold
    )
    ledger = build_ledger(turn, docket, lambda post: post.id in authors.actors, declares=declares)
    contexts = _contexts(shared, world, ledger, authors.actors)

    histories = {name: History(name, world.book, docket) for name in world.factions}
    versions = _versions(turn, ledger, authors.actors, contexts)
    # Rooms are read one after another, so only the forum's clock can tell which of them came first.
    times = [version.time.timestamp() for _, version in versions if version.time and version.time.tzinfo]
    arrivals: dict[Item, tuple[float, int]] = {}
    for number, (name, version) in enumerate(versions):
        if not world.game.settings.orders_in_text:
            version = replace(
                version, spoken=tuple(one for one in version.spoken if one.said.kind not in TASKS)
            )
        histories[name].see(version)
        for item in histories[name].items:
            arrivals.setdefault(item, (times[number], number) if len(times) == len(versions) else (0, number))

    doubts = [_examine(name, history.items, world, docket) for name, history in histories.items()]
    lessons = tuple(sorted({lesson for each in doubts for lesson in each.lessons()}))
    for each in doubts:
        taught = _taught(contexts.get(each.faction, shared), lessons)
        for item in each.items:
            if item.stands:
                each.unclear(item, taught, lessons)
        _join_corrected(each.items, world)
        for item in each.items:
            ask_about_idle_modifiers(item, world, docket)
    items = {each.faction: list(each.items) for each in doubts}
    return Declared(items, ledger, arrivals, frozenset(authors.onlookers), lessons)


def _contexts(shared: Context, world: World, ledger: Ledger, factions: dict[str, str]) -> dict[str, Context]:
    texts: dict[str, list[str]] = {}
    for record in ledger.posts:
        comments = (entry.roll.comment for entry in record.entries)
        texts.setdefault(factions[record.id], []).extend((*record.prose, *comments))
    return {
        name: narrowed(faction_context(shared, world, world.factions[name]), written)
        for name, written in texts.items()
    }


def _versions(
    turn: Turn, ledger: Ledger, factions: dict[str, str], contexts: dict[str, Context]
) -> list[tuple[str, Version]]:
    sightings: dict[str, list[tuple[int, Post]]] = {}
    for moment, post in enumerate(turn.posts):
        sightings.setdefault(post.id, []).append((moment, post))
    found = []
    for record in ledger.posts:
        faction, deadline = factions[record.id], deadline_for(turn, record.post.author)
        versions = read_versions(record, sightings[record.id], contexts[faction], deadline)
        found += [(faction, version) for version in versions]
    return sorted(found, key=lambda pair: pair[1].moment)


def _examine(faction: str, seen: Sequence[Item], world: World, docket: Docket) -> Doubts:
    """Everything up to the unclear items, which wait until the words of all factions are learned."""
    items = [
        item for item in seen if item.roll or item.said.kind not in BARE_DICE or item.said.kind == "wild"
    ]
    doubts = Doubts(faction, items, world.book, docket)
    for item in items:
        item.fingerprint = fingerprint(essence(item.said).to_json())
        item.held = not item.roll and all(text.held for text in item.texts.values())
        doubts.changed_after_roll(item)
    items += added_orders(faction, world, docket)
    for item in items:
        if docket.has_ruled_on(item.id):
            apply_readings(item, world, docket)
            apply_verdicts(item, world, docket)
        if item.stands:
            doubts.afterthought(item)
            doubts.uncommented(item)
    return doubts


def _taught(context: Context, lessons: Sequence[tuple[str, str]]) -> Context:
    words = dict(context.words)
    for meaning, word in lessons:
        words[meaning] = (*words.get(meaning, ()), word)
    return replace(context, words=words) if lessons else context


def _join_corrected(items: Sequence[Item], world: World) -> None:
    """Once the GM has read a text or a comment otherwise, it may fit one that it did not fit before."""
    waiting = [item for item in items if not item.roll and item.stands and item.said.kind != "unclear"]
    for item in items:
        if not (waiting and item.roll and item.stands) or item.texts or item.said.kind == "unclear":
            continue
        roll = replace(item.roll, said=item.said)
        if order := best_fit(roll, (other for other in waiting if other.corrected or item.corrected)):
            waiting.remove(order)
            order.roll, order.said = roll, joined(order.said, roll.said) or order.said
            order.take_rulings_of(item)
            item.roll = None
            item.withdraw(say("roll_joined", order=title_of(order.said, world.book)), "ruling")
