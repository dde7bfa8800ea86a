"""From the networks' odds at each word to the likeliest readings of the whole passage."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np

from grammar.network.forward import judge
from grammar.network.scheme import UNKNOWN, DeedT, Passage, Scheme

_KEPT = 12  # readings, at each word
_NEGLIGIBLE = 1e-3


@dataclass(frozen=True, slots=True)
class Reading(Generic[DeedT]):
    deeds: tuple[DeedT, ...]
    cues: tuple[tuple[int, ...], ...]  # for each deed, the words that tell of it
    chance: float


class Judgment(Generic[DeedT]):
    """What a scheme's networks make of one passage."""

    def __init__(self, scheme: Scheme[DeedT], passage: Passage) -> None:
        self.scheme, self.passage = scheme, passage
        self.odds = judge(scheme, passage)

    def likeliest(self, *, keep_unknown: bool = False) -> list[Reading[DeedT]]:
        """The likeliest first, by the mean of the networks.

        A deed that points at an unknown name counts as unclear, unless it is to be kept.
        """
        found: dict[tuple[DeedT, ...], list[Reading[DeedT]]] = defaultdict(list)
        for network in range(len(self.odds.kinds)):
            for reading in self._search(network, keep_unknown):
                found[reading.deeds].append(reading)
        return sorted(map(self._pooled, found.values()), key=lambda one: -one.chance)

    def _pooled(self, same: Sequence[Reading[DeedT]]) -> Reading[DeedT]:
        """Networks notice different words of a deed. Those are kept whose sentence half of them notice."""
        least = max(one.chance for one in same) / 2
        cues = []
        for each in zip(*(one.cues for one in same if one.chance >= least), strict=True):
            votes = Counter(
                number for some in each for number in {self.passage.sentences[cue] for cue in some}
            )
            enough = min(len(each) / 2, max(votes.values()))
            noticed = {cue for some in each for cue in some if votes[self.passage.sentences[cue]] >= enough}
            cues.append(tuple(sorted(noticed)))
        return Reading(same[0].deeds, tuple(cues), sum(one.chance for one in same) / len(self.odds.kinds))

    def _search(self, network: int, keep_unknown: bool) -> list[Reading[DeedT]]:
        """A beam search over the words that may declare something."""
        beam: list[Reading[DeedT]] = [Reading((), (), 1.0)]
        for word in np.flatnonzero(self.odds.kinds[network, :, 0] < 1 - _NEGLIGIBLE).tolist():
            nothing = float(self.odds.kinds[network, word, 0])
            here = self._told_at(network, word, keep_unknown)
            longer: dict[tuple[DeedT, ...], list[Reading[DeedT]]] = defaultdict(list)
            least = beam[0].chance * max([nothing, *here.values()]) * _NEGLIGIBLE
            for one in beam:
                longer[one.deeds].append(Reading(one.deeds, one.cues, one.chance * nothing))
                for deed, chance in here.items():
                    if one.chance * chance > least:
                        reading = self._with(one, deed, word, chance)
                        longer[reading.deeds].append(reading)
            ranked = sorted(map(_merged, longer.values()), key=lambda one: -one.chance)[:_KEPT]
            beam = [one for one in ranked if one.chance >= ranked[0].chance * _NEGLIGIBLE]
        return beam

    def _told_at(self, network: int, word: int, keep_unknown: bool) -> dict[DeedT, float]:
        told: dict[DeedT, float] = defaultdict(float)
        for kind, chance in zip(self.scheme.kinds, self.odds.kinds[network, word, 1:].tolist(), strict=True):
            if chance > _NEGLIGIBLE:
                for deed, share in self.deeds_at(network, word, kind, _NEGLIGIBLE / chance):
                    unclear = UNKNOWN in deed and not keep_unknown
                    told[self.scheme.deed("unclear") if unclear else deed] += chance * share
        return told

    def _with(self, reading: Reading[DeedT], deed: DeedT, cue: int, chance: float) -> Reading[DeedT]:
        """The same deed at several words in a row is one deed, told several times."""
        chance *= reading.chance
        for last in reading.deeds[-1:]:
            if both := deed if deed == last else self.scheme.as_one(last, deed):
                return Reading(
                    (*reading.deeds[:-1], both), (*reading.cues[:-1], (*reading.cues[-1], cue)), chance
                )
        return Reading((*reading.deeds, deed), (*reading.cues, (cue,)), chance)

    def deeds_at(self, network: int, word: int, kind: str, least: float) -> list[tuple[DeedT, float]]:
        """What the word declares if it is of that kind, with the chance of each set of particulars."""
        found: list[tuple[dict[str, object], float]] = [({}, 1.0)]
        for name in self.scheme.kinds[kind]:
            values = self.scheme.choices.get(name) or (
                None,
                self.scheme.pointers[name],
                *self.passage.values[name],
            )
            shares: dict[object, float] = defaultdict(float)
            for value, share in zip(values, self.odds.particulars[name][network, word].tolist(), strict=True):
                if share > _NEGLIGIBLE / 10:
                    shares[value] += share
            found = [
                ({**so_far, name: value}, chance * share)
                for so_far, chance in found
                for value, share in shares.items()
                if chance * share > least
            ]
        return [(self.scheme.deed(kind, **particulars), chance) for particulars, chance in found]


def _merged(same: Sequence[Reading[DeedT]]) -> Reading[DeedT]:
    """One network's ways of placing the same deeds."""
    if len(same) == 1:
        return same[0]
    best = max(same, key=lambda one: one.chance)
    return Reading(best.deeds, best.cues, sum(one.chance for one in same))
