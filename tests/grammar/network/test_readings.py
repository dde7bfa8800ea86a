"""The search over readings, on odds that are set by hand."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from grammar.language.words import Word
from grammar.network import readings
from grammar.network.features import passages_of
from grammar.network.forward import Odds
from grammar.network.readings import Judgment
from grammar.network.scheme import UNKNOWN, Passage, Scheme


class Deed(NamedTuple):
    kind: str
    target: str | None = None


SCHEME = Scheme(Deed, {"hit": ("target",), "run": (), "unclear": ()}, {}, {"target": UNKNOWN}, Path())
NONE, HIT, RUN = [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]


@pytest.fixture
def read(monkeypatch):
    def likeliest(*networks, names=("ork", None, None), pointer=(0, 0, 1, 0, 0), **options):
        kinds = np.array(networks, np.float32)
        pointers = np.broadcast_to(np.array(pointer, np.float32), (*kinds.shape[:2], len(pointer)))
        odds = Odds(kinds, np.zeros(kinds.shape[:2], np.float32), {"target": pointers})
        monkeypatch.setattr(readings, "judge", lambda *_: odds)
        found = Judgment(SCHEME, Passage([], [0, 0, 0], [], {"target": names})).likeliest(**options)
        return [(one.deeds, one.cues, round(one.chance, 3)) for one in found]

    return likeliest


def test_deeds_come_in_the_order_of_their_words(read):
    assert read([RUN, NONE, HIT]) == [((Deed("run"), Deed("hit", "ork")), ((0,), (2,)), 1)]


def test_a_deed_told_twice_is_one(read):
    assert read([RUN, NONE, RUN]) == [((Deed("run"),), ((0, 2),), 1)]


def test_the_ways_to_place_a_deed_add_up(read):
    maybe = [0.5, 0, 0.5, 0]
    assert [(deeds, chance) for deeds, _, chance in read([maybe, maybe, NONE])] == [
        ((Deed("run"),), 0.75),
        ((), 0.25),
    ]


def test_networks_agree_though_they_notice_different_words(read):
    assert read([RUN, NONE, NONE], [NONE, NONE, RUN]) == [((Deed("run"),), ((0, 2),), 1)]


def test_networks_that_disagree_share_the_chance(read):
    assert [chance for *_, chance in read([RUN, NONE, NONE], [HIT, NONE, NONE])] == [0.5, 0.5]


def test_words_for_one_target_add_up(read):
    found = read([HIT, NONE, NONE], names=("ork", "nob", "ork"), pointer=(0, 0, 0.3, 0.4, 0.3))
    assert [(deeds[0].target, chance) for deeds, _, chance in found] == [("ork", 0.6), ("nob", 0.4)]


def test_an_unknown_name_makes_a_deed_unclear(read):
    names = (UNKNOWN, None, None)
    assert read([HIT, NONE, NONE], names=names)[0][0] == (Deed("unclear"),)
    assert read([HIT, NONE, NONE], names=names, keep_unknown=True)[0][0] == (Deed("hit", UNKNOWN),)


@pytest.mark.parametrize(
    ("marks", "cut"), [({200: "newline", 280: "end"}, 201), ({280: "end"}, 281), ({}, 300)]
)
def test_a_long_text_is_cut_at_a_paragraph_or_else_a_sentence(marks, cut):
    words = [Word("", "", 0, 0, {marks[n]: ("",)} if n in marks else {}) for n in range(400)]
    assert [range(400)[part] for part in passages_of(words)] == [range(cut), range(cut, 400)]
