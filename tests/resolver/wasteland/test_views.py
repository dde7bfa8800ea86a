from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from resolver.adjudicate import adjudicate
from resolver.text import Text
from resolver.turn import Turn
from resolver.views import Views, views_of
from resolver.wasteland.land.cells import Cell, Land
from resolver.wasteland.land.routes import route
from resolver.wasteland.land.ways import distances
from resolver.wasteland.state.game import Faction, Site
from resolver.wasteland.state.rules import Action, Edge, Hindrance, Race, Skill
from resolver.wasteland.state.settings import House, Settings
from resolver.wasteland.system import SYSTEM
from scraper.posts import Post
from tests.turnwright.tables import game_file

VIEWS = views_of(SYSTEM)
STATE = SYSTEM.load(game_file())
CELLS = st.builds(Cell, st.integers(1, 6), st.integers(1, 6))


def test_every_value_of_the_tables_has_a_control():
    forms = {form.key: form for form in VIEWS.forms(STATE)}
    for model in (Settings, House, Faction, Site, Action, Skill, Edge, Hindrance, Race):
        edited = {control.path[0] for control in forms[model.__name__.lower()].controls}
        assert edited == set(model.model_fields) - {"new", "raised"}, model


def test_a_sheet_has_each_label_once():
    rows = VIEWS.sheet_rows(STATE, "North")
    values = {row.label.en: row.value.ru for row in rows}
    assert (len(values), values["Caps"], values["War"], values["Open cells"]) == (len(rows), "4", "к8", "9")
    assert VIEWS.growth(STATE, "North")[Text("Resources", "Ресурсы")] == 16
    assert not VIEWS.sheet_rows(STATE, "Nobody")


def test_a_system_with_no_views_shows_its_plain_values():
    state = {"hero": [{"name": "Ann", "hp": 3, "kit": {"rope": 1}}]}
    views = views_of(object())
    assert type(views) is Views
    assert [(row.label.en, row.value.en) for row in views.sheet_rows(state, "Ann")] == [
        ("hp", "3"),
        ("kit", "rope 1"),
    ]
    assert views.growth(state, "Ann") == {Text.same("hp"): 3}


@given(st.sets(CELLS, min_size=12), CELLS, CELLS, st.sampled_from([(1,), (1, 2), (2,), (2, 1)]))
def test_a_drawn_way_is_as_long_as_the_rules_say(cells, home, target, diagonals):
    land = Land.of(map(str, cells | {home}))
    way, length = route(land, home, target, diagonals), distances(land, home, [target], diagonals).get(target)
    assert bool(way) == (length is not None)
    slanted = sum(one.column != other.column and one.row != other.row for one, other in pairwise(way))
    if way:
        assert all(cell in land for cell in way[:-1])
        assert len(way) - 1 - slanted + sum(diagonals[n % len(diagonals)] for n in range(slanted)) == length


def test_a_way_goes_round_raiders_and_the_radius_follows_mobility():
    game = game_file(site=[{"cell": "D3", "kind": "raiders", "hostile": True}])
    game["faction"][0]["explored"] = ["A1:H5"]
    state = SYSTEM.load(game)
    post = Post("1", "Ann", rolls=('Результат броска 1D6: 4 - "Scout explores E3".',))
    seen = VIEWS.map(state, adjudicate(Turn(state, (post,))), "North")
    [way] = seen.ways
    assert (way.spots[0], way.spots[-1], (4, 3) in way.spots) == ((3, 3), (5, 3), False)
    assert ((6, 3) in seen.reach, (7, 3) in seen.reach) == (True, False)
