"""The forward pass. A rule system has several networks, which are run side by side along the first axis."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from grammar.network.scheme import Passage, Scheme
from grammar.network.weights import LAYERS, Floats, load

END = "end of text"  # the one feature of a word that is added after the last
# A pointer weighs how far it reaches: in words, by these bounds, and in sentences, up to this many.
WORD_REACHES = (-24, -12, -7, -4, -2, -1, 0, 1, 2, 3, 5, 8, 13, 25)
SENTENCE_REACH = 3
BARRED = -1e4  # the score of what cannot be


@dataclass(frozen=True, slots=True)
class Odds:
    """Probabilities by network and word."""

    kinds: Floats  # none, then each of the scheme's
    cancels: Floats
    particulars: Mapping[str, Floats]  # of a choice, by value; of a pointer, by where it goes


def judge(scheme: Scheme[Any], passage: Passage) -> Odds:
    weights, rows = load(scheme.weights)
    words = _embed([*passage.features, [END]], weights, rows)
    states = _both_ways(words, weights, 0)
    for layer in range(1, LAYERS):
        states = states + _both_ways(states, weights, layer)
    hidden = np.maximum(_linear(np.concatenate([states, words], axis=-1), weights, "hidden"), 0)
    outputs = _linear(hidden[:, :-1], weights, "output")
    bounds = list(accumulate(scheme.outputs, initial=0))
    kinds, cancels, *rest = (outputs[..., start:end] for start, end in pairwise(bounds))
    silent = ~np.array(passage.may_declare)
    kinds[:, silent, 1:] = cancels[:, silent] = BARRED
    chosen = dict(zip(scheme.choices, map(_softmax, rest), strict=False))
    pointed = _point(
        [passage.values[name] for name in scheme.pointers], passage.sentences, rest[-3:], weights
    )
    return Odds(
        _softmax(kinds), _sigmoid(cancels[..., 0]), chosen | dict(zip(scheme.pointers, pointed, strict=True))
    )


def _embed(
    features: Sequence[Sequence[str]], weights: Mapping[str, Floats], rows: Mapping[str, int]
) -> Floats:
    """A word is the sum of its features, in a fixed order so that the last digits never vary."""
    known = [sorted(rows[name] for name in some if name in rows) or [rows[END]] for some in features]
    starts = list(accumulate(map(len, known[:-1]), initial=0))
    used = [row for some in known for row in some]
    vectors = weights["embedding"][:, used] * weights["embedding.scale"][:, used]
    summed: Floats = np.add.reduceat(vectors, starts, axis=1)
    return summed


def _linear(inputs: Floats, weights: Mapping[str, Floats], name: str) -> Floats:
    return inputs @ weights[f"{name}.weight"] + weights[f"{name}.bias"]


def _both_ways(inputs: Floats, weights: Mapping[str, Floats], layer: int) -> Floats:
    """A bidirectional LSTM layer. The backward way is run as if it were more networks."""
    given = _linear(np.concatenate([inputs, inputs[:, ::-1]]), weights, f"layer{layer}")
    recurrent = weights[f"layer{layer}.recurrent"]
    size = recurrent.shape[1]
    gates = np.empty((len(given), 1, 4 * size), np.float32)
    entering, keeping, leaving, news = np.split(gates, 4, axis=-1)
    opened = gates[..., : 3 * size]
    states = np.empty((given.shape[1], len(given), 1, size), np.float32)
    state, cell = np.zeros_like(news), np.zeros_like(news)
    # This loop is most of a reading's time, so it works in place.
    for word, place in zip(given.swapaxes(0, 1)[:, :, None], states, strict=True):
        np.matmul(state, recurrent, out=gates)
        gates += word
        np.tanh(gates, out=gates)
        opened *= 0.5
        opened += 0.5
        cell *= keeping
        cell += entering * news
        state = np.multiply(leaving, np.tanh(cell), out=place)
    forward, backward = np.split(states[:, :, 0].swapaxes(0, 1), 2)
    return np.concatenate([forward, backward[:, ::-1]], axis=-1)


def _point(
    values: Sequence[Sequence[object]],
    sentences: Sequence[int],
    outputs: Sequence[Floats],
    weights: Mapping[str, Floats],
) -> Floats:
    """By pointer, network, word, and where it goes."""
    wordless, queries, keys = (one.reshape(*one.shape[:2], len(values), -1).swapaxes(1, 2) for one in outputs)
    places, numbers = np.arange(len(sentences)), np.array(sentences)
    words_away = np.searchsorted(WORD_REACHES, places - places[:, None], side="right")
    sentences_away = np.clip(numbers - numbers[:, None], -SENTENCE_REACH, SENTENCE_REACH) + SENTENCE_REACH
    scores = (
        queries @ keys.swapaxes(2, 3)
        + weights["by_words"][..., words_away]
        + weights["by_sentences"][..., sentences_away]
    )
    scores += np.array([[[BARRED * (value is None) for value in some]] for some in values], np.float32)
    return _softmax(np.concatenate([wordless, scores], axis=-1)).swapaxes(0, 1)


def _sigmoid(scores: Floats) -> Floats:
    squashed: Floats = (np.tanh(scores / 2) + 1) / 2
    return squashed


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = raised / raised.sum(axis=-1, keepdims=True)
    return shares
