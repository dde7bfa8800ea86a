"""One post's piece of a page is read once, and remembered by its hash."""

import hashlib
import json
import re
from dataclasses import dataclass
from functools import lru_cache

from lxml import etree

from scraper.pages.words import read_words
from scraper.paste.rolls import drop_preview
from scraper.profile import Pick, Posts
from scraper.recent import Recent
from scraper.selectors import Element, all_matches, first_matches, select, text_of


@dataclass(frozen=True, slots=True)
class Fragment:
    """Dates stay as shown: "yesterday" means another day tomorrow."""

    id: str
    author: str
    author_id: str
    posted: str
    edited: str
    text: str | None  # None where the profile finds no body
    rolls: tuple[str, ...]
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Parts:
    body: Element | None
    rolls: list[Element]  # the post's own
    dropped: set[Element]  # all that is not the body's words, the rolls included


_LONGEST_SEARCHED = 2000  # keeps a pattern quick, whatever a player wrote
_OUTWARD = re.compile(r"(?:sibling|preceding|following)::|(?<![\w.])\./(?:\.\.|ancestor|parent)|\(//")
_OVERHEAD = 400
_known: Recent[Fragment] = Recent(capacity=8_000_000)  # in characters, for all games together


def forget_fragments() -> None:
    """Make the next reading a fresh one, as a benchmark needs."""
    _known.clear()


def read_fragments(elements: list[Element], rules: Posts, *, paragraphs_are_lines: bool) -> list[Fragment]:
    """Read the posts and cut them out, which leaves on the page only what the forum itself says."""
    fragments: list[Fragment] = []
    salt = hash((rules, paragraphs_are_lines))
    self_contained = not _looks_outside(rules)
    # Last first, since an unclosed tag puts each later post inside the one before.
    for element in reversed(elements):
        key = (salt, hashlib.sha1(etree.tostring(element, encoding="utf-8", with_tail=False)).digest())
        if not self_contained or (fragment := _known.get(key)) is None:
            fragment = _read(element, rules, paragraphs_are_lines)
            _known.put(key, fragment, _OVERHEAD + len(fragment.text or "") + sum(map(len, fragment.rolls)))
        if not fragment.id:
            continue
        _blank(element)
        # A wrapper with the id of the post inside it is empty by now.
        if not (fragments and fragments[-1].id == fragment.id and fragment.text is None):
            fragments.append(fragment)
    return fragments[::-1]


@lru_cache(maxsize=256)
def _looks_outside(rules: Posts) -> bool:
    """A header in a row of its own is not in the post's hash, so such a post is always read afresh."""
    return bool(_OUTWARD.search(repr(rules.model_dump(exclude={"post"}))))


def pick(post: Element, picks: tuple[Pick, ...]) -> str:
    for rule in picks:
        for element in select(post, rule.select):
            value = element.get(rule.attribute, "") if rule.attribute else text_of(element)
            if rule.key:
                value = _json_value(value, rule.key)
            if rule.pattern:
                found = re.search(rule.pattern, value[:_LONGEST_SEARCHED])
                value = (found[1 if found.re.groups else 0] or "") if found else ""
            if value := " ".join(value.split()):
                return value
    return ""


def _json_value(text: str, key: str) -> str:
    try:
        return str(json.loads(text)[key] or "").encode(errors="replace").decode()
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""


def _read(post: Element, rules: Posts, paragraphs_are_lines: bool) -> Fragment:
    if not (post_id := pick(post, rules.id)):
        return Fragment("", "", "", "", "", None, ())
    facts = [pick(post, picks) for picks in (rules.author, rules.author_id, rules.posted, rules.edited)]
    hidden = bool(first_matches(post, rules.hidden))
    _retype_smileys(post, dict(rules.smileys))
    parts = post_parts(post, rules)
    blocks = (read_words(roll, paragraphs_are_lines=True) for roll in parts.rolls)
    lines = tuple(line for block in blocks for line in block.split("\n") if line)
    for element in parts.dropped:
        _blank(element)
    author, author_id, posted, edited = facts
    text = None if parts.body is None else read_words(parts.body, paragraphs_are_lines=paragraphs_are_lines)
    return Fragment(post_id, author, author_id, posted, edited, text, drop_preview(lines), hidden)


def post_parts(post: Element, rules: Posts) -> Parts:
    body = next(iter(first_matches(post, rules.body)), None)
    rolls = first_matches(post, rules.rolls)
    spared = {post} if body is None else {body, *body.iterancestors()}
    dropped = (set(all_matches(post, rules.drop)) - spared).union(rolls)
    # A quoted roll is somebody else's.
    return Parts(body, [roll for roll in rolls if dropped.isdisjoint(roll.iterancestors())], dropped - spared)


def _retype_smileys(post: Element, typed: dict[str, str]) -> None:
    """A forum makes a picture of the ":D" in "target:D4", and some give only that picture's name."""
    for picture in select(post, "img[alt]") if typed else ():
        name = picture.get("alt", "")
        picture.set("alt", typed.get(name, name))


def own_words(body: Element, rules: Posts, *, paragraphs_are_lines: bool = False) -> str:
    """The words of a post whose body came by itself, as from an API."""
    for element in all_matches(body, rules.drop):
        _blank(element)
    return read_words(body, paragraphs_are_lines=paragraphs_are_lines)


def _blank(element: Element) -> None:
    """Empty it but keep it, so that the words on either side of a quote stay on their own lines."""
    element.clear(keep_tail=True)  # type: ignore[call-arg]
