"""What the networks can say of a post: the kinds of deed, and the particulars of each."""

from pathlib import Path
from typing import NamedTuple

from grammar.network.scheme import UNKNOWN, Scheme
from grammar.wh40k.declarations import Direction, Kind, Part


class Deed(NamedTuple):
    kind: Kind
    weapon: str | None = None
    target: str | None = None
    burst: bool = False
    shots: int | None = None
    aimed: bool = False
    part: Part | None = None
    both_hands: bool = False
    running: bool = False
    direction: Direction | None = None


UNCLEAR = Deed("unclear")


def _as_one(first: Deed, second: Deed) -> Deed | None:
    """ "Даю очередь по орку, целюсь в голову" is one aimed burst."""
    if first.kind != second.kind:
        if {first.kind, second.kind} != {"aim", "shoot"}:
            return None
        first, second = (one._replace(kind="shoot", aimed=True) for one in (first, second))
    if first.kind in ("melee", "throw") and first.weapon != second.weapon:
        return None  # a kick has no weapon, and is not the cut that follows it
    pairs = list(zip(first, second, strict=True))
    if any(one and other and one != other for one, other in pairs):
        return None
    return Deed._make(one or other for one, other in pairs)


SCHEME = Scheme(
    Deed,
    kinds={
        "shoot": ("weapon", "target", "burst", "shots", "aimed", "part", "both_hands"),
        "melee": ("weapon", "target", "part"),
        "throw": ("weapon", "target"),
        "move": ("running", "direction", "target"),
        "cover": (),
        "aim": ("weapon", "target", "part"),
        "reload": ("weapon",),
        "howl": (),
        "wait": (),
        "other": (),
        "unclear": (),
    },
    choices={
        "burst": (False, True),
        "aimed": (False, True),
        "both_hands": (False, True),
        "running": (False, True),
        "part": (None, "head", "limb"),
        "direction": (None, "towards", "away"),
    },
    pointers={"target": UNKNOWN, "weapon": UNKNOWN, "shots": 2},  # "стреляю, и ещё раз" names no number
    weights=Path(__file__).with_name("networks.npz"),
    as_one=_as_one,
)
