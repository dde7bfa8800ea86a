"""Holds the rules' reading against the networks'. Where the networks reject it, the GM is asked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grammar.language.lexicon import SOLE
from grammar.language.words import Word
from grammar.network.features import passages_of
from grammar.network.readings import Judgment, Reading
from grammar.network.scheme import Passage
from grammar.span import Span
from grammar.wasteland.declarations import GROUP_OF_ACTION, Declaration
from grammar.wasteland.proofreading.features import passage_of
from grammar.wasteland.proofreading.gists import SCHEME, UNCLEAR, Gist, declaration_of, gist_of

CREDIBLE = 0.05  # the rules' reading stands if the networks give it this chance
SURE = 0.9  # with this chance their own reading settles a doubt of the rules


@dataclass(frozen=True)
class _Told:
    gist: Gist
    span: Span  # of its sentences


def proofread(found: Sequence[Declaration], words: Sequence[Word]) -> Sequence[Declaration]:
    """A post with no question and no unlisted word is seldom misread, and is spared the time."""
    plain = all(word.senses and not word.mended for word in words) and not any(one.doubt for one in found)
    if plain or any(map(_is_the_games_own, words)):
        return found
    checked: list[Declaration] = []
    for part in passages_of(words):
        start = words[part.start].start if part.start else 0
        end = words[part.stop].start if part.stop < len(words) else math.inf
        inside = [one for one in found if start <= one.span.start < end]
        checked += _proofread(inside, words[part], passage_of(words[part], comment=False))
    return checked


def _is_the_games_own(word: Word) -> bool:
    """The networks know nothing of a game's own words and actions."""
    return word.has(SOLE) or not GROUP_OF_ACTION.keys() >= set(word.values("action"))


def _proofread(found: Sequence[Declaration], words: Sequence[Word], passage: Passage) -> list[Declaration]:
    cells = set(passage.values["target"])
    stated = [gist_of(one, cells) for one in found]
    readings = [_with_goods(reading, stated) for reading in Judgment(SCHEME, passage).likeliest()]
    best = readings[0]
    told = [
        _Told(gist, _sentences(cues, words, passage))
        for gist, cues in zip(best.deeds, best.cues, strict=True)
    ]
    if best.chance >= SURE:
        found = _settled(found, told, cells)
    gists = [gist_of(one, cells) for one in found]
    if _chance(gists, readings) >= CREDIBLE:
        return list(found)
    return _disputed(found, gists, told, readings)


def _sentences(cues: Sequence[int], words: Sequence[Word], passage: Passage) -> Span:
    first, last = passage.sentences[cues[0]], passage.sentences[cues[-1]]
    inside = [
        word
        for word, sentence, counts in zip(words, passage.sentences, passage.may_declare, strict=True)
        if counts and first <= sentence <= last
    ]
    return Span(inside[0].start, inside[-1].end)


def _settled(found: Sequence[Declaration], told: Sequence[_Told], cells: set[object]) -> list[Declaration]:
    """A question goes if the networks are sure that a vague order is meant, or that the post is all story.

    An unknown word, a condition or a name is the GM's to explain, however likely one reading is.
    """
    claimed = [gist_of(one, cells) for one in found if one.kind != "unclear"]
    spare = {one.gist for one in told}.difference(claimed)
    settled = []
    for one in found:
        offered = one.readings if one.doubt == "vague" else ()
        if meant := next((reading for reading in offered if gist_of(reading, cells) in spare), None):
            settled.append(meant)
            spare.remove(gist_of(meant, cells))
        elif told or one.doubt not in ("vague", "unknown_word") or _is_between_factions(one):
            settled.append(one)
    return settled


def _is_between_factions(found: Declaration) -> bool:
    """The networks do not know who the other factions are."""
    return any(one.party for one in (found, *found.readings))


def _with_goods(reading: Reading[Gist], gists: Sequence[Gist]) -> Reading[Gist]:
    """The rules find goods in a neighbouring sentence more often than the networks do."""
    fuller = {gist._replace(give=None, want=None): gist for gist in gists}
    return replace(
        reading, deeds=tuple(gist if gist in gists else fuller.get(gist, gist) for gist in reading.deeds)
    )


def _chance(gists: Sequence[Gist], readings: Sequence[Reading[Gist]]) -> float:
    """That the claims are true and, unless the GM is asked anyway, that there is nothing besides."""
    claims = {gist for gist in gists if gist != UNCLEAR}
    if UNCLEAR in gists:
        return sum(one.chance for one in readings if claims <= set(one.deeds))
    return sum(one.chance for one in readings if claims == set(one.deeds))


def _disputed(
    found: Sequence[Declaration],
    gists: Sequence[Gist],
    told: Sequence[_Told],
    readings: Sequence[Reading[Gist]],
) -> list[Declaration]:
    spare = [one for one in told if one.gist not in gists]
    result = []
    for one, gist in zip(found, gists, strict=True):
        if gist == UNCLEAR or gist in readings[0].deeds:
            result.append(one)
            continue
        rivals = [other for other in spare if _overlap(other.span, one.span) or other.gist.kind == gist.kind][
            :1
        ]
        spare = [other for other in spare if other not in rivals]
        others = [declaration_of(other.gist, one) for other in rivals if other.gist != UNCLEAR]
        result.append(
            Declaration("unclear", one.span, doubt="unsure" if others else "vague", readings=(*others, one))
        )
    for other in spare:
        blank = Declaration("unclear", other.span, doubt="vague")
        offered = () if other.gist == UNCLEAR else (declaration_of(other.gist, blank),)
        result.insert(
            sum(one.span.start <= other.span.start for one in result), replace(blank, readings=offered)
        )
    return result


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end
