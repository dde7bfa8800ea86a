"""One text for each kind of wording that the reader must tell from its neighbours."""

import pytest

from grammar.wasteland.reader import read_comment, read_post

FIELDS = ("action", "target", "give", "want", "count")


def brief(found):
    """As in "attack M7 +chems" and "hire scout 2"."""
    if found.kind == "unclear":
        return "?"
    kind = [] if found.kind == "order" else [found.kind, found.group]
    words = [*kind, *(getattr(found, name) for name in FIELDS), *(f"+{boost}" for boost in found.boost)]
    return " ".join(str(word) for word in words if word)


def read(text):
    return "; ".join(map(brief, read_post(text).declarations))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Надо разведать М7.", "explore M7"),
        ("Я бы хотел нанять дельца.", "hire dealer 1"),
        ("M7 is to be explored by the scout.", "explore M7"),
        ("Let's not wait: attack M7.", "attack M7"),
        ("Scout explores M7. Then, hire a dealer.", "explore M7; hire dealer 1"),
        ("Пропускаю всё, кроме разведки М7.", "explore M7"),
        ("Вчера исследовали М7, сегодня М9.", "explore M9"),
        ("Скаут шпионит в М7, а лейтенант её атакует.", "espionage M7; attack M7"),
        ("Скаут исследует М7. UPD: всё-таки М9.", "explore M9"),
        ("Учёный, как всегда, варит химию.", "produce chems"),
        ("Учёный лечит. Приняв химию, Корвин атакует М7.", "heal; attack M7 +chems"),
        ("Бартер, М7: патроны за наши крышки.", "barter M7 caps ammo"),
        ("Торговец договаривается с М7: трофеи на патроны.", "barter M7 trophies ammo"),
        ("Атака М7, двойные М9.", "attack M7; attack M9 +double_ammo"),
        ("Планирую в этот ход разведать М7.", "explore M7"),
        ("Лечим раны после штурма М7.", "heal"),
        ("Dealer gambles, hoping to hire a scout.", "gamble"),
        ("На М5 не лезем. Один лейт запугивает М7, другой её атакует.", "intimidate M7; attack M7"),
        ("Меняю в М7 крышки на химию. Не, патронов нет.", "barter M7 caps chems"),
        ("Атакую М5. Атакую М7, хотя нет химии.", "attack M5; attack M7"),
        ("Две крышки на нового скаута.", "hire scout 1"),
        ("Уровень 2 → 3.", "advance"),
    ],
)
def test_an_order_in_roundabout_words(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("делец сделку на крышки торговец дипломатию с м7", "deal caps; diplomacy M7"),
        ("лейт пугает м7 второй хелп", "intimidate M7; help lieutenant intimidate M7"),
        ("Учёный варит химию, торг с М7 трофеи на крышки", "produce chems; barter M7 trophies caps"),
        ("Сделки, Лейт, атака М7.", "deal; attack M7"),
        ("Lieutenant attacks M7 with the second one backing him up", "attack M7; help lieutenant attack M7"),
    ],
)
def test_one_order_does_not_swallow_the_next(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Найм: скаут - 0, делец - 2", "hire dealer 2"),
        ("Нанимаю скаута номер 3", "hire scout 1"),
        ("Нанимаю скаута, теперь их трое.", "hire scout 1"),
        ("Hire two more: a scout and a dealer.", "hire scout 1; hire dealer 1"),
        ("Найм. Тип: делец. Количество: 3.", "hire dealer 3"),
    ],
)
def test_a_hire_counts_only_those_hired(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "Разведку М7 и сделку отменяем.",
        "Совет отклонил разведку М7.",
        "Предположим, скаут исследует М7.",
        "Say my lieutenant attacks M7.",
        "Разведка М7 уже сделана.",
        "Атакую М7... нет, не атакую.",
        "Атакую М7. Хотя нет, не буду.",
        "След. ход: атака М7.",
        "У Братства скаут исследует М7.",
        "We mustn't attack M7.",
    ],
)
def test_a_task_that_is_not_ordered(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    "text",
    [
        "Атака на М7 провалена и забыта, атака на М9 подготовлена.",
        "Тронете М7 - атакуем М9.",
        "В М7 торгуют водой.",
        "Атакуем кого-нибудь.",
        "> скаут исследует М7",
    ],
)
def test_a_task_that_may_or_may_not_be_ordered(text):
    assert read(text) == "?"


def test_a_specialist_who_does_something_unknown_among_orders_is_a_question():
    assert read("Скаут исследует М7. Делец Туз ощипывает заезжих простаков догола.") == "explore M7; ?"


def test_rolling_again_after_an_ace_is_no_reroll():
    found = read_comment("Aced it, rolling again for the M7 attack")
    assert (found.kind, found.continues) == ("explosion", None)


def test_a_superscript_is_no_row():
    assert read_comment("атака к ²").doubt != "fault"
