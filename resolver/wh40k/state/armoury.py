"""The weapons of one game."""

import re
from collections.abc import Iterator

from resolver.wh40k.book.index import fold, stems
from resolver.wh40k.state.game import Game
from resolver.wh40k.state.weapon_table import examples
from resolver.wh40k.state.weapons import WEAPON_SKILLS, Weapon

_SPELLED = dict.fromkeys(("два", "две", "двумя", "пара", "парой", "two", "pair of"), 2)
_SPELLED |= dict.fromkeys(("три", "тремя", "three"), 3)
_COUNT = re.compile(
    rf"^(?P<before>[1-9]|{'|'.join(_SPELLED)})[xх×]?\s+|\s*(?:\(|\s)[xх×]?\s?(?P<after>[1-9])(?:\s?шт\.?)?\)?$",
    re.IGNORECASE,
)


class Armoury:
    def __init__(self, game: Game) -> None:
        own = {fold(name): one for one in reversed(game.weapon) for name in (*one.aliases, one.name)}
        shipped = examples(game.language) if game.settings.example_weapons else ()
        self.examples = [one for one in shipped if fold(one.name) not in own]
        self._all = [*game.weapon, *self.examples]
        self._named = {fold(name): one for one in self.examples for name in (*one.aliases, one.name)} | own

    def __iter__(self) -> Iterator[Weapon]:
        return iter(self._all)

    def find(self, name: str) -> Weapon | None:
        """By its name, or by its skill's if no other weapon shares that."""
        if weapon := self._named.get(fold(name)):
            return weapon
        skill = WEAPON_SKILLS.find(name)
        fitting = [weapon for weapon in self._all if skill and weapon.skill == skill.id]
        return fitting[0] if len(fitting) == 1 else None

    def listed(self, words: str) -> list[Weapon]:
        """What one item of a player's gear stands for: «лазганом», «два пистолета», "knife x2"."""
        if weapon := self.find(words):
            return [weapon]
        counted = _COUNT.search(words)
        said = stems(_COUNT.sub("", words))
        fitting = {one for one in self._all for name in (one.name, *one.aliases) if stems(name) == said}
        mark = (counted["before"] or counted["after"]).lower() if counted else "1"
        return list(fitting) * int(_SPELLED.get(mark, mark)) if len(fitting) == 1 else []
