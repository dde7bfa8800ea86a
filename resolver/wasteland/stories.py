"""The literary bonus: each story in the news is shown to the GM beside the order that it seems to concern."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from resolver.audit.findings import brief
from resolver.audit.sightings import EARLIER, Moment, Sighted, sightings
from resolver.draft import GM, Draft, Line, Order
from resolver.text import Catalogue, Text
from resolver.turn import Turn
from resolver.wasteland.land.cells import parse_cell
from resolver.wasteland.press.wording import named_in, plain
from resolver.wasteland.state.names import fold
from resolver.wasteland.state.world import World, site_label

say = Catalogue(__file__, "stories.messages.toml")

_CELL = re.compile(r"(?<!\w)(?:[^\W\d_]{1,2}-?|[A-Z]{1,2} )[0-9]{1,3}(?!\w)")
# How stories begin their words for each action and group. A guess costs the GM only a glance.
_STEMS = {
    "attack": "атак штурм напад напал набег бой бою битв сражен attack assault raid battle storm",
    "intimidate": "запуг угро устраш дань дани intimidat threat tribute",
    "explore": "развед исслед обслед explor scouted survey",
    "espionage": "шпион проник прокрал лазутч espionage spy spie sneak infiltrat",
    "deal": "сделк сделок deal",
    "gamble": "азарт казино покер ставк рулетк gambl casino poker",
    "produce": "произв мастерск лаборатор станок станк produc workshop craft",
    "heal": "леч вылеч ранен лазарет врач heal wounded doctor",
    "barter": "торгов бартер караван обмен barter trad caravan",
    "diplomacy": "диплом переговор посол посл перемири diploma envoy truce negotiat",
    "lieutenant": "лейтенант lieutenant",
    "scout": "скаут разведчик scout",
    "dealer": "делец дельц dealer",
    "scientist": "учен scientist",
    "trader": "торговец торговц trader",
}


def with_stories(draft: Draft, turn: Turn, world: World) -> Draft:
    """Adds lines for the GM alone. The bonus is a `modifier` ruling, so nothing here changes a result."""
    posts = {sighted.post.id: sighted for sighted in sightings(turn)}
    lines = [
        line
        for story in posts.values()
        if story.room.kind == "news" and not story.deleted and story.post.text.strip()
        for line in _about(story, draft, posts, world)
    ]
    if not lines:
        return draft
    return replace(
        draft, lines=(*draft.lines, Line(say("heading"), GM, "heading"), *lines, Line(say("how"), GM))
    )


def _about(story: Sighted, draft: Draft, posts: dict[str, Sighted], world: World) -> Iterator[Line]:
    post = story.post
    written = story.since(lambda version: version.text, latest=True)
    authors = {fold(post.author), fold(post.author_id)}
    own = [name for name, one in world.factions.items() if authors.intersection(map(fold, one.authors))]
    for name in own if written != EARLIER else ():
        facts = {"faction": name, "words": brief(post.text), "link": post.url or say("post", post=post.id)}
        orders = _concerned(post.text, draft.actors[name].orders, world)
        for order in orders:
            when = _timing(story.posted, written, _rolled(order, posts))
            yield Line(say("story", order=order.title, when=when, **facts), GM, "item", order=order.id)
        if not orders:
            yield Line(say("no_order", **facts), GM, "item")


def _concerned(story: str, orders: Sequence[Order], world: World) -> list[Order]:
    """The orders that it fits best: by their cell first, then by what stands there, task and group."""
    cells = {str(parse_cell(match[0])) for match in _CELL.finditer(story)}
    words = re.findall(r"\w+", plain(story))

    def mentions(term: str) -> bool:
        action = world.book.actions.find(term)
        stems = tuple(_STEMS.get(term, "").split())
        return any(word.startswith(stems) for word in words) or bool(
            action and named_in(story, action.spellings)
        )

    def fit(order: Order) -> int:
        target, action, group = (str(order.reading.get(key, "")) for key in ("target", "action", "group"))
        place = bool(named_in(story, _names_at(target, world)))
        return 8 * (target in cells) + 4 * place + 2 * mentions(action) + mentions(group)

    fits = [fit(order) if order.outcome != "void" else 0 for order in orders]
    return [order for order, score in zip(orders, fits, strict=True) if score and score == max(fits)]


def _names_at(cell: str, world: World) -> list[str]:
    if home := world.homes.get(cell):
        return [home.name]
    site = world.sites.get(cell)
    return list(filter(None, (site.kind, site_label(site).en, site_label(site).ru))) if site else []


def _rolled(order: Order, posts: dict[str, Sighted]) -> tuple[Moment, Moment] | None:
    """The earliest and the latest that the order's die can have been thrown."""
    if not order.dice or not order.excerpts or not (sighted := posts.get(order.excerpts[-1].post)):
        return None
    line, earliest = order.excerpts[-1].words, sighted.posted
    for index, (seen, post) in enumerate(sighted.versions):
        if any(line in text for text in (*post.rolls, post.text)):
            latest = Moment(seen, post.edited or (post.seen if index else post.posted))
            return latest if index and post.edited else earliest, latest
        earliest = Moment(seen, post.seen or post.edited or post.posted)
    return None


def _timing(posted: Moment, written: Moment, rolled: tuple[Moment, Moment] | None) -> Text:
    if rolled is None:
        return say("not_rolled")
    earliest, latest = rolled
    if not (written.time and earliest.time and latest.time) or written.time == earliest.time:
        return say("unknown")
    if written.before(earliest):
        return say("before")
    if posted.before(earliest):
        return say("edited_after")
    return say("after" if latest.before(posted) else "unknown")
