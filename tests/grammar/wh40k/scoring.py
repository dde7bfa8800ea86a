"""Scores the reader on model-labelled posts."""

from pathlib import Path

from grammar.wh40k.deeds import SCHEME, Deed
from grammar.wh40k.reader import SURE, read_post
from training.wh40k.labels import scene_named

TEXTS = Path(__file__).with_name("texts")
WAREHOUSE = scene_named("warehouse")
SCENE = WAREHOUSE.context


def label_of(deed, scene):
    """As the labels are written. They name no weapon for two at once."""
    words = {meaning: word for word, meaning in scene.labels.items()}
    said = {name: getattr(deed, name) for name in Deed._fields if name in SCHEME.kinds[deed.kind]}
    if deed.both_hands:
        said["weapon"] = None
    return " ".join([deed.kind, *(words.get(one, str(one[1])) for one in said.items() if one[1])])


def wanted(post):
    return ["cancel"] * post.cancels + [label_of(deed, post.scene) for deed in post.deeds]


def reading(text, scene=WAREHOUSE, sure=SURE):
    statement = read_post(text, scene.context, sure=sure)
    return ["cancel"] * len(statement.cancellations) + [
        label_of(one, scene) for one in statement.declarations
    ]


def verdict(want, got):
    """right (exactly those labels); asked (a question, no false claim); or wrong, a silent miss too."""
    if want == got:
        return "right"
    claims = [found for found in got if found != "unclear"]
    return "asked" if all(claim in want for claim in claims) and len(claims) < len(got) else "wrong"
