"""What each specialist is sent to do: an order's target, and the order that a helper helps."""

from dataclasses import replace

from resolver.orders.answers import ask_for
from resolver.text import Catalogue, Text
from resolver.wasteland.land.cells import Cell, parse_cell
from resolver.wasteland.orders.items import Item
from resolver.wasteland.state.rulebook import UNCOVERED
from resolver.wasteland.state.world import site_label
from resolver.wasteland.steps.asking import as_option, question
from resolver.wasteland.steps.matching import mentions, narrowed
from resolver.wasteland.steps.play import Play, Side, Task

say = Catalogue(__file__)

_MOST_SUGGESTIONS = 12
_UNSKILLED_DIE = 4


def assign(play: Play, side: Side) -> list[Task]:
    """The orders and helpers as posted, but no helper before its order."""
    orders = {item: _task(play, side, item) for item in side.declared("order")}
    tasks = [task for task in orders.values() if task.item.stands]
    known = list(tasks)
    tasks += filter(None, (_helper(play, side, item, known) for item in side.declared("help")))
    place = {item: number for number, item in enumerate(side.items)}
    return sorted(tasks, key=lambda task: max(place[task.item], place[(task.helped or task).item]))


def _task(play: Play, side: Side, item: Item) -> Task:
    action = play.book.actions.find(item.said.action or "") or play.book.actions[UNCOVERED]
    skill, home = item.skill or action.skill, side.faction.home
    sides = side.faction.skills.get(skill, _UNSKILLED_DIE)
    group = item.said.group if item.corrected and item.said.group else action.group
    if group != item.said.group:
        item.said = replace(item.said, group=group)
    task = Task(item, action, group, skill, sides, item.said.target or home)
    aimed_at_itself = action.against and task.cell == home
    aimless = not item.said.target and (action.success.open or not play.settings.no_target_is_home)
    if (aimed_at_itself or aimless) and not item.verdict:
        _ask_target(play, side, task)
    return task


def _ask_target(play: Play, side: Side, task: Task) -> None:
    item, world, home = task.item, play.world, side.faction.home
    options = {"home": say("at_home")}
    if task.action.against:
        known = [name for cell, name in world.landmarks.items() if cell in side.land and name != home]
        options = {name: _place_label(play, name) for name in known[:_MOST_SUGGESTIONS]}
    text = say("own_home" if item.said.target else "no_target", order=play.title(item))
    asked = question(side, "target", item, text, options | {"void": say("make_void")}, "text")
    answer = ask_for(play.docket, asked, parse_cell)
    if answer == "void":
        item.void(say("had_no_target"), "ruling")
    elif isinstance(answer, Cell) or answer not in (None, "home"):
        task.cell = str(answer)
        item.said = replace(item.said, target=task.cell)
    elif answer is None:
        task.held = bool(task.action.against) or not play.settings.no_target_is_home


def _place_label(play: Play, cell: str) -> Text:
    home = play.world.homes.get(cell)
    return Text.join([cell, home.name if home else site_label(play.world.sites[cell])], ": ")


def _helper(play: Play, side: Side, item: Item, orders: list[Task]) -> Task | None:
    said = item.said
    fitting = [task for task in orders if mentions(said, task.item.said)]
    fitting = fitting or [task for task in orders if said.target and said.target == task.item.said.target]
    throw = side.throws.get(item)
    fitting = narrowed(
        fitting,
        lambda task: said.target == task.item.said.target,
        lambda task: bool(said.helped) and said.helped == task.item.said.specialist,
        lambda task: throw is not None and task.sides == throw.sides,
    )
    # Of two orders for one task only the first can stand.
    distinct = {(task.action.name, task.item.said.target or task.item.id): task for task in reversed(fitting)}
    fitting = list(reversed(distinct.values()))
    helped = fitting[0] if fitting else None
    if len(fitting) != 1:
        choices = {task.item.id: task for task in fitting or orders}
        options = {key: as_option(play, task.item) for key, task in choices.items()} | {
            "void": say("make_void")
        }
        answer = play.docket.ask(question(side, "helps", item, say("helps_whom", words=item.words), options))
        helped = choices.get(answer) if answer else helped
        if answer == "void":
            item.void(say("nobody_to_help"), "ruling")
    if not helped:
        return None
    group = said.group or helped.group
    item.said = replace(said, group=group, action=helped.action.name, target=helped.item.said.target)
    return Task(item, helped.action, group, helped.skill, helped.sides, helped.cell, helped)
