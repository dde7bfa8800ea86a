"""Where the points and bars of the history's plots stand. The templates draw them as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from resolver.audit.luck import Luck
from resolver.text import Text
from turnwright.reports.all_turns import Series

# The drawing area, in a picture of 200 by 100.
_LEFT, _RIGHT, _TOP, _BOTTOM = 26, 192, 10, 80
_MOST_BARS = 20
_MOST_DICE = 6


@dataclass(frozen=True, slots=True)
class Point:
    x: float
    y: float
    turn: int
    value: int


@dataclass(frozen=True, slots=True)
class Curve:
    label: Text
    points: Sequence[Point]
    lowest: int
    highest: int


@dataclass(frozen=True, slots=True)
class Bar:
    x: float
    width: float
    y: float
    fair_y: float
    faces: str
    count: int


@dataclass(frozen=True, slots=True)
class Histogram:
    sides: int
    throws: int
    highest: int
    bars: Sequence[Bar]


def curves(growth: Mapping[str, Mapping[Text, Series]]) -> dict[str, list[Curve]]:
    """One measure has one scale for all actors, so that their plots can be compared by eye."""
    values: dict[Text, list[int]] = {}
    turns: set[int] = set()
    for measures in growth.values():
        for label, series in measures.items():
            values.setdefault(label, [0, 1]).extend(series.values())
            turns.update(series)

    def curve(label: Text, series: Series) -> Curve:
        low, high, first, last = min(values[label]), max(values[label]), min(turns), max(turns)
        points = [
            Point(
                _along(turn, first, last, _LEFT + 6, _RIGHT),
                _along(value, low, high, _BOTTOM, _TOP),
                turn,
                value,
            )
            for turn, value in series.items()
        ]
        return Curve(label, points, low, high)

    return {actor: [curve(*measure) for measure in measures.items()] for actor, measures in growth.items()}


def histograms(luck: Luck) -> list[Histogram]:
    """Of the dice that a player threw most."""
    most = sorted(luck.faces, key=lambda sides: -sum(luck.faces[sides].values()))[:_MOST_DICE]
    return [_histogram(sides, luck.faces[sides]) for sides in sorted(most)]


def _histogram(sides: int, faces: Mapping[int, int]) -> Histogram:
    count = sides if sides <= _MOST_BARS else 10
    bands = [range(a + 1, b + 1) for a, b in pairwise(sides * step // count for step in range(count + 1))]
    throws = sum(faces.values())
    seen = [sum(times for face, times in faces.items() if face in band) for band in bands]
    highest, width = max(seen), (_RIGHT - _LEFT) / count
    bars = [
        Bar(
            x=round(_LEFT + index * width, 1),
            width=round(width, 1),
            y=_along(times, 0, highest, _BOTTOM, _TOP),
            fair_y=_along(min(throws * len(band) / sides, highest), 0, highest, _BOTTOM, _TOP),
            faces=str(band[0]) if len(band) == 1 else f"{band[0]}–{band[-1]}",
            count=times,
        )
        for index, (band, times) in enumerate(zip(bands, seen, strict=True))
    ]
    return Histogram(sides, throws, highest, bars)


def _along(value: float, low: float, high: float, start: int, end: int) -> float:
    return round(start + (end - start) * (value - low) / (high - low or 1), 1)
