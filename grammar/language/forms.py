"""A word's possible lemmas, each with its grammatical form."""

from collections.abc import Container, Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from grammar.language.tokens import CYRILLIC

if TYPE_CHECKING:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.tagset import OpencorporaTag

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
    readings = list(_readings(word))
    if len({analysis for analysis, _ in readings}) > 1:  # asking how likely each is takes as long again
        likelihood = _dictionary().prob_estimator.p_t_given_w
        readings.sort(key=lambda reading: -likelihood.prob(word, reading[1]))
    if readings and readings[0][1].grammemes & {"PREP", "CONJ", "PRCL"}:
        del readings[1:]  # "после" is never the ambassador
    return tuple(analysis for analysis, _ in readings)


def _readings(word: str) -> Iterator[tuple[Analysis, "OpencorporaTag"]]:
    dictionary = _dictionary().dictionary
    for spelled, paradigm, index in _entries(word):
        tag = dictionary.build_tag_info(paradigm, index)
        lemma = dictionary.build_normal_form(paradigm, index, spelled)
        yield Analysis(lemma.replace("ё", "е"), _form(tag.grammemes)), tag


def _entries(word: str) -> Iterator[tuple[str, int, int]]:
    """Its spelling with ё, its paradigm and its place there. `MorphAnalyzer.parse` is too slow."""
    analyzer = _dictionary()
    for spelled, places in analyzer.dictionary.words.similar_items(word, analyzer.char_substitutes):
        for paradigm, index in places:
            yield spelled, paradigm, index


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
    """Its forms by the dictionary, less a verb's participles."""
    dictionary = _dictionary().dictionary
    words = []
    for spelled, paradigm, index in _entries(lemma):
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
