"""What an order takes from the stock, and the modifiers that the rules give it."""

from collections import Counter

from resolver.draft import Modifier
from resolver.text import Catalogue, lowered
from resolver.wasteland.orders.titles import short_title
from resolver.wasteland.state.names import RESOURCES
from resolver.wasteland.state.rules import GIVEN, WANTED, Action, Edge
from resolver.wasteland.steps.play import Play, Side, Task
from resolver.wasteland.steps.reach import Reach

say = Catalogue(__file__)


def fixed_price(action: Action) -> dict[str, int]:
    """What has to be in stock for the action to be tried at all."""
    stake = {kind: count for kind, count in action.stake.items() if kind in RESOURCES}
    return dict(Counter(action.cost) + Counter(stake))


def traded(task: Task) -> tuple[str | None, str | None]:
    """The resources given and wanted. Caps stand in for the side of a trade that is not named."""
    action, said = task.action, task.item.said
    give, want = said.give, said.want if said.want in action.wants else None
    if GIVEN in action.stake and "caps" not in (give, want) and bool(give) != bool(want):
        give, want = give or "caps", want or "caps"
    return give, want or action.default_want


def in_resources(goods: dict[str, int], task: Task) -> Counter[str]:
    give, want = traded(task)
    found: Counter[str] = Counter()
    for kind, count in goods.items():
        if resource := {GIVEN: give, WANTED: want}.get(kind, kind):
            found[resource] += count
    return found


def outfit(play: Play, side: Side, task: Task, reach: Reach, *, has_help: bool) -> None:
    settings, action = play.settings, task.action
    why = task.reason = lowered(short_title(task.item.said, play.book))
    if not task.helped:
        side.purse.spend(action.cost, why)
        task.difficulty = None if task.held else _difficulty(play, task)
    else:
        task.difficulty = play.house.help_difficulty
    if task.item.difficulty is not None:
        task.difficulty = task.item.difficulty
    task.modifiers = _from_the_sheet(play, side, task)
    if action.success.open and reach.is_open(task.cell):
        task.modifiers.append(Modifier(settings.open_cell_bonus, "open_cell", say("mod_open_cell")))
    if action.ammo and (not task.helped or settings.helpers_spend_ammo):
        task.modifiers += _load(play, side, task)
    minds_radiation = not play.book.races[side.faction.race].immune
    if "antirad" in task.item.said.boost:
        minds_radiation &= not _take_antirad(play, side, task)
    elif "chems" in task.item.said.boost and _affords(play, side, task, "chems", {"chems": 1}):
        side.purse.spend({"chems": 1}, why)
        task.modifiers.append(Modifier(settings.chems_bonus, "chems", say("mod_chems")))
    task.modifiers += reach.modifiers(task.cell, minds_radiation=minds_radiation)
    task.modifiers = [modifier for modifier in task.modifiers if modifier.value]
    stake = in_resources(action.stake, task)
    if stake and not task.helped and (has_help or _may_succeed(play, side, task)):
        task.stake = side.purse.spend(stake, why, "house")


def _difficulty(play: Play, task: Task) -> int:
    """Of an order against a faction, what holds before it has paid for its defence."""
    action, site, rival = task.action, play.world.site_at(task.cell), play.side_at(task.cell)
    if action.against and rival:
        return rival.derived[action.against]
    if action.against and site:
        return int(getattr(site, action.against, play.settings.difficulty))
    own = (site.difficulty if site else None, action.difficulty)
    return next((number for number in own if number is not None), play.settings.difficulty)


def _from_the_sheet(play: Play, side: Side, task: Task) -> list[Modifier]:
    settings, found = play.settings, []
    if task.skill not in side.faction.skills:
        found.append(Modifier(settings.unskilled_penalty, "unskilled", say("mod_unskilled")))
    found.append(Modifier(settings.wound_penalty * side.wounds, "wounds", say("mod_wounds")))
    for trait in side.traits:
        bonus = trait.bonus.get(task.skill, 0)
        found.append(Modifier(bonus, "trait", trait.label, "house" if isinstance(trait, Edge) else "book"))
        if side.withdrawal:
            found.append(Modifier(trait.withdrawal, "withdrawal", say("mod_withdrawal")))
        if side.faction.shaken:
            found.append(Modifier(trait.after_critical, "shaken", trait.label))
    if task.action.success.heal and (patient := play.side_at(task.cell)):
        found += [Modifier(trait.healing, "patient", trait.label) for trait in patient.traits]
    return found


def _load(play: Play, side: Side, task: Task) -> list[Modifier]:
    plain, why = {"ammo": task.action.ammo}, task.reason
    double = {"ammo": 2 * task.action.ammo}
    if "double_ammo" in task.item.said.boost and _affords(play, side, task, "double_ammo", double):
        side.purse.spend(double, why)
        return [Modifier(play.settings.double_ammo_bonus, "double_ammo", say("mod_double_ammo"))]
    if not side.purse.covers(plain):
        return [Modifier(play.settings.no_ammo_penalty, "no_ammo", say("mod_no_ammo"))]
    side.purse.spend(plain, why)
    return []


def _take_antirad(play: Play, side: Side, task: Task) -> bool:
    dose = {"chems": play.house.antirad_cost}
    if not _affords(play, side, task, "antirad", dose):
        return False
    side.purse.spend(dose, task.reason, "house")
    return True


def _affords(play: Play, side: Side, task: Task, boost: str, price: dict[str, int]) -> bool:
    if side.purse.covers(price):
        return True
    why = say(f"short_of_{boost}")
    message = say("boost_dropped", order=play.title(task.item), why=why)
    if not play.docket.report(task.item.fault("not_enough", message, boost)):
        return True
    task.item.note(why)
    return False


def _may_succeed(play: Play, side: Side, task: Task) -> bool:
    """An order that no die can save must not keep its stake from the orders after it."""
    if not task.throw or task.item.verdict:
        return not task.item.verdict or task.item.verdict.outcome == "success"
    spare = (*side.rolled("wild"), *side.rolled("reroll"))
    dice = [task.throw, *(throw for throw in spare if throw.item.said.group in (None, task.group))]
    best = max(throw.value for throw in dice) + sum(one.value for one in task.modifiers + task.item.modifiers)
    return best >= (task.difficulty or 0) or any(throw.waiting for throw in dice)
