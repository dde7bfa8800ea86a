"""Which place in the posts names their authors."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from scraper.learn.slots import Lineup, Slot, share
from scraper.learn.steps import label, plain_words
from scraper.learn.times import WHEN
from scraper.paste.shapes import is_furniture
from scraper.profile import Pick
from scraper.selectors import Element, select

_NAME_WORDS = re.compile(r"author|user ?name|nick|poster|creator|login|\bname|member ?name")
_PERSON_WORDS = re.compile(r"user|member|profil|author|people|/u/")
_OTHER_WORDS = re.compile(
    r"title|rank|group|role|level|badge|location|quot|\bsig|like|react|thank|edit|subject|status|mention|count"
)
_BYLINE = r"(?i)^(?:(?:posted|written) by|by|from|автор|от):? (.+?)(?: (?:on|at|в|»|[-—–·|]) .*|,.*)?$"
_BEFORE_DATE = r"^(.+?)(?:,| [-—–·|»]| wrote| пишет)? \(?\d\d?[./-]\d\d?[./-]\d\d"
_LONGEST = 50
_LONGEST_LINE = 150  # that holds a name among other words


@dataclass(frozen=True, slots=True)
class Authors:
    slot: Slot
    attribute: str
    pattern: str
    values: tuple[str, ...]
    score: float

    def pick(self, lineup: Lineup) -> Pick:
        return Pick(select=lineup.selector(self.slot), attribute=self.attribute, pattern=self.pattern)


def find_authors(lineup: Lineup, told: Mapping[int, str]) -> list[Authors]:
    """The best place, then those that name whom it leaves out, such as guests. `told` is by post's number."""
    found = sorted(_places(lineup, told), key=lambda authors: -authors.score)
    fitting = [each for each in found if all(_same(each.values[post], name) for post, name in told.items())]
    chosen = [each for each in fitting if share(each.values) >= 0.5][:1]
    if not chosen or (chosen[0].score < 1 and not told):
        return []
    names = chosen[0].values
    for other in sorted(found, key=lambda each: -share(each.values) * (each.score > 1)):
        shared = [ours == theirs for ours, theirs in zip(names, other.values, strict=True) if ours and theirs]
        merged = tuple(ours or theirs for ours, theirs in zip(names, other.values, strict=True))
        if merged != names and (share(shared) > 0.9 if shared else _stands_in(other, chosen[0], lineup)):
            chosen.append(other)
            names = merged
    return chosen


def rival(lineup: Lineup, best: Authors) -> tuple[str, str] | None:
    """A post's author, and another name in it that is nearly as likely, such as a character's."""
    for other in _places(lineup, {}):
        pairs = [(ours, theirs) for ours, theirs in zip(best.values, other.values, strict=True) if ours]
        apart = [theirs and ours not in theirs and theirs not in ours for ours, theirs in pairs]
        if other.score > 0.7 * best.score and all(apart):
            return pairs[0]
    return None


def _same(shown: str, name: str) -> bool:
    return shown.casefold() == name.casefold()


def _stands_in(other: Authors, best: Authors, lineup: Lineup) -> bool:
    """Whether a guest's bare name stands just where a member's link does."""
    theirs, ours = (lineup.places[each.slot.sample].rpartition("/")[0] for each in (other, best))
    return not other.attribute and theirs == ours and bool(_NAME_WORDS.search(_context(other.slot.sample)))


def _places(lineup: Lineup, told: Mapping[int, str]) -> Iterator[Authors]:
    mentions = [_mentions(elements) for elements in lineup.elements]
    for slot in lineup.slots:
        named = [name for name in map(str, slot.sample.keys()) if re.search("author|name$|^data-user$", name)]
        for attribute in ("", *(name for name in named if name != "name")):
            shown = lineup.values(slot, attribute)
            if not any(0 < len(value) <= _LONGEST_LINE for value in shown):
                continue
            for pattern in ("", _BYLINE, _BEFORE_DATE, *_told_patterns(shown, told)):
                values = tuple(_name_in(value, pattern) for value in shown)
                if any(values):
                    score = _worth(lineup, slot, attribute, values, mentions) + _pattern_worth(
                        pattern, values
                    )
                    score *= share(values) ** 2 * (1 if pattern or _only_names(shown) else 0.8)
                    yield Authors(slot, attribute, pattern, values, score)


