"""Any system's state as a tree of named values: find one, compare two, merge three."""

import copy
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from resolver.text import Catalogue
from resolver.turn import State
from resolver.validation import with_nearest
from turnwright.errors import TurnwrightError

say = Catalogue(__file__)

_IDENTITIES = ("name", "cell")

# A system's own way to merge the three lists at a place in its state. None leaves it to `merge`.
ListMerger = Callable[[tuple[str, ...], list[Any], list[Any], list[Any]], list[Any] | None]


@dataclass(frozen=True, slots=True)
class Difference:
    path: tuple[str, ...]
    before: Any  # None where the value was absent
    after: Any


def _branches(node: Any) -> dict[str, Any] | None:
    """A table's values by key, or a list's tables by name. None for a plain value."""
    if isinstance(node, Mapping):
        return dict(node)
    if isinstance(node, list) and all(isinstance(entry, Mapping) for entry in node):
        for identity in _IDENTITIES:
            named = {str(entry[identity]): entry for entry in node if identity in entry}
            if len(named) == len(node):
                return named
    return None


def _under(key: str, *tables: Mapping[str, Any]) -> list[Any]:
    """Each table's value. A state leaves out an empty list or stock, so one that is absent is empty."""
    values = [table.get(key) for table in tables]
    present = [value for value in values if value is not None]
    if all(isinstance(value, list) for value in present):
        return [value or [] for value in values]
    if all(isinstance(value, Mapping) and all(type(n) is int for n in value.values()) for value in present):
        return [value or {} for value in values]
    return values


def value_in(state: State, path: Sequence[str]) -> Any:
    """None if it is absent."""
    node: Any = state
    for step in path:
        node = (_branches(node) or {}).get(step)
    return node


def differences(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    old, new = _branches(before), _branches(after)
    if old is not None and new is not None:
        for key in old | new:
            was, now = _under(key, old, new)
            yield from differences(was, now, (*path, key))
    elif before != after:
        yield Difference(path, before, after)


def merge(
    base: Any, edited: Any, fresh: Any, own: ListMerger | None = None, path: tuple[str, ...] = ()
) -> Any:
    """`fresh`, with what the GM changed between `base` and `edited`. Where both changed, the GM wins."""
    if edited in (base, fresh):
        return fresh
    old, ours, theirs = _branches(base) or {}, _branches(edited), _branches(fresh)
    if ours is not None and theirs is not None:
        merged = {}
        for key in theirs | ours:
            was, by_gm, by_rules = _under(key, old, ours, theirs)
            merged[key] = merge(was, by_gm, by_rules, own, (*path, key))
        # What `_under` made up for one side is left out again if it came to nothing.
        left_out = {key for key in theirs.keys() ^ ours.keys() if merged[key] in ([], {})}
        kept = {key: value for key, value in merged.items() if value is not None and key not in left_out}
        return kept if isinstance(fresh, Mapping) else list(kept.values())
    if isinstance(edited, list) and isinstance(fresh, list):
        was = base or []
        if own and (joined := own(path, was, edited, fresh)) is not None:
            return joined
        return [x for x in fresh if x in edited or x not in was] + [x for x in edited if x not in was + fresh]
    return edited


def with_value(state: State, path: Sequence[str], value: Any) -> State:
    """A copy with one value set. A faction, character or site may be named with no table before it."""
    changed = copy.deepcopy(dict(state))
    node: Any = changed
    for depth, step in enumerate(path[:-1]):
        branches = _branches(node) or {}
        if depth == 0:
            entries = (_branches(entry) or {} for entry in changed.values() if isinstance(entry, list))
            branches = {name: entry for named in entries for name, entry in named.items()} | branches
        key = _key(branches, step)
        if key is None and isinstance(node, dict) and (depth or re.fullmatch("[a-z_]+", step)):
            # A state leaves out empty tables; loading it afterwards names a wrong key.
            key, branches = step, {step: node.setdefault(step, {})}
        if key is None:
            raise TurnwrightError(with_nearest(say("no_such_value", name=step), step, branches))
        node = branches[key]
    if not isinstance(node, dict):
        raise TurnwrightError(say("no_such_value", name=path[-1]))
    node[_key(node, path[-1]) or path[-1]] = value
    return changed


def _key(branches: Mapping[str, Any], step: str) -> str | None:
    return next((key for key in branches if key.casefold() == step.strip().casefold()), None)
