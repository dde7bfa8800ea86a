"""Tables that people type become models, and each mistake is named with its place and the way out."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails
from rapidfuzz import fuzz, process

from resolver.errors import ResolverError
from resolver.text import Catalogue, Text

say = Catalogue(__file__)

MOST_MISTAKES = 8
_NEEDS = {
    "int": "number",
    "float": "fraction",
    "string_too_short": "something",
    "too_short": "something",
    "string": "text",
    "path": "text",
    "bool": "switch",
    "list": "list",
    "tuple": "list",
    "dict": "table",
    "model": "table",
    "datetime": "time",
    "timezone": "time",
    "time": "hour",
    "greater": "at_least",
    "less": "at_most",
}


def folded(value: Any) -> Any:
    """A typed word without its letter case and padding. Anything else is left for its own check."""
    return value.strip().lower() if isinstance(value, str) else value


def with_folded_keys(table: Mapping[Any, Any]) -> dict[str, Any]:
    return {folded(str(key)): value for key, value in table.items()}


def as_toml(value: object) -> str:
    """A string, a number or a list. JSON is TOML, but for one control character that it leaves bare."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


class Table(BaseModel):
    """A typed table: its keys may be in any letter case, and an unknown one is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, populate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, table: Any) -> Any:
        return with_folded_keys(table) if isinstance(table, Mapping) else table


class Mistake(ValueError):
    """Raised by a model's validator, to give its own wording."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.en)
        self.text = text


Model = TypeVar("Model", bound=BaseModel)


def validate(model: type[Model], table: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        # A list whose only entry is at fault is also reported as too short.
        details = [detail for detail in error.errors() if detail["type"] != "too_short" or _is_short(detail)]
    mistakes = [_describe(detail, model, table) for detail in details[:MOST_MISTAKES]]
    if len(details) > MOST_MISTAKES:
        mistakes.append(say("more_mistakes", n=len(details) - MOST_MISTAKES))
    raise ResolverError(Text.join(mistakes, "\n"))


def _is_short(detail: ErrorDetails) -> bool:
    return bool(len(detail["input"]) < detail.get("ctx", {}).get("min_length", 1))


def nearest(name: str, known: Iterable[str]) -> str | None:
    match = process.extractOne(name, list(known), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=55)
    return match[0] if match else None


def with_nearest(problem: Text, name: str, known: Iterable[str]) -> Text:
    """The problem, and the known name that was probably meant."""
    meant = nearest(name, known)
    return Text.join([problem, say("nearest", name=meant)], " ") if meant else problem


def _describe(detail: ErrorDetails, model: type[BaseModel], table: Mapping[str, Any]) -> Text:
    place, kind, context = _place(detail["loc"], table), detail["type"], detail.get("ctx", {})
    # A misplaced table may hold a password.
    value = "…" if isinstance(detail["input"], Mapping | list) else str(detail["input"])[:60]
    if kind == "extra_forbidden":
        keys = _keys_at(model, detail["loc"][:-1])
        return with_nearest(say("key_unknown", place=place), str(detail["loc"][-1]), keys)
    if kind == "missing":
        return say("key_missing", place=place)
    if kind in ("literal_error", "enum"):
        choices = [word or number for word, number in re.findall(r"'([^']*)'|(\d+)", context["expected"])]
        problem = say("value_choice", place=place, value=value, choices=", ".join(choices))
        return with_nearest(problem, value, choices)
    if isinstance(own := context.get("error"), Mistake):
        return say("value_other", place=place, problem=own.text) if place else own.text
    need = next((need for prefix, need in _NEEDS.items() if kind.startswith(prefix)), "other")
    limit = next(iter(context.values()), "")
    return say("value_wrong", place=place, value=value, need=say(f"need_{need}", limit=limit))


def _place(location: Sequence[int | str], table: Any) -> str:
    """`faction “Oasis” → skills → war`: an entry of a list goes by its name where it has one."""
    steps: list[str] = []
    for step in location:
        if isinstance(step, int) and isinstance(table, list | tuple) and steps and step < len(table):
            table = table[step]
            name = _entry(table, "name") or _entry(table, "cell")
            steps[-1] += f" “{name}”" if name else f" #{step + 1}"
        elif step != "[key]":
            table = _entry(table, str(step))
            steps.append(str(step))
    return " → ".join(steps)


def _entry(table: Any, key: str) -> Any:
    items = table.items() if isinstance(table, Mapping) else ()
    return next((value for name, value in items if str(name).lower() == key.lower()), None)


def _keys_at(model: type[BaseModel], location: Sequence[int | str]) -> list[str]:
    for step in location:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if isinstance(step, str) and step in fields:
            model = next(_models_in(fields[step].annotation), model)
    return [field.alias or name for name, field in model.model_fields.items()]


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
