from dataclasses import replace

import pytest

from grammar.wh40k.context import word_entry
from grammar.wh40k.reader import Context, Figure, Weapon, read_post
from tests.grammar.wh40k.scoring import SCENE, reading


def brief(text):
    return "; ".join(reading(text))


def only(text, context=SCENE):
    (declaration,) = read_post(text, context).declarations
    return declaration


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Кассий вскинул лазган и трижды выстрелил в Грызло.", "shoot lasgun nob 3"),
        ("Ноб ревёт. Ворн поймал его в прицел и нажал на спуск.", "shoot nob aimed"),
        ("стриляю в ноба из лазгана очередю", "shoot lasgun nob burst"),
        ("Лазган, очередь, цель - орк со стрелялом.", "shoot lasgun ork2 burst"),
        ("Два выстрела в гретчина, один в ноба.", "shoot gretchin 2; shoot nob"),
        ("Стреляю в того орка, что с топором.", "shoot ork1"),
        ("Стреляю в самого дальнего врага.", "shoot cultist"),
        ("Бегу к двери и палю из пистолета в культиста.", "move running; shoot pistol cultist"),
        ("Стреляю от бедра в гретчина.", "shoot gretchin"),
        ("Бью гретчина прикладом по голове.", "melee gretchin head"),
        ("Цепной меч взревел и обрушился на плечо орка с топором.", "melee chainsword ork1 limb"),
        ("Выдёргиваю чеку и швыряю гранату под ноги нобу.", "throw grenade nob"),
        ("Пячусь от ноба.", "move nob away"),
        ("Ворн рванул к грузовику и залёг за колесом.", "cover"),
        ("Держу на мушке ноба.", "aim nob"),
        ("Реву во всю глотку, чтобы напугать зеленокожих.", "howl"),
        ("Не стреляю, жду.", "wait"),
        ("Отменяю выстрел, вместо него кидаю гранату в ноба.", "cancel; throw grenade nob"),
        ("I fire a three-round burst at the nearest ork.", "shoot ork1 burst"),
        ("Cassius puts two bolts into the cultist's chest.", "shoot pistol cultist 2"),
        ("Бегу к нобу и бью его цепным мечом", "move nob running towards; melee chainsword nob"),
        ("Пинаю ноба и рублю его мечом.", "melee nob; melee chainsword nob"),
        ("Стреляю в ноба. И в гретчина тоже.", "shoot nob; shoot gretchin"),
        ("Пусть Малахий отведает осколочной.", "throw grenade cultist"),
        ("Всаживаю в ноба три из пистолета.", "shoot pistol nob 3"),
        ("Бью ноба мечом. Стараюсь попасть по руке.", "melee chainsword nob limb"),
        ("Пока никто не видит, вытаскиваю у сержанта из кармана ключ.", "other"),
        ("— Мамочки... *разворачивается и убегает от ноба*", "move nob running away"),
        ('"Frag out!" I pull the pin and lob it at the ork with the shoota.', "throw grenade ork2"),
        ("I take careful aim at Malachi's head, but don't fire yet.", "aim cultist head"),
        ("I throw myself behind the wrecked truck.", "cover"),
        ("Next round I'll throw a grenade. For now, I reload the pistol.", "reload pistol"),
        ("Scratch that, I hold my position.", "cancel; wait"),
    ],
)
def test_reads_what_the_character_does(text, meaning):
    assert brief(text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "— Стреляю в ноба! — кричит Кассий.",
        "«Кидаю гранату», — думаю я.",
        "Сержант Драк открывает огонь по нобу.",
        "Я не стреляю в ноба.",
        "В прошлом раунде я стрелял в ноба.",
        "Вспоминаю, как мы стреляли в орков сутками.",
        "В следующем раунде кину гранату в ноба.",
        "Замахиваюсь на гретчина, но не бью.",
        "Мастер, а могу я кинуть гранату в культиста?",
        "Кидаю кубы на инициативу.",
        "Ворн бросает взгляд на Лиру и молча кивает.",
        "[s]Стреляю в ноба[/s] [quote]Рублю гретчина[/quote]",
        "Drake fires at the nob while Lyra ducks behind a crate.",
        "I should have shot that grot.",
        "(OOC: sorry for the delay, busy week. Will post tomorrow.)",
    ],
)
def test_keeps_out_what_is_not_done_now_by_the_author(text):
    assert brief(text) == ""


@pytest.mark.parametrize(
    ("text", "doubt", "readings"),
    [
        ("Стреляю в ноба или в культиста.", "choice", ["shoot", "shoot"]),
        ("Если гретчин высунется, стреляю в него.", "condition", ["shoot"]),
        ("Maybe I shoot the nob.", "vague", ["shoot"]),
        ("Потом кину гранату в ноба.", "vague", ["throw"]),
        ("Стреляю из плазмагана в ноба.", "unknown_weapon", ["shoot"]),
        ("Стреляю в демона.", "unknown_target", ["shoot"]),
        ("Стреляю в ноба из аркебузы.", "unknown_weapon", ["shoot"]),
        ("Стреляю в сержанта.", "conflict", ["shoot"]),
        ("Стреляю.", "no_target", ["shoot"]),
    ],
)
def test_doubt_is_a_question_with_readings(text, doubt, readings):
    found = only(text)
    assert (found.kind, found.doubt) == ("unclear", doubt)
    assert [one.kind for one in found.readings][: len(readings)] == readings


