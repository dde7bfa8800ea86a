"""Checks Turnwright's published dice from the threads alone."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from resolver.dice.own import commitment, face_of
from resolver.dice.proof import Damaged, Hash, Mark, Secret, Throw, read_marks
from resolver.text import Catalogue, Text
from scraper.posts import Post

say = Catalogue(__file__)

Verdict = Literal["verified", "mismatch", "unproven"]


@dataclass(frozen=True, slots=True)
class Check:
    """One disclosed secret, and the dice published with it."""

    turn: int
    post: Post
    dice: int
    verdict: Verdict
    faults: tuple[Text, ...] = ()
    cautions: tuple[Text, ...] = ()  # what a careful reader should know, though the dice hold


@dataclass(frozen=True, slots=True)
class Verification:
    author: str  # whose lines were checked
    checks: tuple[Check, ...]
    sealed: tuple[int, ...]  # turns with a hash, and no secret yet
    others: tuple[str, ...]  # authors whose look-alike lines were left out

    @property
    def holds(self) -> bool:
        return all(check.verdict == "verified" for check in self.checks)


@dataclass(frozen=True, slots=True)
class _Sighting:
    mark: Mark
    post: Post
    thread: int
    place: tuple[int, int]  # of the post's version in its thread, and of the mark in the post
    current: bool  # in the post's latest version


@dataclass(slots=True)
class _Disclosure:
    first: _Sighting  # its secret, unless that is missing
    marks: list[Mark] = field(default_factory=list)


def verify(threads: Sequence[Sequence[Post]], author: str | None = None) -> Verification | None:
    """None if the threads hold no marks by that author. Give the pages of one thread in their order."""
    sightings = list(_sightings(threads))
    host = _host(threads, sightings) if author is None else author
    theirs = [one for one in sightings if one.post.author.casefold() == host.casefold()]
    if not theirs:
        return None
    hashes = [one for one in theirs if isinstance(one.mark, Hash)]
    opened: dict[str, _Sighting] = {}  # where each secret was first seen, by its hash
    for one in theirs:
        if isinstance(one.mark, Secret):
            opened.setdefault(commitment(one.mark.secret), one)
    checks = [_check(disclosure, hashes, opened) for disclosure in _disclosures(theirs)]
    sealed = {one.mark.turn for one in hashes} - {check.turn for check in checks}
    others = {one.post.author for one in sightings} - {one.post.author for one in theirs}
    # A secret that gave no dice has nothing to prove.
    kept = (check for check in checks if check.dice or check.verdict != "unproven")
    return Verification(theirs[0].post.author, tuple(kept), tuple(sorted(sealed)), tuple(sorted(others)))


def _sightings(threads: Sequence[Sequence[Post]]) -> Iterator[_Sighting]:
    for thread, posts in enumerate(threads):
        latest = {post.id: index for index, post in enumerate(posts) if not post.deleted}
        for index, post in enumerate(posts):
            for number, mark in enumerate(read_marks(post.text)):
                yield _Sighting(mark, post, thread, (index, number), latest.get(post.id) == index)


def _host(threads: Sequence[Sequence[Post]], sightings: Sequence[_Sighting]) -> str:
    """A thread's starter who posted a hash of their own, or else whoever posted one first."""
    first_to_post: dict[Hash, str] = {}
    for one in sightings:
        if isinstance(one.mark, Hash):
            first_to_post.setdefault(one.mark, one.post.author)
    sealers = list(first_to_post.values())
    starters = [posts[0].author for posts in threads if posts and posts[0].author in sealers]
    return next(iter((*starters, *sealers, *(one.post.author for one in sightings))), "")


def _disclosures(sightings: Sequence[_Sighting]) -> Iterator[_Disclosure]:
    """A die belongs to the last secret of its turn, which a long report may have left in an earlier post."""
    positions: dict[tuple[int, str], int] = {}
    for one in sightings:
        positions.setdefault((one.thread, one.post.id), len(positions))
    disclosures: list[_Disclosure] = []
    latest: dict[int, _Disclosure] = {}
    for one in sorted(sightings, key=lambda one: positions[one.thread, one.post.id]):
        if one.current and not isinstance(one.mark, Hash):
            if isinstance(one.mark, Secret) or one.mark.turn not in latest:
                latest[one.mark.turn] = _Disclosure(one)
                disclosures.append(latest[one.mark.turn])
            latest[one.mark.turn].marks.append(one.mark)
    return iter(disclosures)


def _check(disclosure: _Disclosure, hashes: Sequence[_Sighting], opened: Mapping[str, _Sighting]) -> Check:
    first, turn = disclosure.first, disclosure.first.mark.turn
    throws = [mark for mark in disclosure.marks if isinstance(mark, Throw)]
    faults = [say("damaged", words=mark.words) for mark in disclosure.marks if isinstance(mark, Damaged)]

    def lacking(gap: Text) -> Check:
        return Check(turn, first.post, len(throws), "mismatch" if faults else "unproven", (*faults, gap))

    if not isinstance(first.mark, Secret):
        return lacking(say("no_secret"))
    for throw in throws:
        if (right := face_of(first.mark.secret, throw.purpose, throw.sides)) != throw.face:
            faults.append(
                say("other_face", purpose=throw.purpose, sides=throw.sides, face=throw.face, right=right)
            )
    seals: dict[str, _Sighting] = {}
    for one in hashes:
        if isinstance(one.mark, Hash) and one.mark.turn == turn:
            seals.setdefault(one.mark.digest, one)
    digest = commitment(first.mark.secret)
    seal, unopened = seals.get(digest), len(seals.keys() - opened.keys())
    if seal is None and not unopened:
        return lacking(say("no_hash"))
    if seal is None:
        faults.append(say("other_secret"))
    elif not _before(seal, opened[digest]):
        faults.append(say("hash_too_late", post=seal.post.id))
    elif _in_one_post(seal, opened[digest]):
        return lacking(say("one_post", post=seal.post.id))
    cautions = _cautions(seal, unopened) if seal else ()
    return Check(turn, first.post, len(throws), "mismatch" if faults else "verified", tuple(faults), cautions)


def _before(seal: _Sighting, secret: _Sighting) -> bool:
    if seal.thread == secret.thread:
        return seal.place < secret.place
    if seal.post.posted and secret.post.posted:
        return seal.post.posted.timestamp() < secret.post.posted.timestamp()
    return seal.thread < secret.thread


def _in_one_post(seal: _Sighting, secret: _Sighting) -> bool:
    """As when a forum joins two posts in a row. Text copied with no authors may only seem to be one."""
    return seal.post is secret.post and bool(seal.post.author)


def _cautions(seal: _Sighting, unopened: int) -> tuple[Text, ...]:
    cautions = []
    if seal.post.edited:
        cautions.append(say("hash_edited", post=seal.post.id))
    if unopened:
        cautions.append(say("hashes_unopened", n=unopened))
    if not seal.post.author:
        cautions.append(say("no_authors"))
    return tuple(cautions)
