"""How a rule system describes itself to the desk, which knows no system by name.

A system may have a `views` attribute: a subclass of `Views` that overrides what it has to show.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from resolver.draft import Draft, Option, Outcome
from resolver.system import RuleSystem
from resolver.text import Text
from resolver.turn import State

Values = Mapping[str, Any]
Spot = tuple[int, int]  # column and row, from 1
Patch = tuple[Spot, Spot]  # a rectangle's top left and bottom right cells


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a sheet. Two sheets are compared by their labels."""

    label: Text
    value: Text


@dataclass(frozen=True, slots=True)
class Control:
    """One value that the GM can edit. A control left empty takes its key out of the table.

    `words` is a list typed with commas; `choices`, a list ticked from `options`. What is chosen, and
    each of `words`, is stored as a string: the system's `load` converts and checks it.
    """

    path: tuple[str, ...]  # within the entry, such as ("skills", "war")
    label: Text
    kind: Literal["text", "prose", "number", "switch", "choice", "choices", "words"] = "text"
    options: tuple[Option, ...] = ()  # an option with an empty id means "none"
    help: Text | None = None
    listed: bool = False  # it is a column in the list of entries


@dataclass(frozen=True, slots=True)
class Group:
    title: Text | None
    controls: tuple[Control, ...]
    folded: bool = False  # seldom needed


@dataclass(frozen=True, slots=True)
class Form:
    """One table of the state, or one list of tables.

    `entries` hold the values in force, with defaults and the book's own entries filled in. An edit
    writes to the state only the keys that changed, each one whole.
    """

    key: str  # in the state; empty for the values at the state's top
    page: Literal["rules", "sheets", "map"]
    title: Text
    groups: tuple[Group, ...]
    entries: tuple[Values, ...]  # exactly one, if there is no `identity`
    help: Text | None = None
    identity: str = ""  # the key that names an entry of a list: `name`, or `cell` on a map
    labels: Mapping[str, Text] = field(default_factory=dict)  # of entries, where not their own names
    built_in: frozenset[str] = frozenset()  # entries of the book: removing one restores it
    copies_built_in: bool = False  # one of those is written to the state whole when it is changed
    blank: Values = field(default_factory=dict)  # what a new entry starts from
    # Only for actors. A new one is taken from `figures[key]` of the system's `check_sheet`, if it is there.
    player: str = ""  # the key of the forum member who writes for it
    handover: Values = field(default_factory=dict)  # set as well when it passes to a new player
    gms_own: bool = False  # its entries are nobody's sheets, so a change needs no reason
    # For a list that the rules lay out in their own way: a pasted or saved table becomes entries.
    read_table: Callable[[str], Sequence[Values]] | None = None

    @property
    def controls(self) -> list[Control]:
        return [control for group in self.groups for control in group.controls]

    @property
    def takes_tables(self) -> bool:
        return bool(self.identity) and (self.page != "rules" or self.read_table is not None)


@dataclass(frozen=True, slots=True)
class Mark:
    spot: Spot
    kind: Literal["own", "home", "hostile", "site", "fallen"]
    name: Text
    about: Text


@dataclass(frozen=True, slots=True)
class Way:
    """An order, from its actor's home to its target."""

    actor: str
    title: Text
    spots: tuple[Spot, ...]
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Map:
    """All that one viewer may see. Columns are lettered and rows numbered, as in a spreadsheet."""

    extent: Patch
    known: tuple[Patch, ...]  # the rest is fog
    marks: tuple[Mark, ...] = ()
    hazard: tuple[Spot, ...] = ()
    reach: tuple[Spot, ...] = ()  # where the viewer, or for the GM anybody, acts with no penalty
    ways: tuple[Way, ...] = ()
    legend: Mapping[str, Text] = field(default_factory=dict)  # by a mark's kind, `hazard`, `reach` or `fog`


class Views:
    """Every method is pure. These plain ones serve a system that has none of its own."""

    has_map = False

    def sheet_rows(self, state: State, actor: str) -> Sequence[Row]:
        """None for an actor with no sheet."""
        return [Row(Text.same(key), Text.same(_plain(value))) for key, value in _entry(state, actor).items()]

    def growth(self, state: State, actor: str) -> Mapping[Text, int]:
        """The numbers worth plotting from turn to turn, by their labels."""
        return {Text.same(key): value for key, value in _entry(state, actor).items() if type(value) is int}

    def forms(self, state: State) -> Sequence[Form]:
        return ()

    def map(self, state: State, draft: Draft | None, viewer: str | None) -> Map | None:
        """The map at the turn's start with the draft's orders, as one actor knows it, or else the GM."""
        return None

    def with_known(self, state: State, actor: str, cells: str, *, known: bool) -> State:
        """The state in which an actor knows, or does not know, a cell or a rectangle such as `A1:C4`."""
        return state

    def with_secrets(self, state: State, *, secret: bool) -> State:
        """The state in which each actor's results are its own, or else everybody's to read."""
        return state

    def worded_change(self, path: tuple[str, ...], before: Any, after: Any) -> Text | None:
        """How a value has changed, where no form shows it or says it well. None leaves it to the desk.

        `path` is a key of the state or of one entry, such as `("faction", "Oasis", "raised")`.
        An absent value is None.
        """
        return None

    def merged_list(
        self, path: tuple[str, ...], base: list[Any], edited: list[Any], fresh: list[Any]
    ) -> list[Any] | None:
        """A list that both the GM (`edited`) and a correction (`fresh`) changed. None merges its items."""
        return None


def views_of(system: RuleSystem) -> Views:
    views: Views = getattr(system, "views", None) or Views()
    return views


def _entry(state: State, actor: str) -> Values:
    lists = (value for value in state.values() if isinstance(value, list))
    named = (one for entries in lists for one in entries if isinstance(one, Mapping))
    entry: Values = next((one for one in named if one.get("name") == actor), {})
    return {key: value for key, value in entry.items() if key != "name"}


def _plain(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {_plain(item)}" for key, item in value.items())
    return ", ".join(map(_plain, value)) if isinstance(value, list) else str(value)
