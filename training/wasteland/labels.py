"""Wasteland comments and posts with their labels, as LABELS.md describes them."""

import re
from collections.abc import Iterator
from pathlib import Path

from grammar.language.masking import mask
from grammar.wasteland.context import Context
from grammar.wasteland.declarations import GROUPS, RESOURCES
from grammar.wasteland.proofreading.features import passage_of
from grammar.wasteland.proofreading.gists import SCHEME
from grammar.wasteland.sentence.syntax import words_of
from grammar.wasteland.vocabulary import vocabulary_of
from training.labelled import Labelled, deed_of, lines_of, parts_of

_RESOURCE = "|".join(RESOURCES)
_PARTICULAR = re.compile(
    rf"(?P<group>{'|'.join(GROUPS)})|(?P<target>[A-Z]{{1,2}}[0-9]+)|(?P<number>[0-9]+)"
    rf"|(?P<give>{_RESOURCE})?>(?P<want>{_RESOURCE})?|\+(?P<chems>chems)|\+(?P<double_ammo>double_ammo)"
)


def labelled(line: str) -> Labelled:
    text, labels = parts_of(line[2:])
    comment = {"c ": True, "p ": False}[line[:2]]
    words = words_of(mask(text, quoted_lines=not comment), vocabulary_of(Context()).lexicon)
    gists = tuple(deed_of(SCHEME, kind, _particulars(rest)) for kind, *rest in labels)
    return Labelled(passage_of(words, comment=comment), gists)


def _particulars(words: list[str]) -> Iterator[tuple[str, object]]:
    for word in words:
        if not (match := _PARTICULAR.fullmatch(word)):
            raise ValueError(f"{word} is no particular")
        for name, value in match.groupdict().items():
            if value:
                yield name, int(value) if name == "number" else value == name or value


def corpus() -> Iterator[Labelled]:
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        yield from map(labelled, lines_of(path))
