"""A model-labelled text, as the networks are trained on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grammar.network.scheme import Passage, Scheme


@dataclass(frozen=True)
class Labelled:
    passage: Passage
    deeds: tuple[Any, ...]
    cancels: bool = False


def lines_of(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]


def parts_of(line: str) -> tuple[str, list[list[str]]]:
    """A line's text, and the words of each of its labels."""
    text, _, label = line.rpartition(" => ")
    return text.replace("\\n", "\n"), [part.split() for part in label.split(";") if part.strip() != "none"]


def deed_of(scheme: Scheme[Any], kind: str, particulars: Iterator[tuple[str, object]]) -> Any:
    said = dict(particulars)
    if strays := said.keys() - set(scheme.kinds[kind]):
        raise ValueError(f"{kind} has no {', '.join(strays)}")
    return scheme.deed(kind, **said)
