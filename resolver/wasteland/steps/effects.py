"""What an order's outcome does, as the rule data has it."""

from collections import Counter
from dataclasses import replace
from itertools import permutations

from resolver.draft import Basis
from resolver.text import Catalogue, Text
from resolver.wasteland.land.cells import parse_cell
from resolver.wasteland.orders.goods import goods_in, other_amounts
from resolver.wasteland.orders.items import Note
from resolver.wasteland.state import names
from resolver.wasteland.state.rules import GIVEN, WANTED, Effect
from resolver.wasteland.steps.asking import question
from resolver.wasteland.steps.damage import deal_damage
from resolver.wasteland.steps.outfitting import in_resources, traded
from resolver.wasteland.steps.play import Demand, Play, Side, Task
from resolver.wasteland.steps.purse import taken
from resolver.wasteland.steps.scoring import help_given
from resolver.wasteland.steps.sights import numbers_at, seen_at
from resolver.wasteland.steps.wording import changes_text

say = Catalogue(__file__)


def take_effect(play: Play, side: Side) -> None:
    for task in side.tasks:
        if task.stake and task.result.outcome not in ("success", "pending"):
            side.purse.refund(task.stake)
    for task in side.tasks:
        outcome, action = task.result.outcome, task.action
        if task.helped:
            if bonus := help_given(task.result):
                task.item.note(say("helps_by", n=bonus), "house")
        elif outcome == "success":
            _succeed(play, side, task)
        elif outcome != "pending":
            _apply(
                play, side, task, _together(action.failure, action.critical, outcome == "critical_failure")
            )
        if outcome == "critical_failure" and play.house.critical_loses_specialist:
            side.staff_change[task.group] -= 1
            basis: Basis = "book" if action.name == "gamble" else "house"
            task.item.note(say("specialist_lost", specialist=names.label(task.group)), basis)


