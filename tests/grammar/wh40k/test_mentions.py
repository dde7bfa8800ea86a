"""Whom and what the words of a post can mean, before any network has judged them."""

import pytest

from grammar.wh40k.mentions import mentions_in
from grammar.wh40k.post import analyse
from grammar.wh40k.vocabulary import vocabulary_of
from training.wh40k.labels import scene_named


def meant(scene, text, word, pointer):
    vocabulary = vocabulary_of(scene_named(scene).context)
    post = analyse(text, vocabulary)
    told = zip(post, mentions_in(post, vocabulary), strict=True)
    named = [getattr(mention, pointer) for placed, mention in told if word in placed.word.typed.split()][-1]
    return named.fits


@pytest.mark.parametrize(
    ("scene", "text", "word", "name"),
    [
        ("hulk", "I shoot the stealer", "stealer", "Генокрад"),
        ("hulk", "Бью огнемётчику в голову", "огнемётчику", "Гибрид с огнемётом"),
        ("warehouse", "Бегу к Лирочке", "Лирочке", "Медик Лира"),
        ("warehouse", "Стреляю в орка, что подальше", "орка", "Орк со стрелялом"),
        ("warehouse", "В ближнего орка, потом в дальнего", "дальнего", "Орк со стрелялом"),
        ("warehouse", "Стреляю в здоровяка", "здоровяка", "Ноб Грызло"),
        ("underhive", "Бью бандита номер два", "бандита", "Бандит 2"),
        ("underhive", "стреляю в шрама", "шрама", "Главарь Шрам"),
        ("jungle", "I shoot the kroot hound", "hound", "Гончая"),
    ],
)
def test_a_word_names_one_figure(scene, text, word, name):
    assert meant(scene, text, word, "target") == (name,)


@pytest.mark.parametrize(
    ("scene", "text", "word", "names"),
    [
        ("warehouse", "A bolt for the nob", "bolt", ("Болт-пистолет",)),
        ("hulk", "Кидаю гранату", "гранату", ("Крак-граната",)),
        ("underhive", "Тыкаю ножиком", "ножиком", ("Нож",)),
        ("jungle", "Угощаю картечью", "картечью", ("Дробовик",)),
        ("jungle", "Стреляю из болтера", "болтера", ()),
    ],
)
def test_a_word_names_the_authors_weapon_or_none(scene, text, word, names):
    assert meant(scene, text, word, "weapon") == names