def _only_names(shown: list[str]) -> bool:
    """The scraper would take any other text for a name too, and never try the next place."""
    return all(_name_in(text, "") and not is_furniture(text) for text in shown if text)


def _told_patterns(shown: list[str], told: Mapping[int, str]) -> Iterator[str]:
    """Where the name is a part of the text, it is found by the words on either side."""
    for post, name in told.items():
        before, found, after = shown[post].partition(name)
        if found and (before or after) and len(shown[post]) < _LONGEST_LINE:
            lead = re.sub(r"\d+", r"\\d+", re.escape(before[-12:])) if before else "^"
            stop = re.match(r"\s*(?:\d|[^\W\d]+|\S)|$", after)
            end = re.sub(r"\d", r"\\d", re.escape(stop[0])) if stop and stop[0] else "$"
            yield f"{lead}(.+?){end}"


@lru_cache(maxsize=4096)
def _name_in(text: str, pattern: str) -> str:
    if len(text) > (_LONGEST_LINE if pattern else _LONGEST):
        return ""
    if pattern:
        text = found[1].strip() if (found := re.search(pattern, text)) else ""
    is_name = re.search(r"[^\W\d]", text) and len(text) <= _LONGEST and not WHEN.search(text)
    return text if is_name else ""


def _pattern_worth(pattern: str, values: tuple[str, ...]) -> float:
    if pattern:
        return 1.0 if pattern == _BYLINE else -0.5
    return -3 * share([re.match(_BYLINE, value) for value in values])


def _mentions(elements: list[Element]) -> str:
    """Where a post repeats its author's name: in the avatar's caption, tips and addresses."""
    values = (value for element in elements for name, value in element.items() if name not in ("class", "id"))
    return _letters(" ".join(map(str, values)))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _context(element: Element) -> str:
    return " ".join(map(label, [element, *element.iterancestors()][:3]))


def _link(element: Element) -> str:
    links = [element, *list(element.iterancestors())[:2], *element.iterdescendants("a")]
    return next((link.get("href", "") for link in links if link.tag == "a"), "")


def _worth(lineup: Lineup, slot: Slot, attribute: str, values: tuple[str, ...], mentions: list[str]) -> float:
    givers = [
        next((each for each in found if attribute or lineup.text(each)), slot.sample)
        for found in slot.matches
    ]
    rows = [row for row in zip(values, givers, mentions, strict=True) if row[0]]
    names = [name for name, _, _ in rows]
    links = [_link(element) for _, element, _ in rows]
    own = f"{plain_words(attribute)} {label(slot.sample)}"
    varied = len(set(names)) > 1
    score = 1.5 * varied + len(set(names)) / len(names)
    score += 1.5 * bool(_NAME_WORDS.search(own)) + bool(_NAME_WORDS.search(_context(slot.sample)))
    score += 0.5 * bool(_PERSON_WORDS.search(_context(slot.sample)))
    score += 1.5 * share([_PERSON_WORDS.search(link.lower()) for link in links])
    # One name, one address; a button has the same words over many addresses.
    score += share(links) * (1 if len(set(links)) == len(set(names)) else 0 if varied else -2)
    score += share([len(name) > 1 and _letters(name) in said for name, _, said in rows])
    score -= 2 * bool(_OTHER_WORDS.search(own)) + 0.7 * bool(_OTHER_WORDS.search(_context(slot.sample)))
    score -= 3 * share([is_furniture(name) or len(name) == 1 or ": " in name for name in names])
    score -= 2 * share([len(name.split()) > 3 or re.match(r"[\d#,.]+k? ", name) for name in names])
    score -= sum(map(len, names)) / len(names) / 100 + 0.2 * slot.positional + 0.3 * bool(attribute)
    if not attribute:  # a name with a rank or a count beside it
        score -= share(
            [any(0 < len(lineup.text(a)) < len(name) for a in each.iter("a")) for name, each, _ in rows]
        )
        score -= 1.5 * share(
            [len(select(element, ".//text()[normalize-space()]/..")) > 1 for _, element, _ in rows]
        )
    elements = lineup.elements[next(post for post, found in enumerate(slot.matches) if found)]
    return score - 0.5 * elements.index(slot.sample) / len(elements)
