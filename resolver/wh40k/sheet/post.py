"""A sheet in a player's own words: labelled lines, bare lists, or a few sentences."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from resolver.wh40k.book.index import fold
from resolver.wh40k.book.tables import ASPECTS, BOOK, EDUCATIONS, Book, name_of
from resolver.wh40k.sheet.model import MOST_ENTRIES, MOST_LETTERS, Sheet
from resolver.wh40k.sheet.numbers import (
    LEVEL,
    PRICE,
    TRAILING_SUM,
    level_by_price,
    number_of,
    plain_spelling,
    read_attributes,
)
from resolver.wh40k.sheet.phrases import entries_in, race_in

MAX_LENGTH = 30_000
LONGEST_NAME = 80  # letters, of a character or a race


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(map(re.escape, words), key=len, reverse=True))


_WORDS: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_CLAIMS = _any_of(_WORDS.pop("claims"))
_CLAIM = re.compile(rf"\b(?:{_CLAIMS})\b", re.I)
_FILLER = re.compile(rf"^(?:(?:{_CLAIMS}|{_any_of(_WORDS.pop('filler'))})(?:\s+|$))+", re.I)
_DENIALS = _any_of(_WORDS.pop("denials"))
_DENIAL = re.compile(rf"^(?:{_DENIALS})\b|^\w+\s(?:{_DENIALS})$", re.I)
_BARE_LABEL = re.compile(rf"({_any_of(_WORDS.pop('bare'))})\s", re.I)
_COPIED = re.compile(rf"(?:{_any_of(_WORDS.pop('copied'))})\s*:", re.I)
_NO_NAMES = set(map(fold, _WORDS.pop("no_names")))
_LABELS = {fold(label): part for part, labels in _WORDS.items() for label in labels}
_ANY_LABEL = _any_of(label for labels in _WORDS.values() for label in labels)
_LABEL = re.compile(
    rf"^({_ANY_LABEL})\b\s*(?:\([^()]*\)|\[[^\[\]]*\])?\s*(?:[:=]|[-–—]\s|$)|^(?:меня|его|её|ее) (зовут)\b"
    r"|^my (name) is\b",
    re.I,
)
_MARKUP = re.compile(
    r"\[s\](?:(?!\[s\]).)*?\[/s\]|\[/?(?:b|i|u|list|\*|color|size|spoiler|center)\b[^\[\]]*\]|\*\*|__",
    re.I | re.S,
)
_BULLET = re.compile(r"^(?:[\s*•·>#–—-]|\d{1,2}[.)]\s)+")
_ITEM_END = re.compile(
    rf"[,;|]|[.!](?:\s|$)|\s(?:и|and|\+)\s(?!\d)"
    # A label in the middle of a line.
    rf"|\s(?=(?-i:[A-ZА-Я]))(?=(?:{_ANY_LABEL}):)|\s(?=по имени|named\b)",
    re.I,
)
_SCHOOLING = re.compile(r"\b(?:образовани\w+|education)\b", re.I)
_LONGEST_ITEM = 6  # words: a longer one is a sentence


@dataclass
class Written:
    """What a post says. `unread` are the pieces outside any list that hold a name of the book."""

    name: str = ""
    heading: str = ""  # a first line that may be the name
    race: str = ""
    attributes: dict[str, int] = field(default_factory=dict)
    education: dict[str, int] = field(default_factory=dict)
    lists: dict[str, list[str]] = field(default_factory=lambda: {"skills": [], "traits": [], "weapons": []})
    unread: list[str] = field(default_factory=list)

    @property
    def is_sheet(self) -> bool:
        """A story may name a race and a weapon, but gives no attributes."""
        listed = sum(map(bool, (self.race, self.education, self.lists["skills"], self.lists["traits"])))
        return len(self.attributes) + listed >= 3 and (bool(self.attributes) or listed > 2)

    def sheet(self) -> Sheet:
        lists = {
            part: [words[:MOST_LETTERS] for words in items[:MOST_ENTRIES]]
            for part, items in self.lists.items()
        }
        return Sheet.model_validate(
            {
                "name": (self.name or self.heading)[:LONGEST_NAME],
                "race": self.race[:LONGEST_NAME],
                "attributes": self.attributes,
            }
            | {"education": self.education, **lists}
        )


def read_sheet(text: str, book: Book = BOOK) -> Written:
    raw = _MARKUP.sub("", text[:MAX_LENGTH]).strip().splitlines()
    lines = [plain_spelling(_BULLET.sub("", " ".join(line.split()))) for line in raw]
    written, part, empty = Written(heading=_name_line(lines, book)), "", False
    for line in lines:
        if (not line and not empty) or (part == "prose" and _is_list(line, book)):
            part = _after(part)
        for item, ends_sentence in [] if _COPIED.match(line) else _items(line):
            if label := _LABEL.match(item) or (part != "prose" and _BARE_LABEL.match(item)):
                part = _LABELS[fold(next(filter(None, label.groups())))]
                item = item[label.end() :].strip(" :")
            empty = not item
            if item and part != "prose":
                _take(written, part, item, book)
                if part in ("name", "race") or (part == "after" and not _list_for(item, book)):
                    part = ""
                elif ends_sentence:
                    part = _after(part)
    if not written.race and (race := race_in(written.name or written.heading, book)) and race.limits:
        written.race = race.ru
        written.name = re.sub(r"(?<=\w)\s*\(.*\)$", "", written.name)
        first, _, rest = written.heading.partition(" ")
        written.heading = rest if book.races.find(first) else written.heading
    return written


def _after(part: str) -> str:
    """A list may go on past a stop or an empty line, so what comes next is not dropped in silence."""
    return "after" if part in ("skills", "traits", "after") else ""


def _is_list(line: str, book: Book) -> bool:
    """A line of nothing but the book's names ends a story, an age or a subtotal."""
    items = [PRICE.sub("", item) for item, _ in _items(line)]
    return bool(items) and line[-1] not in ".!?…" and all(_is_name(item, book) for item in items)