def _succeed(play: Play, side: Side, task: Task) -> None:
    action = task.action
    if not _goods_are_known(play, side, task):
        side.purse.refund(task.stake or [])
        return
    price = in_resources(action.stake, task)
    if task.stake is None:
        task.stake = side.purse.spend(price, task.reason, "house")
    paid = taken(task.stake)
    success = action.success
    if GIVEN in action.stake and sum(paid.values()) < price.total():
        if not paid:
            task.item.note(say("nothing_to_trade"), "house")
            return
        share = {kind: count * sum(paid.values()) // price.total() for kind, count in success.gain.items()}
        success = success.model_copy(update={"gain": share})
        task.item.note(say("traded_what_there_was"), "house")
    _apply(play, side, task, _together(success, action.each_raise, task.result.raises))
    _point_out_partner(play, side, task)


def _point_out_partner(play: Play, side: Side, task: Task) -> None:
    """The rules give a trade its goods wherever it is made, which suits only a site or the faction's home."""
    is_trade = task.group in ("dealer", "trader") and task.action.success.gain
    if is_trade and task.cell != side.faction.home and not play.world.site_at(task.cell):
        rival, facts = play.side_at(task.cell), {"faction": side.name, "order": play.title(task.item)}
        text = (
            say("trades_with_faction", rival=rival.name, **facts)
            if rival
            else say("trades_with_nobody", **facts)
        )
        play.for_gm.append(Note(text, "house"))


def _goods_are_known(play: Play, side: Side, task: Task) -> bool:
    action, item, (give, want) = task.action, task.item, traded(task)
    effects = (action.success, action.each_raise)
    needs_want = any(WANTED in (*effect.gain, *effect.tribute) for effect in effects)
    needs_give = GIVEN in action.stake
    if (want or not needs_want) and (give or not needs_give):
        return True
    pairs: list[tuple[str | None, str]] = [(None, resource) for resource in action.wants]
    if needs_give:
        pairs = [pair for pair in permutations(names.RESOURCES, 2) if pair[1] in action.wants]
        pairs = [pair for pair in pairs if give in (None, pair[0]) and want in (None, pair[1])]
    choices = {"-".join(filter(None, pair)): pair for pair in pairs}
    options = {key: Text.join(map(names.label, filter(None, pair)), " → ") for key, pair in choices.items()}
    text = say("which_trade" if needs_give else "which_goods", order=play.title(item))
    answer = play.docket.ask(question(side, "goods", item, text, options | {"none": say("no_goods")}))
    if answer not in choices:
        item.note(say("goods_not_named"), "ruling" if answer else "book")
        return False
    item.said = replace(item.said, give=choices[answer][0], want=choices[answer][1])
    return True


def _together(first: Effect, second: Effect, times: int) -> Effect:
    """The first effect, and the second so many times over."""
    if not times:
        return first
    sums: dict[str, object] = {}
    for name, value in second:
        own = getattr(first, name)
        if isinstance(value, dict):
            sums[name] = dict(Counter(own) + Counter({kind: n * times for kind, n in value.items()}))
        elif isinstance(value, str):
            sums[name] = f"{own} {value}".strip()
        else:
            sums[name] = own or value if isinstance(value, bool) else own + value * times
    return first.model_copy(update=sums)


def _apply(play: Play, side: Side, task: Task, effect: Effect) -> None:
    item, why = task.item, task.reason
    if effect.damage:
        deal_damage(play, side, task)
    if effect.open and parse_cell(task.cell):
        side.opened.append(task.cell)
        item.note(seen_at(play, task.cell), "house")
    if effect.learn:
        side.spied += [task.cell] if play.world.site_at(task.cell) else []
        item.note(numbers_at(play, task.cell), "house")
    if effect.heal:
        _heal(play, side, task, effect.heal)
    lost = Counter(taken(side.purse.spend(in_resources(effect.lose, task), why, "house")))
    if task.result.outcome == "success":
        lost.update(taken(task.stake or []))
    gained = in_resources(effect.gain, task) + _tribute(play, side, task, in_resources(effect.tribute, task))
    side.purse.gain(gained, why, "house")
    if changes := {
        kind: gained[kind] - lost[kind] for kind in (*lost, *gained) if gained[kind] != lost[kind]
    }:
        item.note(changes_text(changes), "house")
    if effect.text:
        item.note(Text.same(effect.text), "house")
    _gm_decides(play, side, task, asked=(effect.pacify and not _pacify(play, task)) or effect.ask)


def _heal(play: Play, side: Side, task: Task, wounds: int) -> None:
    patient = play.side_at(task.cell)
    if patient is side:
        wounds = max(0, min(wounds, side.wounds - side.healed))
        side.healed += wounds
        task.item.note(say("healed", n=wounds) if wounds else say("nothing_to_heal"), "house")
        return
    if patient:
        patient.healed_by_others += wounds
        patient.tell(say("healed_by", faction=side.name, n=wounds), "house")
    elif play.world.site_at(task.cell):
        play.site_healing[task.cell] += wounds
    else:
        task.item.note(say("nobody_there"))
        return
    task.item.note(say("healed_others", n=wounds), "house")


def _tribute(play: Play, side: Side, task: Task, demand: Counter[str]) -> Counter[str]:
    """A site pays. Whether a player's faction does is for the GM to say."""
    rival = play.side_at(task.cell)
    if not demand or play.world.site_at(task.cell):
        return demand
    if not rival or rival is side:
        task.item.note(say("nobody_there"))
        return Counter()
    text = say("does_it_pay", rival=rival.name, demand=names.amounts(demand))
    options = {"pays": say("it_pays"), "refuses": say("it_refuses")}
    answer = play.docket.ask(question(side, "tribute", task.item, text, options))
    play.demands.append(Demand(side, task, rival, dict(demand), answer))
    return Counter()


def collect_tribute(play: Play) -> None:
    """After every faction's own orders, and by name, so that the order of posts does not matter."""
    for demand in sorted(play.demands, key=lambda demand: demand.side.name):
        side, item, rival = demand.side, demand.task.item, demand.rival
        rival.tell(say("threatened_by", faction=side.name, demand=names.amounts(demand.goods)))
        goods = demand.goods if demand.answer == "pays" else {}
        paid = taken(rival.purse.spend(goods, say("for_tribute", faction=side.name), "ruling"))
        side.purse.gain(paid, demand.task.reason, "ruling")
        item.note(changes_text(paid) if paid else say("no_tribute"), "ruling")


def _pacify(play: Play, task: Task) -> bool:
    site = play.world.site_at(task.cell)
    if not site or not site.hostile:
        return False
    play.pacified.add(task.cell)
    task.item.note(say("pacified"), "house")
    return True


def _gm_decides(play: Play, side: Side, task: Task, *, asked: bool) -> None:
    """The GM's own words for what happens. Signed amounts in them change the stock."""
    item = task.item
    words = item.effect if task.result.outcome == "success" else ""
    if asked and not words:
        outcome = say(f"outcome_{task.result.outcome}")
        if task.result.raises:
            outcome = say("outcome_raises", n=task.result.raises)
        text = say("what_happens", order=play.title(item), outcome=outcome)
        pending = question(
            side, f"effect-{task.result.outcome}", item, text, {"nothing": say("nothing_more")}, "text"
        )
        ruling = play.docket.answer_to(pending) if play.docket.ask(pending) is not None else None
        words = str(ruling.values.get("text", "")).strip() if ruling else ""
    if not words:
        return
    changes, why = goods_in(words, signed=True), task.reason
    side.purse.spend({kind: -count for kind, count in changes.items() if count < 0}, why, "ruling")
    side.purse.gain({kind: count for kind, count in changes.items() if count > 0}, why, "ruling")
    item.note(Text.same(words), "ruling")
    for amount in other_amounts(words):
        play.for_gm.append(Note(say("changes_no_stock", faction=side.name, words=amount), "ruling"))
