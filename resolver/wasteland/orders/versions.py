"""A faction's posts as the sequence of versions that Turnwright saw, each one read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from grammar.wasteland.declarations import Cancellation, Declaration
from grammar.wasteland.reader import Context, read_comment, read_post
from resolver.audit.identity import carry_ids
from resolver.audit.lateness import past
from resolver.audit.records import Entry, PostRecord
from resolver.audit.sightings import Moment
from resolver.draft import Excerpt
from resolver.wasteland.orders.items import Afterthought, Spoken, essence
from scraper.posts import Post


@dataclass(frozen=True, slots=True)
class Retraction:
    id: str
    cancellation: Cancellation
    words: str


@dataclass(frozen=True, slots=True)
class Version:
    post: Post
    moment: int  # among all versions of all posts
    spoken: tuple[Spoken, ...] = ()
    retractions: tuple[Retraction, ...] = ()  # new in this version, and never edited out
    rolls: tuple[tuple[Entry, Declaration], ...] = ()  # new in this version
    time: datetime | None = None
    excused: bool = False  # a deletion that the ledger has reported already


def read_versions(
    record: PostRecord, sightings: Sequence[tuple[int, Post]], context: Context, deadline: datetime | None
) -> list[Version]:
    """`sightings` are the post's versions and deletions, each with its place among all that were seen."""
    statements = [read_post(prose, context) for prose in record.prose]
    spans = [
        [one.span for one in each.declarations] + [one.span for one in each.cancellations]
        for each in statements
    ]
    ids = carry_ids(record.id, list(zip(record.prose, spans, strict=True)))
    first = int(record.settled is not None)
    settled = Counter(map(essence, statements[0].declarations)) if first else Counter()
    # A cancellation acts when it first appears, unless the player has taken it out again since.
    unused = set() if record.deleted or record.held else set(ids[-1]) - set(ids[0] if first else ())

    versions = []
    in_time: set[Declaration] = set()
    since: dict[Declaration, Moment] = {}
    moments = _moments(record.versions[first:], sightings)
    for number, moment in enumerate(moments, first):
        post, statement, left = record.versions[number], statements[number], settled.copy()
        meanings = [essence(said) for said in statement.declarations]
        if record.late or not number or not past(post.seen or post.edited, deadline):
            in_time = set(meanings)
        now = Moment(moment, _written(record.versions, number))
        since = {meaning: since.get(meaning, now) for meaning in meanings}
        spoken = []
        for key, said, meaning in zip(ids[number], statement.declarations, meanings, strict=False):
            if left[meaning]:
                left[meaning] -= 1
                continue
            excerpt = Excerpt(post.id, said.span.of(post.text), said.span)
            added: Afterthought = "settled" if first else "" if meaning in in_time else "late"
            spoken.append(Spoken(key, said, excerpt, post, since[meaning], record.held, added))
        named = zip(ids[number][len(statement.declarations) :], statement.cancellations, strict=True)
        retractions = [Retraction(key, one, one.span.of(post.text)) for key, one in named if key in unused]
        unused -= {retraction.id for retraction in retractions}
        entries = (entry for entry in record.entries if max(entry.version, first) == number)
        rolls = tuple((entry, read_comment(entry.roll.comment, context)) for entry in entries)
        time = (number and now.time) or post.posted
        versions.append(Version(post, moment, tuple(spoken), tuple(retractions), rolls, time))
    if record.deleted and sightings:
        gone = replace(record.post, text="")
        versions.append(
            Version(gone, sightings[-1][0], time=gone.posted, excused=bool(record.entries or record.ignored))
        )
    return versions


def _written(versions: Sequence[Post], number: int) -> datetime | None:
    """The latest that a version can date from. Many forums leave no new edit mark."""
    post = versions[number]
    if not number:
        return post.edited or post.posted
    return (post.edited if post.edited != versions[number - 1].edited else None) or post.seen


def _moments(versions: Sequence[Post], sightings: Sequence[tuple[int, Post]]) -> Iterator[int]:
    latest = sightings[0][0] if sightings else 0
    for version in versions:
        same = (at for at, post in sightings if (post.text, post.rolls) == (version.text, version.rolls))
        latest = next((at for at in same if at >= latest), latest)
        yield latest
