"""A reader's records as JSON."""

from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING

from grammar.span import Span

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def to_json(record: "DataclassInstance") -> dict[str, object]:
    """Its fields that are not empty. A span is a pair of offsets, and a tuple of pairs is a table."""
    values = {field.name: getattr(record, field.name) for field in fields(record)}
    return {name: _plain(value) for name, value in values.items() if value}


def _plain(value: object) -> object:
    if isinstance(value, Span):
        return [value.start, value.end]
    if isinstance(value, tuple):
        return dict(value) if isinstance(value[0], tuple) else [_plain(item) for item in value]
    return to_json(value) if is_dataclass(value) and not isinstance(value, type) else value
