"""Hard posts may raise a question, but nothing false is claimed and nothing is lost."""

import pytest

from tests.grammar.wh40k.scoring import reading, verdict
from tests.grammar.wh40k.test_reader import brief, only


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("На бегу палю из пистолета в культиста.", "move running; shoot pistol cultist"),
        ("Он выщелкнул пустую батарею и вогнал новую.", "reload lasgun"),
        ("Стреляю в гретчина. Хотя нет, лучше в ноба.", "shoot nob"),
        (
            "Cassius revs his chainsword and charges the nob, swinging for its head.",
            "move nob running towards; melee chainsword nob head",
        ),
        ("I fire over Drake's shoulder at the cultist.", "shoot cultist"),
        ("I fire at the nob and vamoose through the door.", "shoot nob; move running"),
        ("I shoot the nob x3", "shoot nob 3"),
        ("Стреляю в ноба. Стреляю ещё раз.", "shoot nob 2"),
        ("Хватаю знамя и стреляю в ноба.", "other; shoot nob"),
        ("Поворачиваю рычаг и перезаряжаюсь.", "other; reload"),
        ("Кассий стреляет в ноба. Тот рычит и бросается на него.", "shoot nob"),
        ("Делаю вид, что стреляю в ноба, а сам бегу к двери.", "other; move running"),
        ("Кассий смотрит, как ноб поднимает оружие и стреляет в сержанта.", ""),
        ("Drake, shoot the nob! I reload.", "reload"),
        ("На Кадии он стрелял.", ""),
    ],
)
def test_a_hard_post_is_read_rightly_or_asked_about(text, meaning):
    assert verdict(meaning.split("; ") if meaning else [], reading(text)) != "wrong"


@pytest.mark.parametrize(
    "text",
    [
        "Бздынькую ноба.",
        "Атакую ноба.",
        "Стреляю в ноба из цепного меча.",
        "Стреляю нобу в голову и в ногу.",
        "I shoot whoever comes first.",
        "Готовлюсь стрелять в ноба, как только он выйдет.",
    ],
)
def test_what_a_gm_would_ask_about_is_a_question(text):
    assert "unclear" in reading(text)


@pytest.mark.parametrize(
    ("text", "likeliest"),
    [
        ("Ноб ревёт. Гретчин визжит. Стреляю.", "Гретчин"),
        ("Сержант орёт что-то про ноба. Стреляю.", "Ноб Грызло"),
        ("Стреляю. Культист отшатывается.", "Культист Малахий"),
    ],
)
def test_a_weakly_inferred_target_is_a_question(text, likeliest):
    found = only(text)
    assert (found.kind, found.readings[0].target) == ("unclear", likeliest)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Кряхчу, поёживаюсь и стреляю в ноба.", "shoot nob"),
        ("I crack my knuckles, mutter a prayer and reload.", "reload"),
        ("My heart is pounding, my mind races. I reload.", "reload"),
        ("Меня бьёт дрожь. Целюсь в ноба.", "aim nob"),
        ("Ноб прёт на Драка. Стреляю в него.", "shoot nob"),
        ("Ноб ревёт. Поворачиваюсь к гретчину и стреляю.", "shoot gretchin"),
        ("Закрываю глаза и перевязываю плечо.", "other"),
    ],
)
def test_colour_raises_no_question(text, meaning):
    assert brief(text) == meaning


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Уползаю от ноба.", "move nob away"),
        ("Перестреливаюсь с культистом.", "shoot cultist"),
        ("стреляю вноба излазгана", "shoot lasgun nob"),
        ("бигу на грызло и рублю ево мечем", "move nob running towards; melee chainsword nob"),
        ("кидаю гринату в малахея", "throw grenade cultist"),
    ],
)
def test_reads_by_root_and_by_ear(text, meaning):
    assert brief(text) == meaning
