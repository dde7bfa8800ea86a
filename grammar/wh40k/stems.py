"""Gives a Russian word that no list has the sense of its root: "уползаю", "ножиком", "огнемётчику"."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from grammar.language.forms import look_up
from grammar.language.lexicon import Lexicon, Senses
from grammar.language.words import Word

_AWAY = {"move": "retreat", "run": "flee"}
_NAMING = ("creature", "proper", "gear", "weapon", "family", "own_weapon", "part")
_DERIVED = re.compile(
    "(?P<root>.{3,}?)(?:(?P<doer>(?:оч)?[чщн]ик|ист|ьщик|оносе?ц|н)|ик|[ое]чк|[уиы]шк|[ое]ньк|ищ|ек|ок|к|ч|ин|яр|ск|ов)"
    "(?:[аяуюеыио]|[оеы][мйг][оу]?|[ыи][йх]|[ау][яю]|ами|ое)?"
)


def add_senses_of_roots(words: Sequence[Word], lexicon: Lexicon) -> None:
    for word in words:
        if word.senses or word.text.isascii():
            continue
        if not word.is_("verb", "infinitive", "gerund"):
            word.senses = _senses_of_noun(word.text, lexicon)
        elif sense := _sense_of_verb(word.text):
            word.add("verb", sense)


def _senses_of_noun(text: str, lexicon: Lexicon) -> Senses:
    match = _DERIVED.fullmatch(text)
    if match is None:
        return {}
    for base in (match["root"] + ending for ending in ("", "а", "ь", "я", "о", "ка")):
        known = lexicon.senses(base) if lexicon.lists(base) else {}
        if senses := {tag: known[tag] for tag in _NAMING if tag in known}:
            bearer = {"bearer": senses["gear"]} if match["doer"] and "gear" in senses else {}
            return {**senses, **bearer, "derived": ("",)}
    return {}


@lru_cache(maxsize=5_000)
def _sense_of_verb(text: str) -> str | None:
    pattern, away = _roots()
    lemma = next((found.lemma for found in look_up(text) if found.lemma.endswith(("ть", "ти", "ся"))), text)
    match = pattern.fullmatch(lemma)
    if match is None or match.lastgroup is None:
        return None
    sense = match.lastgroup
    return _AWAY.get(sense, sense) if match["prefix"] in away else sense


@cache
def _roots() -> tuple[re.Pattern[str], list[str]]:
    data = tomllib.loads(Path(__file__).with_name("stems.toml").read_text(encoding="utf-8"))
    prefixes = "|".join(data["prefixes"].split())
    roots = "|".join(f"(?P<{sense}>{'|'.join(some.split())})" for sense, some in data["roots"].items())
    suffix = "(?:[иы]ва|ану|ну|[аяие])?(?:ть?|ти|ь|ю|ет|л)?(?:ся|сь)?"
    return re.compile(f"(?P<prefix>{prefixes})?ъ?(?:{roots}){suffix}"), data["away"].split()
