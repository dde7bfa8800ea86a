"""Each damage roll goes to its attack, and a successful attack's roll becomes wounds."""

from resolver.text import Catalogue
from resolver.wasteland.orders.items import Item
from resolver.wasteland.steps.asking import Supplied, ask_among, players_die, question
from resolver.wasteland.steps.checking import finish, plain_value, roll_fault, usable
from resolver.wasteland.steps.combat import attacks
from resolver.wasteland.steps.matching import agreement, narrowed
from resolver.wasteland.steps.play import Hit, Play, Side, Task
from resolver.wasteland.steps.scoring import wounds_from
from resolver.wasteland.steps.throws import Throw
from resolver.wasteland.steps.wording import dice_text, working_text

say = Catalogue(__file__)

_ON_EVERY_ROLL = ("wounds", "withdrawal", "shaken", "distance")


def match_damage(play: Play, side: Side) -> list[Throw]:
    """Of two rolls for one attack the first counts. A void attack keeps its own from going to another."""
    tasks = {task.item: task for task in attacks(side)}
    void = [item for item in side.throws if not item.stands and _is_attack(play, item)]
    waiting = sorted(
        side.rolled("damage"), key=lambda die: (not die.item.said.target, not die.item.said.specialist)
    )
    while waiting:
        rolled, item = waiting[0], waiting[0].item
        fitting = [one for one, task in tasks.items() if item.said.target in (None, task.cell)]
        free = [one for one in fitting if not tasks[one].damage] + ([] if item.said.target else void)
        if fitting and not free and _is_extra(play, rolled, fitting[0]):
            item.void(say("first_damage_counts"))
        elif (attack := _attack_of(play, side, waiting, free or fitting, tasks)) in void:
            void.remove(attack)
            item.void(say("damage_has_no_attack"))
        elif attack and (throw := usable(play, side, rolled, side.faction.attribute("strength"))):
            tasks[attack].damage = throw
            item.outcome = "success"
            item.note(say("damage_of", order=play.title(attack)))
        del waiting[0]
    return [task.damage for task in tasks.values() if task.damage]


def _is_attack(play: Play, item: Item) -> bool:
    action = play.book.actions.find(item.said.action or "")
    return item.said.kind == "order" and action is not None and action.success.damage


def _is_extra(play: Play, damage: Throw, attack: Item) -> bool:
    message = say("extra_damage", order=play.title(attack))
    return play.docket.report(roll_fault(damage, "extra_damage", message))


def _attack_of(
    play: Play, side: Side, waiting: list[Throw], fitting: list[Item], tasks: dict[Item, Task]
) -> Item | None:
    """The attack of the first of the `waiting` damage rolls."""
    damage = waiting[0].item
    likely = _likeliest(side, waiting, fitting)
    if len(likely) == 1:
        return likely[0]
    lacking = [item for item, task in tasks.items() if item.outcome == "success" and not task.damage]
    choices = {item.id: item for item in likely or lacking}
    answer: str | None = "ignore"
    if choices:
        text = say("damage_of_which" if likely else "damage_of_what", words=damage.words)
        answer = ask_among(play, side, "whose", damage, text, choices.values())
    if answer == "ignore":
        damage.void(say("damage_has_no_attack"))
    return choices.get(answer or "")


def _likeliest(side: Side, waiting: list[Throw], fitting: list[Item]) -> list[Item]:
    """Rolls made together go in order to as many attacks, or else to those of them that did not miss."""

    def place(attack: Item) -> int:
        return side.throws[attack].place if attack in side.throws else -1

    damage = waiting[0]
    likely = narrowed(
        sorted(fitting, key=place),
        lambda attack: agreement(damage.item.said, attack.said),
        lambda attack: place(attack) < damage.place,
    )
    next_attack = min((place(one) for one in fitting if place(one) > damage.place), default=None)
    together = sum(next_attack is None or die.place < next_attack for die in waiting)
    hits = [attack for attack in likely if attack.outcome not in ("failure", "critical_failure")]
    if together >= len(likely):
        return likely[:1]
    if not any(attack.stands for attack in hits):  # it can wound nobody
        return (hits or likely)[-1:]
    hits = [attack for attack in hits if attack.stands or attack is hits[-1]]
    return hits[:1] if together >= len(hits) else hits


def deal_damage(play: Play, side: Side, task: Task) -> None:
    item, rival, site = task.item, play.side_at(task.cell), play.world.site_at(task.cell)
    toughness = rival.derived["toughness"] if rival else site.toughness if site else None
    if toughness is None:
        item.note(say("nobody_there"))
        return
    task.damage = task.damage or _missing_damage(play, side, task)
    if task.damage:
        finish(play, side, task.damage)
    if not task.damage or task.damage.waiting:
        item.note(say("no_damage_yet"))
        return
    rules = _ON_EVERY_ROLL if play.settings.modifiers_on_damage else ()
    modifiers = [one for one in task.modifiers if one.rule in rules]
    damage = plain_value(play, task.damage, [one.value for one in modifiers])
    ruled = task.damage.item.modifiers if task.damage.item is not item else []
    damage += sum(one.value for one in ruled)
    wounds = wounds_from(damage, toughness, play.settings)
    dice = working_text([dice_text(task.damage)], modifiers + ruled)
    item.note(say("damage_wounds", dice=dice, n=wounds) if wounds else say("damage_fails", dice=dice))
    if wounds:
        play.hits.setdefault(task.cell, []).append(Hit(side, task, wounds))


def _missing_damage(play: Play, side: Side, task: Task) -> Throw | None:
    sides = side.faction.attribute("strength")
    text = say("no_damage_die", order=play.title(task.item))
    answer = players_die(
        play, side, question(side, "damage", task.item, text, {"none": say("no_damage")}), sides
    )
    return answer.as_throw(task.item, sides) if isinstance(answer, Supplied) else None
