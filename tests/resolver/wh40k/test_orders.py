"""From posts and rulings to actions."""

from scraper.posts import Post
from tests.resolver.wh40k.table import Game, foe, hero, peace

ROLL = 'Результат броска 2D6: 9 - "Стреляю в Ноба".'


def test_a_role_playing_post_becomes_cover_and_a_called_burst():
    orks = (
        foe(race="ork", ranges={"Кадм": "long"}),
        foe("Бойз", race="ork", speed=2, ranges={"Кадм": "short"}),
    )
    game = Game(hero(), *orks)
    game.post("Кадм", "Ныряю за ящики и даю очередь из автомата по ближнему орку, целюсь в голову")
    cover, burst = game.orders()
    assert cover.reading["action"] == "cover"
    assert {
        "target": "Бойз",
        "weapon": "Автомат",
        "burst": True,
        "part": "head",
    }.items() <= burst.reading.items()
    assert len(burst.dice) == 6


def test_a_target_that_fits_two_is_a_question():
    game = Game(hero(), foe(race="ork"), foe("Бойз", race="ork", speed=2))
    game.post("Кадм", "Стреляю в орка.")
    (question,) = game.draft.questions
    chosen = next(option.id for option in question.options if "Бойз" in option.label.ru)
    assert game.answer(question.id, chosen).wounds("Бойз") == 2


def test_a_character_with_no_weapon_is_given_one_once():
    game = Game(hero(weapons=[]), foe()).act().answer("weapon", "w-автомат")
    assert game.next_turn().act().wounds() == 4


def test_an_edit_keeps_the_id_and_puts_a_ruling_in_doubt():
    game = Game()
    post = game.post("Кадм", "Стреляю в Ноба.")
    first = game.order()
    game.rule("modifier", first.id, first.fingerprint, value=2).post(
        "Кадм", "Стреляю в Ноба очередью.", edits=post
    )
    assert game.asked == ["ruling"]
    assert (game.answer("ruling", "keep").order().id, game.order().total) == (first.id, 5)


def test_a_later_post_takes_an_action_back():
    game = Game()
    game.post("Кадм", "Стреляю в Ноба.")
    game.post("Кадм", "Отмена заявки. Прячусь за ящики.")
    assert [order.outcome for order in game.orders()] == ["void", "success"]


def test_an_old_post_declares_only_what_was_added_and_only_if_the_gm_agrees():
    game = Game()
    game.settled.append(Post("1", "Кадм", "Стреляю в Ноба."))
    game.post("Кадм", "Стреляю в Ноба. Прячусь за ящики.", edits="1")
    assert [order.reading["action"] for order in game.answer("edited", "count").orders()] == ["cover"]


def test_an_onlooker_is_noted_and_left_out():
    game = Game()
    game.post("Прохожий", "Стреляю в Ноба.")
    assert (game.wounds(), "Прохожий" in game.notes) == (0, True)


def test_every_kind_of_ruling():
    assert Game().act().rule("void", "gm.1", reason="осечка").order().outcome == "void"
    assert Game().act().rule("modifier", "gm.1", value=-1).order().outcome == "failure"
    assert Game().act().rule("outcome", "gm.1", outcome="failure").wounds() == 0
    assert Game().act().load_dice(gm_1=(1, 1)).rule("outcome", "gm.1", outcome="success").wounds() == 2
    assert Game().act().rule("reading", "gm.1", burst="yes").wounds() == 6
    assert Game().act().rule("reading", "gm.1", difficulty=9).order().difficulty == 9
    assert "Гильзы звенят" in Game().act().rule("story", "public", text="Гильзы звенят.", after="gm.1").text()
    assert Game().act(target="Никто").asked == ["unusable"]


def test_a_forum_roll_is_answered_and_its_comment_is_read():
    game = Game()
    game.post("Кадм", "", ROLL)
    (found,) = game.draft.findings
    assert (found.code, game.order().total) == ("unused_roll", 3)
    assert "ваш бросок не учитывается" in game.text()
    assert "ваш бросок" not in game.rule("overrule", found.id).text()


def test_with_no_secret_the_gm_gives_the_dice_or_takes_the_players():
    game = Game(secret=False).act().answer("die:gm.1", "13")
    assert "не подходит" in game.draft.questions[0].text.ru
    assert game.answer("die:gm.1", "12").orders()[0].total == 8
    rolled = Game(secret=False)
    post = rolled.post("Кадм", "Стреляю в Ноба.", ROLL)
    assert rolled.answer(f"die:{post}", f"{post}.r1").orders()[0].total == 5
    assert not rolled.draft.findings


def test_an_answer_keeps_its_meaning_when_the_options_change():
    def options(*names):
        game = Game(hero(), *(foe(name, race="ork") for name in names))
        game.post("Кадм", "Стреляю из автомата в орка.")
        (question,) = [one for one in game.draft.questions if one.id.startswith("unclear")]
        return {option.id: option.label.en for option in question.options}

    assert options("Грызь", "Хрясь").items() < options("Бздынь", "Грызь", "Хрясь").items()


def test_a_word_that_the_gm_explains_can_be_remembered():
    game = Game()
    game.post("Кадм", "Жмякаю Ноба.")
    (question,) = game.draft.questions
    shot = next(option for option in question.options if "sho" in option.label.en.lower())
    game.answer(question.id, shot.id, remember=True).next_turn()
    game.post("Кадм", "Жмякаю Ноба.")
    assert game.wounds() == 4


def test_in_a_fight_a_post_with_no_action_is_put_to_the_gm():
    game = Game()
    game.post("Кадм", "Ну и денёк.")
    assert game.answer("does", "автомат-ноб").wounds() == 6


def test_outside_a_fight_a_post_with_no_action_is_put_to_the_gm():
    def chat():
        game = peace()
        game.post("Кадм", "Ну и денёк.")
        return game

    story = chat().answer("check", "ignore")
    assert ("денёк" in story.text(), story.draft.actors["Кадм"].posted) == (False, True)
    assert chat().answer("check", "Воля 2").order().difficulty == 2


def test_a_post_with_no_action_beside_one_that_has_is_noted():
    game = peace()
    game.post("Кадм", "Ну и денёк.")
    game.post("Кадм", "Прячусь за ящики.")
    assert (game.asked, "денёк" in game.notes) == ([], True)


def test_the_gm_declares_for_an_npc_in_words():
    game = Game(hero(), foe(order=None)).answer("does", "Хм.")
    assert "не подходит" in game.draft.questions[0].text.ru
    game.answer("does", "Прячется за ящики и стреляет в Кадма из автомата")
    assert (game.wounds("Кадм"), game.after("Ноб")["cover"]) == (2, True)


def test_nothing_is_asked_about_the_words_of_one_who_loses_the_round():
    game = Game(hero(skips=True), foe(race="ork"), foe("Бойз", race="ork", speed=2))
    game.post("Кадм", "Стреляю в орка.")
    assert game.order().outcome == "void"
