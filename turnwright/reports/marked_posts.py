"""A post cut into the words that were understood as orders, and the rest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grammar.span import Span
from resolver.draft import Excerpt, Order
from scraper.posts import Post


@dataclass(frozen=True, slots=True)
class Piece:
    words: str
    marked: bool = False
    ends: tuple[int, ...] = ()  # the numbers of the orders whose words end with it


@dataclass(frozen=True, slots=True)
class MarkedPost:
    post: Post  # as last seen alive
    text: Sequence[Piece]
    rolls: Sequence[Sequence[Piece]]
    edited: bool
    deleted: bool


def mark_posts(versions: Iterable[Post], orders: Iterable[Sequence[Order]]) -> dict[str, MarkedPost]:
    """`orders` has a sequence for each actor, within which they are numbered from 1."""
    histories: dict[str, list[Post]] = {}
    for version in versions:
        histories.setdefault(version.id, []).append(version)
    excerpts: dict[str, list[tuple[int, Excerpt]]] = {}
    for own in orders:
        for number, order in enumerate(own, 1):
            for excerpt in order.excerpts:
                excerpts.setdefault(excerpt.post, []).append((number, excerpt))
    return {
        post_id: _marked(alive, excerpts.get(post_id, []), deleted=history[-1].deleted)
        for post_id, history in histories.items()
        if (alive := [version for version in history if not version.deleted])
    }


def _marked(alive: Sequence[Post], excerpts: Sequence[tuple[int, Excerpt]], *, deleted: bool) -> MarkedPost:
    post = alive[-1]
    texts: dict[int | None, str] = {None: post.text, **dict(enumerate(post.rolls))}
    spans: dict[int | None, list[tuple[int, Span]]] = {place: [] for place in texts}
    for number, excerpt in excerpts:
        if found := _locate(excerpt, texts):
            spans[found[0]].append((number, found[1]))
    text, *rolls = (list(_pieces(words, spans[place])) for place, words in texts.items())
    return MarkedPost(post, text, rolls, len(alive) > 1, deleted)


def _locate(excerpt: Excerpt, texts: dict[int | None, str]) -> tuple[int | None, Span] | None:
    """An excerpt may be of an earlier version: its words have then moved, or are gone."""
    if not excerpt.words:
        return None
    if excerpt.span.of(texts.get(excerpt.roll, "")) == excerpt.words:
        return excerpt.roll, excerpt.span
    for place, words in texts.items():
        if (place is None) == (excerpt.roll is None) and (start := words.find(excerpt.words)) >= 0:
            return place, Span(start, start + len(excerpt.words))
    return None


def _pieces(text: str, spans: Sequence[tuple[int, Span]]) -> Iterator[Piece]:
    cuts = sorted({0, len(text), *(edge for _, span in spans for edge in (span.start, span.end))})
    for start, end in pairwise(cuts):
        over = [(number, span) for number, span in spans if span.start <= start < span.end]
        ending = sorted({number for number, span in over if span.end == end})
        yield Piece(text[start:end], bool(over), tuple(ending))
