"""Step 0 and the turn's start: soaking, the addicts' chems, and the numbers that hold for the turn."""

from dataclasses import replace
from itertools import pairwise

from resolver.text import Catalogue
from resolver.wasteland.orders.items import Item
from resolver.wasteland.state.derived import derived_values
from resolver.wasteland.steps.asking import Supplied, players_die, question
from resolver.wasteland.steps.checking import chain_explosions, finish, plain_value, usable
from resolver.wasteland.steps.matching import names_a_task
from resolver.wasteland.steps.play import Play, Side
from resolver.wasteland.steps.purse import BENNIES
from resolver.wasteland.steps.rerolls import reroll
from resolver.wasteland.steps.scoring import RAISE
from resolver.wasteland.steps.throws import Throw
from resolver.wasteland.steps.wording import dice_text

say = Catalogue(__file__)


def open_turn(play: Play, side: Side) -> None:
    chain_explosions(play, side)
    _note_soak_rerolls(side)
    for item in side.declared("soak"):
        _soak(play, side, item)
    for item in side.declared("reroll"):
        if (item.said.continues, item.outcome) == ("soak", "pending") and not side.declared("soak"):
            item.void(say("nothing_to_soak"), "house")
    _feed_addicts(play, side)
    wounded = side.faction.model_copy(update={"wounds": side.wounds})
    side.derived = derived_values(wounded, play.book, withdrawal=side.withdrawal)
    if not side.purse.start["ammo"]:
        side.derived["defense"] += play.settings.no_ammo_penalty


def _note_soak_rerolls(side: Side) -> None:
    """A reroll that names nothing, right after the Vigor roll, is that roll's."""
    rolled = [item for item in side.throws if item.said.kind != "explosion"]
    for before, item in pairwise(rolled):
        said = item.said
        is_bare = said.kind == "reroll" and not (said.continues or names_a_task(said))
        if is_bare and "soak" in (before.said.kind, before.said.continues):
            item.said = replace(said, continues="soak")


def _soak(play: Play, side: Side, item: Item) -> None:
    fresh = side.wounds - side.faction.old_wounds
    if fresh <= 0:
        item.void(say("nothing_to_soak"), "house")
        return
    if not side.purse[BENNIES] and play.refuses(item, "no_benny", say("no_benny_to_soak")):
        item.void(say("no_benny_left"))
        return
    throw = None if item.verdict else _vigor_roll(play, side, item)
    if not throw and not item.verdict:
        return
    side.purse.spend({BENNIES: 1}, say("for_soaking"), "house")
    if item.verdict:
        soaked = (item.verdict.outcome == "success") + item.verdict.raises
    elif throw:
        finish(play, side, throw)
        reroll(play, side, [throw], ["soak"], lambda _: True)
        if throw.waiting:
            return
        total = plain_value(play, throw) + sum(modifier.value for modifier in item.modifiers)
        margin = total - play.house.soak_difficulty
        soaked = 1 + margin // RAISE if margin >= 0 else 0
        item.note(say("soak_roll", total=total, difficulty=play.house.soak_difficulty, dice=dice_text(throw)))
    item.outcome = "success" if soaked else "failure"
    side.wounds -= min(soaked, fresh)
    item.note(say("soaked", n=min(soaked, fresh)) if soaked else say("not_soaked"), "house")


def _vigor_roll(play: Play, side: Side, item: Item) -> Throw | None:
    sides = side.faction.attribute("vigor")
    if throw := side.throws.get(item):
        return usable(play, side, throw, sides)
    if item.held:
        return None
    asked = question(side, "die", item, say("no_soak_die"), {"ignore": say("do_not_soak")})
    answer = players_die(play, side, asked, sides)
    if answer == "ignore":
        item.void(say("no_die_came"), "ruling")
    return answer.as_throw(item, sides) if isinstance(answer, Supplied) else None


def _feed_addicts(play: Play, side: Side) -> None:
    if not any(trait.withdrawal or trait.withdrawal_derived for trait in side.traits):
        return
    dose = {"chems": play.book.rank(side.faction.level)}
    side.withdrawal = not side.purse.covers(dose)
    if not side.withdrawal or play.settings.addicts_pay_part:
        side.purse.spend(dose, say("for_addiction"))
    if side.withdrawal:
        side.tell(say("withdrawal", n=dose["chems"]))
