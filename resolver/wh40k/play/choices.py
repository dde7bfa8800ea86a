"""The target and the weapons of an action, where its words left them open."""

from resolver.text import Catalogue, Text
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.play.table import Impossible, Table
from resolver.wh40k.state.loading import key_of
from resolver.wh40k.state.stage import Figure
from resolver.wh40k.state.weapons import Weapon

say = Catalogue(__file__)

_MOST_OFFERED = 12  # weapons that the character does not have


def target_of(table: Table, deed: Deed, likely: list[Figure]) -> Figure:
    stage, said = table.stage, deed.action.target
    target = stage.find(said)
    # An order that stands from round to round outlives its target.
    stale = target and deed.kind != "heal" and not target.active and deed.action == deed.figure.now.order
    if not said and len(likely) == 1:
        target = likely[0]
    elif not target or stale:
        others = [one for one in stage.active if one not in likely and one is not deed.figure]
        options = {one.key: Text.same(one.name) for one in likely + others} | {"-": say("no_target")}
        target = (
            stage.find(key)
            if (key := table.choose(deed, "target", say("ask_target", action=deed.title), options)) != "-"
            else None
        )
    if not target:
        raise Impossible(say("void_no_target"), "ruling")
    deed.action = deed.action.but(target=target.name)
    return target


def weapon_of(table: Table, deed: Deed) -> Weapon | None:
    """None for bare hands."""
    stage, figure, said = table.stage, deed.figure, deed.action.weapon
    own = [weapon for weapon in dict.fromkeys(stage.weapons(figure)) if _suits(weapon, deed.kind)]
    weapon = stage.armoury.find(said) if said else None
    if not said and own and (len(own) == 1 or stage.in_hand(figure) in own):
        weapon = stage.in_hand(figure) if len(own) > 1 else own[0]
    elif weapon not in own and not (weapon and _suits(weapon, deed.kind) and not deed.post):
        weapon = _ask_weapon(table, deed, own)
    deed.action = deed.action.but(weapon=weapon.name if weapon else "")
    return weapon


def second_weapon_of(table: Table, deed: Deed, first: Weapon) -> Weapon | None:
    """Two one-handed guns at once need the skill. Without it the GM decides."""
    action, figure = deed.action, deed.figure
    if not (action.second_weapon or action.both_hands):
        return None
    others = table.stage.weapons(figure)
    if first in others:
        others.remove(first)
    fitting = [one for one in others if one.action == first.action and is_one_handed(one)]
    second = (
        table.stage.armoury.find(action.second_weapon) if action.second_weapon else next(iter(fitting), None)
    )
    table.remind(figure, "two_weapons", deed)
    if not (second and second.action == first.action):
        table.tell(say("no_second_weapon", name=figure.name), deed)
        second = None
    elif not (may_pair(figure, first, second) and (second in fitting or not deed.post)):
        options = {"first": say("first_only", weapon=first.name), "both": say("allow_both")}
        if table.choose(deed, "pair", say("ask_pair", action=deed.title), options) == "first":
            second = None
    deed.action = deed.action.but(second_weapon=second.name if second else "")
    return second


def is_one_handed(weapon: Weapon) -> bool:
    return "one_handed" in weapon.training.tags


def may_pair(figure: Figure, *weapons: Weapon) -> bool:
    return figure.build.has("two_guns") and all(
        one.action == "shoot" and is_one_handed(one) for one in weapons
    )


def _suits(weapon: Weapon, kind: str) -> bool:
    return bool(weapon.magazine) and weapon.action == "shoot" if kind == "reload" else weapon.action == kind


def _ask_weapon(table: Table, deed: Deed, own: list[Weapon]) -> Weapon | None:
    figure = deed.figure
    others = [one for one in table.stage.armoury if _suits(one, deed.kind) and one not in own]
    others.sort(key=lambda weapon: not figure.build.has(weapon.skill))
    weapons = {f"w-{key_of(one.name)}": one for one in own + others[:_MOST_OFFERED]}
    labels = {
        key: Text.same(one.name) if one in own else say("also_has", weapon=one.name)
        for key, one in weapons.items()
    }
    hands = {"hands": say("bare_hands")} if deed.kind == "melee" else {}
    options = (labels | hands if own else hands | labels) | {"none": say("has_no_weapon")}
    answer = table.choose(deed, "weapon", say("ask_weapon", action=deed.title), options)
    if answer == "none":
        raise Impossible(say("void_no_weapon"), "ruling")
    if (weapon := weapons.get(answer)) and weapon not in own:
        figure.set(weapons=(*figure.now.weapons, weapon.name))
    return weapon
