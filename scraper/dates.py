"""Dates as forums show them become moments."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from scraper.errors import ScraperError

_MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "янв фев мар апр мая июн июл авг сен окт ноя дек",
    )
    for number, name in enumerate(names.split(), start=1)
} | {"май": 5}
_MONTH = rf"\b(?P<month>{'|'.join(_MONTHS)})[a-zа-я]*\.?"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_CALENDAR = [
    re.compile(r"(?<!\d)(?P<year>\d{4})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)(?!\d)"),
    re.compile(r"(?<!\d)(?P<day>\d\d?)(?P<mark>[-./])(?P<month>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?!\d)"),
    re.compile(rf"{_MONTH} {_DAY},? (?P<year>\d{{4}})"),
    re.compile(rf"{_DAY}[ -]{_MONTH},?[ -](?P<year>\d{{4}})"),
]
_CLOCK = re.compile(r"(?<![\d:])(\d\d?)(?::(\d\d)(?::(\d\d))?|(?= ?[ap]\.?m\b))(?: ?([ap])\.?m\b)?")
_DAYS_AGO = {"позавчера": 2, "вчера": 1, "yesterday": 1, "сегодня": 0, "today": 0}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?::?([0-5]\d))?")
_LONGEST_DATE = 200


@lru_cache(maxsize=64)
def time_zone(name: str) -> tzinfo:
    """A zone by its name, in any letter case, or by an offset such as `+03:00` or `UTC+3`."""
    wanted = name.strip().lower()
    if wanted in ("", "utc"):
        return UTC
    if (offset := _OFFSET.fullmatch(wanted)) and int(offset[2]) < 24:
        shift = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-shift if offset[1] == "-" else shift)
    for known in available_timezones():
        if known.lower() == wanted:
            return ZoneInfo(known)
    raise ScraperError("unknown_zone", zone=name)


def read_date(shown: str, zone: tzinfo, now: datetime, order: str = "DMY") -> datetime | None:
    """The moment meant by `shown` on a page made at `now`, or None where it names none."""
    if not shown or len(shown) > _LONGEST_DATE:
        return None
    try:
        moment = _machine_date(shown, zone)
        if moment is None:
            local_now = now.astimezone(zone).replace(tzinfo=None, second=0, microsecond=0)
            moment = _usual_date(shown.lower(), local_now.date(), order) or _rare_date(
                shown, local_now, order
            )
    except (ValueError, OverflowError, OSError):
        return None
    return moment if moment is None or moment.tzinfo else moment.replace(tzinfo=zone)


@lru_cache(maxsize=2048)
def _machine_date(shown: str, zone: tzinfo) -> datetime | None:
    if shown.isdecimal() and len(shown) in (9, 10, 13):
        return datetime.fromtimestamp(int(shown[:10]), UTC)
    try:
        moment = datetime.fromisoformat(shown)
    except ValueError:
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


@lru_cache(maxsize=2048)
def _usual_date(shown: str, today: date, order: str) -> datetime | None:
    """The common English and Russian shapes, amid other words too. dateparser is slow to load and run."""
    day = _calendar_day(shown, order)
    if day is None:
        ago = next((days for word, days in _DAYS_AGO.items() if word in shown), None)
        if ago is None:
            return None
        day = today - timedelta(days=ago)
    if not (clock := _CLOCK.search(shown)):
        return datetime.combine(day, time(12 if re.search(r"\bnoon|полдень", shown) else 0))
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if clock[4]:
        hour = hour % 12 + (12 if clock[4] == "p" else 0)
    return datetime.combine(day, time(hour, minute, second))


def _calendar_day(shown: str, order: str) -> date | None:
    found = next(filter(None, (shape.search(shown) for shape in _CALENDAR)), None)
    if found is None:
        return None
    year, day = int(found["year"]), int(found["day"])
    month = _MONTHS.get(found["month"]) or int(found["month"])
    # Nobody puts the month first between dots.
    if (mark := found.groupdict().get("mark")) and (
        month > 12 or (order == "MDY" and mark != "." and day <= 12)
    ):
        day, month = month, day
    return date(year if year > 99 else 2000 + year, month, day)


@lru_cache(maxsize=256)
def _rare_date(shown: str, now: datetime, order: str) -> datetime | None:
    import dateparser

    settings = {"DATE_ORDER": order, "RELATIVE_BASE": now, "PREFER_DATES_FROM": "past"}
    languages = ["en", "ru", "uk", "de", "fr", "es", "it", "pl", "pt", "nl"]
    moment: datetime | None = dateparser.parse(shown, languages=languages, settings=settings)
    return moment