def test_a_target_that_fits_several_comes_with_its_candidates():
    found = only("Стреляю в орка.")
    assert (found.doubt, found.word) == ("ambiguous_target", "орка")
    assert found.candidates == ("Орк с топором", "Орк со стрелялом", "Ноб Грызло")
    assert tuple(one.target for one in found.readings) == found.candidates


@pytest.mark.parametrize("ranges", [(5, 5), (5, None)])
def test_the_nearest_is_not_guessed(ranges):
    orks = [Figure(f"Орк {number}", range=far) for number, far in enumerate(ranges, 1)]
    assert only("Стреляю по ближнему орку", Context(orks)).candidates == ("Орк 1", "Орк 2")


@pytest.mark.parametrize("text", ["Стреляю во второго орка", "Стреляю в орка 2", "I shoot the second ork"])
def test_figures_go_by_their_numbers(text):
    assert only(text, Context([Figure("Орк 1"), Figure("Орк 2")])).target == "Орк 2"


def test_a_word_for_two_weapons_is_a_question():
    context = Context(weapons=[Weapon("Шершень", "Лазерный пистолет"), Weapon("Кара", "Болтпистолет")])
    assert only("Стреляю из пистолета", context).candidates == ("Шершень", "Кара")
    assert only("Стреляю из Шершня", context).weapon == "Шершень"
    assert only("I fire my bolt pistol", context).weapon == "Кара"


def test_two_weapons_at_once():
    found = only("Стреляю разом из лазгана и болт-пистолета в ноба")
    assert (found.weapon, found.second_weapon, found.both_hands) == ("Лазган", "Болт-пистолет", True)


def test_with_no_scene_names_are_the_lemmas_said():
    text = "Ныряю за ящики и даю очередь из автомата по ближнему орку, целюсь в голову"
    cover, shot = read_post(text).declarations
    assert cover.to_json() == {"kind": "cover", "span": [0, 14], "place": "за ящики"}
    assert shot.to_json() == {
        "kind": "shoot",
        "span": [17, len(text)],
        "weapon": "автомат",
        "target": "орк",
        "burst": True,
        "aimed": True,
        "part": "head",
    }


def test_an_action_with_no_rule_keeps_its_words():
    found = only("— Заперто! Вот же…\nПытаюсь выбить дверь плечом.")
    assert (found.kind, found.words) == ("other", "Пытаюсь выбить дверь плечом")


def test_the_gm_can_teach_a_word():
    asked = only("Жмякаю ноба")
    assert (asked.doubt, asked.word) == ("unknown_word", "Жмякаю")
    for meant in asked.readings[:2]:
        meaning, word = word_entry(asked.word, meant)
        assert only("Жмякаю ноба", replace(SCENE, words={meaning: [word]})).kind == meant.kind
    meaning, word = word_entry(asked.word, None)
    assert not read_post("Жмякаю ноба", replace(SCENE, words={meaning: [word]})).declarations


def test_a_game_can_give_a_figure_another_name():
    context = Context(SCENE.figures, words={"Гретчин": ["шмыга"]})
    assert only("Стреляю в шмыгу", context).target == "Гретчин"


@pytest.mark.parametrize(
    "retyped",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("—", "–").replace("ё", "е"),
        lambda text: text.replace("—", "-"),
        str.upper,
        str.lower,
    ],
)
def test_a_post_reads_the_same_however_it_is_typed(retyped):
    text = "— Стреляю в гретчина!\nВыдёргиваю чеку и кидаю гранату в Грызло.\n— Бегу к двери! — и прячусь."
    assert brief(retyped(text)) == "throw grenade nob; cover"


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Стреляю в бочку рядом с нобом.", "shoot"),
        ("Ноб ревёт. Стреляю в шушпанчика.", "unclear"),
    ],
)
def test_what_is_only_nearby_or_unknown_is_not_taken_for_the_target(text, meaning):
    assert brief(text) == meaning


def test_a_figures_own_name_outranks_a_synonym_but_not_a_kind():
    leaders = Context(figures=(Figure("Ноб", kind="орк"), Figure("Босс", kind="орк")))
    assert only("Стреляю в Ноба.", leaders).target == "Ноб"
    orks = Context(figures=(Figure("Орк", kind="орк"), Figure("Грызло", kind="орк")))
    assert only("Стреляю в орка.", orks).kind == "unclear"


def test_the_only_enemy_in_the_scene_needs_no_naming():
    context = Context([Figure("Ноб"), Figure("Сержант", side="ally")])
    assert only("Даю очередь.", context).to_json() == {"kind": "shoot", "span": [0, 11], "burst": True}
    assert only("Стреляю, если высунется.", context).doubt == "condition"
