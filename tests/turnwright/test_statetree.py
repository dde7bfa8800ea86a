import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnwright.statetree import differences, merge

_factions = st.dictionaries(
    st.sampled_from("ABC"), st.dictionaries(st.sampled_from("xyz"), st.integers(0, 3)), min_size=1
)
states = _factions.map(
    lambda table: {"faction": [{"name": name, **own} for name, own in sorted(table.items())]}
)


@given(states, states)
def test_a_merge_with_one_side_unchanged_gives_the_other(base, changed):
    assert merge(base, base, changed) == changed
    assert list(differences(merge(base, changed, base), changed)) == []


def test_a_merge_keeps_both_sides_and_the_gm_wins_a_clash():
    base = {"faction": [{"name": "A", "caps": 1, "ammo": 1, "explored": ["A1"]}]}
    edited = {"faction": [{"name": "A", "caps": 5, "ammo": 1, "explored": ["A1", "A2"]}, {"name": "B"}]}
    fresh = {"faction": [{"name": "A", "caps": 2, "ammo": 3, "explored": ["A1", "A3"]}]}
    assert merge(base, edited, fresh) == {
        "faction": [{"name": "A", "caps": 5, "ammo": 3, "explored": ["A1", "A3", "A2"]}, {"name": "B"}]
    }


@pytest.mark.parametrize(
    ("base", "edited", "fresh", "merged"),
    [
        ({"stock": {"caps": 1}}, {"stock": {"caps": 1, "ammo": 3}}, {}, {"stock": {"ammo": 3}}),
        ({"stock": {"caps": 1}}, {}, {"stock": {"caps": 1, "ammo": 3}}, {"stock": {"ammo": 3}}),
        ({"stock": {"caps": 1}}, {}, {"stock": {"caps": 2}}, {}),
        ({"spied": ["A1"]}, {"spied": ["A1", "B2"]}, {}, {"spied": ["B2"]}),
        ({"spied": ["A1"]}, {}, {"spied": ["A1", "B2"]}, {"spied": ["B2"]}),
        ({"site": [{"cell": "A1"}]}, {}, {"site": [{"cell": "A1", "wounds": 1}]}, {}),
    ],
)
def test_a_stock_or_list_that_is_left_out_is_merged_as_an_empty_one(base, edited, fresh, merged):
    assert merge(base, edited, fresh) == merged
