"""Which parts of the likeliest reading can be relied on, and what else they might be."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammar.network.readings import Reading
from grammar.wh40k.deeds import UNCLEAR, Deed

_WORTH_OFFERING = 0.02


@dataclass(slots=True, eq=False)
class Point:
    """A place in the post where something is, or may be, declared."""

    cues: tuple[int, ...]
    options: list[Deed]  # the likeliest first
    doubt: float = 0  # the chance of the readings that differ here
    asked: bool = False


def points_of(readings: Sequence[Reading[Deed]], sentences: Sequence[int], sure: float) -> list[Point]:
    """In the order of the text. Unless the whole reading has the chance `sure`, something is asked."""
    best = readings[0]
    found = [
        Point(cues, [deed], 1 - sum(one.chance for one in readings if deed in one.deeds), deed == UNCLEAR)
        for deed, cues in zip(best.deeds, best.cues, strict=True)
    ]
    besides = _add_rivals(found, readings, sentences)
    every = [*found, *besides]
    for point in every:
        point.asked |= point.doubt > 1 - sure
    if best.chance < sure and every and not any(point.asked for point in every):
        max(every, key=lambda point: point.doubt).asked = True
    for point in besides:
        if point.asked:
            found.insert(sum(other.cues[0] <= point.cues[0] for other in found), point)
    return found


def _add_rivals(
    found: Sequence[Point], readings: Sequence[Reading[Deed]], sentences: Sequence[int]
) -> list[Point]:
    """Another reading's deed replaces one that it lacks, or retells one. The rest are new points."""
    besides: dict[int, Point] = {}
    for reading in readings[1:]:
        lacking = [point for point in found if point.options[0] not in reading.deeds]
        for deed, cues in zip(reading.deeds, reading.cues, strict=True):
            if deed in readings[0].deeds:
                continue
            if lacking:
                point = min(lacking, key=lambda one: abs(one.cues[0] - cues[0]))
                lacking.remove(point)
            else:
                retold = (one for one in found if _retells(deed, one.options[0]))
                point = next(retold, None) or besides.setdefault(sentences[cues[0]], Point(cues, [deed]))
                point.doubt += reading.chance
            if deed not in point.options and reading.chance > _WORTH_OFFERING:
                point.options.append(deed)
    return list(besides.values())


def _retells(deed: Deed, other: Deed) -> bool:
    """Asked about apart, the two could both be played, where the player meant one."""
    same_kind = deed.kind == other.kind or {deed.kind, other.kind} == {"aim", "shoot"}
    return same_kind and len({deed.target, other.target} - {None}) < 2
