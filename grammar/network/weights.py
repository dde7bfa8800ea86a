"""The stored weights, laid out for a quick forward pass. The first axis of each is the network."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

LAYERS = 2


@cache
def load(path: Path) -> tuple[dict[str, Floats], dict[str, int]]:
    """With each feature's row. All are stored in eight bits with a scale to a row; the embedding stays so."""
    with np.load(path) as file:
        stored = dict(file)

    def whole(name: str) -> Floats:
        scaled: Floats = stored[name] * stored[f"{name}.scale"].astype(np.float32)
        return scaled

    def of_layer(layer: int, part: str) -> Floats:
        return _gates(np.concatenate([whole(f"{way}{layer}.{part}") for way in ("forward", "backward")]))

    weights = {name: whole(name) for name in ("by_words", "by_sentences")}
    weights |= {
        "embedding": stored["embedding"],
        "embedding.scale": stored["embedding.scale"].astype(np.float32),
    }
    for name in (f"{layer}.{part}" for layer in ("hidden", "output") for part in ("weight", "bias")):
        weights[name] = _by_column(whole(name))
    for layer in range(LAYERS):
        for part in ("weight", "recurrent", "bias"):
            weights[f"layer{layer}.{part}"] = _by_column(of_layer(layer, part))
    features = stored["features"].tobytes().decode().split("\t")
    return weights, {feature: row for row, feature in enumerate(features)}


def _gates(weights: Floats) -> Floats:
    """PyTorch's three sigmoid gates are put first and halved: a sigmoid is (tanh(x / 2) + 1) / 2."""
    entering, keeping, news, leaving = np.split(weights, 4, axis=1)
    return np.concatenate([entering / 2, keeping / 2, leaving / 2, news], axis=1)


def _by_column(weights: Floats) -> Floats:
    """A column for each output; a bias is one row."""
    return np.ascontiguousarray(weights.reshape(*weights.shape[:2], -1).swapaxes(1, 2))
