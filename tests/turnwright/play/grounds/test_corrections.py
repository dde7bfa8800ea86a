import pytest

from tests.turnwright.tables import DEAL, EXPLORE, Table, game_file
from turnwright.errors import TurnwrightError


def test_a_correction_goes_to_the_rooms_that_it_touches_and_keeps_what_came_later(tmp_path):
    rooms = [{"name": "main"}, *({"name": n, "kind": "private", "actor": n} for n in ("North", "South"))]
    table = Table(tmp_path, game_file(secrets=True), rooms)
    table.paste("Ann", "", DEAL, room="North")
    table.paste("Bob", "", EXPLORE, room="South")
    deal = table.publish().draft.actors["North"].orders[0].id
    table.cli("set", "North.resources.caps", 9, "--reason", "a buried chest")
    table.paste("Ann", "", ("1D6", 4, "Scout explores E3"), room="North")
    with pytest.raises(TurnwrightError, match="changes nothing"):
        table.publish(amend=True)

    table.cli("rule", "modifier", deal, 1, "--amend")
    assert "faction.North.resources.ammo: 4 → 5" in table.cli("draft", "--amend")
    assert table.stock("ammo") == 4
    [part] = table.publish(amend=True).proposal.parts
    assert part.destination.room == "North"
    assert "Was:" in part.body
    assert (table.stock("ammo"), table.stock("caps"), table.standing()) == (5, 9, (2, "open"))
    assert [order.outcome for order in table.orders()] == ["success"]
