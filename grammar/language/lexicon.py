"""Word lists: what each word and set phrase can mean.

A list is TOML. `tag = "..."` or `[tag]` with `value = "..."` holds entries, parted by commas or lines.
An entry is a lemma, which stands for all its forms, or a phrase of them. `=word` is that spelling
alone, `stem*` is any slang word that begins so, `a|b` is either word, and `a?` may be missing.
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import product
from pathlib import Path
from typing import NamedTuple

from grammar.language.forms import Analysis, Form, guess, is_english, look_up
from grammar.language.tokens import tokenize
from grammar.language.typos import Speller

Senses = Mapping[str, tuple[str, ...]]  # the values that a word has under each of its tags

SOLE = "sole"  # the tag of a game's own word that is to lose its common senses
_LONGEST_WORD = 40


class Entry(NamedTuple):
    keys: tuple[str, ...]
    tag: str
    value: str


class Match(NamedTuple):
    length: int
    senses: Senses
    form: Form


class Spelling(NamedTuple):
    """One typed word, as far as a lexicon cares."""

    forms: Mapping[str, Form]  # by the keys under which the lexicon may have it
    form: Form  # the likeliest, if it is in no entry
    mended: bool = False
    # Most words begin no phrase where they stand, so what they mean alone is worked out once.
    alone: Match | None = None
    followers: frozenset[str] = frozenset()  # the keys that can go on from it


@dataclass(slots=True)
class _Node:
    senses: dict[str, tuple[str, ...]] = field(default_factory=dict)
    following: dict[str, "_Node"] = field(default_factory=dict)


def read_entries(path: Path) -> Iterator[Entry]:
    for tag, lists in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for value, text in (lists if isinstance(lists, dict) else {"": lists}).items():
            for entry in re.split("[,\n]", text.replace("ё", "е")):
                places = [
                    place.rstrip("?").split("|") + [""] * place.endswith("?") for place in entry.split()
                ]
                for keys in product(*places):
                    if any(keys):
                        yield Entry(tuple(filter(None, keys)), tag, value)


def entries_for(phrase: str, tag: str, value: str) -> Iterator[Entry]:
    """The entries for words that somebody typed in whatever form, such as a name."""
    words = [token.text for token in tokenize(phrase) if token.kind in ("word", "number")]
    if words:
        yield Entry(tuple(words), tag, value)
        yield Entry(tuple(_lemma(word) for word in words), tag, value)


def _lemma(word: str) -> str:
    if known := look_up(word):
        return known[0].lemma
    verbs = (found.lemma for found in guess(word) if "verb" in found.form)
    return next(verbs, word) if word.endswith(("ет", "ем", "ит", "им", "ют", "ят")) else word


class Lexicon:
    """With a `base`, it adds one game's words to the common ones.

    A typo that is equally near to two words is taken for the one with a `central` tag.
    """

    def __init__(
        self, entries: Iterable[Entry], base: "Lexicon | None" = None, central: Iterable[str] = ()
    ) -> None:
        root = _Node()
        keys: set[str] = set()
        mendable: set[str] = set()
        self._central = frozenset(central)
        for entry in entries:
            node = root
            for key in entry.keys:
                node = node.following.setdefault(key, _Node())
            _add(node.senses, entry.tag, (entry.value,))
            keys.update(entry.keys)
            # Short English words lie close together, so the fewer of them attract typos, the better.
            mendable.update(
                key for key in entry.keys if not key.isascii() or base or entry.tag in self._central
            )
        self._roots: list[_Node] = [root, *base._roots] if base else [root]
        self._keys = keys
        self._base = base
        self._speller = Speller(filter(str.isalpha, mendable))
        self.spell = lru_cache(maxsize=2_000 if base else 30_000)(self._prepare)

    def match(self, words: Sequence[Spelling | None], start: int) -> Match | None:
        """The longest entry that starts there. None in `words` is a mark, which no phrase crosses."""
        first, second = words[start], words[start + 1] if start + 1 < len(words) else None
        if first and first.alone and (second is None or first.followers.isdisjoint(second.forms)):
            return first.alone
        best: Match | None = None
        for root in self._roots:
            paths: list[tuple[_Node, Form]] = [(root, frozenset())]
            end = start
            while paths and end < len(words) and (word := words[end]):
                paths = [
                    (node.following[key], form if end == start else _of_phrase(so_far, form))
                    for node, so_far in paths
                    for key, form in word.forms.items()
                    if key in node.following
                ]
                end += 1
                for node, form in paths:
                    if node.senses:
                        best = _better(best, Match(end - start, node.senses, form))
        return best

    def lists(self, word: str) -> bool:
        """Whether a list has it in this very spelling."""
        return word in self._keys or bool(self._base and self._base.lists(word))

    def senses(self, word: str) -> Senses:
        """What the word can mean by itself."""
        match = self.match([self.spell(word)], 0)
        return match.senses if match else {}

    def _prepare(self, word: str) -> Spelling:
        spelling = self._spell(word)
        forms, form, mended, *_ = spelling
        if not any(key in self._roots[0].following for key in forms):
            return spelling  # it begins no entry here, so a game shares what the common lexicon keeps
        bare = Spelling(forms, form, mended)
        nodes = [root.following[key] for root in self._roots for key in forms if key in root.following]
        followers = frozenset(key for node in nodes for key in node.following)
        return Spelling(forms, form, mended, self.match([bare], 0), followers)

    def _spell(self, word: str) -> Spelling:
        if len(word) > _LONGEST_WORD:
            return Spelling({}, frozenset())
        own = self._as_typed(word)
        common = self._base.spell(word) if self._base else own
        if own.forms:
            return Spelling({**common.forms, **own.forms} if not common.mended else own.forms, own.form)
        if common.forms or look_up(word):
            return common
        mended = [self._as_typed(form) for form in self._speller.mend(word)]
        if not mended or is_english(word):
            return common
        senses = [match.senses if (match := self.match([spelling], 0)) else {} for spelling in mended]
        if any(self._central.intersection(some) for some in senses):
            mended = [
                one for one, some in zip(mended, senses, strict=True) if self._central.intersection(some)
            ]
            senses = [some for some in senses if self._central.intersection(some)]
        if any(other and senses[0] and not _agree(senses[0], other) for other in senses):
            return common
        # A slip in the ending leaves the form in doubt, and an order is likelier than a tale.
        return min(mended, key=lambda spelling: not spelling.form.isdisjoint(("past", "second")))._replace(
            mended=True
        )

    def _as_typed(self, word: str) -> Spelling:
        known = () if f"{word}*" in self._keys else look_up(word)  # slang may look like a rare word
        analyses: Sequence[Analysis] = known or guess(word)
        forms: dict[str, Form] = {}
        for lemma, form in analyses:
            if lemma in self._keys:
                forms[lemma] = _either(forms.get(lemma, form), form)
        likeliest = _of_likeliest_lemma(known) if known else _by_ending(word, analyses)
        stems = () if known else (f"{word[:end]}*" for end in range(3, len(word) + 1))
        for key in (word, f"={word}", *stems):
            if key in self._keys:
                forms.setdefault(key, forms.get(word, likeliest))
        return Spelling(forms, likeliest)


def _of_likeliest_lemma(analyses: Sequence[Analysis]) -> Form:
    return reduce(_either, (form for lemma, form in analyses if lemma == analyses[0].lemma))


def _by_ending(word: str, guesses: Sequence[Analysis]) -> Form:
    if word.isascii() and not word.endswith("eed"):
        return guesses[-1].form
    verbal = word.endswith(("ает", "яет", "ует", "ит", "аем", "яем", "уем", "им", "ают", "ть", "ся"))
    if word.endswith(("нул", "нула", "нуло", "нули", "лся")):
        return frozenset({"verb", "past"})
    verbs = (form for _, form in guesses if verbal and "noun" not in form)
    return next(verbs, guesses[0].form)


def _either(first: Form, second: Form) -> Form:
    """Two analyses of one lemma. A finite verb is far likelier than a participle spelled the same."""
    if ("verb" in first) != ("verb" in second):
        return first if "verb" in first else second
    return first | second


def _of_phrase(so_far: Form, form: Form) -> Form:
    """A phrase has the form of its verb, or else of its first noun."""
    heads = {"verb", "infinitive", "gerund", "progressive", "noun", "bare"}
    return so_far if so_far & heads and not ("verb" in form and "noun" in so_far) else form


def _better(best: Match | None, other: Match) -> Match:
    """The longer; of two equally long, the senses of both."""
    if best is None or other.length > best.length:
        return other
    if other.length < best.length or SOLE in best.senses:
        return best
    senses = dict(best.senses)
    for tag, values in other.senses.items():
        _add(senses, tag, values)
    return best._replace(senses=senses)


def _add(senses: dict[str, tuple[str, ...]], tag: str, values: tuple[str, ...]) -> None:
    senses[tag] = tuple(dict.fromkeys(senses.get(tag, ()) + values))


def _agree(first: Senses, second: Senses) -> bool:
    return any(first[tag] == second.get(tag) for tag in first)
