"""One item of a posted list that stands for several entries, or for a race among other words."""

import re

from resolver.wh40k.book.entries import Race
from resolver.wh40k.book.tables import SKILL_KINDS, Book

_BRACKETED = re.compile(r"([^()]+?)\s*\(([^()]+)\)")
_AND = re.compile(r"\s*[,/+]\s*|\s+(?:и|and)\s+")
_LONGEST_NAME = 4  # words


def entries_in(words: str, book: Book) -> list[str]:
    """«Сервиторы (управление и ремонт)», «автомат (мастерство)», or names with no commas between them."""
    if book.skills.matching(words) or book.traits.matching(words):
        return [words]
    return _by_bracket(words, book) or _run_together(words, book) or [words]


def _by_bracket(words: str, book: Book) -> list[str]:
    found = _BRACKETED.fullmatch(words)
    if not found or not book.skills.matching(found[1]):
        return []
    name, parts = found[1], _AND.split(found[2])
    kinds = [f"{name} ({part})" for part in parts if SKILL_KINDS.find(part)]
    mastery = [f"{part} ({name})" for part in parts if book.skills.find(part) is book.skills["mastery"]]
    return [*(kinds or [name]), *mastery] if len(kinds) + len(mastery) == len(parts) else []


def _run_together(words: str, book: Book) -> list[str]:
    """Nothing unless every word is accounted for. What follows «Мастерство» or «Страх» is its subject."""
    left, names = re.split(r"[\s/]+", words), []
    while left:
        for size in range(min(len(left), _LONGEST_NAME), 0, -1):
            name = " ".join(left[:size])
            if (entry := book.skills.find(name) or book.traits.find(name)) and not entry.subject:
                break
        else:
            return []
        names.append(name)
        left = left[size:]
    return [] if re.search(r"[(\[:]", words) else names


def race_in(words: str, book: Book) -> Race | None:
    """Beside a name or a remark: «Огрин Бум», «Эльдар (тёмный)»."""
    each = re.findall(r"[\w'’]+", words)
    pairs = [each[place : place + 2] for place in range(len(each) - 1)]
    guesses = [*(" ".join(pair[::step]) for pair in pairs for step in (1, -1)), *each]
    return next(filter(None, map(book.races.find, guesses)), None)
