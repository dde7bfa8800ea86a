"""What any network is told of a word."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from grammar.language.forms import guess, look_up
from grammar.language.tokens import tokenize
from grammar.language.words import Word

# The prefixes of the features that come from the spelling, and from the word lists.
SPELLED = ("word:", "lemma:", "letters:")
LISTED = ("sense:",)

_RUN_OF_LETTERS = 4
_LONGEST_PASSAGE = 300  # in words and marks. A network's work grows with its square


def spelling_of(word: Word, *, nameless: bool = False) -> tuple[str, ...]:
    """Of a name only the ending is told, so that a network serves any game."""
    return _spelling(word.text, word.typed, word.mended, nameless)


@lru_cache(maxsize=10_000)
def _spelling(text: str, typed: str, mended: bool, nameless: bool) -> tuple[str, ...]:
    if not text[:1].isalpha():
        return (f"mark:{'many' if text.isdigit() and int(text) > 1 else text[:2]}",)
    later = [] if typed.isalpha() else [token.text for token in tokenize(typed) if token.kind == "word"][1:]
    parts = (text, *later)
    found = ["english" if text.isascii() else "russian", *["mended"] * mended]
    if not nameless:
        first = f"<{_lemma(text)}>"
        starts = range(len(first) - _RUN_OF_LETTERS + 1) if len(first) > _RUN_OF_LETTERS + 1 else ()
        found += [f"word:{' '.join(parts)}", *(f"lemma:{_lemma(part)}" for part in parts)]
        found += [f"letters:{first[start : start + _RUN_OF_LETTERS]}" for start in starts]
    if not (nameless and text.isascii()) or parts[-1].endswith("'s"):
        found += [f"ending:{parts[-1][-1:]}", f"ending:{parts[-1][-2:]}"]
    return tuple(found)


def _lemma(text: str) -> str:
    """For English a stem will do, so long as all of a word's forms have the same."""
    if known := look_up(text):
        return known[0].lemma
    if not text.isascii():
        return text
    stem = min((found.lemma for found in guess(text) if len(found.lemma) > 2), key=len, default=text)
    stem = stem.removesuffix("e") if len(stem) > 3 else stem
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] else stem


def senses_of(word: Word, valued: Container[str]) -> Iterator[str]:
    """Its tags in the word lists, and the values of the `valued` ones."""
    for tag, values in word.senses.items():
        yield f"sense:{tag}"
        if tag in valued:
            yield from (f"sense:{tag}={value}" for value in values)
    if not word.senses:
        yield "unlisted"


def passages_of(words: Sequence[Word]) -> Iterator[slice]:
    """A long text is cut at the end of a paragraph if it can be, or else of a sentence."""
    start = 0
    while start < len(words):
        end = start + _LONGEST_PASSAGE
        if end < len(words):
            latter_half = range(end, end - _LONGEST_PASSAGE // 2, -1)
            end = max(latter_half, key=lambda cut: (words[cut - 1].has("newline"), words[cut - 1].has("end")))
        yield slice(start, end)
        start = end
