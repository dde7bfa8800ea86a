"""Who is told of what was posted in a private room."""

import pytest

from resolver.draft import GM, PUBLIC, private
from resolver.wh40k.system import SYSTEM
from tests.resolver.wh40k.table import Game, foe, hero, peace
from tests.resolver.wh40k.test_orders import ROLL
from tests.resolver.wh40k.test_sheets import POST

OWN = private("Кадм")


def in_private(game, text, *rolls):
    game.post("Кадм", text, *rolls, private=True)
    return game


def rolled_for(game):
    return {die.audience for die in game.draft.rolled}


def test_a_private_check_leaves_no_trace_in_public():
    game = in_private(peace(), "Взламываю замок.").answer("check", "Координация 3 против Ноб")
    assert all(words in game.text(OWN) for words in ("замок", "против 3", "Ход 1"))
    assert (game.text(), rolled_for(game)) == (peace().text(), {GM})
    assert "только игрок" in game.notes


def test_with_private_dice_the_player_can_check_a_secret_roll():
    game = peace(settings={"private_dice": True})
    assert [actor.has_secrets for actor in SYSTEM.actors(game.state)] == [True, False]
    game.secrets[OWN] = "ef"
    assert rolled_for(in_private(game, "Взламываю замок.").answer("check", "physical_control")) == {OWN}
    assert "TW-DIE" in game.text(OWN)


def test_a_fight_is_seen_by_all_without_the_players_words():
    game = in_private(Game(), "Ныряю за ящики и стреляю в Ноба.")
    assert (game.wounds(), game.text(OWN), "ящики" in game.text()) == (2, "", False)
    assert "Кадм: в укрытие" in game.text()
    assert "на виду" in game.notes


def test_a_check_stays_private_in_a_fight():
    game = in_private(Game(), "Взламываю замок.").answer("check", "physical_control")
    assert ("замок" in game.text(OWN), "замок" in game.text()) == (True, False)


def test_an_attack_that_opens_a_fight_is_seen_without_the_players_words():
    game = in_private(peace(), "Ныряю за ящики и стреляю в Ноба.").answer("opening", "open")
    assert "Кадм начинает бой" in game.text()
    assert "ящики" not in game.text() + game.next_turn().text()


def test_an_attack_with_no_fight_is_secret_unless_it_is_on_another_player():
    game = in_private(peace(), "Стреляю в Ноба.").answer("opening", "no_fight")
    assert (game.text(), "Ноб: раны 2" in game.text(OWN)) == (peace().text(), True)
    feud = in_private(peace(hero(), hero("Грог", side="еретики")), "Стреляю в Грога.").answer(
        "opening", "no_fight"
    )
    assert "Грог: раны 2" in feud.text()


def test_a_contest_that_both_declared_is_seen():
    game = in_private(peace(hero(), hero("Грог")), "Взламываю замок.").answer("check", "Сила 3 против Грог")
    game.act("Грог", "check", aspect="physical_power", difficulty=3, target="Кадм")
    assert ("Кадм (Сила 3)" in game.text(), "замок" in game.text(), rolled_for(game)) == (
        True,
        False,
        {PUBLIC},
    )


def test_the_gm_says_who_is_told():
    shown = in_private(peace(), "Прячусь за ящики.")
    assert "ящики" in shown.rule("reading", shown.order().id, secret="no").text()
    hidden = peace().act(action="check", aspect="mental_control", difficulty=3, secret="yes")
    assert ("Интуиция" in hidden.text(OWN), hidden.text()) == (True, peace().text())


def test_a_hidden_deed_of_an_npc_is_told_to_no_player():
    game = peace(hero(), foe()).act("Ноб", "check", aspect="mental_control", difficulty=3, secret="yes")
    assert ({line.audience for line in game.draft.lines}, game.text()) == ({GM, PUBLIC}, peace().text())
    assert game.order("Ноб").effects


def test_a_private_sheet_and_a_private_roll_are_answered_in_their_room():
    game = in_private(peace(), POST).answer("second", "add")
    assert ("Итого" in game.text(OWN), "Итого" in game.text(), "Вера в игре" in game.text()) == (
        True,
        False,
        True,
    )
    rolled = in_private(Game(), "Стреляю в Ноба.", ROLL)
    assert ("ваш бросок" in rolled.text(OWN), "ваш бросок" in rolled.text()) == (True, False)


@pytest.mark.parametrize("speed", [2, 9])
def test_a_private_declaration_is_never_out_of_turn_and_puts_nobody_out_of_turn(speed):
    game = Game(hero(), hero("Грог", speed=speed), foe())
    posts = [lambda: in_private(game, "Стреляю в Ноба."), lambda: game.post("Грог", "Стреляю в Ноба.")]
    for post in posts if speed < 5 else reversed(posts):
        post()
    assert (game.draft.findings, game.wounds()) == ((), 4)


def test_what_was_done_before_an_ambush_stays_private():
    game = in_private(Game(hero(speed=None), foe(speed=None)), "Прячусь за ящики.")
    assert ("ящики" in game.text(OWN), "укрытие" in game.text()) == (True, False)
