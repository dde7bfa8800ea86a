"""Which place in the posts holds their authors' words."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from scraper.learn.hints import Hint
from scraper.learn.slots import Lineup, Slot, share
from scraper.learn.steps import label, own_text
from scraper.learn.times import WHEN
from scraper.paste.rolls import is_roll
from scraper.paste.shapes import EDIT_NOTE
from scraper.selectors import Element

_SIGNATURE_WORDS = re.compile(r"signat|\bsig\b")
_EDIT_WORDS = re.compile(r"edit(?!or|able)|modified|updated")
_BODY_WORDS = re.compile(r"content|body|text|message|msg|comment")
_WITHIN_WORDS = frozenset(("p", "b", "i", "em", "strong", "a", "li", "ul", "ol", "pre", "h2", "h3", "h4"))


@dataclass(frozen=True, slots=True)
class Body:
    slot: Slot
    letters: list[int]  # of each post's own words
    left_out: str  # the longest passage outside it that somebody seems to have written


def find_body(
    lineup: Lineup, authors: Sequence[str], header: Collection[Element], hints: Mapping[int, Hint]
) -> Body | None:
    """The smallest place that has all that the authors wrote, and none of the `header`."""
    prose, chrome = _weigh(lineup, authors, set(header))
    holders = {above for element in header for above in (element, *element.iterancestors())}
    wrappers = _wrappers(lineup)

    def worth(slot: Slot) -> float:
        pairs = [(post, found[0]) for post, found in lineup.beside(slot) if found]
        score = sum(prose[body] / prose[post] if prose[post] else 1 for post, body in pairs) / len(
            slot.matches
        )
        score += slot.cover - 0.25 * sum(min(chrome[body], 4) / 4 for _, body in pairs) / len(pairs)
        score -= 0.6 * share([body in holders for _, body in pairs]) + share(
            [body in wrappers for _, body in pairs]
        )
        score -= 0.3 * any(
            found[1:] and found[0].getparent() is found[1].getparent() for found in slot.matches
        )
        score -= 0.3 * (slot.sample.tag in _WITHIN_WORDS) + 0.1 * slot.positional
        score += 0.15 * bool(_BODY_WORDS.search(label(slot.sample)))
        return score + 0.005 * lineup.places[slot.sample].count("/") - 0.01 * max(map(len, slot.matches))

    fitting = [
        slot
        for slot in lineup.slots
        if slot.cover >= 0.7
        and not slot.outside
        and slot.sample not in lineup.posts
        and slot.sample.tag != "a"
        if all(
            slot.matches[post] and hint.is_in(lineup.text(slot.matches[post][0]))
            for post, hint in hints.items()
        )
    ]
    best = max(fitting, key=worth, default=None)
    if best is None or not any(prose[body] for body in best.firsts if body is not None):
        return None
    inside = {element for body in best.firsts if body is not None for element in body.iter()}
    outside = (own_text(each) for each in prose if prose[each] and each not in inside and not chrome[each])
    left_out = max((text for text in outside if not is_roll(text)), key=len, default="")
    return Body(best, [0 if body is None else prose[body] for body in best.firsts], left_out)


def _weigh(
    lineup: Lineup, authors: Sequence[str], header: set[Element]
) -> tuple[Counter[Element], Counter[Element]]:
    """For each element, the letters that somebody wrote for this post, and the pieces that the forum did."""
    texts = {element: own_text(element) for elements in lineup.elements for element in elements}
    seen_in = defaultdict(set)
    for post, elements in enumerate(lineup.elements):
        for element in elements:
            seen_in[_wording(element, texts[element])].add(post)
    prose: Counter[Element] = Counter()
    chrome: Counter[Element] = Counter()
    for post, elements in enumerate(lineup.elements):
        aside = set()
        for element in elements:
            if element in header or element.getparent() in aside or _is_aside(element, lineup, post):
                aside.add(element)
            if not (text := texts[element]) or is_roll(text):
                continue
            others = seen_in[_wording(element, text)] - {post}
            repeated = len(others) >= len(authors) / 2 or any(
                authors[other] == authors[post] for other in others
            )
            if (
                element in aside
                or repeated
                or text == authors[post]
                or (len(text) < 60 and WHEN.search(text))
            ):
                chrome[element] = 1
            else:
                prose[element] = len(text)
        for element in reversed(elements):
            if element is not lineup.posts[post] and (parent := element.getparent()) is not None:
                prose[parent] += prose[element]
                chrome[parent] += chrome[element]
    return prose, chrome


def _is_aside(element: Element, lineup: Lineup, post: int) -> bool:
    """A wrapper may be called "has-signature" without being one."""
    if element is lineup.posts[post] or not names_aside(label(element), element, lineup):
        return False
    wraps = any(_BODY_WORDS.search(label(inner)) for inner in element.iterdescendants("div", "td", "article"))
    return not wraps or len(lineup.text(element)) < 0.8 * len(lineup.text(lineup.posts[post]))


def names_aside(words: str, element: Element, lineup: Lineup) -> bool:
    """Whether an element so called is a signature or an edit note."""
    if _EDIT_WORDS.search(words) and len(note := lineup.text(element)) < 200:
        return bool(EDIT_NOTE.match(note) or (WHEN.search(note) and len(element.findall(".//div")) < 2))
    return bool(_SIGNATURE_WORDS.search(words))


def _wording(element: Element, text: str) -> tuple[str, str]:
    return element.tag, re.sub(r"\d[\d,.]*", "0", text)


def _wrappers(lineup: Lineup) -> set[Element]:
    """What stands above a `blockquote` that every post has: the scraper would drop it as a quote."""
    return {
        above
        for slot in lineup.slots
        if slot.cover == 1
        and slot.sample.tag == "blockquote"
        and not re.search(r"quote|sig", label(slot.sample))
        if len({lineup.places[found[0]] for found in slot.matches}) <= 2
        if all(not own_text(parent) for found in slot.matches if (parent := found[0].getparent()) is not None)
        for found in slot.matches
        for above in found[0].iterancestors()
    }