def _is_name(item: str, book: Book) -> bool:
    levels, rest = read_attributes(item)
    words = re.sub(r"\(.*\)", "", LEVEL.sub("", rest)).strip()
    return (
        any(index.matching(words) for index in (book.races, EDUCATIONS, book.skills, book.traits))
        if words
        else bool(levels)
    )


def without_sheet(text: str, book: Book) -> str:
    """The text with spaces in place of the sheet's lines: a player may repeat a sheet under an action."""

    def is_of_sheet(line: str) -> bool:
        return (
            bool(_LABEL.match(_BULLET.sub("", line)))
            or replace(read_sheet(line, book), heading="", unread=[]) != Written()
        )

    return "\n".join(" " * len(line) if is_of_sheet(line) else line for line in text.split("\n"))


def _items(line: str) -> list[tuple[str, bool]]:
    """A line's pieces, each with whether a sentence ends there. Nothing is cut inside brackets."""
    masked = re.sub(r"\([^()]*\)|\[[^\[\]]*\]|(?i:достоинства и недостатки|merits and flaws)", _masked, line)
    masked = re.sub(r"(?i)\b(?:физ|соц|инт|ум|ур|phys|soc|ment)\.(?=\s*[:=]?\s*\d)", _masked, masked)
    items, start = [], 0
    for end in _ITEM_END.finditer(masked + " ,"):
        if item := line[start : end.start()].strip()[:MOST_LETTERS]:
            items.append((item, end[0][0] in ".!" and end.end() < len(line)))
        start = end.end()
    return items


def _masked(found: re.Match[str]) -> str:
    return "_" * len(found[0])


def _take(written: Written, part: str, item: str, book: Book) -> None:
    if part == "name":
        written.name = written.name or item.strip('«»"“”')
        return
    said = item
    unnamed = not written.attributes and part in ("", "after", "attributes")
    expected = bool(written.race) or part == "attributes"
    levels, item = read_attributes(PRICE.sub("", item), unnamed=unnamed, expected=expected)
    written.attributes |= {key: n for key, n in levels.items() if key not in written.attributes}
    item = _FILLER.sub("", item).strip(" :=/–—-")
    if part == "education" and written.education and (level := LEVEL.fullmatch(item)):
        # «Военное I, II»
        written.education[list(written.education)[-1]] = number_of(level[1])
        return
    if not re.search(r"[^\W\d]", item) or _states_aspect(item, part) or _DENIAL.search(item):
        return
    bare = TRAILING_SUM.sub("", item).strip()
    if part == "weapons" and not ("(" in bare and book.skills.find(bare)):
        written.lists[part].append(bare)
    elif not written.race and not book.races.find(bare) and (race := book.races.declined(bare)):
        written.race = race.ru
    elif part == "race" or (not written.race and book.races.find(bare)):
        race = race_in(bare, book) if book.races.split(bare)[0] and not book.races.find(bare) else None
        written.race = race.ru if race else bare
    elif not _take_education(written, item, said, listed=part == "education" and not _list_for(bare, book)):
        for words in entries_in(bare, book):
            _take_feature(written, part, words, book, claimed=bool(_CLAIM.search(said)))


