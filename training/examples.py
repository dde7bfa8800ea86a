"""Labelled texts as arrays."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from grammar.network.forward import END
from grammar.network.scheme import FIRST_WORD, NOWHERE, UNKNOWN, UNNAMED, Passage, Scheme
from training.labelled import Labelled

IGNORED = -1  # a choice that the deed's kind does not have
# A rarer feature is left out: the network would only learn its texts by heart.
FEWEST_TEXTS = {"word": 8, "letters": 12}
FEWEST_TEXTS_OF_OTHERS = 3


@dataclass(frozen=True)
class Example:
    """Words are counted with the one that is added at the end."""

    features: np.ndarray  # their rows, word after word
    owners: np.ndarray  # the word of each
    sentences: np.ndarray  # by word
    may_declare: np.ndarray  # by word
    pointable: np.ndarray  # by pointer and word
    unknown: np.ndarray  # by pointer and place: whether pointing there makes a deed unclear
    cancels: bool
    kinds: np.ndarray  # by deed
    choices: np.ndarray  # by deed and choice
    pointed: np.ndarray  # by deed, pointer and place: whether pointing there is right


def common_features(passages: Sequence[Passage]) -> list[str]:
    counts = Counter(
        feature for one in passages for feature in {name for some in one.features for name in some}
    )
    common = (
        feature
        for feature, count in counts.items()
        if count >= FEWEST_TEXTS.get(feature.partition(":")[0], FEWEST_TEXTS_OF_OTHERS)
    )
    return [END, *sorted(common)]


def example_of(scheme: Scheme[Any], text: Labelled, rows: Mapping[str, int]) -> Example:
    passage = text.passage
    known = [[rows[name] for name in some if name in rows] for some in (*passage.features, [END])]
    deeds = [deed for deed, _ in groupby(text.deeds)]
    choices = [
        [
            values.index(getattr(deed, name)) if name in scheme.kinds[deed.kind] else IGNORED
            for name, values in scheme.choices.items()
        ]
        for deed in deeds
    ]
    pointed = [[_right_places(scheme, passage, deed, name) for name in scheme.pointers] for deed in deeds]
    return Example(
        features=np.array([row for some in known for row in sorted(some)]),
        owners=np.array([word for word, some in enumerate(known) for _ in some]),
        sentences=np.array([*passage.sentences, 0]),
        may_declare=np.array([*passage.may_declare, False]),
        pointable=np.array(
            [[value is not None for value in (*passage.values[name], None)] for name in scheme.pointers]
        ),
        unknown=np.array(
            [[value == UNKNOWN for value in _places(scheme, passage, name)] for name in scheme.pointers]
        ),
        cancels=text.cancels,
        kinds=np.array([1 + list(scheme.kinds).index(deed.kind) for deed in deeds], int),
        choices=np.array(choices, int).reshape(len(deeds), len(scheme.choices)),
        pointed=np.array(pointed, bool).reshape(len(deeds), len(scheme.pointers), FIRST_WORD + len(known)),
    )


def _places(scheme: Scheme[Any], passage: Passage, pointer: str) -> list[object]:
    return [None, scheme.pointers[pointer], *passage.values[pointer], None]


def _right_places(scheme: Scheme[Any], passage: Passage, deed: Any, pointer: str) -> list[bool]:
    """Where no word gives the label's value, the network is to point at an unknown one, and so ask."""
    values = _places(scheme, passage, pointer)
    wanted = getattr(deed, pointer)
    if pointer not in scheme.kinds[deed.kind]:
        return [True] * len(values)
    if wanted is None:
        return [place == NOWHERE for place in range(len(values))]
    right = [value == wanted for value in values]
    return (
        right if any(right) else [value == UNKNOWN or place == UNNAMED for place, value in enumerate(values)]
    )
