"""Sets of elements that repeat on a page, the likeliest to be its posts first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import sqrt

from scraper.learn.slots import share
from scraper.learn.steps import label, marks, numbered_kind, own_text, plain_words, tag_of, walk
from scraper.learn.times import WHEN
from scraper.selectors import Element, as_xpath, select

MOST_POSTS = 1000
_CLIMB = 8
_POST_WORDS = re.compile(r"post|message|comment|reply|msg|entry")
_PASSING = re.compile(r"online|offline|unread|\bnew|\bhas\b|\bodd|\beven|first|last|\bis\b|\bno\b")


@dataclass(frozen=True, slots=True)
class Candidate:
    selectors: tuple[str, ...]
    posts: tuple[Element, ...]
    promise: float

    @property
    def indirect(self) -> bool:
        """Whether the posts are known only by something in them, which a later post may lack."""
        return self.selectors[0].startswith("(")

    def selector(self, root: Element) -> str:
        exact = (name for name in self.selectors if tuple(select(root, name)) == self.posts)
        return next(exact, self.selectors[0])


@dataclass(slots=True)
class _Content:
    prose: int = 0  # letters outside links
    linked: int = 0
    dated: bool = False
    numbered: bool = False


def candidates(root: Element) -> list[Candidate]:
    elements = list(walk(root))
    groups: dict[str, list[Element]] = defaultdict(list)
    for element in elements:
        for name in _names(element):
            groups[name].append(element)
    sets: dict[tuple[Element, ...], list[str]] = defaultdict(list)
    for name, members in groups.items():
        if 2 <= len(members) <= MOST_POSTS and _are_apart(members):
            sets[tuple(members)].append(name)
    for found, names in sorted(sets.items(), key=lambda item: min(map(_frailty, item[1]))):
        heights: Counter[str] = Counter()
        for ancestors in _ancestors(found):
            tag = tag_of(ancestors[0])
            heights.update({tag, "*"})
            step = tag if all(each.tag == tag for each in ancestors) else "*"
            if ancestors not in sets:
                within = as_xpath(min(names, key=_frailty))
                sets[ancestors] = [f"({within})/ancestor::{step}[{heights[step]}]"]
    contents = _contents(elements)
    ranked = [
        Candidate(
            tuple(sorted(names, key=_frailty)), posts, _promise(posts, [contents[post] for post in posts])
        )
        for posts, names in sets.items()
    ]
    ranked += [body for header in ranked for body in _rows_below(header, contents)]
    return sorted((each for each in ranked if each.promise), key=lambda each: -each.promise)


def _rows_below(header: Candidate, contents: dict[Element, _Content]) -> Iterable[Candidate]:
    """Where a dated row is only a header, the post is in the next one."""
    held = [contents[row] for row in header.posts]
    if len({row.getparent() for row in header.posts}) > 1 or not all(each.dated for each in held):
        return
    rows = tuple(below for row in header.posts for below in select(row, "./following-sibling::*[1]"))
    if len(rows) == len(held) and set(rows).isdisjoint(header.posts) and all(row in contents for row in rows):
        both = [replace(top, prose=contents[row].prose) for top, row in zip(held, rows, strict=True)]
        selector = f"({as_xpath(header.selectors[0])})/following-sibling::*[1]"
        yield Candidate((selector,), rows, _promise(rows, both))


def _names(element: Element) -> list[str]:
    own = marks(element)
    parent = element.getparent()
    above = [] if parent is None else marks(parent)[:3]
    within = [f"{name} > {step}" for name in above for step in (tag_of(element), *own[:2])]
    numbered = [f".//{kind}"] if (kind := numbered_kind(element)) else []
    return [*numbered, *own, *within, *(["article"] if element.tag == "article" else [])]


def _frailty(selector: str) -> tuple[bool, bool, bool, bool, int]:
    """A class that all posts share today, such as "offline", may leave one out tomorrow."""
    words = plain_words(selector)
    by_id = "@id" in selector or "@name" in selector
    return (
        bool(_PASSING.search(words)),
        ">" in selector,
        not by_id,
        not _POST_WORDS.search(words),
        len(selector),
    )


def _are_apart(members: Sequence[Element]) -> bool:
    return not any(before in after.iterancestors() for before, after in pairwise(members))


def _ancestors(members: tuple[Element, ...]) -> Iterable[tuple[Element, ...]]:
    """The rows that hold the members, for as long as each holds just one."""
    for _ in range(_CLIMB):
        parents = tuple(parent for member in members if (parent := member.getparent()) is not None)
        if len(set(parents)) < len(members) or not _are_apart(parents):
            return
        yield (members := parents)


def _contents(elements: list[Element]) -> dict[Element, _Content]:
    contents = {element: _Content() for element in elements}
    for element in reversed(elements):
        own = own_text(element)
        content = contents[element]
        content.prose += len(own)
        content.dated |= element.tag == "time" or bool(len(own) < 150 and WHEN.search(own))
        content.numbered |= bool(re.search(r"\d", element.get("id", "") + element.get("name", "")))
        if element.tag == "a" and element.get("href"):
            content.prose, content.linked = 0, content.prose + content.linked
        if (parent := element.getparent()) is not None:
            above = contents[parent]
            above.prose += content.prose
            above.linked += content.linked
            above.dated |= content.dated
            above.numbered |= content.numbered
    return contents


def _promise(posts: Sequence[Element], held: Sequence[_Content]) -> float:
    """Posts are alike, and each has words, a date and links. Many fair ones beat a few long ones."""
    if share([each.prose for each in held]) < 0.7:
        return 0.0
    words = sum(sqrt(min(each.prose, 3000)) for each in held)
    signs = (0.2 + share([each.dated for each in held])) * (0.3 + share([each.linked for each in held]))
    numbered = 0.5 + share([each.numbered for each in held])
    kinds = Counter((post.tag, len(list(post.iterancestors()))) for post in posts)
    named = 1.2 if _POST_WORDS.search(label(posts[0])) else 1.0
    return words * signs**2 * numbered * named * (max(kinds.values()) / len(posts))
