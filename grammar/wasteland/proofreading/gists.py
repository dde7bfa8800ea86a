"""The gist of a declaration: as much of it as the networks can tell."""

from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, cast

from grammar.network.scheme import UNKNOWN, Scheme
from grammar.wasteland.declarations import GROUP_OF_ACTION, GROUPS, RESOURCES, Declaration, Kind


class Gist(NamedTuple):
    kind: str  # of an order, its action
    group: str | None = None
    target: str | None = None
    give: str | None = None
    want: str | None = None
    chems: bool = False
    double_ammo: bool = False
    number: int | None = None  # of those hired


UNCLEAR = Gist("unclear")

_TASK = ("target", "chems", "double_ammo")
_TRADE = (*_TASK, "give", "want")

SCHEME = Scheme(
    Gist,
    kinds={
        **dict.fromkeys(("attack", "intimidate", "explore", "espionage", "heal", "diplomacy"), _TASK),
        **dict.fromkeys(("deal", "gamble", "produce", "barter"), _TRADE),
        **dict.fromkeys(("help", "explosion", "reroll"), ("group", "target")),
        "wild": ("group",),
        "damage": ("target",),
        "hire": ("group", "number"),
        **dict.fromkeys(("benny", "soak", "advance", "gift", "exchange", "defend", "unclear"), ()),
    },
    choices={
        "group": (None, *GROUPS),
        "give": (None, *RESOURCES),
        "want": (None, *RESOURCES),
        "chems": (False, True),
        "double_ammo": (False, True),
    },
    pointers={"target": UNKNOWN, "number": 1},
    weights=Path(__file__).with_name("networks.npz"),
)


def gist_of(found: Declaration, cells: Container[object]) -> Gist:
    """`cells` are those typed in the text. A target that was given by name is left out."""
    kind = found.action or "unclear" if found.kind == "order" else found.kind
    known: dict[str, Any] = {
        "group": found.group,
        "target": found.target if found.target in cells else None,
        "give": found.give,
        "want": found.want,
        "chems": "chems" in found.boost,
        "double_ammo": "double_ammo" in found.boost,
        "number": found.count,
    }
    return Gist(kind, **{name: known[name] for name in SCHEME.kinds.get(kind, ())})


def declaration_of(gist: Gist, like: Declaration) -> Declaration:
    """What the networks cannot tell, such as the specialist, is taken from the rules' declaration."""
    is_order = gist.kind in GROUP_OF_ACTION
    kind = cast("Kind", "order" if is_order else gist.kind)
    base = like if like.kind == kind else Declaration(kind, like.span)
    boosts = {"antirad": "antirad" in base.boost, "chems": gist.chems, "double_ammo": gist.double_ammo}
    return replace(
        base,
        group=GROUP_OF_ACTION.get(gist.kind, gist.group),
        action=gist.kind if is_order else base.action,
        target=gist.target,
        give=gist.give,
        want=gist.want,
        boost=tuple(name for name, taken in boosts.items() if taken),
        count=gist.number,
    )
