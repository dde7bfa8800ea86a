import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.wh40k.reader import LONGEST_READ, Context, Figure, Weapon, read_post
from tests.grammar.wh40k.scoring import SCENE, reading

WORDS = """
стреляю рублю кидаю бегу целюсь жду отмена пытаюсь гипнотизирую очередь гранату лазган пилой в за с из не или
и если который орка ноба Кассий он его ближнему топором голову ящики 2 три I fire at the with axe nob to both
or shots , . ? ! ( ) — : " « » [s] [/s] 1d6 +1 лучше по-македонски
"""
PIECES = [*WORDS.split(), "\n"]
posts = st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join)
names = st.text(max_size=12) | posts
contexts = st.sampled_from([SCENE, Context()]) | st.builds(
    Context,
    st.lists(st.builds(Figure, names, kind=names, range=st.none() | st.integers()), max_size=3),
    st.lists(st.builds(Weapon, names, names), max_size=2),
    st.lists(names, max_size=1),
)


@given(st.text() | posts, contexts)
def test_any_text_is_read_and_each_declaration_lies_in_it(text, context):
    statement = read_post(text, context)
    assert all(found.doubt != "fault" for found in statement.declarations)
    for found in (*statement.declarations, *statement.cancellations):
        assert 0 <= found.span.start < found.span.end <= len(text)
        assert json.loads(json.dumps(found.to_json())) == found.to_json()


@given(posts)
def test_only_names_of_the_scene_come_out(text):
    for found in read_post(text, SCENE).declarations:
        for one in (found, *found.readings):
            assert one.target in (None, *(figure.name for figure in SCENE.figures))
            assert one.weapon in (None, *(weapon.name for weapon in SCENE.weapons))
        assert (found.kind == "unclear") == (found.doubt is not None)


@given(posts.filter(lambda text: not set("«»") & set(text)))
def test_speech_declares_nothing(text):
    assert reading(f"«Эй! {text}»") == []


def calls_to_read(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    read_post(text[:200], SCENE)  # fills the caches
    sys.setprofile(count)
    try:
        read_post(text, SCENE)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "piece", ["стреляю в ноба, ", "Бегу. Целюсь. Жду. ", "если бегу или ", "орк с ", "(«— А, ", "I fire to "]
)
def test_work_grows_in_step_with_length(piece):
    assert calls_to_read(piece * 300) < 2.3 * calls_to_read(piece * 150)


def test_a_post_past_the_limit_goes_to_the_gm_whole():
    (found,) = read_post("я" * (LONGEST_READ + 1)).declarations
    assert (found.kind, found.doubt) == ("unclear", "too_long")
