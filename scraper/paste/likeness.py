"""Whether two copies are of one post, and what the later one adds."""

import re
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Self

from rapidfuzz.distance import Indel

from scraper.paste.margins import Margins, squeezed
from scraper.paste.reading import ID_PREFIX, without_quotes
from scraper.paste.rolls import PREVIEW, SHOW_ALL, take_rolls
from scraper.paste.shapes import QUOTE_HEADING, STAMP, is_furniture
from scraper.posts import Post

_COMPARED = 1500  # characters of a post that tell it from another
_SHORTEST_PART = 20  # a shorter scrap, with no neighbour, could come from any post


class Likeness(IntEnum):
    OTHER = 0  # certainly two posts
    UNLIKE = 1  # only the author agrees
    SIMILAR = 2
    CLOSE = 3
    PART = 4  # one is the other cut short, or with rolls added to earlier ones
    SAME = 5


@dataclass(frozen=True)
class Copy:
    """A post as its copied text would show it, without spaces."""

    post: Post
    author: str
    words: str
    rolls: tuple[str, ...]
    whole: str
    first: bool  # at an edge of its paste, where it may have been cut
    last: bool

    @classmethod
    def of(cls, post: Post, *, first: bool = False, last: bool = False) -> Self:
        lines, typed = take_rolls(post.text.splitlines())
        words = squeezed("\n".join(lines))
        rolls = tuple(map(squeezed, (*typed, *(roll for roll in post.rolls if re.search(r"\d", roll)))))
        return cls(post, squeezed(post.author).casefold(), words, rolls, words + "".join(rolls), first, last)

    @property
    def pasted(self) -> bool:
        return self.post.id.startswith(ID_PREFIX)

    @cached_property
    def _margins(self) -> Margins:
        return Margins(self.post)

    @cached_property
    def _lines(self) -> list[str]:
        return [squeezed(line) for line in (*self.post.text.splitlines(), *self.post.rolls) if line]

    def cleared_by(self, page: "Copy") -> "Copy":
        """Without what `page` showed beside its words, where this may be the copied text of that post."""
        if self.post.margins or not (self.pasted and page.post.margins):
            return self
        if not page._margins.may_be_in(self._lines):
            return self
        return Copy.of(page._margins.cleared(self.post), first=self.first, last=self.last)


def likeness(old: Copy, new: Copy) -> Likeness:
    if not (old.pasted or new.pasted) or (old.author and new.author and old.author != new.author):
        return Likeness.OTHER
    old, new = old.cleared_by(new), new.cleared_by(old)
    if old.whole == new.whole:
        return Likeness.SAME
    if _is_cut(old, new):
        return Likeness.PART if len(new.whole) >= _SHORTEST_PART else Likeness.CLOSE
    grown = bool(old.rolls) and new.rolls[: len(old.rolls)] == old.rolls
    if old.words == new.words and (grown or _is_preview(old, new) or _is_preview(new, old)):
        return Likeness.PART
    if old.whole and old.whole in new.whole:
        return Likeness.PART if not old.author and len(old.whole) >= _SHORTEST_PART else Likeness.CLOSE
    return Likeness.CLOSE if grown else _by_words(old, new)


def _by_words(old: Copy, new: Copy) -> Likeness:
    if len(old.rolls) > 1 and old.rolls[0] == next(iter(new.rolls), None) and old.words == new.words:
        return Likeness.CLOSE
    ours, theirs = (old.words, new.words) if old.words or new.words else (old.whole, new.whole)
    share = Indel.normalized_similarity(ours[:_COMPARED], theirs[:_COMPARED], score_cutoff=0.6)
    if not share and not (ours and theirs and (ours in theirs or theirs in ours)):
        return Likeness.UNLIKE
    other_rolls = bool(old.rolls) and new.rolls[: len(old.rolls)] != old.rolls
    return Likeness.CLOSE if (share >= 0.8 or not share) and not other_rolls else Likeness.SIMILAR


def _is_cut(old: Copy, new: Copy) -> bool:
    rolls_added = new.words == old.words and new.rolls[: len(old.rolls)] == old.rolls
    if not new.pasted or rolls_added:
        return False
    headless = new.first and not new.author  # a post that lost its top has lost its author too
    if headless and (old.whole.endswith(new.whole) or (new.last and new.whole in old.whole)):
        return True
    if new.last and old.whole.startswith(new.whole):
        return True
    if len(old.rolls) <= 2 * PREVIEW or not all(roll in "".join(old.rolls) for roll in new.rolls):
        return False
    # The cut fell within a long list of rolls, or its preview.
    scrap = new.words.removeprefix(old.words).strip(".…")
    at_cut = (
        new.rolls[-len(old.rolls) :] == old.rolls
        if headless
        else new.last and new.words.startswith(old.words)
    )
    return at_cut and any(scrap in line for line in (*old.rolls, squeezed(SHOW_ALL)))


def _is_preview(whole: Copy, folded: Copy) -> bool:
    return len(whole.rolls) > 2 * PREVIEW and folded.rolls == whole.rolls[:PREVIEW] + whole.rolls[-PREVIEW:]


def updated(old: Copy, new: Copy, earlier: str) -> Post:
    """The post as now known: `new` under the id of `old`, and with its words where they only seem changed."""
    new = new.cleared_by(old)
    known, fresh = old.post, new.post
    if known.id == fresh.id and not new.pasted:
        return fresh
    post = replace(
        fresh,
        id=known.id,
        author=known.author or fresh.author,
        author_id=known.author_id or fresh.author_id,
        posted=known.posted or fresh.posted,
        edited=fresh.edited or known.edited,
        url=fresh.url or known.url,
        margins=fresh.margins or known.margins,
    )
    unchanged = replace(
        post, text=known.text, rolls=known.rolls, origin_known=known.origin_known, folded=known.folded
    )
    if not new.pasted and ("[s]" in fresh.text or len(fresh.rolls) != len(new.rolls)):
        return post  # the page shows what no text can: words struck out, or a roll that was typed
    if old.whole == new.whole or _is_cut(old, new):
        return unchanged
    if not _same_words(old, new, earlier):
        return post
    if new.rolls == old.rolls or _is_preview(old, new):
        return unchanged
    if old.rolls == new.rolls[: len(old.rolls)] and new.pasted:
        return replace(post, text=known.text, rolls=known.rolls + fresh.rolls[len(old.rolls) :])
    return post


def _same_words(old: Copy, new: Copy, earlier: str) -> bool:
    """Text and page may also differ by counts and times that have moved on, or a quote of `earlier` posts."""
    if old.words == new.words or old.pasted == new.pasted:
        return old.words == new.words
    page, text = (new, old) if old.pasted else (old, new)
    lines = without_quotes(text.post.text.splitlines(), earlier)
    kept = (line for line in lines if squeezed(line) in page.words or not _is_the_forums(line, page.post))
    return squeezed("\n".join(kept)) == page.words


def _is_the_forums(line: str, page: Post) -> bool:
    if STAMP.fullmatch(line) or QUOTE_HEADING.fullmatch(line):
        return True
    # "Location: K19" is a field of a profile only on a forum that shows one so called.
    label, colon, _ = line.partition(":")
    return is_furniture(line) and (not colon or any(scrap.startswith(label) for scrap in page.margins))
