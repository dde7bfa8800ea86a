"""Text and rolls become orders, version by version, so that an order is fixed once its die is known."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from grammar.wasteland.declarations import Declaration
from resolver.draft import Option, Question
from resolver.rulings import Docket
from resolver.text import Catalogue
from resolver.wasteland.orders.items import (
    TASKS,
    Change,
    Item,
    Rolled,
    Spoken,
    agree,
    essence,
    likeness,
    merged,
)
from resolver.wasteland.orders.titles import title_of
from resolver.wasteland.orders.versions import Retraction, Version
from resolver.wasteland.state.rulebook import Rulebook
from scraper.posts import Post

say = Catalogue(__file__)

# The kinds that a player could gain by changing in any way once the die is known.
_FIXED_BY_THE_DIE = (*TASKS, "reroll", "damage")


def joined(text: Declaration, comment: Declaration) -> Declaration | None:
    """The one declaration that a text and a roll's comment make, if the comment fits."""
    if text.kind == "unclear":
        fitting = [both for reading in text.readings if (both := joined(reading, comment))]
        return fitting[0] if len(fitting) == 1 and comment.kind != "unclear" else None
    if comment.kind == "unclear":
        named = _named_by(comment)
        return merged(text, named) if named and text.kind in TASKS and agree(text, named) else None
    same_kind = text.kind == comment.kind or (text.kind, comment.kind) == ("help", "order")
    return merged(text, comment) if same_kind and agree(text, comment) else None


def _named_by(comment: Declaration) -> Declaration | None:
    """What a comment with no task in it does name, such as a specialist or a cell."""
    if comment.doubt != "no_action":
        return None
    shared = {}
    for name in ("group", "target", "specialist", "boost"):
        values = {getattr(reading, name) for reading in comment.readings}
        shared[name] = getattr(comment, name) or (
            values.pop() if len(values) == 1 else getattr(comment, name)
        )
    return Declaration("order", comment.span, **shared) if any(shared.values()) else None


