"""The ways from one page of a thread to the others."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from scraper.addresses import places, public, same_site, without
from scraper.browsing.forms import follow
from scraper.pages.document import Document
from scraper.profile import Paging, Profile
from scraper.selectors import Element, all_matches, select, text_of
from scraper.web.client import Step

_NUMBER = re.compile(r"[\s\[(,]*(\d{1,6})[\s\]),]*")
_LINKS = "a, button, input[type=submit]"


@dataclass(frozen=True, slots=True)
class Pager:
    number: int | None
    next: Step | None
    previous: Step | None
    first: Step | None  # the farthest pages that this one links to
    last: Step | None


def read_pager(document: Document, paging: Paging, fallbacks: Iterable[Element] = ()) -> Pager:
    """`document` has its posts cut out, so no link of a player's can lead the reading astray."""
    named = (box for selector in paging.pager for box in select(document.root, selector))
    number, numbered = _numbers(document, chain(named, fallbacks), paging)
    later = {page: step for page, step in numbered.items() if number and page > number}
    earlier = {page: step for page, step in numbered.items() if number and page < number}
    following = _link(document, paging.next) or later.get((number or 0) + 1)
    previous = _link(document, paging.previous) or earlier.get((number or 0) - 1)
    return Pager(
        number=number,
        next=following,
        previous=None if number == 1 else previous,
        first=earlier[min(earlier)] if earlier else None,
        last=(_link(document, paging.last) if following else None) or (later[max(later)] if later else None),
    )


def _link(document: Document, selectors: tuple[str, ...]) -> Step | None:
    steps = (_step(document, link) for selector in selectors for link in select(document.root, selector))
    return next(filter(None, steps), None)


def _step(document: Document, link: Element) -> Step | None:
    step = follow(document, link)
    if step is None or (step.body is None and public(step.url) == public(document.url)):
        return None
    if same_site(document.url, step.url):
        return step
    # A forum behind a proxy, or with two names, may link to itself by the other name.
    path = re.sub(r"^https?://[^/]*", "", step.url)
    return (
        Step(document.address(path), step.body, step.referer)
        if path.startswith("/") and path[1:2] != "/"
        else None
    )


def _numbers(
    document: Document, boxes: Iterable[Element], paging: Paging
) -> tuple[int | None, dict[int, Step]]:
    """This page's number, and the links to other pages by theirs, from the first pager that shows them."""
    for box in boxes:
        links = [(text_of(link) or link.get("value", ""), link) for link in select(box, _LINKS)]
        steps = {
            page: step for text, link in links if (page := _number(text)) and (step := _step(document, link))
        }
        marked = [_number(text_of(element)) for element in all_matches(box, paging.current)]
        shown = [page for text in box.itertext() if (page := _number(str(text)))]
        if not (number := next(filter(None, marked + [page for page in shown if page not in steps]), None)):
            continue
        # ASP.NET shows pages in groups, and a "..." at either end leads to the page beyond the group.
        for text, link in links:
            if text in ("...", "…") and (step := _step(document, link)) and step.body:
                beyond = max([number, *shown]) + 1 if _number_before(box, link) else min([number, *shown]) - 1
                steps.setdefault(beyond, step)
        if steps:
            return number, steps
    return None, {}


def likely_pagers(document: Document, profile: Profile) -> Iterator[Element]:
    """What stands around a numbered link to this thread.

    A new theme may rename the pager, and missing it would make the later posts look deleted.
    """
    here = _thread_of(document.url, profile)
    for link in select(document.root, "./descendant::a[@href][number(.) > 0]"):
        if _thread_of(document.address(link.get("href", "")), profile) == here:
            yield from islice(link.iterancestors(), 3)
            return


def _thread_of(url: str, profile: Profile) -> str:
    return places(url, profile.address).get("thread") or without(url, profile.paging.strip)


def _number_before(box: Element, link: Element) -> bool:
    earlier = takewhile(lambda element: element is not link, box.iterdescendants())
    return any(_number(element.text or "") for element in earlier)


def _number(text: str) -> int | None:
    found = _NUMBER.fullmatch(text)
    return int(found[1]) if found else None
