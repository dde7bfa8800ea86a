"""What stands in or beside a post's words without being them: quotes, signatures, notes and rolls."""

import re
from collections.abc import Iterator

from scraper.learn.bodies import names_aside
from scraper.learn.slots import Lineup, Slot
from scraper.learn.steps import label, marks, plain_words, walk
from scraper.pages.words import read_words
from scraper.paste.rolls import take_rolls
from scraper.paste.shapes import EDIT_NOTE, QUOTE_HEADING
from scraper.selectors import Element, select

# The page at hand may have no quote or signature, and the next one will.
_USUAL = (
    "div[class*=quote], div[class*=Quote], table[class*=quote], aside[class*=quote]",
    "[class*=signature], [class*=Signature]",
    ".//div[*[1][normalize-space() = 'Quote:' or normalize-space() = 'Цитата:']]"
    "[not(text()[normalize-space()])]",
)
_ROLL_WORDS = re.compile(r"dice|roll|throw")


def find_drops(lineup: Lineup, body: Slot) -> list[str]:
    bodies = [element for element in body.firsts if element is not None]
    found = dict.fromkeys([*_USUAL, *(name for each in bodies for name in _asides(each, lineup))])
    return [name for name in found if not _takes_all(name, bodies, lineup)]


def _asides(body: Element, lineup: Lineup) -> Iterator[str]:
    for element in list(walk(body))[1:]:
        names = [name for name in marks(element) if "href" not in name]
        yield from (name for name in names if names_aside(plain_words(name), element, lineup))
        first = next(iter(element), None)
        is_quote = first is not None and not (element.text or "").strip() and _is_heading(first, lineup)
        if is_quote or (len(text := lineup.text(element)) < 200 and EDIT_NOTE.fullmatch(text)):
            yield from [name for name in names if _always_aside(name, lineup)][:1]


def _is_heading(element: Element, lineup: Lineup) -> bool:
    return isinstance(element.tag, str) and bool(QUOTE_HEADING.fullmatch(lineup.text(element)[:200]))


def _always_aside(selector: str, lineup: Lineup) -> bool:
    """A class that only sets the type may stand on a player's own words too."""
    return all(
        EDIT_NOTE.fullmatch(lineup.text(element)[:200]) or (len(element) and _is_heading(element[0], lineup))
        for post in lineup.posts
        for element in select(post, selector)
    )


def _takes_all(selector: str, bodies: list[Element], lineup: Lineup) -> bool:
    return all(
        any(inner is not body and lineup.text(inner) == lineup.text(body) for inner in select(body, selector))
        for body in bodies
    )


def find_rolls(lineup: Lineup, body: Slot) -> str:
    """The roller's block: the widest place that only ever holds rolls, and that a player cannot type into."""
    bodies = {element for element in body.firsts if element is not None}
    best, most = "", (0, 0)
    for slot in lineup.slots:
        blocks = [block for found in slot.matches for block in found if lineup.text(block)]
        if not blocks or slot.outside or not bodies.isdisjoint(blocks):
            continue
        if not all(re.search(r"\d[dдк]\d", lineup.text(block), re.IGNORECASE) for block in blocks):
            continue
        typable = any(not bodies.isdisjoint(block.iterancestors()) for block in blocks)
        if slot.positional or (typable and not _ROLL_WORDS.search(label(slot.sample))):
            continue
        if any(not bodies.isdisjoint(block.iterdescendants()) for block in blocks):
            continue
        counts = [_rolls_in(block) for block in blocks]
        if all(counts) and (size := (sum(counts), -len(blocks))) > most:
            best, most = lineup.selector(slot), size
    return best


def _rolls_in(block: Element) -> int:
    """How many rolls the block prints, a preview's included; 0 if it says much else."""
    lines = read_words(block).split("\n")
    words, rolls = take_rolls(lines)
    if not rolls and _ROLL_WORDS.search(label(block)):
        return 1  # a roller whose lines have a shape of their own
    return len(rolls) if len("".join(words)) < 40 else 0
