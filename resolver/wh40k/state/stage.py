"""Everybody in the game, as they change in the course of one turn."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from resolver.wh40k.book.index import fold, stems
from resolver.wh40k.sheet.model import Build
from resolver.wh40k.state.armoury import Armoury
from resolver.wh40k.state.game import Character, Game
from resolver.wh40k.state.loading import key_of
from resolver.wh40k.state.weapons import Weapon

PARTY, ENEMIES = "party", "enemies"
_SIDES = dict.fromkeys(("игроки", "союзник", "союзники", "players", "ally", "allies"), PARTY)
_SIDES |= dict.fromkeys(("враг", "враги", "противник", "противники", "enemy"), ENEMIES)


@dataclass(frozen=True, slots=True)
class Gun:
    """One of a character's weapons. Two of a kind differ in `place`, and each has its own magazine."""

    weapon: Weapon
    place: int = 0


@dataclass(eq=False)
class Figure:
    now: Character
    is_npc: bool
    wounds_per_health: int
    build: Build
    moving: bool = False  # throughout this round
    moves: int = 0  # a range that was asked before a move is another question after it
    charged: bool = False  # it has made this round's move to strike a blow
    drawn: list[Gun] = field(default_factory=list)  # in this turn

    def set(self, **changes: object) -> None:
        self.now = self.now.model_copy(update=changes)

    @property
    def name(self) -> str:
        return self.now.name

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def side(self) -> str:
        side = fold(self.now.side)
        return _SIDES.get(side, side) or (ENEMIES if self.is_npc else PARTY)

    @property
    def species(self) -> str:
        return self.now.kind or (self.build.race.ru if self.build.race else "")

    @property
    def size(self) -> str:
        return self.now.size or (self.build.race.size if self.build.race else "medium")

    @property
    def most_wounds(self) -> int:
        return max(1, self.wounds_per_health * self.build.measure("physical_resistance"))

    @property
    def down(self) -> bool:
        return self.now.wounds >= self.most_wounds

    @property
    def active(self) -> bool:
        return not (self.down or self.now.absent)

    def keep_facts(self, names: Container[str]) -> None:
        """Forgets its ranges and facings, but for those towards these names."""
        for fact in ("ranges", "stands", "turned"):
            known: dict[str, str] = getattr(self.now, fact)
            self.set(**{fact: {name: value for name, value in known.items() if name in names}})

    def magazines(self, weapon: Weapon) -> list[int]:
        """The shots left in each that it carries of this weapon."""
        count = max(1, self.now.weapons.count(weapon.name))
        left = (*self.now.loaded.get(weapon.name, ()), *[weapon.magazine] * count)
        return [min(shots, weapon.magazine) for shots in left[:count]]

    def describe(self, weapon: Weapon) -> list[str]:
        """Each that it carries of this weapon, with the shots left."""
        left = self.magazines(weapon)
        if not weapon.magazine:
            return [weapon.name] * len(left)
        if weapon.action == "throw":
            return [f"{weapon.name} {sum(left)}/{weapon.magazine * len(left)}"]
        return [f"{weapon.name} {shots}/{weapon.magazine}" for shots in left]

    def loaded(self, gun: Gun) -> int:
        return self.magazines(gun.weapon)[gun.place]

    def load(self, gun: Gun, shots: int) -> None:
        weapon, left = gun.weapon, self.magazines(gun.weapon)
        left[gun.place] = shots
        others = {name: counts for name, counts in self.now.loaded.items() if name != weapon.name}
        self.set(loaded=others | ({weapon.name: tuple(left)} if min(left) < weapon.magazine else {}))

    def draw(self, weapon: Weapon) -> Gun:
        """Of two of a kind, the one that is not in use yet, and then the one that is loaded."""
        guns = [Gun(weapon, place) for place in range(len(self.magazines(weapon)))]
        self.drawn.append(min(guns, key=lambda gun: (gun in self.drawn, not self.loaded(gun))))
        return self.drawn[-1]


class Stage:
    def __init__(self, game: Game) -> None:
        self.game, self.scene, self.armoury = game, game.scene, Armoury(game)
        self.book = game.book
        self.figures = [self._figure(one, is_npc=False) for one in game.character]
        self.figures += [self._figure(one, is_npc=True) for one in game.npc]

    def _figure(self, character: Character, *, is_npc: bool) -> Figure:
        return Figure(character, is_npc, self.game.house.wounds_per_health, Build(character, self.book))

    def add(self, character: Character) -> None:
        place = sum(not figure.is_npc for figure in self.figures)
        self.figures.insert(place, self._figure(character, is_npc=False))

    def set_scene(self, **changes: object) -> None:
        self.scene = self.scene.model_copy(update=changes)

    def find(self, name: str) -> Figure | None:
        return next((figure for figure in self.figures if name and figure.key == key_of(name)), None)

    def called(self, words: str) -> Figure | None:
        """By its name or another of its names, in any case, or by a part that fits nobody else."""
        said = set(stems(words))
        names = [
            (figure, set(stems(name)))
            for figure in self.figures
            for name in (figure.name, *figure.now.aliases)
        ]
        fitting = {one for one, name in names if said == name} or {one for one, name in names if said <= name}
        return self.find(words) or (fitting.pop() if said and len(fitting) == 1 else None)

    @property
    def active(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.active]

    @property
    def announced(self) -> bool:
        """The coming round has its initiative."""
        return self.scene.fight and any(figure.now.speed is not None for figure in self.active)

    def enemies(self, figure: Figure) -> list[Figure]:
        return [other for other in self.active if other.side != figure.side]

    def weapons(self, figure: Figure) -> list[Weapon]:
        return [weapon for name in figure.now.weapons if (weapon := self.armoury.find(name))]

    def in_hand(self, figure: Figure) -> Weapon | None:
        held = self.armoury.find(figure.now.holds) if figure.now.holds else None
        return held or next(iter(self.weapons(figure)), None)

    def range(self, one: Figure, other: Figure) -> str | None:
        """What is known of these two, apart from the scene's own range."""
        return one.now.ranges.get(other.name) or other.now.ranges.get(one.name)

    def set_range(self, one: Figure, other: Figure, band: str) -> None:
        first, second = sorted((one, other), key=self.figures.index)
        first.set(ranges=first.now.ranges | {second.name: band})

    def displace(self, mover: Figure, but_for: Figure | None = None) -> None:
        """What was known of its place no longer holds."""
        mover.moves += 1
        for figure in self.figures:
            if figure is mover:
                figure.keep_facts({but_for.name} if but_for else set())
            elif figure is not but_for:
                figure.keep_facts({other.name for other in self.figures} - {mover.name})

    def unknown_names(self) -> Iterator[tuple[Figure, str]]:
        known = {figure.name for figure in self.figures}
        for figure in self.figures:
            named = figure.now.ranges | figure.now.stands | figure.now.turned
            yield from ((figure, name) for name in named if name not in known)

    def next_game(self) -> Game:
        for figure in self.figures:
            figure.keep_facts({other.name for other in self.figures})
        return self.game.model_copy(
            update={
                "turn": self.game.turn + 1,
                "deadline": None,
                "scene": self.scene,
                "character": tuple(figure.now for figure in self.figures if not figure.is_npc),
                "npc": tuple(figure.now for figure in self.figures if figure.is_npc),
            }
        )
