"""Dice against the sheet: the right die, finished, and with no modifier that the rules do not give."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from resolver.audit.findings import finding
from resolver.draft import Finding
from resolver.text import Catalogue, Text
from resolver.wasteland.state.names import die_name
from resolver.wasteland.steps.asking import Supplied, ask_among, players_die, question, supply
from resolver.wasteland.steps.matching import continued_by
from resolver.wasteland.steps.play import Play, Side
from resolver.wasteland.steps.throws import Throw, add_explosion

say = Catalogue(__file__, "dice.messages.toml")


def chain_explosions(play: Play, side: Side) -> None:
    dice = [throw for throw in side.throws.values() if throw.item.said.kind != "explosion"]
    for explosion in side.rolled("explosion"):
        item = explosion.item
        throw = _exploded_die(play, side, explosion, dice)
        if throw and (right := right_die(play, side, explosion, throw.sides, {"ignore": say("ignore_it")})):
            if isinstance(right, Throw):
                add_explosion(throw, right)
                item.outcome = "pending" if right.held else "success"
                item.note(say("added_to", order=play.title(throw.item)))
            else:
                item.void(say("not_that_die", die=die_name(throw.sides)))
        elif throw:
            throw.held, throw.owed = True, False
    if not play.settings.wait_for_explosions:
        for throw in dice:
            throw.owed = False


def _exploded_die(play: Play, side: Side, explosion: Throw, dice: Sequence[Throw]) -> Throw | None:
    """With no unfinished die at all there is nothing to ask."""
    likely = continued_by(explosion, dice)
    if len(likely) == 1:
        return likely[0]
    unfinished = {throw.item.id: throw for throw in likely or dice if throw.owed}
    answer: str | None = "ignore"
    if unfinished:
        text = say("explosion_of_what" if likely else "stray_explosion", words=explosion.item.words)
        items = (throw.item for throw in unfinished.values())
        answer = ask_among(play, side, "stray", explosion.item, text, items)
    if answer == "ignore":
        explosion.item.void(say("nothing_exploded"))
    return unfinished.get(answer or "")


def right_die(
    play: Play, side: Side, throw: Throw, sides: int, ways_out: Mapping[str, Text]
) -> Throw | str | None:
    """The die if it is the one that the rules ask for; else what the GM puts in its place, or chooses."""
    roll, item = throw.printed, throw.item
    if not roll or throw.sides == sides:
        throw.sides = sides
        return throw
    message = say("wrong_die", order=play.title(item), rolled=roll.dice, die=die_name(sides))
    if not play.docket.report(roll_fault(throw, "wrong_die", message)):
        return throw
    if item.verdict:
        return None
    asked = question(side, "wrong", item, message, {"count": say("count_it"), **ways_out})
    answer = supply(play, replace(asked, post=roll_post(throw)), sides, side.audience, automatic=False)
    if isinstance(answer, Supplied):
        return answer.as_throw(item, sides)
    return throw if answer == "count" else answer


def usable(play: Play, side: Side, throw: Throw, sides: int) -> Throw | None:
    """A wild die, reroll or other extra die. One of the wrong size is ignored, with a question."""
    right = right_die(play, side, throw, sides, {"ignore": say("ignore_it")})
    if isinstance(right, Throw):
        side.throws[throw.item] = right
        return right
    throw.item.void(say("not_that_die", die=die_name(sides)))
    return None


def finish(play: Play, side: Side, throw: Throw) -> None:
    """Get the next die of a die that has exploded."""
    if not throw.owed or throw.held:
        return
    text = say("unfinished", order=play.title(throw.item))
    topic = f"next{len(throw.faces) + 1}"
    answer = players_die(
        play, side, question(side, topic, throw.item, text, {"stop": say("stop_here")}), throw.sides
    )
    if isinstance(answer, Supplied):
        throw.faces += answer.faces
        throw.by_gm |= answer.trust == "claim"
    throw.owed = answer is None


def allowed_modifier(
    play: Play, throw: Throw, choices: Iterable[Sequence[int]], *, tell: bool = True
) -> int | None:
    """Checks the typed modifiers against each choice of parts. Gives one that the GM lets stand.

    Do not `tell` the player where a part is hidden: typing a guess at it would bring it out.
    """
    choices = list(choices)
    allowed = None
    for one in (throw, *throw.explosions):
        typed = one.printed.modifier if one.printed else 0
        if not typed or throw.held or any(_explains(play, parts, typed) for parts in choices):
            continue
        message = say("modifier_mismatch", order=play.title(throw.item), typed=typed, due=sum(choices[0]))
        if not play.docket.report(roll_fault(one, "modifier_mismatch", message)):
            allowed = typed
        elif tell:
            one.item.note(say("typed_not_counted", typed=typed))
    return allowed


def plain_value(play: Play, throw: Throw, parts: Sequence[int] = ()) -> int:
    """The value of a die that is no skill roll, such as damage, with the modifiers that it takes."""
    allowed = (allowed_modifier(play, one, [parts]) for one in (throw, *throw.rerolls))
    return play.value(throw) + max(filter(None, allowed), key=abs, default=sum(parts))


def _explains(play: Play, parts: Sequence[int], typed: int) -> bool:
    if play.settings.typed_modifiers != "any":
        return play.settings.typed_modifiers == "ignored" or typed == sum(parts)
    sums = {0}
    for part in parts:
        sums |= {total + part for total in sums}
    return typed in sums


def roll_fault(throw: Throw, code: str, message: Text) -> Finding:
    item = throw.item
    if not item.roll:
        return item.fault(code, message)
    entry = item.roll.entry
    return finding(code, entry.id, entry.post, message, order=item.id, evidence=entry.excerpt.words)


def roll_post(throw: Throw) -> str:
    return (throw.item.roll.entry.post if throw.item.roll else throw.item.post).id