class History:
    """One faction's items, in the order first seen."""

    def __init__(self, faction: str, book: Rulebook, docket: Docket) -> None:
        self.items: list[Item] = []
        self._faction, self._book, self._docket = faction, book, docket
        self._tied: dict[str, dict[str, Item]] = {}  # by post, the item of each piece of its text
        self._rolls = 0

    def see(self, version: Version) -> None:
        new = {spoken.id: spoken for spoken in version.spoken}
        earlier = list(self.items)
        self._follow_edits(version, new)
        for retraction in version.retractions:
            self._retract(retraction, version.post, new)
        fresh = [item for spoken in new.values() if (item := self._add_text(spoken))]
        self._add_rolls(version)
        for item in fresh:
            if not item.roll:
                self._restate(item, earlier)

    def _tie(self, item: Item, spoken: Spoken) -> None:
        self._tied.setdefault(spoken.post.id, {})[spoken.id] = item

    def _follow_edits(self, version: Version, new: dict[str, Spoken]) -> None:
        """Takes out of `new` every piece of text that belongs to an item already."""
        post, changed = version.post, []
        for key, item in self._tied.pop(post.id, {}).items():
            if not _is_fixed(item, new[key].said if key in new else None):
                self._reword(item, post, new.pop(key, None))
            elif key in new and self._unchanged(item, new[key].said):
                self._confirm(item, new.pop(key))
            else:
                changed.append((key, item))
        for key, item in changed:
            if same := next((one for one in new.values() if self._unchanged(item, one.said)), None):
                self._confirm(item, new.pop(same.id))
            elif key in new:
                self._alter(item, new.pop(key))
            elif version.excused:
                continue
            elif item.roll and self._unchanged(item, item.roll.said):
                self._take_back_change(item, post)
            elif (successor := _successor(item, new.values())) is not None:
                self._alter(item, new.pop(successor.id))
            elif len(item.texts) < 2:
                item.change = Change(post, item.roll.said if item.roll else None)

    def _reword(self, item: Item, post: Post, spoken: Spoken | None) -> None:
        if spoken:
            item.texts[post.id] = spoken
            self._tie(item, spoken)
        else:
            item.texts.pop(post.id, None)
        if item.texts:
            latest = list(item.texts.values())[-1]
            said = (item.roll and joined(latest.said, item.roll.said)) or latest.said
            # A die's group is not forgotten, or a second edit could name another.
            item.said = replace(said, group=said.group or item.said.group) if item.roll else said
            item.post = latest.post
        elif not item.roll:
            self.items.remove(item)

    def _unchanged(self, item: Item, text: Declaration) -> bool:
        both = joined(text, item.roll.said) if item.roll else None
        return both is not None and essence(both) == essence(item.said)

    def _confirm(self, item: Item, spoken: Spoken) -> None:
        self._tie(item, spoken)
        item.texts[spoken.post.id] = spoken
        self._take_back_change(item, spoken.post)

    def _take_back_change(self, item: Item, post: Post) -> None:
        if item.change and item.change.post.id == post.id:
            item.change = None

    def _alter(self, item: Item, spoken: Spoken) -> None:
        both = (item.roll and joined(spoken.said, item.roll.said)) or spoken.said
        if not _is_fixed(item, spoken.said) or self._only_fills_in(item.said, both):
            item.said = both
            self._confirm(item, spoken)
        else:
            self._tie(item, spoken)
            item.change = Change(spoken.post, both, spoken.excerpt.words)

    def _only_fills_in(self, first: Declaration, later: Declaration) -> bool:
        """Naming the goods, where the GM would have had to ask for them, is no change."""
        action = self._book.actions.find(first.action or "")
        if action and not action.default_want:
            first = replace(first, give=first.give or later.give, want=first.want or later.want)
        return essence(first) == essence(later)

    def _add_text(self, spoken: Spoken) -> Item | None:
        """A new item, unless the text gives again an order of another post that has no roll yet."""
        for item in self.items:
            if not item.roll and not item.withdrawn and _repeats(spoken, item):
                self._reword(item, spoken.post, replace(spoken, said=merged(spoken.said, item.said)))
                return None
        item = Item(spoken.id, spoken.said, spoken.post, {spoken.post.id: spoken})
        self._tie(item, spoken)
        self.items.append(item)
        return item

    def _add_rolls(self, version: Version) -> None:
        rolls = [Rolled(entry, said, place) for place, (entry, said) in enumerate(version.rolls, self._rolls)]
        self._rolls += len(rolls)
        waiting = [item for item in self.items if not item.roll and not item.withdrawn]
        alone = []
        # A comment that says more chooses first, so that a vague one cannot take its order.
        for roll in sorted(rolls, key=lambda roll: -likeness(roll.said, roll.said)):
            if item := best_fit(roll, waiting):
                waiting.remove(item)
                item.roll, item.said = roll, joined(item.said, roll.said) or item.said
            else:
                alone.append(roll)
        for roll in sorted(alone, key=lambda roll: roll.place):
            # A new roll for an order that was changed too late is a roll for what it was changed to.
            changes = (item.change.said for item in self.items if item.change and item.change.said)
            said = next(filter(None, (joined(change, roll.said) for change in changes)), roll.said)
            self.items.append(Item(roll.entry.id, said, roll.entry.post, roll=roll))

    def _restate(self, item: Item, earlier: Sequence[Item]) -> None:
        """Text that fits a die thrown before is that die's order, and not a second one."""
        spoken = item.texts[item.post.id]
        for rolled in earlier:
            if not rolled.roll or rolled.said.kind == "uncommented":
                continue
            if _repeats(spoken, rolled) or self._spells_out(spoken, rolled, rolled.roll):
                self.items.remove(item)
                told = (
                    merged(spoken.said, rolled.said) if spoken.said.kind == rolled.said.kind else spoken.said
                )
                if rolled.said.kind == "unclear":
                    # Only the GM can say what a die was for, once it is known.
                    rolled.said = replace(rolled.said, readings=(told, *rolled.said.readings))
                    self._tied[spoken.post.id].pop(spoken.id)
                else:
                    self._alter(rolled, replace(spoken, said=told))
                return

    def _spells_out(self, spoken: Spoken, rolled: Item, roll: Rolled) -> bool:
        """Whether the text is that of a roll that had none.

        An order with no target may repeat, so in another post one that says more is a second order.
        """
        said, both = spoken.said, joined(spoken.said, roll.said)
        if rolled.texts or not both or _is_another(said, roll.said):
            return False
        may_be_second = said.kind == "order" and not said.target and spoken.post.id != rolled.post.id
        return not may_be_second or self._only_fills_in(rolled.said, both)

    def _retract(self, retraction: Retraction, post: Post, new: dict[str, Spoken]) -> None:
        cancellation = retraction.cancellation
        others = [item for item in self.items if item.post.id != post.id and not item.withdrawn]
        others = [item for item in others if not item.roll or item.said.kind in TASKS]
        unrolled = [item for item in others if not item.roll]
        fitting = [item for item in others if cancellation.fits(item.said)]
        named = (cancellation.kind, cancellation.group, cancellation.action, cancellation.target)
        if not cancellation.everything:
            if not any(named) and not cancellation.specialist:
                fitting = fitting[-1:]
            if cancellation.implied or any(not item.roll for item in fitting):
                fitting = [item for item in fitting if not item.roll]
            if len(fitting) > 1 or not (fitting or cancellation.implied):
                fitting = self._ask_which(retraction, post, fitting or unrolled)
        for item in fitting:
            if not item.roll:
                item.withdraw(say("cancelled"))
            elif cancellation.replaced and (successor := _successor(item, new.values())):
                self._alter(item, new.pop(successor.id))
            else:
                item.change = Change(post, None, retraction.words)

    def _ask_which(self, retraction: Retraction, post: Post, items: list[Item]) -> list[Item]:
        if not items:
            return []
        options = [Option(item.id, title_of(item.said, self._book)) for item in items]
        options += [Option("all", say("cancel_all"))] * (len(items) > 1) + [
            Option("none", say("cancel_none"))
        ]
        text = say("cancels_what", faction=self._faction, words=retraction.words)
        answer = self._docket.ask(
            Question(f"cancel:{retraction.id}", text, tuple(options), actor=self._faction, post=post.id)
        )
        return [item for item in items if answer in (item.id, "all")]


