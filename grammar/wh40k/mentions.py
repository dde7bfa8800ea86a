"""Whom, what weapon or what number each word of a post would stand for, if a deed were to take it."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammar.language.words import Word
from grammar.wh40k.naming import ANYBODY, Named, figure_named, lemma_of, weapon_named
from grammar.wh40k.post import Placed
from grammar.wh40k.senses import FIGURES, WEAPONS
from grammar.wh40k.vocabulary import Vocabulary

_TELLING_APART = ("gear", "rank", "ordinal")
_REACH = 6  # words between "орка" and the "с топором" that tells which
_REMEMBERED = 8  # figures


@dataclass(frozen=True, slots=True)
class Mention:
    target: Named | None = None
    weapon: Named | None = None
    shots: int | None = None


def mentions_in(post: Sequence[Placed], vocabulary: Vocabulary) -> list[Mention]:
    found: list[Mention] = []
    met: list[Named] = []
    kind_spoken_of: list[Word] = []
    for index, placed in enumerate(post):
        word = placed.listed
        target = _target(post, index, vocabulary, met, kind_spoken_of)
        if target and word.has(*FIGURES) and word.value("creature") not in ANYBODY:
            kind_spoken_of = [word]
            met = [*met[-_REMEMBERED:], target]
        armed = word.has(*WEAPONS)
        count = int(word.value("shots") or word.value("number") or word.value("times") or 0)
        found.append(
            Mention(target, weapon_named(word, vocabulary) if armed else None, count * (count > 1) or None)
        )
    return found


def _target(
    post: Sequence[Placed], index: int, vocabulary: Vocabulary, met: Sequence[Named], kind: Sequence[Word]
) -> Named | None:
    placed = post[index]
    word = placed.listed
    if word.has(*FIGURES):
        described = figure_named(_description(post, index, kind), vocabulary, met)
        return described if described.fits else figure_named([word], vocabulary, met)  # "Малахия-собаку"
    numbers = word.has("number") and index and _is_numbered(post[index - 1].listed)
    if vocabulary.figures and (word.has(*_TELLING_APART) or numbers):
        return _told_apart(post, index, vocabulary, kind)
    is_noun = placed.phrase and placed.phrase.role in ("noun", "loose") and placed.phrase.head is placed.word
    if is_noun and not word.senses:
        return Named(word.typed, () if vocabulary.figures else (lemma_of(word),))
    return None


def _description(post: Sequence[Placed], index: int, kind: Sequence[Word]) -> list[Word]:
    """A creature with the words that tell which: "того, что с топором", "бандит номер два"."""
    placed = post[index]
    near = post[max(0, index - _REACH) : index + _REACH]
    words = [
        one.listed
        for one in near
        if one is placed
        or (one.phrase is placed.phrase and placed.phrase and one.listed.has(*FIGURES, *_TELLING_APART))
    ]
    following = post[index + 1 : index + _REACH]
    relative = any(one.word.has("relative") for one in following[:2])
    for before, one in zip(post[index:], following, strict=False):
        if one.word.has("end", "and") or (one.listed.has(*FIGURES) and one.phrase is not placed.phrase):
            break
        numbers = one.listed.has("number") and _is_numbered(before.listed)
        if numbers or (relative and one.listed.has("gear", "rank") and not one.listed.has("weapon")):
            words.append(one.listed)
    return [*words, *kind] if placed.word.text == "one" else words  # "the near ork, then the far one"


def _is_numbered(word: Word) -> bool:
    """Whether a number after it may tell which one is meant."""
    return word.text in ("номер", "number") or (word.has("creature") and word.text != "one")


def _told_apart(
    post: Sequence[Placed], index: int, vocabulary: Vocabulary, kind: Sequence[Word]
) -> Named | None:
    """ "В дальнего" is the far one of the kind named next to it, or last spoken of, or else of all."""
    word = post[index].listed
    ahead = [one.listed for one in post[index + 1 : index + _REACH] if one.clause is post[index].clause]
    for creature in ([one for one in ahead if one.has(*FIGURES)][:1], kind):
        among = figure_named(creature, vocabulary).fits if creature else ()
        if len(among) > 1 and (named := figure_named([*creature, word], vocabulary)).name:
            return named
    named = figure_named([word], vocabulary)
    return named if named.name else None
