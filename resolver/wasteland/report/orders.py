"""A faction's orders: as records for the GM, and as lines for its players."""

from collections.abc import Iterable, Iterator

from resolver.draft import ActorTurn, Basis, Die, Line, Order
from resolver.orders.verdicts import with_reason
from resolver.text import Catalogue, Text
from resolver.wasteland.land.cells import parse_cell
from resolver.wasteland.orders.fields import reading_of
from resolver.wasteland.orders.items import BARE_DICE, TASKS, Item
from resolver.wasteland.orders.titles import short_title
from resolver.wasteland.steps.play import Play, Side, Task
from resolver.wasteland.steps.scoring import all_modifiers
from resolver.wasteland.steps.sights import hidden_rules
from resolver.wasteland.steps.throws import Throw
from resolver.wasteland.steps.wording import dice_text, working_text

say = Catalogue(__file__)

# The order in which a turn takes them.
_STEPS = {"soak": 0, "gift": 2, "exchange": 2, "hire": 3, "advance": 4, "defend": 5}


def actor_turn(play: Play, side: Side) -> ActorTurn:
    tasks = {task.item: task for task in side.tasks}
    records = {item: _record(play, side, item, tasks.get(item)) for item in side.items}
    main = {item for item in side.items if item.said.kind == "order" and not item.withdrawn}
    posted = any(item.post.id and (item.roll or not item.withdrawn) for item in side.items)
    return ActorTurn(
        orders=tuple(record for item, record in records.items() if item in main),
        other_orders=tuple(record for item, record in records.items() if item not in main),
        figures={
            "spent": side.purse.spent(),
            "gained": side.purse.gained(),
            "wounds_taken": side.wounds_taken,
            "level": side.grown.level,
            "levels_lost": side.levels_lost,
        },
        posted=posted,
        complete=posted and not side.owes_dice,
    )


def _record(play: Play, side: Side, item: Item, task: Task | None) -> Order:
    throw = side.throws.get(item)
    loose = [Die(throw.sides, tuple(throw.faces), say("role_die"), False, throw.trust)] if throw else []
    return Order(
        id=item.id,
        title=_title(play, item),
        reading=reading_of(item),
        fingerprint=item.fingerprint,
        outcome=item.outcome,
        excerpts=item.excerpts,
        dice=tuple(_dice(play, task) if task and task.throw else loose),
        modifiers=tuple(all_modifiers(play, task) if task else item.modifiers),
        total=task.result.total if task else None,
        difficulty=task.difficulty if task else None,
        raises=task.result.raises if task else 0,
        effects=tuple(note.text for note in item.notes),
        owed_die=task.sides if task and not task.throw and item.outcome == "pending" else 0,
        owes_more=bool(task and task.throw and task.throw.owed),
        foreseeable=bool(task and _is_foreseeable(play, side, task)),
    )


def _is_foreseeable(play: Play, side: Side, task: Task) -> bool:
    """From last turn's report alone: nothing learned this turn, and nothing that another faction may do."""
    cell = parse_cell(task.cell)
    if task.helpers or cell is None or cell not in side.land or hidden_rules(play, side, task):
        return False
    return not task.action.against or (
        bool(play.world.site_at(task.cell)) and task.cell in side.faction.spied
    )


def _dice(play: Play, task: Task) -> Iterator[Die]:
    def shown(throw: Throw | None, role: str, *, counts: bool) -> Iterator[Die]:
        if throw:
            best = throw.counted(keep_better=play.settings.reroll_keeps_better)
            for one in (throw, *throw.rerolls):
                name = say(role if one is throw else "role_reroll")
                yield Die(one.sides, tuple(one.faces), name, counts and one is best, one.trust)

    yield from shown(task.throw, "role_skill", counts=not task.wild)
    yield from shown(task.wild, "role_wild", counts=True)
    yield from shown(task.damage, "role_damage", counts=task.result.outcome == "success")


def _title(play: Play, item: Item) -> Text:
    if item.said.kind == "unclear" and item.words:
        return say("quoted", words=" ".join(item.words.split())[:80])
    return play.title(item)


def order_lines(play: Play, side: Side) -> list[Line]:
    tasks = {task.item: task for task in side.tasks}
    shown = sorted(filter(_is_shown, side.items), key=lambda item: _STEPS.get(item.said.kind, 1))
    return [_line(play, side, item, tasks.get(item)) for item in shown]


def _is_shown(item: Item) -> bool:
    """An extra die that counted is in its order's line."""
    if item.said.kind in (*BARE_DICE, "reroll"):
        return item.outcome == "void" and bool(item.roll) and not item.withdrawn
    return item.said.kind != "unclear" or item.stands or bool(item.roll)


def _line(play: Play, side: Side, item: Item, task: Task | None) -> Line:
    title = _title(play, item)
    done = item.said.kind if item.outcome == "success" else ""
    if done == "exchange" and item.said.party:
        title = say("exchange_with", party=item.said.party)
    elif item.said.kind in TASKS or done == "advance":
        title = short_title(item.said, play.book, goods=not done)  # a success tells its goods itself
    bases: list[str] = [note.basis for note in item.notes]
    if item.corrected or item.verdict:
        bases.append("ruling")
    if item.outcome in ("void", "pending"):
        head = say(f"{item.outcome}_head", title=title)
    elif task:
        head = _roll_text(play, side, task, title)
        bases += [modifier.basis for modifier in all_modifiers(play, task)]
        bases += ["house"] * bool(task.helped) + ["ruling"] * bool(task.throw and task.throw.by_gm)
    else:
        head = say("plain_head", title=title)
    text = Text.join([head, *dict.fromkeys(note.text for note in item.notes)], " ")
    return Line(text, side.audience, "item", strongest(bases), item.id)


def strongest(bases: Iterable[str]) -> Basis:
    found = set(bases)
    return "ruling" if "ruling" in found else "house" if "house" in found else "book"


def _roll_text(play: Play, side: Side, task: Task, title: Text) -> Text:
    result = task.result
    outcome = say("success_with_raises", n=result.raises) if result.raises else say(result.outcome)
    if result.raises == 1:
        outcome = say("success_with_a_raise")
    if verdict := task.item.verdict:
        return with_reason(say("decided_head", title=title, outcome=outcome), verdict.reason)
    dice = [dice_text(task.throw)] if task.throw else []
    dice += [dice_text(task.wild, say("role_wild"))] if task.wild else []
    hidden = hidden_rules(play, side, task)
    working = working_text(dice, (one for one in all_modifiers(play, task) if one.rule not in hidden))
    if hidden:  # the total would give away what is left out
        return say("secret_head", title=title, outcome=outcome, working=working)
    total = str(result.total).replace("-", "−")
    if _knows_difficulty(play, side, task):
        return say(
            "roll_head",
            title=title,
            outcome=outcome,
            total=total,
            difficulty=task.difficulty,
            working=working,
        )
    return say("blind_head", title=title, outcome=outcome, total=total, working=working)


def _knows_difficulty(play: Play, side: Side, task: Task) -> bool:
    """A target's numbers take a spy, and a closed cell gives nothing away, not even that it is empty."""
    if not play.settings.secrets or task.helped:
        return True
    if task.action.against:
        return bool(play.world.site_at(task.cell)) and task.cell in (*side.faction.spied, *side.spied)
    cell = parse_cell(task.cell)
    return task.cell in side.opened or (cell is not None and cell in side.land)