def _is_fixed(item: Item, text: Declaration | None) -> bool:
    """Whether to give the item this text would be to change it after its die.

    The words about any other die may change, but not into another kind of roll or another group's.
    """
    if not item.roll:
        return False
    if item.said.kind in _FIXED_BY_THE_DIE:
        return True
    both = text and joined(text, item.roll.said)
    return bool(text) and not (both and item.said.group in (None, both.group or item.said.group))


def best_fit(roll: Rolled, waiting: Iterable[Item]) -> Item | None:
    """Of the items that have no roll, the one that this roll was made for."""

    def closeness(item: Item) -> tuple[bool, int, bool]:
        return (
            item.said.kind == roll.said.kind,
            likeness(item.said, roll.said),
            roll.entry.post.id in item.texts,
        )

    return max((item for item in waiting if joined(item.said, roll.said)), key=closeness, default=None)


def _repeats(spoken: Spoken, item: Item) -> bool:
    """The same task on the same cell, from another post, and not for a second specialist."""
    said, first = spoken.said, item.said
    if spoken.post.id in item.texts or said.kind != "order" or not said.target:
        return False
    same_task = (said.kind, said.action, said.target) == (first.kind, first.action, first.target)
    return same_task and not _is_another(said, first)


def _is_another(said: Declaration, first: Declaration) -> bool:
    """It is given to another specialist: "the second scout", or Meg where the first was Joe."""
    if not said.specialist or not (first.specialist or said.specialist.isdigit()):
        return False
    return said.specialist != (first.specialist or "1")


def _successor(item: Item, spoken: Iterable[Spoken]) -> Spoken | None:
    """The new order that takes the place of one that has left the text."""
    same_group = [one for one in spoken if one.said.kind in TASKS and one.said.group == item.said.group]
    return max(same_group, key=lambda one: likeness(one.said, item.said), default=None)
