from tests.turnwright.tables import game_file
from turnwright.gamefile import load_game


def test_the_game_file_is_followed_until_a_turn_is_approved(pasted):
    pasted.write("game.toml", game_file(turn=7))
    pasted.restart()
    assert pasted.standing()[0] == 7
    assert len(pasted.orders()) == 1
    pasted.publish()
    pasted.write("game.toml", game_file(turn=3))
    pasted.restart()
    assert pasted.standing() == (8, "open")


def test_an_export_starts_the_same_game_elsewhere(pasted, tmp_path):
    pasted.publish()
    pasted.cli("export", tmp_path / "turn2.toml")
    assert load_game(tmp_path / "turn2.toml")[1] == pasted.game.state
    assert "changes nothing" in pasted.cli("import", tmp_path / "turn2.toml", "--reason", "the same")
    assert "already exists" in pasted.cli("export", tmp_path / "turn2.toml", code=2)


def test_a_post_that_waits_for_the_next_turn_still_does_when_the_first_is_renumbered(pasted):
    pasted.cli("move", 101, 2)
    pasted.write("game.toml", game_file(turn=7))
    pasted.restart()
    assert "Post 101" in pasted.cli("history")
    pasted.publish()
    assert len(pasted.orders()) == 1
