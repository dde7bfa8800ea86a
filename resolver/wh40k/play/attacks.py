"""A shot, a burst, a blow or a throw. Each `yield` ends one elementary action."""

from collections.abc import Iterator
from dataclasses import dataclass

from resolver.draft import Modifier
from resolver.text import Catalogue, Text
from resolver.wh40k.book.tables import BANDS, LIGHTS, RANGES
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.choices import second_weapon_of, target_of, weapon_of
from resolver.wh40k.play.difficulty import difficulty
from resolver.wh40k.play.rolls import roll
from resolver.wh40k.play.scene import range_between
from resolver.wh40k.play.sums import basis_of, listed, plain, total
from resolver.wh40k.play.table import Impossible, Table, together
from resolver.wh40k.play.throws import Reroll
from resolver.wh40k.play.values import applies, base_value, passions
from resolver.wh40k.sheet.model import MOST_COUNT
from resolver.wh40k.state.stage import Figure, Gun
from resolver.wh40k.state.weapons import Weapon

say = Catalogue(__file__)


@dataclass
class Attack:
    table: Table
    deed: Deed
    target: Figure
    weapons: list[Weapon | None]  # None is bare hands
    told: tuple[list[Modifier], list[Modifier]] | None = None

    @classmethod
    def declared(cls, table: Table, deed: Deed) -> "Attack":
        """Settled before anybody acts, so that "the only enemy" means the one that the player saw."""
        target = target_of(table, deed, table.stage.enemies(deed.figure))
        first = weapon_of(table, deed)
        second = second_weapon_of(table, deed, first) if first else None
        return cls(table, deed, target, [first, second] if second else [first])

    def play(self) -> Iterator[None]:
        table, deed, figure = self.table, self.deed, self.deed.figure
        if not self.target.active:
            raise Impossible(say("void_target_down" if self.target.down else "void_target_absent"))
        self._reach()
        shots = self._shots()
        figure.set(
            holds=self.weapons[0].name if self.weapons[0] and deed.kind != "throw" else figure.now.holds
        )
        for number, gun in enumerate(shots, 1):
            if not self.target.active:
                table.tell(say("ceases_fire", name=figure.name), deed)
                return
            self._strike(gun, number, several=len(shots) > 1)
            yield

    def _reach(self) -> None:
        table, deed, figure = self.table, self.deed, self.deed.figure
        if deed.kind == "melee":
            self._close_in()
            return
        if deed.action.difficulty is not None or deed.ruled.verdict:
            return
        together(
            lambda: difficulty(table, figure, self.target, deed.action),
            lambda: passions(table, figure, self.target)[0],
        )
        band = range_between(table, figure, self.target)
        if deed.kind == "throw" and BANDS.index(band) >= max(1, figure.build.measure("physical_power")):
            raise Impossible(say("void_throw_short", band=RANGES[band].name), "house")
        for weapon in filter(None, self.weapons):
            if weapon.range in BANDS and BANDS.index(band) > BANDS.index(weapon.range):
                raise Impossible(say("void_out_of_range", weapon=weapon.name, band=RANGES[band].name))
            if weapon.range and weapon.range not in BANDS and RANGES[band].value > 0:
                table.note(say("mind_the_range", weapon=weapon.name, range=weapon.range), deed)
        if deed.kind == "shoot" and (figure.now.aiming or deed.action.part or RANGES[band].value > 0):
            table.remind(figure, "careful_shot", deed)
        if figure.now.stands.get(self.target.name, table.stage.scene.stands) == "behind":
            table.note(say("mind_the_arc", name=figure.name, target=self.target.name), deed)

    def _close_in(self) -> None:
        table, figure, target = self.table, self.deed.figure, self.target
        band = table.stage.range(figure, target) or table.stage.scene.range
        if band and band != "point_blank":
            text = say("ask_reach", target=target.name, band=RANGES[band].name)
            options = {"yes": say("reaches"), "no": say("falls_short")}
            answer = table.choose(self.deed, "reach", text, options)
            # A charge is a move.
            figure.set(cover=False)
            figure.moving = figure.charged = True
            has_moved = bool(figure.moves)
            table.stage.displace(figure, but_for=target)
            if answer == "no":
                table.stage.set_range(figure, target, band if has_moved else BANDS[BANDS.index(band) - 1])
                raise Impossible(say("void_too_far"), "ruling")
        table.stage.set_range(figure, target, "point_blank")

    def _shots(self) -> list[Gun | None]:
        """Two guns take turns."""
        action, figure = self.deed.action, self.deed.figure
        guns = [figure.draw(weapon) if weapon else None for weapon in self.weapons]
        counts = []
        for weapon in self.weapons:
            rate = max(1, weapon.rate) if weapon else 1
            wanted = action.shots or (rate if action.burst else 1)
            if wanted > rate:
                self.table.tell(say("rate_limit", name=figure.name, n=rate), self.deed)
            counts.append(min(wanted, rate))
        shots: list[Gun | None] = []
        for number in range(max(counts)):
            for gun, count in zip(guns, counts, strict=True):
                empty = gun and gun.weapon.magazine and shots.count(gun) >= figure.loaded(gun)
                if number < count and not empty:
                    shots.append(gun)
        if not shots:
            raise Impossible(say("void_none_left" if self.deed.kind == "throw" else "void_empty"))
        return shots

    def _strike(self, gun: Gun | None, number: int, *, several: bool) -> None:
        table, deed, figure, target = self.table, self.deed, self.deed.figure, self.target
        weapon = gun.weapon if gun else None
        value: list[Modifier] = []
        against: list[Modifier] = []
        rerolls: tuple[Reroll, ...] = ()
        if not deed.ruled.verdict:
            value, against, _ = together(
                lambda: base_value(
                    table,
                    figure,
                    deed.action.aspect or (weapon.skill if weapon else "physical_power"),
                    weapon,
                ),
                lambda: difficulty(table, figure, target, deed.action),
                lambda: passions(table, figure, target)[0],
            )
            rage, rerolls = passions(table, figure, target, weapon)
            value += rage + deed.ruled.modifiers
            self._explain(value, against)
        what = say("shot_number", name=figure.name, n=number) if several else Text.same(figure.name)
        asked = say("attack_number", action=deed.title, n=number) if several else deed.title
        result = roll(
            table,
            figure,
            f"{deed.id}/{number}",
            asked,
            value,
            total(against),
            rerolls,
            deed,
            number if several else 0,
        )
        effect = self._wound(weapon) if result.success else say("miss")
        table.tell(say("attack", who=what, roll=result.text, effect=effect), deed, result.basis)
        if gun and gun.weapon.magazine:
            figure.load(gun, figure.loaded(gun) - 1)
            if not (any(figure.magazines(gun.weapon)) if deed.kind == "throw" else figure.loaded(gun)):
                table.tell(say("runs_dry", name=figure.name, weapon=gun.weapon.name), deed)
        if result.success and target.down:
            table.tell(say("goes_down", name=target.name), deed, "house")

    def _explain(self, value: list[Modifier], against: list[Modifier]) -> None:
        """Once for a burst, and again only if something changes in the middle of it."""
        for key, parts, told in zip(
            ("value", "difficulty"), (value, against), self.told or ([], []), strict=True
        ):
            if parts != told:
                text = say(key, n=plain(total(parts)), parts=listed(parts))
                # By now another's shots may have come between.
                text = say("about", name=self.deed.figure.name, text=text) if self.told else text
                self.table.tell(text, self.deed, basis_of(parts))
        self.told = (value, against)
        if any(part.rule == "turned" for part in against):
            self.table.remind(self.deed.figure, "sneak_attack", self.deed)
        gloom = total(part for part in against if part.rule == "light" or part.rule.endswith("_vision"))
        if self.deed.kind != "melee" and gloom >= LIGHTS["dark"].value:
            self.table.note(
                say("mind_the_dark", name=self.deed.figure.name, target=self.target.name), self.deed
            )

    def _wound(self, weapon: Weapon | None) -> Text:
        table, figure, target = self.table, self.deed.figure, self.target
        penetration = weapon.penetration if weapon else 0
        if penetration < target.now.armour:
            return say("armour_holds", penetration=penetration, armour=target.now.armour)
        wounds = weapon.wounds if weapon else table.stage.game.house.unarmed_wounds
        careful = self.deed.action.part or self.deed.action.aimed or figure.now.aiming
        doubled = careful and any(
            applies(table, figure, pick, target) for pick in figure.build.picks("weak_spots")
        )
        wounds *= 2 if doubled else 1
        target.set(wounds=min(target.now.wounds + wounds, MOST_COUNT))
        return say("hit_doubled" if doubled else "hit", n=wounds)
