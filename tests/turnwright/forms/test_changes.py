import pytest

from resolver.system import find_system
from resolver.views import views_of
from tests.turnwright.tables import game_file
from turnwright.forms.changes import worded_changes
from turnwright.statetree import merge, with_value

WASTELAND, WH40K = find_system("wasteland"), find_system("wh40k")
ARTICLE = {"post": "7", "press": "Radio", "faction": "North", "text": "North has no ammo."}


def changes(before, after, language="en"):
    return [text.say(language) for text in worded_changes(before, after).values()]


def newsroom(*articles):
    return WASTELAND.load(game_file(press=[{"name": "Radio", "player": "Cid"}], article=articles))


def squad(**ann):
    gun = {"name": "Popgun", "skill": "pistol", "magazine": 6}
    body = {"race": "human", "attributes": {"physical": 2, "social": 2, "mental": 2}}
    character = {"name": "Ann", "player": "Ann", "weapons": ["Popgun", "Popgun"], **body, **ann}
    cast = {"character": [character], "npc": [{"name": "Ork", **body}]}
    return WH40K.load({"rules": "wh40k", "check_dice": "2d6-7", "weapon": [gun], **cast})


def test_a_request_of_the_press_is_told_by_its_standing():
    asked, agreed = newsroom(ARTICLE), newsroom(ARTICLE | {"status": "agreed"})
    assert changes(newsroom(), asked) == ["The text of “Radio” about “North” (post 7): — → awaits an answer"]
    assert changes(asked, agreed, "ru") == [
        "Текст «Radio» о фракции «North» (пост 7): ждёт ответа → разрешён"
    ]


def test_the_level_that_raised_an_attribute_is_named():
    before = newsroom()
    after = WASTELAND.load(with_value(before, ["North", "raised"], {"vigor": 1}))
    assert changes(before, after) == ["Factions — North: Vigor, last raised at level: — → 1"]


def test_open_land_is_compared_by_its_cells():
    before = newsroom()
    after = WASTELAND.load(with_value(before, ["North", "explored"], ["C2:D2", "B3:E3", "B4:D4"]))
    assert changes(before, after) == ["Factions — North: Open cells: + E3; − B2"]


@pytest.mark.parametrize(
    ("before", "after", "ending"),
    [
        ({}, {"loaded": {"Popgun": 4}}, "Popgun: shots: — → 4"),
        ({"loaded": {"Popgun": [5, 0]}}, {"loaded": {"Popgun": [0, 5]}}, "Popgun: shots: 5, 0 → 0, 5"),
        ({}, {"weapons": ["Popgun"]}, "Weapons: − Popgun"),
        ({}, {"players": ["Bob"]}, "Other players: — → Bob"),
        ({}, {"carried": [{"action": "shoot", "target": "Ork"}]}, " — Ork"),
        ({}, {"applies": {"fear-fire-ork": True}}, "weak spots concern have changed"),
        ({"order": {"action": "shoot"}}, {"order": {"action": "shoot", "shots": 2}}, "its details changed"),
    ],
)
def test_a_characters_bookkeeping_is_told_in_words(before, after, ending):
    [change] = changes(squad(**before), squad(**after))
    assert change.startswith("Characters — Ann: ")
    assert change.endswith(ending)


def test_the_gms_count_of_a_pairs_shots_outlasts_a_correction_whole():
    base, edited, fresh = (squad(loaded={"Popgun": shots}) for shots in ([5, 4], [5, 1], [3, 4]))
    assert merge(base, edited, fresh, views_of(WH40K).merged_list) == edited
