"""A page becomes posts, by the profile of its engine."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from scraper.addresses import fill, places, public
from scraper.dates import read_date
from scraper.engines import engine_names, engines_marked_in, load_profile
from scraper.pages.document import Document
from scraper.pages.fragments import Fragment, pick, read_fragments
from scraper.posts import Post
from scraper.profile import Posts, Profile
from scraper.selectors import Element, first_matches, select

_HEAD = 8000


@dataclass(frozen=True, slots=True)
class Page:
    document: Document  # with its posts cut out
    profile: Profile | None  # None where no engine was recognised
    # Hidden posts are here as deleted ones, since they keep their places on the thread's pages.
    posts: tuple[Post, ...]  # none where it is no thread's page, or the profile does not fit it


def read_page(
    document: Document, profile: Profile | None = None, zone: tzinfo = UTC, now: datetime | None = None
) -> Page:
    """Read the posts and cut them out of `document`. Without a profile, the engine is recognised."""
    profile, elements = (profile, post_elements(document, profile)) if profile else _recognise(document)
    if profile is None or not elements:
        return Page(document, profile, ())
    fragments = read_fragments(elements, profile.posts, paragraphs_are_lines=profile.posting.markup == "html")
    # One post may be a notice. Several with no author among them mean that the theme has changed.
    if profile.posts.author and len(fragments) > 1 and not any(fragment.author for fragment in fragments):
        return Page(document, profile, ())
    now = now or datetime.now(UTC)
    where = places(document.url, profile.address) | {"page": public(document.url)}
    link = fill(profile.posts.link, where | {"id": "{id}"}) or where["page"]
    link = link if link.startswith(("http://", "https://")) else ""
    posts: dict[str, Post] = {}
    for fragment in fragments:
        if fragment.id not in posts and (fragment.text is not None or fragment.author or fragment.rolls):
            posts[fragment.id] = _post(fragment, profile.posts, link, zone, now)
    return Page(document, profile, tuple(posts.values()))


def _recognise(document: Document) -> tuple[Profile | None, list[Element]]:
    """The first profile that finds posts. Markers only set the order, so a player's words cannot mislead."""
    for names in _suspects(document.html):
        for profile in map(load_profile, names):
            if elements := post_elements(document, profile):
                return profile, elements
    # A page with no posts needs more than a chance word to be taken for an engine's.
    return next(map(load_profile, engines_marked_in(document.html, at_least=2)), None), []


def _suspects(html: str) -> Iterator[list[str]]:
    yield (early := engines_marked_in(html[:_HEAD]))
    yield (marked := [name for name in engines_marked_in(html) if name not in early])
    # A profile for certain hosts shares its markup with the engine that it came from.
    yield [name for name in engine_names() if name not in early + marked and not load_profile(name).hosts]


def post_elements(document: Document, profile: Profile) -> list[Element]:
    rules = profile.posts
    signs = rules.body + rules.rolls + rules.hidden
    for selector in rules.post:
        elements = select(document.root, selector)
        if any(pick(post, rules.id) and first_matches(post, signs) for post in elements):
            return elements
    return []


def _post(fragment: Fragment, rules: Posts, link: str, zone: tzinfo, now: datetime) -> Post:
    return Post(
        id=fragment.id,
        author=fragment.author,
        author_id=fragment.author_id,
        text=fragment.text or "",
        rolls=fragment.rolls,
        posted=read_date(fragment.posted, zone, now, rules.date_order),
        edited=read_date(fragment.edited, zone, now, rules.date_order),
        deleted=fragment.hidden,
        url=link.replace("{id}", fragment.id),
        origin_known=bool(rules.rolls),
    )
