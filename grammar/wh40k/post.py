"""A post cut into sentences, clauses and phrases, with its speech and its notes told from its story."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from grammar.language.lexicon import SOLE, Senses
from grammar.language.masking import blank, mask
from grammar.language.sentences import Clause, Phrase
from grammar.language.tokens import tokenize
from grammar.language.words import Word, tag
from grammar.rolls.reader import find_rolls
from grammar.span import Span
from grammar.wh40k.passages import passages
from grammar.wh40k.senses import FIGURES, WEAPONS
from grammar.wh40k.speech import after_dashes, in_quotes, is_closed
from grammar.wh40k.spelling import respelled
from grammar.wh40k.stems import add_senses_of_roots
from grammar.wh40k.syntax import parse
from grammar.wh40k.vocabulary import Vocabulary

_STARRED = re.compile(r"\*[^*\n]{3,500}\*")
_OF_A_NAME = ("author", "creature", "proper")
_NAMING = (*FIGURES, *WEAPONS, "gear", "rank")


@dataclass(slots=True, eq=False)
class Placed:
    """A word in its place. The grammar narrows `word`; `listed` keeps all that the lists say of it."""

    word: Word
    listed: Word
    voice: set[str] = field(default_factory=set)  # of: quoted, dashed, starred, note, question
    muted: bool = False  # it is surely speech, or the GM has said to pass it over
    sentence: int = 0
    clause: Clause | None = None  # a mark or a conjunction has none
    phrase: Phrase | None = None

    @property
    def may_declare(self) -> bool:
        return self.word.text[:1].isalnum() and not self.muted


def analyse(text: str, vocabulary: Vocabulary) -> list[Placed]:
    """Roll lines, quoted posts and struck-out text are left out."""
    live = mask(blank(text, [found.span for found in find_rolls(text)]))
    post = [Placed(word, _as_listed(word, vocabulary)) for word in _words(live, vocabulary)]
    quoted = list(in_quotes(live))
    dashed = list(after_dashes(blank(live, quoted)))
    starred = [Span(*match.span()) for match in _STARRED.finditer(live)]
    for voice, spans in (("quoted", quoted), ("dashed", dashed), ("starred", starred)):
        for placed in _inside(post, spans):
            placed.voice.add(voice)
    _place_in_sentences(post)
    ignored = [one.clause.span for one in post if one.clause and _is_ignored(one.word)]
    for placed in _inside(post, [*quoted, *(span for span in dashed if is_closed(span, live)), *ignored]):
        placed.muted = True
    return post


def _words(live: str, vocabulary: Vocabulary) -> list[Word]:
    words = tag(list(respelled(tokenize(live), vocabulary)), vocabulary.lexicon)
    add_senses_of_roots(words, vocabulary.lexicon)
    for word in words:
        word.typed = live[word.start : word.end]  # the whole of a set phrase
        if word.has("proper"):
            word.senses = _as_name_or_not(word)
    return words


def _as_name_or_not(word: Word) -> Senses:
    """A character may be called Рук, and still have a "руку". An enemy called Шрам may be either."""
    common = {name: values for name, values in word.senses.items() if name not in _OF_A_NAME}
    if common.keys() & {"part", "body", "thing", "shelter", "act"} and word.typed.islower():
        return common | {name: values for name, values in word.senses.items() if name == "creature"}
    return {name: values for name, values in word.senses.items() if name in _OF_A_NAME}


def _as_listed(word: Word, vocabulary: Vocabulary) -> Word:
    """A set phrase may hide a name: "a bolt for the nob" is no dash for him."""
    senses = dict(word.senses)
    if " " in word.typed and not word.has(*_NAMING):
        for token in tokenize(word.typed):
            inner = vocabulary.lexicon.senses(token.text)
            senses |= {name: inner[name] for name in _NAMING if name in inner}
    return replace(word, senses=senses)


def _is_ignored(word: Word) -> bool:
    return word.has(SOLE) and word.value("verb") == "gesture"


def _inside(post: Sequence[Placed], spans: Iterable[Span]) -> list[Placed]:
    offsets = {offset for span in spans for offset in range(span.start, span.end)}
    return [placed for placed in post if placed.word.start in offsets]


def _place_in_sentences(post: Sequence[Placed]) -> None:
    by_word = {placed.word: placed for placed in post}
    runs = groupby(post, key=lambda placed: frozenset(placed.voice))
    told = [passage for _, run in runs for passage in passages([placed.word for placed in run])]
    for number, passage in enumerate(told, 1):
        for word in passage.words:
            by_word[word].sentence = number
            by_word[word].voice.update(["note"] * passage.note, ["question"] * passage.question)
        for clause in parse(passage.words):
            for phrase in clause.phrases:
                for word in phrase.words:
                    by_word[word].clause, by_word[word].phrase = clause, phrase
    for before, placed in pairwise(post):
        placed.sentence = placed.sentence or before.sentence  # the brackets of a note
