"""Which part of a doubtful reading is asked about."""

from grammar.network.readings import Reading
from grammar.wh40k.deeds import SCHEME, UNCLEAR, Deed
from grammar.wh40k.weighing import points_of

COVER, RELOAD, SHOT = Deed("cover"), Deed("reload"), Deed("shoot", target="nob")
BURST = SHOT._replace(burst=True)
CUES = {COVER: (0,), RELOAD: (1,), SHOT: (2,), BURST: (3,), UNCLEAR: (3,)}


def weighed(*readings):
    found = [Reading(deeds, tuple(CUES[deed] for deed in deeds), chance) for deeds, chance in readings]
    return [(point.options, point.asked) for point in points_of(found, [0, 1, 2, 2], 0.75)]


def test_a_sure_reading_is_taken_whole():
    assert weighed(((COVER, SHOT), 0.9), ((COVER, RELOAD, SHOT), 0.1)) == [([COVER], False), ([SHOT], False)]


def test_only_the_deed_in_doubt_is_asked_about():
    assert weighed(((COVER, SHOT), 0.6), ((COVER, BURST), 0.4)) == [([COVER], False), ([SHOT, BURST], True)]


def test_a_deed_that_may_have_been_missed_is_asked_about_in_its_place():
    found = weighed(((COVER, SHOT), 0.6), ((COVER, RELOAD, SHOT), 0.4))
    assert found == [([COVER], False), ([RELOAD], True), ([SHOT], False)]


def test_a_deed_that_may_be_told_twice_is_one_question():
    assert weighed(((SHOT,), 0.6), ((SHOT, BURST), 0.4)) == [([SHOT, BURST], True)]


def test_small_doubts_add_up_to_a_question():
    found = weighed(((COVER, SHOT), 0.65), ((COVER, BURST), 0.2), ((SHOT,), 0.15))
    assert [asked for _, asked in found] == [False, True]


def test_an_unclear_deed_is_always_asked_about():
    assert weighed(((UNCLEAR,), 1)) == [([UNCLEAR], True)]


def test_an_aim_and_its_shot_are_one_deed_and_two_targets_are_two():
    aim = Deed("aim", target="nob", part="head")
    assert SCHEME.as_one(BURST, aim) == BURST._replace(aimed=True, part="head")
    assert SCHEME.as_one(SHOT, SHOT._replace(target="ork")) is None
