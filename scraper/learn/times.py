"""Which place in the posts tells when each was written."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise

from scraper.dates import read_date
from scraper.learn.slots import Lineup, Slot, share
from scraper.learn.steps import label
from scraper.paste.shapes import DATE, EDIT_NOTE
from scraper.profile import DateOrder, Pick

WHEN = re.compile(rf"\b{DATE}|\b\d\d?:\d\d\b|\b\d\d?\.? [^\W\d]{{3,10}}\.? (?:19|20)\d\d\b", re.IGNORECASE)
_MACHINE = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d.{0,16}|1\d{9}(?:\d{3})?")
_OTHER_EVENT = re.compile(r"edit|updat|modif|join|regist|since|visit|редакт|измен|обновл|регистр|визит", re.I)
_TWO_WAYS = re.compile(r"(?<![\d/-])(\d\d?)([/-])(\d\d?)\2\d\d")
_EDITED = r"(?i)^\W*(?:last edit|edit|updat|отредакт|измен|обновл|послед).*"
_LONGEST = 160


@dataclass(frozen=True, slots=True)
class Times:
    slot: Slot
    attribute: str
    values: list[str]
    score: float

    def pick(self, lineup: Lineup) -> Pick:
        return Pick(select=lineup.selector(self.slot), attribute=self.attribute)


def find_times(lineup: Lineup) -> list[Times]:
    """The places that hold a date in most posts, the likeliest first."""
    found = []
    for slot in lineup.slots:
        for attribute in _attributes(slot) if slot.cover > 0.5 else ():
            values = [value if _is_date(value) else "" for value in lineup.values(slot, attribute)]
            if (cover := share(values)) > 0.5:
                found.append(Times(slot, attribute, values, cover**2 * _worth(slot, values)))
    return sorted(found, key=lambda times: -times.score)


def _attributes(slot: Slot) -> Iterator[str]:
    yield ""
    for name in map(str, slot.sample.keys()):
        if re.search("time|date|^title$|^content$", name):
            yield name


def _is_date(value: str) -> bool:
    return len(value) < _LONGEST and bool(_MACHINE.fullmatch(value) or WHEN.search(value))


def _worth(slot: Slot, values: list[str]) -> float:
    shown = [value for value in values if value]
    parent = slot.sample.getparent()
    around = f"{label(slot.sample)} {shown[0]} {'' if parent is None else label(parent)}"
    worth = 1 + share([_MACHINE.fullmatch(value) for value in shown])
    worth += share([re.search(r"\d:\d\d", value) or value.isdecimal() for value in shown])
    worth += share([re.search(r"\d{4}|\d[./-]\d\d[./-]\d", value) for value in shown])
    worth += len(set(shown)) / len(shown) - sum(map(len, shown)) / len(shown) / _LONGEST
    worth -= 0.1 * slot.positional + 0.2 * share([len(found) > 1 for found in slot.matches])
    return worth * (0.3 if _OTHER_EVENT.search(around) else 1)


def posting_times(found: list[Times]) -> tuple[Times, DateOrder] | None:
    """Of the likeliest places, the one whose dates can be read and never go back."""
    now = datetime.now(UTC)

    def order(choice: tuple[Times, DateOrder]) -> float:
        times, date_order = choice
        moments = [moment for value in times.values if (moment := read_date(value, UTC, now, date_order))]
        rising = share([before <= after for before, after in pairwise(moments)])
        return times.score * rising**2 * len(moments) / len(times.values)

    choices = [(times, each) for times in found[:5] for each in _orders(times.values)]
    best = max(choices, key=order, default=None)
    return best if best and order(best) else None


def _orders(values: list[str]) -> list[DateOrder]:
    days = [found for value in values if (found := _TWO_WAYS.search(value))]
    if not days or any(int(day[1]) > 12 for day in days):
        return ["DMY"]
    if any(int(day[3]) > 12 for day in days):
        return ["MDY"]
    return ["MDY", "DMY"] if re.search(r"(?i)\d ?[ap]\.?m", values[0]) else ["DMY", "MDY"]


def is_ambiguous(times: Times) -> bool:
    """Whether nothing in these dates shows which number is the month."""
    return len(_orders(times.values)) > 1


def edit_note(lineup: Lineup) -> Pick | None:
    """The place of the notes that say when a post was edited, if any post has one."""
    for slot in sorted(lineup.slots, key=lambda slot: len(slot.selectors[0])):
        notes = [] if slot.positional else [note for note in lineup.values(slot) if note]
        if notes and all(len(note) < _LONGEST and EDIT_NOTE.fullmatch(note) for note in notes):
            return Pick(select=lineup.selector(slot), pattern=_EDITED)
    return None
