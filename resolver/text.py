"""Sentences that exist in both languages at once, and the catalogues that they come from."""

import string
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, Self

Language = Literal["en", "ru"]
LANGUAGES: tuple[Language, ...] = ("en", "ru")


@dataclass(frozen=True, slots=True)
class Text:
    """Plain text, never markup. A draft holds both languages, so each reader picks their own."""

    en: str
    ru: str

    @classmethod
    def same(cls, words: str) -> Self:
        """A name, a number or somebody's own words."""
        return cls(words, words)

    @classmethod
    def join(cls, parts: Iterable["Text | str"], separator: str = ", ") -> Self:
        english, russian = [], []
        for part in parts:
            english.append(part.en if isinstance(part, Text) else part)
            russian.append(part.ru if isinstance(part, Text) else part)
        return cls(separator.join(english), separator.join(russian))

    def say(self, language: str) -> str:
        return self.ru if language == "ru" else self.en


def lowered(text: Text) -> Text:
    """For the middle of a sentence."""
    return Text(text.en[:1].lower() + text.en[1:], text.ru[:1].lower() + text.ru[1:])


def capitalised(text: Text) -> Text:
    return Text(text.en[:1].upper() + text.en[1:], text.ru[:1].upper() + text.ru[1:])


class Catalogue:
    """A TOML file of `key.en` and `key.ru` format strings, beside the module that names it.

    A fact may itself be a `Text`. `{n:wound|wounds}` and `{n:рана|раны|ран}` give the form that suits n.
    """

    def __init__(self, module_file: str, name: str = "messages.toml") -> None:
        self.path = Path(module_file).with_name(name)
        self._fixed: dict[str, Text] = {}  # the sentences with no facts in them

    @cached_property
    def _wordings(self) -> dict[str, dict[str, str]]:
        return tomllib.loads(self.path.read_text(encoding="utf-8"))

    def __contains__(self, key: str) -> bool:
        return key in self._wordings

    def __call__(self, key: str, /, **facts: object) -> Text:
        if facts:
            return self._text(key, facts)
        return self._fixed.get(key) or self._fixed.setdefault(key, self._text(key, facts))

    def _text(self, key: str, facts: Mapping[str, object]) -> Text:
        wording = self._wordings[key]
        return Text(_filled(wording["en"], "en", facts), _filled(wording["ru"], "ru", facts))


@cache
def _pieces(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    """Parsed once: a large turn words tens of thousands of sentences."""
    return tuple(string.Formatter().parse(template))


def _filled(template: str, language: Language, facts: Mapping[str, Any]) -> str:
    words = ""
    for literal, name, spec, _ in _pieces(template):
        words += literal
        if name is None:
            continue
        fact = facts[name]
        if spec and "|" in spec:
            words += spec.split("|")[_plural_form(abs(fact), language)]
        else:
            words += format(fact.say(language) if isinstance(fact, Text) else fact, spec or "")
    return words


def _plural_form(count: int, language: Language) -> int:
    if language == "en":
        return int(count != 1)
    if 11 <= count % 100 <= 14:
        return 2
    return {1: 0, 2: 1, 3: 1, 4: 1}.get(count % 10, 2)
