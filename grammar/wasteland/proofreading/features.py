"""What the networks are told of each word. They see no cell's or faction's name."""

from collections.abc import Sequence
from itertools import accumulate

from grammar.language.words import Word
from grammar.network.features import senses_of, spelling_of
from grammar.network.scheme import Passage
from grammar.wasteland.sentence.cells import CELLS

_CELLS = (*CELLS, "times_or_cell")
_VALUED = frozenset(
    (
        "action",
        "skill",
        "hint",
        "kind",
        "slang",
        "group",
        "role",
        "resource",
        "cue",
        "preposition",
        "auxiliary",
        "ordinal",
    )
)


def passage_of(words: Sequence[Word], *, comment: bool) -> Passage:
    """Only posts are proofread, but the networks learn from roll comments too."""
    cells = [word.text if word.has(*_CELLS) else None for word in words]
    features = []
    for index, word in enumerate(words):
        some = [
            *senses_of(word, _VALUED),
            *(f"form:{form}" for form in word.form),
            "comment" if comment else "post",
        ]
        if cells[index]:
            some += ["cell:again"] * (cells.index(word.text) < index)
        elif not word.has("dice"):
            some += spelling_of(word)
        features.append(some + ["told"] * word.told + ["capital"] * word.typed[:1].isupper())
    sentences = list(accumulate((word.has("end", "newline") for word in words[:-1]), initial=0))
    may_declare = [word.text[:1].isalnum() for word in words]
    return Passage(
        features, sentences, may_declare, {"target": cells, "number": [_number(word) for word in words]}
    )


def _number(word: Word) -> int | None:
    digits = word.value("number") or word.value("times") or (word.has("times_or_cell") and word.text[1:])
    return int(digits) if digits else None
