"""Mends a slip of the finger or a spelling by ear, never a real word."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, JaroWinkler

from grammar.language.forms import inflections, look_up

_SHORTEST = 4
_LONG = 10  # from this length a word may have two slips
_BY_EAR = str.maketrans("оеяэызщъвдбгж", "аиииисшьфтпкш")
_CONFUSED = {"а": "о", "о": "ае", "и": "ея", "е": "ия", "ы": "и", "ъ": "ь", "ш": "чщ"}
_PREFIXES = ("по", "до", "за", "на", "под", "про", "от", "с")
_REFLEXIVE = re.compile("ть?ся$|цц?а$")
_DOUBLED = re.compile(r"(.)\1+")


class Speller:
    def __init__(self, lemmas: Iterable[str]) -> None:
        self._known = set(lemmas)
        self._lemmas = sorted(lemma for lemma in self._known if len(lemma) >= _SHORTEST)
        self._verbs = {lemma for lemma in self._lemmas if lemma.endswith(("ть", "ться")) and len(lemma) > 6}
        self._sounds: dict[str, list[str]] = {}  # by first sound, so that a search is short
        self._by_sound: dict[str, list[str]] = {}
        for lemma in self._lemmas:
            # "Атакует" is nearer to a typo than "атаковать" is.
            for sound in {_sound(lemma), _sound(lemma.replace("овать", "ует"))}:
                if sound not in self._by_sound:
                    self._sounds.setdefault(sound[0], []).append(sound)
                self._by_sound.setdefault(sound, []).append(lemma)

    def mend(self, word: str) -> list[str]:
        """The known spellings that a word which no dictionary has may stand for; all are equally near."""
        if len(word) < _SHORTEST:
            return []
        return self._nearest(word) or ([] if word.isascii() else self._by_ear(word) or self._whole(word))

    def _nearest(self, word: str) -> list[str]:
        sound = _sound(word)
        sounds = self._sounds.get(sound[0], [])
        if len(sound) > 1 and not word.isascii():
            sounds = sounds + self._sounds.get(sound[1], [])  # the first two letters may have swapped
        close = process.extract(sound, sounds, scorer=JaroWinkler.similarity, limit=8, score_cutoff=0.72)
        slips = {
            form: count
            for near, _, _ in close
            for lemma in self._by_sound[near]
            for form, _, _ in process.extract(word, inflections(lemma), scorer=OSA.distance, score_cutoff=4)
            if (count := _slips(word, form)) is not None
        }
        fewest = min(slips.values(), default=0)
        return [form for form, count in slips.items() if count == fewest]

    def _by_ear(self, word: str) -> list[str]:
        """Short words, whose forms stray far from their lemmas: "хачу", "бъём"."""
        variants = (
            word[:index] + letter + word[index + 1 :]
            for index, typed in enumerate(word if len(word) < 7 else "")
            for letter in _CONFUSED.get(typed, "")
        )
        return [
            variant for variant in variants if any(found.lemma in self._known for found in look_up(variant))
        ]

    def _whole(self, word: str) -> list[str]:
        """The words of which it is a clipping ("произв"), or a prefixed verb ("доисследуем")."""
        start = bisect_left(self._lemmas, word)
        longer = [lemma for lemma in self._lemmas[start : start + 8] if lemma.startswith(word)]
        bare = (word.removeprefix(prefix) for prefix in _PREFIXES if word.startswith(prefix))
        verbs = [rest for rest in bare if any(found.lemma in self._verbs for found in look_up(rest))]
        # A clipping has no form of its own, as a noun has no tense.
        return sorted(longer, key=lambda lemma: lemma in self._verbs) or verbs


def _slips(word: str, form: str) -> float | None:
    """How far apart they are, if near enough. A spelling by ear is nearer than any other slip."""
    distance = OSA.distance(word, form)
    swapped = distance == 1 and sorted(word) == sorted(form)
    if word.isascii():
        return distance if distance <= 2 and _english_slip(word, form, swapped) else None
    heard = OSA.distance(_sound(word), _sound(form))
    if swapped or not heard:
        return distance / 10
    if len(form) <= _SHORTEST or (len(word) < 7 and distance > 1):
        return None
    return distance if heard <= 1 + (len(word) >= _LONG and distance <= 2) else None


def _english_slip(word: str, form: str, swapped: bool) -> bool:
    """No dictionary has every name and bit of slang, so only slips that seldom make one are mended."""
    if len(form) <= _SHORTEST or word[0] != form[0]:
        return False
    if swapped or (len(form) > 5 and _sound(word) == _sound(form)):
        return True
    dropped = len(form) >= 5 and len(word) < len(form)
    return word[-1] == form[-1] and OSA.distance(word, form) == 1 and (dropped or len(form) >= 8)


@lru_cache(maxsize=4_000)
def _sound(word: str) -> str:
    return _DOUBLED.sub(r"\1", _REFLEXIVE.sub("ца", word).translate(_BY_EAR))
