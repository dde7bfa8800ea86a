"""Rolls become dice: each explosion is added to the die that it continues."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from grammar.rolls.model import Roll
from resolver.draft import Trust
from resolver.wasteland.orders.items import TASKS, Item

_ROLLED = (*TASKS, "wild", "reroll", "damage", "soak", "benny", "explosion")
_MOST_EXPLOSIONS = 100  # that are shown one by one


@dataclass(eq=False, slots=True)
class Throw:
    """One die, with the dice that its explosions added."""

    item: Item
    sides: int  # 0 for a roll that is not one plain die
    faces: list[int]
    trust: Trust = "forum"
    owed: bool = False  # it shows its top face, and the next die has not come
    held: bool = False  # the GM has yet to say whether it counts
    by_gm: bool = False
    printed: Roll | None = None  # the player's roll line, if that is where it comes from
    explosions: list["Throw"] = field(default_factory=list)
    rerolls: list["Throw"] = field(default_factory=list)

    @property
    def value(self) -> int:
        return sum(self.faces)

    @property
    def waiting(self) -> bool:
        return self.owed or self.held or any(reroll.waiting for reroll in self.rerolls)

    @property
    def place(self) -> int:
        """Among the faction's rolls. A die that no player rolled comes before them all."""
        return self.item.roll.place if self.item.roll else -1

    def counted(self, *, keep_better: bool) -> "Throw":
        """Of the die and its rerolls, the one that counts."""
        throws = (self, *self.rerolls)
        return max(throws, key=lambda one: one.value) if keep_better else throws[-1]


def throws_of(items: Sequence[Item], *, benny_explodes: bool) -> dict[Item, Throw]:
    """In the order rolled. A void order's die is here too, so that its explosion finds it."""
    rolled = [item for item in items if (item.roll or item.die) and item.said.kind in _ROLLED]
    throws = sorted(map(_throw, rolled), key=lambda throw: throw.place)
    for throw in throws:
        throw.owed &= benny_explodes or throw.item.said.kind != "benny"
    return {throw.item: throw for throw in throws}


def _throw(item: Item) -> Throw:
    if item.die or not item.roll:
        return Throw(item, 0, [item.die or 0], "claim", by_gm=True)
    entry, held = item.roll.entry, item.roll.entry.held or item.held
    if not isinstance(roll := entry.roll, Roll):
        return Throw(item, 0, [], entry.trust, held=True)
    term = roll.terms[0]
    plain = roll.dice == f"1d{term.sides}"
    sides, faces = term.sides if plain else 0, [roll.natural]
    if sides and roll.explodes and sides < roll.natural < _MOST_EXPLOSIONS * sides:
        tops = (roll.natural - 1) // sides
        faces = [sides] * tops + [roll.natural - tops * sides]
    owed = bool(sides) and roll.natural == sides and not roll.explodes
    return Throw(item, sides, faces, entry.trust, owed=owed, held=held, printed=roll)


def add_explosion(throw: Throw, explosion: Throw) -> None:
    throw.faces += explosion.faces
    throw.owed, throw.held = explosion.owed, throw.held or explosion.held
    throw.explosions.append(explosion)
    if explosion.trust == "claim":
        throw.trust = "claim"
