"""How a thread's page leads to the others: by numbers, by words or arrows, by links or postbacks."""

import re
from collections.abc import Iterator

from scraper.browsing.pager import Pager, read_pager
from scraper.learn.steps import marks, tag_of
from scraper.pages.document import Document
from scraper.profile import Paging
from scraper.selectors import Element, as_xpath, select, text_of

_PAGE_SIGNS = ("page", "Page", "start=", "offset", "PostBack")
_TURNS = " or ".join(f"contains(@href, '{sign}')" for sign in _PAGE_SIGNS)
# A pager among the breadcrumbs turns the pages of the list of topics.
_NOT_CRUMBS = "[not(ancestor-or-self::*[contains(@class, 'breadcrumb')])]"
_NUMBERED = f"(.//a[number(.) > 0][{_TURNS}]{_NOT_CRUMBS})"
_CALLED_PAGER = " or ".join(f"contains(@class, '{word}')" for word in ("pagin", "pager", "Pager", "pagenav"))
# A thread of one page shows no pager, so these wait for the one that it will grow.
_USUAL_PAGERS = (
    f".//*[{_CALLED_PAGER}]{_NOT_CRUMBS}",
    f"{_NUMBERED}/ancestor::*[1]",
    f"{_NUMBERED}/ancestor::*[2]",
)
_CURRENT = ("[aria-current]", "[class*=current]", "[class*=active]", "[class*=selected]")
# Arrows are the last resort: beside numbers, "»" often leads to the last page.
_WORDS = {
    "next": ("Next", "next", "След", "след", "Далее", "Впер"),
    "previous": ("Prev", "prev", "Пред", "пред", "Назад"),
}
_ARROWS = {"next": ("›", ">", "→", "»", ">>"), "previous": ("‹", "<", "←", "«", "<<")}
_RELATIONS = {"next": "next", "previous": "prev"}
_CLIMB = 4


def find_paging(document: Document) -> dict[str, list[str]]:
    """A profile's `paging` table. `document` has its posts cut out."""
    boxes = [*_own_pager(document), *_USUAL_PAGERS]
    has_numbers = _read(document, boxes).number is not None
    table = {"pager": boxes, "current": list(_CURRENT)}
    for way, words in _WORDS.items():
        begins = " or ".join(
            f"starts-with(translate(normalize-space(), '«‹<← ', ''), '{word}')" for word in words
        )
        pressed = " or ".join(f"starts-with(@value, '{word}')" for word in words)
        table[way] = [
            # Some forums give this relation to the next topic.
            f".//*[self::a or self::link][@rel = '{_RELATIONS[way]}'][{_TURNS}]",
            f".//a[{begins}][{_TURNS}]{_NOT_CRUMBS}",
            f".//input[@type = 'submit'][{pressed}][contains(@name, 'age')]",
            *([] if has_numbers else _arrow(document, way)),
        ]
    return table


def _arrow(document: Document, way: str) -> list[str]:
    """The way back is not on a first page, nor the way on on a last, but their arrows come in pairs."""
    for forward, back in zip(_ARROWS["next"], _ARROWS["previous"], strict=True):
        if any(select(document.root, _arrow_link(sign)) for sign in (forward, back)):
            return [_arrow_link(forward if way == "next" else back)]
    return []


def _arrow_link(sign: str) -> str:
    return f".//a[normalize-space() = '{sign}'][{_TURNS}]"


def _own_pager(document: Document) -> list[str]:
    """The smallest box in which this page's number stands beside a link to its neighbour."""
    links = [link for link in select(document.root, "a[href], input[type=submit]") if _is_number(link)]
    for height in range(_CLIMB):
        boxes = (next(iter(list(link.iterancestors())[height:]), None) for link in links[:200])
        for selector in dict.fromkeys(name for box in boxes if box is not None for name in _names(box)):
            if select(document.root, f"({as_xpath(selector)})//a[not(self::*{_NOT_CRUMBS})]"):
                continue
            pager = _read(document, [selector])
            if pager.number and (pager.next or pager.previous):
                return [selector]
    return []


def _read(document: Document, boxes: list[str]) -> Pager:
    return read_pager(document, Paging(pager=tuple(boxes), current=_CURRENT))


def _is_number(link: Element) -> bool:
    return bool(re.fullmatch(r"\[?\d{1,5}\]?", text_of(link) or link.get("value", "")))


def _names(box: Element) -> Iterator[str]:
    if own := marks(box):
        yield from sorted(own, key=lambda name: "pag" not in name.lower())
    elif (parent := box.getparent()) is not None:
        yield from (f"{name} > {tag_of(box)}" for name in marks(parent))
