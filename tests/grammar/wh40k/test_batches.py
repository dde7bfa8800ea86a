"""Model-labelled posts that no network was trained on."""

from collections import Counter

import pytest

from tests.grammar.wh40k.scoring import TEXTS, reading, verdict, wanted
from training.wh40k.labels import load


@pytest.mark.parametrize(("scene", "right", "wrong"), [("warehouse", 0.85, 0.02), ("chapel", 0.8, 0.03)])
def test_unseen_posts_are_read_rightly(scene, right, wrong):
    posts = [post for path in TEXTS.glob(f"{scene}-*.txt") for post in load(path)]
    counts = Counter(verdict(wanted(post), reading(post.text, post.scene)) for post in posts)
    assert counts["right"] / len(posts) >= right
    assert counts["wrong"] / len(posts) <= wrong


def test_a_silent_miss_or_a_false_claim_is_wrong():
    assert verdict(["cover", "shoot"], ["cover", "shoot"]) == "right"
    assert verdict(["cover", "shoot"], ["cover", "unclear"]) == "asked"
    assert verdict(["cover", "shoot"], ["cover"]) == "wrong"
    assert verdict(["shoot"], ["cover", "unclear"]) == "wrong"
    assert verdict(["shoot"], ["shoot aimed"]) == "wrong"
