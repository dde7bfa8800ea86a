"""Trains a reader's networks on its corpus, and writes them where the reader loads them."""

import argparse
import math
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from grammar.network.scheme import Scheme
from grammar.wasteland.proofreading import gists
from grammar.wh40k import deeds
from training.examples import Example, common_features, example_of
from training.labelled import Labelled
from training.model import Network, batch_of, loss
from training.wasteland import labels as wasteland
from training.wh40k import labels as wh40k

BATCH = 48
LEARNING_RATE = 5e-3
WEIGHT_DECAY = 0.1


@dataclass(frozen=True)
class Recipe:
    scheme: Scheme[Any]
    corpus: Callable[[], Iterable[Labelled]]
    networks: int
    size: int  # of a word's vector, and of a state
    epochs: int


RECIPES = {
    "wasteland": Recipe(gists.SCHEME, wasteland.corpus, networks=3, size=64, epochs=12),
    "wh40k": Recipe(deeds.SCHEME, wh40k.corpus, networks=4, size=96, epochs=9),
}


def prepare(scheme: Scheme[Any], texts: Sequence[Labelled]) -> tuple[list[Example], list[str]]:
    """A text is left out if it has too few words that may declare for its labels."""
    features = common_features([text.passage for text in texts])
    rows = {feature: row for row, feature in enumerate(features)}
    usable = [one for one in texts if sum(one.passage.may_declare) >= max(1, one.cancels + len(one.deeds))]
    return [example_of(scheme, text, rows) for text in usable], features


def train(
    recipe: Recipe, examples: Sequence[Example], features: Sequence[str], seed: int
) -> dict[str, np.ndarray]:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    luck = random.Random(seed)
    network = Network(recipe.scheme, features, recipe.size)
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True
    )
    steps = recipe.epochs * math.ceil(len(examples) / BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, steps, pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    for epoch in range(recipe.epochs):
        # Texts of like length go together, so that little is padding.
        order = sorted(examples, key=lambda one: len(one.sentences) + 2 * luck.random())
        batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
        total = 0.0
        for some in luck.sample(batches, len(batches)):
            cost = loss(network, batch_of(some))
            optimiser.zero_grad()
            cost.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimiser.step()
            schedule.step()
            total += cost.item()
        print(f"network {seed}, epoch {epoch + 1}: loss {total / len(batches):.3f}", flush=True)
    return network.arrays()


def save(networks: Sequence[Mapping[str, np.ndarray]], features: Sequence[str], path: Path) -> None:
    stored = {"features": np.frombuffer("\t".join(features).encode(), np.uint8)}
    for name in networks[0]:
        weights = np.stack([network[name] for network in networks])
        scale = (np.abs(weights).max(axis=-1, keepdims=True) / 127 + 1e-6).astype(np.float16)
        stored |= {
            name: np.clip(np.round(weights / scale), -127, 127).astype(np.int8),
            f"{name}.scale": scale,
        }
    np.savez_compressed(path, **stored)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=RECIPES)
    recipe = RECIPES[parser.parse_args().system]
    examples, features = prepare(recipe.scheme, list(recipe.corpus()))
    with ProcessPoolExecutor() as pool:
        networks = list(pool.map(partial(train, recipe, examples, features), range(recipe.networks)))
    save(networks, features, recipe.scheme.weights)


if __name__ == "__main__":
    main()
