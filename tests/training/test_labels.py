from pathlib import Path

import pytest

import training
from grammar.wasteland.proofreading.gists import Gist
from grammar.wh40k.deeds import Deed
from tests.grammar.wh40k.scoring import TEXTS
from training.labelled import lines_of
from training.wasteland import labels as wasteland
from training.wh40k import labels as wh40k

FOLDER = Path(training.__file__).parent


def test_a_warhammer_line():
    post = wh40k.post_of(r"Отбой.\nБах => cancel; shoot pistol ork2 2 limb", wh40k.scene_named("warehouse"))
    assert (post.text, post.cancels) == ("Отбой.\nБах", True)
    assert post.deeds == (Deed("shoot", "Болт-пистолет", "Орк со стрелялом", shots=2, part="limb"),)


def test_a_wasteland_line():
    found = wasteland.labelled("p Торг в С-11, найм => barter C11 ammo>caps +chems; hire scout 2")
    assert found.deeds == (Gist("barter", None, "C11", "ammo", "caps", True), Gist("hire", "scout", number=2))
    assert "C11" in found.passage.values["target"]


def test_a_particular_of_another_kind_is_refused():
    with pytest.raises(ValueError, match="cover has no burst"):
        wh40k.post_of("Ложусь => cover burst", wh40k.scene_named("warehouse"))


def test_the_networks_were_not_trained_on_the_scored_posts():
    """Two writers may well hit on the same short post."""
    trained = {post.text for path in (FOLDER / "wh40k").glob("*.txt") for post in wh40k.load(path)}
    scored = [post.text for path in TEXTS.glob("*.txt") for post in wh40k.load(path)]
    assert scored
    assert [text for text in scored if text in trained and len(text) > 50] == []


@pytest.mark.parametrize("name", ["comments", "posts"])
def test_the_wasteland_corpus_reads(name):
    found = [wasteland.labelled(line) for line in lines_of(FOLDER / "wasteland" / f"{name}.txt")[::40]]
    assert any(one.deeds for one in found)
