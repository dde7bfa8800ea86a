"""Model-labelled texts. The reader was tuned on all but the unseen ones; none may get worse."""

from collections import Counter
from pathlib import Path

import pytest

from tests.grammar.wasteland.scoring import load, reading, verdict

TEXTS = Path(__file__).with_name("texts")
FILES = sorted(TEXTS.glob("*.jsonl"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_labelled_texts_are_read_rightly(path):
    verdicts = [(verdict(item["expect"], reading(item)), item["text"]) for item in load(path)]
    counts = Counter(word for word, _ in verdicts)
    faults = [row for row in verdicts if row[0] != "right"]
    # The tuning texts lean to story and vague orders, where a question is often the honest answer.
    assert counts["right"] >= (0.93 if path.stem == "tuning" else 0.95) * len(verdicts), faults
    assert counts["wrong"] <= 0.01 * len(verdicts), faults


def test_unseen_texts_are_read_rightly():
    items = [item for path in (TEXTS / "unseen").glob("*.jsonl") for item in load(path)]
    counts = Counter(verdict(item["expect"], reading(item)) for item in items)
    assert counts["right"] / len(items) >= 0.9
    assert counts["wrong"] / len(items) <= 0.02
