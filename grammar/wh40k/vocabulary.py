"""The word lists, with the names of the scene at hand laid over them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from grammar.language.lexicon import SOLE, Entry, Lexicon, entries_for, read_entries
from grammar.language.tokens import tokenize
from grammar.language.words import LANGUAGES, Word, tag, word_lists
from grammar.wh40k.context import IGNORE, KINDS, Context, Figure, Weapon

_CENTRAL = ("verb", "act", "creature", "weapon", "gear", "rank")
_CASE_ENDINGS = ("", "а", "у", "е", "ом", "ы", "и", "ой", "я", "ю", "ем", "ей")


@dataclass(frozen=True, slots=True, eq=False)
class Vocabulary:
    lexicon: Lexicon
    figures: Mapping[Figure, frozenset[str]]  # each with the traits that a text may call it by
    weapons: Mapping[str, str]  # the class of each by its name; empty if no list knows it
    names: frozenset[str]  # every spelling of a proper name


def vocabulary_of(context: Context) -> Vocabulary:
    def aliases(owner: Figure | Weapon) -> tuple[str, ...]:
        return (*owner.aliases, *context.words.get(owner.name, ()))

    return _vocabulary(
        tuple(Figure(one.name, aliases(one), one.kind, one.side, one.range) for one in context.figures),
        tuple(Weapon(one.name, one.skill, aliases(one)) for one in context.weapons),
        tuple(context.names),
        tuple((meaning, word) for meaning in (*KINDS, IGNORE) for word in context.words.get(meaning, ())),
    )


@cache
def _common() -> Lexicon:
    folder = Path(__file__).parent
    colour = [entry for language in LANGUAGES for entry in read_entries(folder / f"colour.{language}.toml")]
    return Lexicon([*word_lists(folder), *colour], central=_CENTRAL)


@lru_cache(maxsize=128)
def _vocabulary(
    figures: tuple[Figure, ...],
    weapons: tuple[Weapon, ...],
    names: tuple[str, ...],
    words: tuple[tuple[str, str], ...],
) -> Vocabulary:
    entries: list[Entry] = []
    traits = {}
    for figure in figures:
        described = [_describe(text) for text in (figure.name, figure.kind, *figure.aliases)]
        traits[figure] = frozenset(trait for some, _ in described for trait in some)
        entries += [entry for _, some in described for entry in some]
    for weapon in weapons:
        for text in (weapon.name, *weapon.aliases):
            known = _words(text)
            if len(known) != 1 or not known[0].has("weapon", "family"):
                entries += entries_for(text, "own_weapon", weapon.name)
    for word in (word for name in names for word in _words(name) if not word.has("soldier")):
        entries += _proper_name(word, "author")
    for meaning, phrase in words:
        entries += entries_for(phrase, "verb", "gesture" if meaning == IGNORE else meaning)
        entries += entries_for(phrase, SOLE, "")
    lexicon = Lexicon(entries, _common()) if entries else _common()
    proper = frozenset(entry.keys[0].lstrip("=") for entry in entries if entry.tag == "proper")
    return Vocabulary(lexicon, traits, {weapon.name: _class_of(weapon) for weapon in weapons}, proper)


def _words(text: str) -> list[Word]:
    """A name is never a typo of a common word."""
    words = tag(list(tokenize(text)), _common())
    for word in words:
        word.senses = {} if word.mended else word.senses
    return words


def _describe(text: str) -> tuple[list[str], list[Entry]]:
    """The traits in a figure's name, and entries for those of its words that the lists lack."""
    traits: list[str] = []
    entries: list[Entry] = []
    outfit = False  # after the "с" of "орк с топором"
    for word in _words(text):
        if word.has("preposition", "way", "determiner", "rank"):
            outfit = outfit or word.has("preposition", "way")
        elif trait := _listed(word, ("creature", "gear", "number", "ordinal")):
            traits.append(trait)
        elif word.text.isalpha():
            traits.append(word.text)
            if outfit or (word.is_("adjective") and not word.is_("noun")):
                entries += entries_for(word.text, "gear", word.text)
            else:
                entries += _proper_name(word, "creature")
    return traits, entries


def _listed(word: Word, tags: Sequence[str]) -> str | None:
    return next((word.value(name) for name in tags if word.has(name)), None)


def _proper_name(word: Word, name_tag: str) -> Iterator[Entry]:
    """A made-up name declines like any noun, whatever real word it looks like: "Грызло", "Грызлу"."""
    stem = word.text.rstrip("аяоейь")
    spellings = [stem + ending for ending in _CASE_ENDINGS] if len(stem) > 2 and not stem.isascii() else []
    for key in (word.text, *(f"={spelling}" for spelling in spellings)):
        yield Entry((key,), name_tag, word.text)
        yield Entry((key,), "proper", word.text)


def _class_of(weapon: Weapon) -> str:
    """By its skill, but the skill of throwing does not tell a grenade from a knife."""
    classes = [
        value
        for text in (weapon.skill, weapon.name, *weapon.aliases)
        for word in _words(text.replace("/", " "))
        for value in word.values("weapon")
    ]
    return next((value for value in classes if value != "thrown"), "thrown" if classes else "")
