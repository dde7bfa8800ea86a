"""Text copied from a forum's page becomes posts."""

import hashlib
import re
from collections.abc import Collection, Container, Sequence

from scraper.decoding import composed
from scraper.errors import ScraperError
from scraper.paste.layouts import split_posts
from scraper.paste.rolls import is_folded, take_rolls
from scraper.paste.shapes import (
    EDIT_NOTE,
    FURNITURE,
    POST_NUMBER,
    QUOTE_END,
    QUOTE_HEADING,
    SIGNATURE_HEADING,
    STAMP,
)
from scraper.posts import Post

ID_PREFIX = "text-"
MOST_CHARACTERS = 10_000_000
MOST_LINES = 100_000
MOST_POSTS = 2000
QUOTE_REACH = 200_000  # characters above a quote in which its source is sought
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\u00ad]")


def read_pasted(text: str, authors: Collection[str] = ()) -> tuple[Post, ...]:
    """`authors` are the names that the game knows. A post whose author the text does not show has none.

    Ids come from the posts' words, so an edit changes them: `reconcile` ties them to the posts known.
    """
    if len(text) > MOST_CHARACTERS or text.count("\n") > MOST_LINES:
        raise _too_long()
    lines = [" ".join(line.split()) for line in composed(_INVISIBLE.sub("", text)).splitlines()]
    if len(lines) > MOST_LINES or len(sections := split_posts(lines, authors)) > MOST_POSTS + 1:
        raise _too_long()
    posts: dict[str, Post] = {}
    earlier = ""
    for section in sections:
        own = without_quotes(_without_notes(section.lines), earlier)
        earlier = earlier[-QUOTE_REACH:] + " ".join(filter(None, own)) + "\n"
        words, rolls = take_rolls(own)
        body = re.sub(r"\n{3,}", "\n\n", "\n".join(_trimmed(words)))
        if body or rolls or section.author:
            digest = hashlib.sha256("\0".join((section.author, body, *rolls)).encode(errors="replace"))
            post_id = unused_id(ID_PREFIX + digest.hexdigest()[:8], posts)
            folded = is_folded(own, rolls)
            posts[post_id] = Post(post_id, section.author, body, rolls, origin_known=False, folded=folded)
    return tuple(posts.values())


def _too_long() -> ScraperError:
    return ScraperError("paste_too_long", characters=MOST_CHARACTERS, lines=MOST_LINES, posts=MOST_POSTS)


def unused_id(wanted: str, taken: Container[str]) -> str:
    post_id, number = wanted, 1
    while post_id in taken:
        number += 1
        post_id = f"{wanted}-{number}"
    return post_id


def without_quotes(lines: Sequence[str], earlier: str) -> list[str]:
    """Plain text does not show where a quote ends, so it is taken to last while it repeats `earlier`."""
    kept: list[str] = []
    index = 0
    while index < len(lines):
        end = _quote_end(lines, index, earlier) if QUOTE_HEADING.fullmatch(lines[index]) else index
        marked = lines[index].startswith("> ") and lines[index][2:] in earlier
        if end == index and not marked:
            kept.append(lines[index])
        index = max(end, index + 1)
    return kept


def _quote_end(lines: Sequence[str], heading: int, earlier: str) -> int:
    """Where the quote under this heading ends; at `heading` itself if it cannot be told for one."""
    end = heading
    # vBulletin prints "Quote:", and then whose it is.
    if heading + 1 < len(lines) and QUOTE_HEADING.fullmatch(lines[heading + 1]):
        heading += 1
    for index in range(heading + 1, len(lines)):
        if QUOTE_END.fullmatch(lines[index]):
            return index + 1
        if QUOTE_HEADING.fullmatch(lines[index]):
            break
    quoted = ""
    for index in range(heading + 1, len(lines)):
        if lines[index] and (quoted or not STAMP.fullmatch(lines[index])):
            quoted = f"{quoted} {lines[index]}".lstrip()
            if quoted not in earlier:
                break
            end = index + 1
    return end


def _without_notes(lines: Sequence[str]) -> list[str]:
    signature = next((index for index, line in enumerate(lines) if SIGNATURE_HEADING.fullmatch(line)), None)
    return [line for line in lines[:signature] if len(line) > 200 or not EDIT_NOTE.fullmatch(line)]


def _trimmed(lines: list[str]) -> list[str]:
    """Without the buttons and numbers that stand before and after a post's words."""
    own = [
        index
        for index, line in enumerate(lines)
        if line and not FURNITURE.fullmatch(line) and not POST_NUMBER.fullmatch(line)
    ]
    return lines[own[0] : own[-1] + 1] if own else []
