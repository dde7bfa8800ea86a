"""How far each player's dice are from fair. It is information, never a finding.

Every throw is scored by where its face lies on its die, so that dice of all sizes add up. A player
stands out when fair dice would give so high or so low a sum with a chance below `RATE` shared among
the players (Bonferroni), so a table of fair dice has someone marked at most that often.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import gcd, sqrt
from statistics import NormalDist

from grammar.rolls.model import Roll
from resolver.audit.arithmetic import impossibility
from resolver.audit.ledger import build_ledger
from resolver.audit.records import Entry
from resolver.rulings import Docket
from resolver.turn import State, Turn
from scraper.posts import Post

RATE = 0.01
# Only half of the rate is spent: explosions and rerolls make later throws depend on earlier ones.
_SPENT = RATE / 2
_BANDS = 20
_MOST_EXACT = 60  # throws; above it the normal curve is close, and errs towards "fair"

Throw = tuple[int, int]  # sides, face


@dataclass(frozen=True, slots=True)
class Luck:
    author: str
    faces: Mapping[int, Mapping[int, int]]  # by a die's sides, how often each face came up, if it did
    throws: int
    average: float  # 0 for all lowest faces, 1 for all highest; fair dice tend to 0.5
    chance: float  # that fair dice stray at least this far, either way
    unusual: bool

    def to_json(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in self.__slots__}


def luck_in(posts: Iterable[Post], state: State | None = None) -> tuple[Luck, ...]:
    """From every stored version of a game's posts. The game's state says whether typed rolls are expected."""
    turn = Turn({"audit": (state or {}).get("audit")}, tuple(posts))
    return luck_of(build_ledger(turn, Docket(()), lambda post: True).entries)


def luck_of(entries: Iterable[Entry]) -> tuple[Luck, ...]:
    throws: dict[str, list[Throw]] = {}
    for entry in entries:
        if isinstance(roll := entry.roll, Roll) and not roll.entered_by_gm and not impossibility(roll):
            throws.setdefault(entry.post.author, []).extend(_throws(roll))
    return judge(throws)


def _throws(roll: Roll) -> Iterator[Throw]:
    shown = [[face.value for face in faces] for faces in roll.shown] or [list(roll.faces)]
    for term, faces in zip(roll.terms, shown, strict=False):
        if term.sides > 1 and not term.special:
            # Of an exploded die that is shown as a sum, only the first throw is taken.
            yield from ((term.sides, min(face, term.highest) - term.lowest + 1) for face in faces)


def judge(throws: Mapping[str, list[Throw]]) -> tuple[Luck, ...]:
    players = {author: theirs for author, theirs in throws.items() if theirs}
    return tuple(_luck(author, theirs, _SPENT / len(players)) for author, theirs in players.items())


def _luck(author: str, throws: list[Throw], limit: float) -> Luck:
    faces: dict[int, dict[int, int]] = {}
    for (sides, face), count in sorted(Counter(throws).items()):
        faces.setdefault(sides, {})[face] = count
    average = sum((face - 1) / (sides - 1) for sides, face in throws) / len(throws)
    chance = _chance(throws)
    return Luck(author, faces, len(throws), average, chance, chance <= limit)


def _score(sides: int, face: int) -> int:
    return (2 * face - 1) * _BANDS // (2 * sides)


@lru_cache(maxsize=256)
def _scores(sides: int) -> dict[int, float]:
    """The chance of each score on a fair die."""
    # Faces below `edge(score)` score less than that.
    edges = [-(-(2 * sides * score + _BANDS) // (2 * _BANDS)) for score in range(_BANDS + 1)]
    counts = {score: edges[score + 1] - edges[score] for score in range(_BANDS)}
    return {score: count / sides for score, count in counts.items() if count}


def _chance(throws: list[Throw]) -> float:
    total = sum(_score(*throw) for throw in throws)
    dice = tuple(sorted(sides for sides, _ in throws))
    if len(dice) > _MOST_EXACT:
        return min(1.0, 2 * _normal_tail(dice, total))
    sums = _sums(dice)
    return min(1.0, 2 * sum(sums[: total + 1]), 2 * sum(sums[total:]))


@lru_cache(maxsize=256)
def _sums(dice: tuple[int, ...]) -> list[float]:
    """The chance of each sum of scores."""
    if not dice:
        return [1.0]
    fewer = _sums(dice[:-1])
    sums = [0.0] * (len(fewer) + _BANDS - 1)
    for score, chance in _scores(dice[-1]).items():
        for total, before in enumerate(fewer, score):
            sums[total] += before * chance
    return sums


def _normal_tail(dice: tuple[int, ...], total: int) -> float:
    mean = variance = 0.0
    step = 0  # between neighbouring sums
    for sides, count in Counter(dice).items():
        scores = _scores(sides)
        middle = sum(score * chance for score, chance in scores.items())
        mean += count * middle
        variance += count * sum((score - middle) ** 2 * chance for score, chance in scores.items())
        step = gcd(step, *(score - min(scores) for score in scores))
    return NormalDist().cdf(-(abs(total - mean) - step / 2) / sqrt(variance))
