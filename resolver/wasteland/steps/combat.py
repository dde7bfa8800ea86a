"""Attacks: the defender's ammo, the wounds that land, and sites that fall."""

from collections.abc import Sequence

from resolver.text import Catalogue, Text
from resolver.wasteland.orders.items import Note
from resolver.wasteland.state import names
from resolver.wasteland.state.world import site_label
from resolver.wasteland.steps.play import Play, Side, Task

say = Catalogue(__file__)


def attacks(side: Side) -> list[Task]:
    return [task for task in side.tasks if task.action.success.damage and not task.helped]


def raise_alarms(play: Play, side: Side) -> None:
    """Each faction that this one attacks defends itself, whatever the dice will show."""
    for task in attacks(side):
        if (rival := play.side_at(task.cell)) and rival is not side:
            defend(play, rival)
            _recall_treaties(play, side, rival, task)


def defend(play: Play, side: Side) -> None:
    """Double ammo is paid at once, since the Defense depends on it."""
    if side.attacked:
        return
    side.attacked = True
    item = next((item for item in side.declared("defend") if not item.held), None)
    if not item:
        return
    price = {"ammo": 2 * play.settings.defence_ammo}
    if not side.purse.covers(price) and play.refuses(item, "not_enough", say("no_ammo_to_brace")):
        item.void(say("short_of_double_ammo"))
        return
    side.purse.spend(price, say("for_defence"))
    side.braced = True
    side.derived["defense"] += play.settings.double_ammo_bonus


def pay_for_defence(play: Play, side: Side) -> None:
    if side.attacked and not side.braced:
        side.purse.spend({"ammo": play.settings.defence_ammo}, say("for_defence"))
    for item in side.declared("defend"):
        if not item.held:
            item.outcome = "success"
            item.note(say("braced", n=side.derived["defense"]) if side.braced else say("nobody_attacked"))


def _recall_treaties(play: Play, side: Side, rival: Side, task: Task) -> None:
    for treaty in play.world.game.treaty:
        if side.name in treaty.parties and rival.name in treaty.parties:
            text = say("treaty", one=side.name, other=rival.name, text=treaty.text)
            loyal = [say("is_loyal", hindrance=trait.label) for trait in side.traits if trait.loyal]
            play.for_gm.append(Note(Text.join([text, *loyal], " "), "house"))
            task.item.note(say("breaks_treaty", other=rival.name), "house")


def count_hits(play: Play) -> None:
    """All attacks land at once: a site that falls yields its loot to everybody who wounded it."""
    for side in sorted(play.sides.values(), key=lambda side: side.name):
        for task in attacks(side):
            if (rival := play.side_at(task.cell)) and rival is not side:
                wounds = sum(hit.wounds for hit in play.hits.get(task.cell, ()) if hit.task is task)
                rival.wounds_taken += wounds
                who = say("attacked_by_faction", name=side.name)
                rival.tell(attack_news(who, task.result.outcome, wounds))
    for cell, hits in play.hits.items():
        site = play.world.site_at(cell)
        if site and site_wounds(play, cell) >= play.house.site_wounds:
            play.razed.add(cell)
            for hit in {hit.attacker: hit for hit in hits}.values():
                hit.attacker.purse.gain(site.loot, say("for_loot", cell=cell), "house")
                hit.task.item.note(say("site_falls", site=site_label(site)), "house")
                if site.loot or site.prize:
                    loot = Text.join(
                        filter(None, (names.amounts(site.loot) if site.loot else None, site.prize))
                    )
                    hit.task.item.note(say("site_loot", loot=loot), "house")


def site_wounds(play: Play, cell: str) -> int:
    """After this turn's healing and attacks."""
    old = max(0, play.world.sites[cell].wounds - play.site_healing[cell])
    return old + sum(hit.wounds for hit in play.hits.get(cell, ()))


def attack_news(who: Text, outcome: str, wounds: int, dice: Sequence[Text] = ()) -> Text:
    ending = "wounded" if wounds else {"success": "unhurt", "pending": "pending"}.get(outcome, "repelled")
    working = say("in_brackets", what=Text.join(dice, "; ")) if dice else ""
    return Text.join([who, say(f"attacked_{ending}", n=wounds, working=working)], " ")
