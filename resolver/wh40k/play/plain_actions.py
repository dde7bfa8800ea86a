"""The actions that need no roll of their own: moving, aiming, reloading, a howl, care and rest."""

from collections.abc import Callable
from functools import partial

from resolver.text import Catalogue
from resolver.wh40k.book.index import fold
from resolver.wh40k.book.tables import BANDS, RANGES
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.choices import target_of, weapon_of
from resolver.wh40k.play.rolls import roll
from resolver.wh40k.play.sums import listed
from resolver.wh40k.play.table import Impossible, Table, together
from resolver.wh40k.play.values import base_value, passions
from resolver.wh40k.state.stage import Figure, Gun

say = Catalogue(__file__)


def _move(table: Table, deed: Deed) -> None:
    """The book has no speeds. A move to or from somebody changes that range by one band."""
    stage, figure = table.stage, deed.figure
    other = stage.find(deed.action.target)
    if figure.charged and other and deed.action.way != "away":
        return
    band = (stage.range(figure, other) or stage.scene.range) if other and other is not figure else None
    stage.displace(figure)
    figure.set(cover=False)
    if other and band:
        place = BANDS.index(band) + (1 if deed.action.way == "away" else -1)
        band = BANDS[max(0, min(place, len(BANDS) - 1))]
        stage.set_range(figure, other, band)
        table.tell(say("range_now", name=other.name, band=RANGES[band].name), deed, "house")


def _reload(table: Table, deed: Deed) -> None:
    figure = deed.figure
    if not (weapon := weapon_of(table, deed)):
        return
    left = figure.magazines(weapon)
    if min(left) == weapon.magazine:
        raise Impossible(say("void_full"))
    fitting = (
        name
        for name in figure.now.spare
        if table.stage.armoury.find(name) is weapon or fold(name) == fold(weapon.magazine_type)
    )
    if stock := next(fitting, None):
        if not figure.now.spare[stock]:
            raise Impossible(say("void_no_magazine"))
        figure.set(spare=figure.now.spare | {stock: figure.now.spare[stock] - 1})
    figure.load(Gun(weapon, left.index(min(left))), weapon.magazine)
    table.tell(say("reloaded", weapon=weapon.name, n=weapon.magazine), deed)


def _howl(table: Table, deed: Deed) -> None:
    if not deed.figure.build.has("howl"):
        options = {"no": say("just_a_shout"), "yes": say("allow_howl")}
        if table.choose(deed, "howl", say("ask_howl"), options) == "no":
            raise Impossible(say("void_no_howl"))
    living = [enemy for enemy in table.stage.enemies(deed.figure) if not enemy.now.lifeless]
    together(*(partial(_withstand, table, deed, enemy) for enemy in living))


def _withstand(table: Table, deed: Deed, enemy: Figure) -> None:
    table.remind(enemy, "howled_at", deed)
    if not deed.ruled.verdict:
        against = deed.action.difficulty
        if against is None:
            against = deed.figure.build.measure("physical_resistance")
        against += sum(one.value for one in deed.ruled.modifiers)
        rage, rerolls = passions(table, enemy, deed.figure)
        value = base_value(table, enemy, "social_resistance") + rage
        result = roll(
            table, enemy, f"{deed.id}/{enemy.key}", say("against_howl"), value, against, rerolls, deed
        )
        who = say("with_value", name=enemy.name, parts=listed(value))
        effect = say("stands_firm" if result.success else "loses_round")
        table.tell(say("attack", who=who, roll=result.text, effect=effect), deed, result.basis)
        if result.success:
            return
    else:
        table.tell(say("does", name=enemy.name, action=say("loses_round")), deed, "ruling")
    enemy.set(skips=True)


def _heal(table: Table, deed: Deed) -> None:
    wounded = [one for one in table.stage.figures if one.now.wounds and one.side == deed.figure.side]
    _recover(table, deed, target_of(table, deed, wounded))


def _rest(table: Table, deed: Deed) -> None:
    table.remind(deed.figure, "rest", deed)
    if deed.figure.build.has("fast_healing"):
        _recover(table, deed, deed.figure)
    elif deed.figure.now.wounds:
        table.tell(say("needs_care"), deed, "house")


def _recover(table: Table, deed: Deed, patient: Figure) -> None:
    if table.stage.announced:
        raise Impossible(say("void_in_a_fight"), "house")
    healed = min(patient.now.wounds, (deed.action.days or 1) * table.stage.game.house.healed_per_day)
    patient.set(wounds=patient.now.wounds - healed)
    table.tell(say("healed", name=patient.name, n=healed, left=patient.now.wounds), deed, "house")


PLAIN_ACTIONS: dict[str, Callable[[Table, Deed], None]] = {
    "move": _move,
    "cover": lambda table, deed: deed.figure.set(cover=True),
    "aim": lambda table, deed: deed.figure.set(aiming=True, aim=deed.action),
    "wait": lambda table, deed: None,
    "reload": _reload,
    "howl": _howl,
    "heal": _heal,
    "rest": _rest,
}
