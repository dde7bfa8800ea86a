"""A word's possible lemmas, each with its grammatical form."""

from collections.abc import Container
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from grammar.language.tokens import CYRILLIC

if TYPE_CHECKING:
    from pymorphy3 import MorphAnalyzer

Form = frozenset[str]


class Analysis(NamedTuple):
    lemma: str
    form: Form


_GRAMMEMES = {
    "VERB": "verb",
    "INFN": "infinitive",
    "GRND": "gerund",
    "PRTF": "adjective",
    "PRTS": "participle",
    "ADJF": "adjective",
    "NOUN": "noun",
    "past": "past",
    "pres": "present",
    "futr": "future",
    "impr": "imperative",
    "1per": "first",
    "incl": "first",
    "2per": "second",
    "3per": "third",
    "nomn": "nominative",
    "datv": "dative",
    "accs": "accusative",
    "ablt": "instrumental",
    "sing": "singular",
    "plur": "plural",
}

# For slang and English, whose forms no dictionary gives: (endings, the lemma's endings, form). "-" is none.
_RUSSIAN_ENDINGS = (
    ("-", "-", "noun nominative singular"),
    ("а у ом ем е", "-", "noun singular"),
    ("у е ой ы и", "а", "noun singular"),
    ("я ю ем е", "ь й", "noun singular"),
    ("ы и", "- а ь", "noun nominative plural"),
    ("ов ев ей ам ами ах ям ями", "- а ь ы и", "noun plural"),
    ("ого ому ым ом", "ый", "noun singular"),
    ("ые ых ыми", "ый", "noun plural"),
    ("ю м ем", "ть", "verb present first"),
    ("ет ют т", "ть", "verb present third"),
    ("ем емся юсь", "ться", "verb present first"),
    ("ется ются", "ться", "verb present third"),
    ("у ю лю", "ить", "verb present first"),
    ("ят ат", "ить", "verb present third"),
    ("имся", "иться", "verb present first"),
    ("ится", "иться", "verb present third"),
    ("л ла ли", "ть", "verb past"),
    ("лся лась лись", "ться", "verb past"),
    ("й йте", "ть", "verb imperative"),
)
_ENGLISH_ENDINGS = (
    ("-", "-", "bare nominative singular"),
    ("s es", "-", "bare nominative plural"),
    ("ies", "y", "bare nominative plural"),
    ("'s", "-", "noun singular"),
    ("ing", "- e", "progressive"),
    ("ed", "- e", "verb past"),
    ("ied", "y", "verb past"),
)
_IRREGULAR = (
    "was:be were:be been:be had:have did:do went:go sent:send made:make took:take gave:give got:get "
    "bought:buy sold:sell spent:spend paid:pay led:lead fought:fight struck:strike stole:steal snuck:sneak "
    "found:find lost:lose won:win told:tell said:say wrote:write came:come saw:see ran:run blew:blow "
    "dealt:deal met:meet sat:sit stood:stand built:build brought:bring fell:fall kept:keep thought:think"
)
_ENGLISH_PAST = dict(pair.split(":") for pair in _IRREGULAR.split())


@cache
def _dictionary() -> "MorphAnalyzer":
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.units import DictionaryAnalyzer

    # Its guesses at unknown words are slow, and would hide which words are real.
    return MorphAnalyzer(units=[DictionaryAnalyzer()])


@lru_cache(maxsize=30_000)
def look_up(word: str) -> tuple[Analysis, ...]:
    """What the Russian dictionary makes of it, the likeliest first; nothing if it is not there."""
    if not CYRILLIC.match(word):
        return ()
    parses = _dictionary().parse(word)
    if parses and parses[0].tag.POS in ("PREP", "CONJ", "PRCL"):
        parses = parses[:1]  # "после" is never the ambassador
    return tuple(
        Analysis(parse.normal_form.replace("ё", "е"), _form(parse.tag.grammemes)) for parse in parses
    )


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language="en").word_frequency.dictionary)


def is_english(word: str) -> bool:
    """Whether the English dictionary has it. That is slow to load, so ask only about a likely typo."""
    return word.isascii() and word in _english()


def guess(word: str) -> list[Analysis]:
    """What its ending allows. A guess counts only if a word list has its lemma."""
    if word in _ENGLISH_PAST:
        return [Analysis(_ENGLISH_PAST[word], frozenset({"verb", "past"}))]
    if word.endswith(("ть", "ться")):
        return [Analysis(word, frozenset({"infinitive"}))]
    found = []
    for ending, lemma_ending, form in _endings(word.isascii()):
        stem = word.removesuffix(ending)
        if "noun" in form and (stem + lemma_ending).endswith("ть"):
            continue
        if not ending or (stem != word and len(stem) > 1):
            found.append(Analysis(stem + lemma_ending, form))
            if ending in ("ing", "ed") and stem[-1] == stem[-2]:
                found.append(Analysis(stem[:-1], form))
    return found


@cache
def inflections(lemma: str) -> tuple[str, ...]:
    """The spellings of a word list's entry, to hold a typo against."""
    words = _declined(lemma) if CYRILLIC.match(lemma) else []
    if not words:
        words = [
            lemma.removesuffix(lemma_ending) + ending
            for ending, lemma_ending, _ in _endings(lemma.isascii())
            if lemma.endswith(lemma_ending)
        ]
    return tuple(dict.fromkeys(words))


def _declined(lemma: str) -> list[str]:
    """Its forms by the dictionary, less a verb's participles. `Parse.lexeme` is too slow for this."""
    dictionary = _dictionary().dictionary
    words = []
    for spelled, readings in dictionary.words.similar_items(lemma, _dictionary().char_substitutes):
        for paradigm, index in readings:
            stem = dictionary.build_stem(dictionary.paradigms[paradigm], index, spelled).replace("ё", "е")
            words += [prefix + stem + suffix for prefix, suffix in _affixes(paradigm)]
    return words


@cache
def _affixes(paradigm: int) -> list[tuple[str, str]]:
    forms = _dictionary().dictionary.build_paradigm_info(paradigm)
    verb = "INFN" in forms[0][1].grammemes
    return [
        (prefix, suffix.replace("ё", "е"))
        for prefix, tag, suffix in forms
        if not verb or tag.grammemes & {"INFN", "VERB"}
    ]


@cache
def _endings(english: bool) -> list[tuple[str, str, Form]]:
    return [
        (ending.strip("-"), lemma_ending.strip("-"), frozenset(form.split()))
        for endings, lemma_endings, form in (_ENGLISH_ENDINGS if english else _RUSSIAN_ENDINGS)
        for ending in endings.split()
        for lemma_ending in lemma_endings.split()
    ]


@cache
def _form(grammemes: frozenset[str]) -> Form:
    form = {_GRAMMEMES[grammeme] for grammeme in grammemes if grammeme in _GRAMMEMES}
    if "PRTF" in grammemes:
        form.add("participle")
    if "verb" not in form:
        form -= {"past", "present", "future", "first", "second", "third"}
    return frozenset(form)
