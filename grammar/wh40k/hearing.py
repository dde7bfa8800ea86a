"""One passage of a post with the networks' judgment of it, and where in the text each deed is told."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from grammar.language.sentences import Clause
from grammar.network.readings import Judgment, Reading
from grammar.network.scheme import FIRST_WORD, UNKNOWN
from grammar.span import Span
from grammar.wh40k.deeds import SCHEME, UNCLEAR, Deed
from grammar.wh40k.features import passage_of, without_doubts
from grammar.wh40k.mentions import Mention
from grammar.wh40k.naming import Named
from grammar.wh40k.post import Placed

_PLACES = ("shelter", "ground", "thing")
_TELLING = ("burst", "aimed", "part", "both_hands", "running")  # particulars that are tags of words too
_LIKELY = 0.1


class Hearing:
    def __init__(self, words: Sequence[Placed], mentions: Sequence[Mention]) -> None:
        self.words, self.mentions = words, mentions
        self.passage = passage_of(words, mentions)
        self._judgment = Judgment(SCHEME, self.passage)
        self.readings = self._judgment.likeliest()

    @property
    def cancelling(self) -> tuple[float, int]:
        """The chance that it takes back an earlier post, and the word that says so most."""
        by_word = self._judgment.odds.cancels
        return float(np.mean(1 - np.prod(1 - by_word, axis=1))), int(by_word.sum(axis=0).argmax())

    def meanings(self, span: Span) -> list[Deed]:
        """What the unclear words there would mean, but for a condition, a choice or an unknown name."""
        inside = [n for n, one in enumerate(self.words) if span.start <= one.word.start < span.end]
        found = [
            deed
            for reading in self._plain_readings
            for deed, cues in zip(reading.deeds, reading.cues, strict=True)
            if deed != UNCLEAR and deed not in self.readings[0].deeds and not set(cues).isdisjoint(inside)
        ]
        telling = [n for n in inside if _tells_of_a_deed(self.words[n])]
        return list(dict.fromkeys(found or (deed for n in telling for deed in self._if_forced(n))))

    @cached_property
    def _plain_readings(self) -> list[Reading[Deed]]:
        plain = Judgment(SCHEME, without_doubts(self.passage))
        return [one for one in plain.likeliest(keep_unknown=True) if one.chance > _LIKELY]

    def _if_forced(self, index: int) -> list[Deed]:
        """What the networks would make of the word if it had to declare something."""
        real = self._judgment.odds.kinds[:, index, 1:-1] + 1e-30  # neither none nor unclear
        shares = np.mean(real / real.sum(axis=1, keepdims=True), axis=0)
        kinds = [list(SCHEME.kinds)[n] for n in np.argsort(-shares).tolist() if shares[n] > 2 * _LIKELY]
        each = [self._judgment.deeds_at(0, index, kind, _LIKELY / 2) for kind in kinds]
        return [max(some, key=lambda found: found[1])[0] for some in each if some]

    def named(self, deed: Deed, cues: Sequence[int], pointer: str) -> Named | None:
        """The words that give the deed its target or its weapon."""
        index = self._pointed(deed, cues, pointer)
        named: Named | None = None if index is None else getattr(self.mentions[index], pointer)
        return named

    def _pointed(self, deed: Deed, cues: Sequence[int], pointer: str) -> int | None:
        value = getattr(deed, pointer)
        giving = [n for n, one in enumerate(self.passage.values[pointer]) if value and one == value]
        shares = self._judgment.odds.particulars[pointer][:, list(cues), FIRST_WORD:].sum(axis=(0, 1))
        if value == UNKNOWN:  # a word for several figures is a likelier name than a word for none
            giving = [n for n in giving if getattr(self.mentions[n], pointer).fits] or giving
        return max(giving, key=lambda n: shares[n], default=None)

    def clause_at(self, cue: int) -> Clause | None:
        """A conjunction belongs to the clause after it."""
        following = (one for one in self.words[cue:] if one.sentence == self.words[cue].sentence)
        return next((one.clause for one in following if one.clause), None)

    def stretch(self, cues: Sequence[int], others: Sequence[int]) -> list[Placed]:
        """The cues' sentences, as far each way as a clause that holds one of the `others`."""
        taken = {self.clause_at(cue) for cue in others} - {self.clause_at(cue) for cue in cues} - {None}
        sentences = {self.words[cue].sentence for cue in cues}

        def belongs(index: int) -> bool:
            word = self.words[index] if 0 <= index < len(self.words) else None
            return bool(word and word.sentence in sentences and word.clause not in taken)

        first, last = cues[0], cues[-1]
        while belongs(first - 1):
            first -= 1
        while belongs(last + 1):
            last += 1
        return list(self.words[first : last + 1])

    def span(self, deed: Deed, cues: Sequence[int], stretch: Sequence[Placed]) -> Span:
        """The clauses of the cues, and those of the stretch that bear out a particular.

        An attempt that the GM must rule on runs to the stretch's end, and a question takes it all.
        """
        tags = [name for name in _TELLING if getattr(deed, name)]
        pointed = {
            self.words[n] for name in SCHEME.pointers if (n := self._pointed(deed, cues, name)) is not None
        }
        telling = [
            one
            for one in stretch
            if deed == UNCLEAR
            or (deed.kind == "other" and one.word.start >= self.words[cues[0]].word.start)
            or one in pointed
            or one.word.has(*tags)
            or (deed.aimed and "aim" in one.word.values("verb"))
        ]
        spans = [self.clause_span(cue) for cue in cues] + [one.clause.span for one in telling if one.clause]
        spans += [Span(one.word.start, one.word.end) for one in telling if one.word.has("if", "or")]
        return Span(min(one.start for one in spans), max(one.end for one in spans))

    def clause_span(self, cue: int) -> Span:
        clause, word = self.clause_at(cue), self.words[cue].word
        return clause.span if clause else Span(word.start, word.end)

    def place(self, span: Span) -> Span | None:
        """Where a move, a throw or a dive for cover goes: "за ящики"."""
        inside = (one.phrase for one in self.words if one.phrase and span.start <= one.word.start < span.end)
        goals = (one for one in inside if one.head.has(*_PLACES) and one.value("way") != "from")
        return next((Span(one.words[0].start, one.head.end) for one in goals), None)


def _tells_of_a_deed(placed: Placed) -> bool:
    supposed = placed.clause is None or placed.clause.joined_by("if")
    return not supposed and (
        placed.word.has("act") or placed.word.value("verb") not in (None, "gesture", "handle")
    )
