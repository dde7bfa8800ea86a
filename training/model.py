"""The network of grammar/network/forward.py in PyTorch, with its loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from grammar.network.features import LISTED, SPELLED
from grammar.network.forward import BARRED, SENTENCE_REACH, WORD_REACHES
from grammar.network.scheme import FIRST_WORD, KEY_SIZE, Scheme
from grammar.network.weights import LAYERS
from training.examples import IGNORED, Example

DROPOUT = 0.25
# How often a word is robbed of its spelling or of its senses, so that the network can do with either.
UNSPELLED, UNLISTED, ANY_FEATURE = 0.15, 0.08, 0.04
REACH_GAIN = 3  # these few weights would otherwise learn too slowly


@dataclass(frozen=True)
class Batch:
    """The fields of Example, padded and stacked. `features` and `owners` run through all the texts."""

    features: Tensor
    owners: Tensor
    sentences: Tensor
    may_declare: Tensor
    pointable: Tensor
    unknown: Tensor
    cancels: Tensor
    kinds: Tensor
    choices: Tensor
    pointed: Tensor


def batch_of(examples: Sequence[Example]) -> Batch:
    longest = max(len(one.sentences) for one in examples)
    return Batch(
        features=torch.from_numpy(np.concatenate([one.features for one in examples])),
        owners=torch.from_numpy(np.concatenate([one.owners + n * longest for n, one in enumerate(examples)])),
        cancels=torch.tensor([one.cancels for one in examples]),
        **{
            name: _padded([getattr(one, name) for one in examples])
            for name in ("sentences", "may_declare", "pointable", "unknown", "kinds", "choices", "pointed")
        },
    )


def _padded(arrays: Sequence[np.ndarray]) -> Tensor:
    stacked = np.zeros((len(arrays), *np.max([one.shape for one in arrays], axis=0)), arrays[0].dtype)
    for row, one in zip(stacked, arrays, strict=True):
        row[tuple(map(slice, one.shape))] = one
    return torch.from_numpy(stacked)


class Network(nn.Module):
    def __init__(self, scheme: Scheme[Any], features: Sequence[str], size: int) -> None:
        super().__init__()
        self.shares, self.pointers = scheme.outputs, len(scheme.pointers)
        self.points = torch.tensor(
            [[name in some for some in ((), *scheme.kinds.values())] for name in scheme.pointers]
        )
        self.spelled = torch.tensor([name.startswith(SPELLED) for name in features])
        self.listed = torch.tensor([name.startswith(LISTED) for name in features])
        spread = torch.where(self.spelled, 0.02, 0.12)[:, None]
        self.embedding = nn.Parameter(torch.randn(len(features), size) * spread)
        self.layers = nn.ModuleList(
            nn.LSTM(2 * size if layer else size, size, bidirectional=True, batch_first=True)
            for layer in range(LAYERS)
        )
        self.hidden = nn.Linear(3 * size, 2 * size)
        self.output = nn.Linear(2 * size, sum(self.shares))
        self.output.bias.data[0], self.output.bias.data[self.shares[0]] = 5, -6  # most words declare nothing
        self.by_words = nn.Parameter(torch.zeros(self.pointers, len(WORD_REACHES) + 1))
        self.by_sentences = nn.Parameter(torch.zeros(self.pointers, 2 * SENTENCE_REACH + 1))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor, list[Tensor], Tensor]:
        """Log odds of kinds, scores of a cancellation, log odds of each choice, and odds of the pointers."""
        words = self._embed(batch)
        states = self.layers[0](self._dropped(words))[0]
        for layer in self.layers[1:]:
            states = states + layer(self._dropped(states))[0]
        outputs = self.output(self.hidden(self._dropped(torch.cat([states, words], -1))).relu())
        kinds, cancels, *choices, nowhere, queries, keys = outputs.split(self.shares, -1)
        silent = ~batch.may_declare[..., None]
        kinds = kinds.masked_fill(silent & (torch.arange(self.shares[0]) > 0), BARRED)
        return (
            kinds.log_softmax(-1),
            cancels.masked_fill(silent, BARRED)[..., 0],
            [one.log_softmax(-1) for one in choices],
            self._point(batch, nowhere, queries, keys),
        )

    def _embed(self, batch: Batch) -> Tensor:
        features, owners = batch.features, batch.owners
        if self.training:
            luck = torch.rand(batch.sentences.numel())[owners]
            lost = (self.spelled[features] & (luck < UNSPELLED)) | (
                self.listed[features] & (luck > 1 - UNLISTED)
            )
            kept = ~lost & (torch.rand(len(features)) > ANY_FEATURE)
            features, owners = features[kept], owners[kept]
        starts = torch.searchsorted(owners, torch.arange(batch.sentences.numel()))
        return functional.embedding_bag(features, self.embedding, starts, mode="sum").view(
            *batch.sentences.shape, -1
        )

    def _dropped(self, states: Tensor) -> Tensor:
        """The same units are dropped at every word of a text."""
        return states * functional.dropout(torch.ones_like(states[:, :1]), DROPOUT, self.training)

    def _point(self, batch: Batch, nowhere: Tensor, queries: Tensor, keys: Tensor) -> Tensor:
        nowhere, queries, keys = (
            one.unflatten(-1, (self.pointers, size)).transpose(1, 2)
            for one, size in ((nowhere, FIRST_WORD), (queries, KEY_SIZE), (keys, KEY_SIZE))
        )
        places = torch.arange(batch.sentences.shape[1])
        words_away = torch.bucketize(places - places[:, None], torch.tensor(WORD_REACHES), right=True)
        sentences_away = (batch.sentences[:, None] - batch.sentences[..., None]).clamp(
            -SENTENCE_REACH, SENTENCE_REACH
        )
        by_sentences = (
            functional.one_hot(sentences_away + SENTENCE_REACH, 2 * SENTENCE_REACH + 1).float()
            @ self.by_sentences.T
        )
        scores = queries @ keys.mT / KEY_SIZE**0.5 + REACH_GAIN * (
            self.by_words[:, words_away] + by_sentences.permute(0, 3, 1, 2)
        )
        return torch.cat([nowhere, scores.masked_fill(~batch.pointable[:, :, None], BARRED)], -1).softmax(-1)

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights under the names that the reader loads, with the constant factors multiplied in."""
        found = {
            "embedding": self.embedding,
            "hidden.weight": self.hidden.weight,
            "hidden.bias": self.hidden.bias,
        }
        factors = torch.cat(
            [torch.ones(sum(self.shares[:-1])), torch.full((self.shares[-1],), KEY_SIZE**-0.5)]
        )
        found |= {
            "output.weight": self.output.weight * factors[:, None],
            "output.bias": self.output.bias * factors,
        }
        found |= {"by_words": self.by_words * REACH_GAIN, "by_sentences": self.by_sentences * REACH_GAIN}
        for number, layer in enumerate(self.layers):
            own = layer.state_dict()
            for way, suffix in (("forward", "l0"), ("backward", "l0_reverse")):
                found[f"{way}{number}.weight"] = own[f"weight_ih_{suffix}"]
                found[f"{way}{number}.recurrent"] = own[f"weight_hh_{suffix}"]
                found[f"{way}{number}.bias"] = own[f"bias_ih_{suffix}"] + own[f"bias_hh_{suffix}"]
        return {name: weight.detach().numpy() for name, weight in found.items()}


