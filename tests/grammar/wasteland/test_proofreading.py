"""The rules' reading held against the networks', which is set by hand here."""

from types import SimpleNamespace

import pytest

from grammar.network.readings import Reading
from grammar.wasteland.proofreading import verdict
from grammar.wasteland.proofreading.gists import Gist
from grammar.wasteland.reader import Context, read_post

TEXT = "Бравый скаут исследует М7."
EXPLORE = Gist("explore", target="M7")


@pytest.fixture
def read(monkeypatch):
    def with_networks(text, *readings, context=None):
        likeliest = [Reading(gists, ((2,),) * len(gists), chance) for gists, chance in readings]
        monkeypatch.setattr(verdict, "Judgment", lambda *_: SimpleNamespace(likeliest=lambda: likeliest))
        found = read_post(text, context or Context()).declarations
        return [(one.action or one.doubt, [other.action for other in one.readings]) for one in found]

    return with_networks


def test_a_reading_stands_if_the_networks_can_believe_it(read):
    assert read(TEXT, ((), 0.9), ((EXPLORE,), 0.1)) == [("explore", [])]


def test_an_order_that_they_take_for_story_is_a_question(read):
    assert read(TEXT, ((), 0.99)) == [("vague", ["explore"])]


def test_an_order_that_they_read_otherwise_is_offered_both_ways(read):
    assert read(TEXT, ((Gist("espionage", target="M7"),), 0.99)) == [("unsure", ["espionage", "explore"])]


def test_an_order_that_only_they_find_is_a_question_and_never_a_claim(read):
    assert read(TEXT, ((EXPLORE, Gist("heal")), 0.99)) == [("explore", []), ("vague", ["heal"])]


@pytest.mark.parametrize(("chance", "found"), [(0.95, ("attack", [])), (0.8, ("vague", ["attack"]))])
def test_a_vague_order_is_taken_only_if_they_are_sure(read, chance, found):
    assert read("Лейтенант тщится атаковать М7.", ((Gist("attack", target="M7"),), chance)) == [found]


@pytest.mark.parametrize("networks", [(), (Gist("attack", target="M7"),)])
def test_they_never_settle_a_condition(read, networks):
    assert read("Если Легион откажет, атакуем М7.", (networks, 0.99)) == [("condition", ["attack"])]


@pytest.mark.parametrize(("chance", "found"), [(0.95, []), (0.8, [("vague", ["attack"])])])
def test_a_vague_order_is_let_go_only_if_they_are_sure(read, chance, found):
    assert read("Планы: атака М7.", ((), chance)) == found


def test_they_do_not_judge_a_games_own_words(read):
    context = Context(words={"explore": ["шнырять"]})
    assert read("Бравый скаут шныряет по М7.", ((), 0.99), context=context) == [("explore", [])]


@pytest.mark.parametrize(
    "text",
    [
        "Лейтенант тщится атаковать М7.",
        "Новости пустоши: засуха. Лейтенант поднимает взвод и атакует М7.",
        "Скаут исследует М7, путь через М5 и М6.",
    ],
)
def test_with_the_real_networks_only_the_true_order_is_claimed(text):
    assert [one.target for one in read_post(text).declarations if not one.doubt] == ["M7"]