def _states_aspect(item: str, part: str) -> bool:
    """«Сила 3» gives an aspect, which is worked out anyway; among traits it is the trait and its price."""
    found, rest = ASPECTS.split(item)
    return bool(found and re.match(r"=?\s*\d", rest)) and part not in ("traits", "skills")


def _take_education(written: Written, item: str, said: str, *, listed: bool) -> bool:
    """`said` is the item with its price."""
    level = LEVEL.search(item)
    before, after = (item[: level.start()], item[level.end() :].strip()) if level else (item, "")
    if EDUCATIONS.split(before)[0] and EDUCATIONS.split(after)[0] and level:
        # «Военное 1 Уличное 2»
        return all(_take_education(written, one, one, listed=listed) for one in (item[: level.end()], after))
    words = " ".join(_SCHOOLING.sub("", f"{before} {TRAILING_SUM.sub('', ' ' + after)}").split()).strip(
        " :–—-"
    )
    if level and not EDUCATIONS.find(words) and (declined := EDUCATIONS.declined(words)):
        words = declined.ru
    found, branch = EDUCATIONS.split(words)
    known = found and (not branch or level)
    if not words or not (known or (listed and len(words.split()) <= _LONGEST_ITEM)):
        return False
    written.education[words] = (
        number_of(level[1]) if level else level_by_price(found[0], said) if found else 1
    )
    return True


def _list_for(words: str, book: Book) -> str:
    """Where an item belongs by its name alone."""
    for part, index in (("skills", book.skills), ("traits", book.traits)):
        found, rest = index.split(words)
        if found and (not rest or (len(rest.split()) < 4 and found[0].subject) or "(" in words):
            return part
    return ""


def _take_feature(written: Written, part: str, words: str, book: Book, *, claimed: bool) -> None:
    short = len(words.split()) <= _LONGEST_ITEM
    if not _list_for(words, book) and (entry := book.skills.declined(words) or book.traits.declined(words)):
        words = name_of(entry).ru
    if not _list_for(words, book) and part == "traits" and _wants_principle(written.lists[part], words, book):
        written.lists[part][-1] += f", {words}"
    elif home := _list_for(words, book) or (part if part in written.lists and short else ""):
        written.lists[home].append(words)
    elif claimed or (len(words.split()) < 4 if part == "after" else part) or _mentions_the_book(words, book):
        written.unread.append(words)


def _wants_principle(traits: list[str], words: str, book: Book) -> bool:
    """A code of honour has three principles, with commas between them."""
    found, so_far = book.traits.split(traits[-1]) if traits else ([], "")
    is_open = found == [book.traits["code_of_honour"]] and so_far and not traits[-1].endswith((")", "]"))
    return bool(is_open) and so_far.count(",") < 2 and words[0].islower()


def _name_line(lines: list[str], book: Book) -> str:
    """The first line, or after a greeting one such as «Грызь Зубодёр, орк» or «Огрин Бум»."""
    sentences = [re.split(r"[.!](?:\s|$)", line)[0] for line in lines]
    introductions = (one for one in sentences if _names_a_race(one, book))
    return next(filter(None, (_heading(line, book) for line in (*lines[:1], *introductions))), "")


def _names_a_race(sentence: str, book: Book) -> bool:
    after_the_name = sentence.split(",")[1:2]
    return any(map(book.races.find, [*after_the_name, sentence.partition(" ")[0]]))


def _heading(line: str, book: Book) -> str:
    """A few words with capitals and no stop, which name nothing else."""
    name = _BULLET.sub("", line).partition(",")[0].strip(' «»"“”')
    words = name.split()
    shaped = 0 < len(words) < 5 and all(re.fullmatch(r"[^\W\d][^\d.!?:]*", word) for word in words)
    taken = (
        fold(name) in _NO_NAMES
        or fold(name) in _LABELS
        or book.races.declined(name)
        or _mentions_the_book(name, book)
    )
    return name if shaped and words[0][0].isupper() and words[-1][0].isupper() and not taken else ""


def _mentions_the_book(words: str, book: Book) -> bool:
    return any(index.is_mentioned(words) for index in (book.skills, book.traits, EDUCATIONS))
