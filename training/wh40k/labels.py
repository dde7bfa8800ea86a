"""Warhammer 40,000 posts with their labels, as LABELS.md describes them."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grammar.wh40k.context import Context, Figure, Weapon
from grammar.wh40k.deeds import SCHEME, Deed
from grammar.wh40k.features import passage_of
from grammar.wh40k.mentions import mentions_in
from grammar.wh40k.post import analyse
from grammar.wh40k.vocabulary import vocabulary_of
from training.labelled import Labelled, deed_of, lines_of, parts_of


@dataclass(frozen=True)
class Scene:
    context: Context
    labels: dict[str, tuple[str, object]]  # each word of a label, as a particular and its value


@dataclass(frozen=True)
class Post:
    text: str
    scene: Scene
    deeds: tuple[Deed, ...]
    cancels: bool


@cache
def scene_named(name: str) -> Scene:
    data = tomllib.loads(Path(__file__).with_name("scenes.toml").read_text(encoding="utf-8"))[name]
    figures = {label: Figure(**fields) for label, fields in data["figures"].items()}
    weapons = {label: Weapon(**fields) for label, fields in data["weapons"].items()}
    labels: dict[str, tuple[str, object]] = {
        choice if value is True else str(value): (choice, value)
        for choice, values in SCHEME.choices.items()
        for value in values[1:]
    }
    labels |= {label: ("target", figure.name) for label, figure in figures.items()}
    labels |= {label: ("weapon", weapon.name) for label, weapon in weapons.items()}
    return Scene(Context([*figures.values()], [*weapons.values()], data["names"]), labels)


def post_of(line: str, scene: Scene) -> Post:
    text, labels = parts_of(line)
    deeds = [
        deed_of(SCHEME, kind, (("shots", int(one)) if one.isdigit() else scene.labels[one] for one in rest))
        for kind, *rest in labels
        if kind != "cancel"
    ]
    return Post(text, scene, tuple(deeds), ["cancel"] in labels)


def load(path: Path) -> list[Post]:
    return [post_of(line, scene_named(path.stem.partition("-")[0])) for line in lines_of(path)]


def labelled(post: Post) -> Labelled:
    vocabulary = vocabulary_of(post.scene.context)
    words = analyse(post.text, vocabulary)
    return Labelled(passage_of(words, mentions_in(words, vocabulary)), post.deeds, post.cancels)


def corpus() -> Iterator[Labelled]:
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        yield from map(labelled, load(path))