def _with_unknowns_unclear(kinds: Tensor, pointers: Tensor, unknown: Tensor, points: Tensor) -> Tensor:
    """A shot at "the ork" is rightly told as a shot, with a pointer that goes to an unknown name."""
    astray = (pointers @ unknown.float()[..., None]) * points[:, None]  # by text, pointer, word and kind
    unclear = kinds[..., -1].exp() + (kinds.exp() * (1 - (1 - astray).prod(1))).sum(-1)
    return torch.cat([kinds[..., :-1], (unclear + 1e-12).log()[..., None]], -1)


def loss(network: Network, batch: Batch) -> Tensor:
    """Labels do not say which words tell of a deed, so this sums over every way of placing them in order."""
    kinds, cancels, choices, pointers = network(batch)
    kinds = _with_unknowns_unclear(kinds, pointers, batch.unknown, network.points)
    texts, words, deeds = *kinds.shape[:2], batch.kinds.shape[1]
    told = kinds.gather(2, batch.kinds[:, None].expand(-1, words, -1)) - kinds[..., :1]
    for index, odds in enumerate(choices):
        right = batch.choices[:, None, :, index].expand(-1, words, -1)
        told = told + odds.gather(2, right.clamp(min=0)) * (right != IGNORED)
    told = told + (pointers @ batch.pointed.float().permute(0, 2, 3, 1) + 1e-9).log().sum(1)
    # `before` is the weight of all ways to tell the earlier deeds ahead of each word, against silence.
    before, totals = torch.zeros(texts, words), [torch.zeros(texts)]
    for deed in range(deeds):
        retold = functional.softplus(told[..., deed]).cumsum(1)
        through = retold + (before + told[..., deed] - retold).logcumsumexp(1)
        totals.append(through[:, -1])
        before = functional.pad(through[:, :-1], (1, 0), value=BARRED)
    counts = (batch.kinds > 0).sum(1, keepdim=True)
    of_deeds = torch.stack(totals, 1).gather(1, counts)[:, 0] + kinds[..., 0].sum(1)
    uncancelled = functional.logsigmoid(-cancels).sum(1)
    of_cancelling = torch.where(batch.cancels, (-torch.expm1(uncancelled - 1e-7)).log(), uncancelled)
    return -(of_deeds + of_cancelling).mean()
