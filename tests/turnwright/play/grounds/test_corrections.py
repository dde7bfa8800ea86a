import json

import pytest

from resolver.wasteland.land.cells import Land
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
    assert "Factions — North: Resources / Ammo: 4 → 5" in table.cli("draft", "--amend")
    assert table.stock("ammo") == 4
    [part] = table.publish(amend=True).proposal.parts
    assert part.destination.room == "North"
    assert "Was:" in part.body
    assert (table.stock("ammo"), table.stock("caps"), table.standing()) == (5, 9, (2, "open"))
    assert [order.outcome for order in table.orders()] == ["success"]


def test_a_value_that_a_correction_takes_back_to_nothing_reads_as_zero(pasted, deal):
    pasted.cli("set", "North.resources.ammo", 0, "--reason", "spent")
    ruling = pasted.bench().modifier(deal, 1)
    pasted.publish()
    pasted.bench(amend=True).withdraw(ruling)
    assert "Ammo: 1 → 0" in pasted.cli("draft", "--amend")


def test_a_correction_that_empties_the_stock_keeps_only_what_the_gm_added(pasted, deal):
    pasted.cli("set", "North.resources", "{}", "--reason", "robbed")
    ruling = pasted.bench().modifier(deal, 1)
    pasted.publish()
    pasted.cli("set", "North.resources.caps", 3, "--reason", "a find")
    pasted.bench(amend=True).withdraw(ruling)
    pasted.publish(amend=True)
    assert (pasted.stock("ammo"), pasted.stock("caps")) == (0, 3)


def test_the_gm_is_told_where_a_later_change_overrides_the_correction(pasted, deal):
    pasted.publish()
    pasted.bench(amend=True).modifier(deal, 1)
    assert "Ammo: 4 → 5" in pasted.cli("draft", "--amend")
    pasted.cli("set", "North.resources.ammo", 9, "--reason", "a find")
    pasted.cli("set", "North.resources.caps", 9, "--reason", "a find")
    heading, *items = [line for line in pasted.draft(amend=True).proposal.lines if line.audience == "gm"]
    assert "later changes" in heading.text.en
    assert [line.text.en for line in items] == ["Factions — North: Resources / Ammo: 5 → 9"]


@pytest.mark.parametrize(
    ("by_hand_edit", "merged"),
    [
        (["B8:D10", "E9:E10"], ["B8:D10", "E10"]),  # the GM's new cell joins the scout's in one rectangle
        (["B9:D10", "E9"], ["B9:D10"]),  # the GM closes a row
    ],
)
def test_a_correction_and_a_later_edit_of_open_land_are_merged_cell_by_cell(pasted, by_hand_edit, merged):
    scout = pasted.orders("South")[0].id
    pasted.publish()
    pasted.cli("set", "South.explored", json.dumps(by_hand_edit), "--reason", "a map")
    pasted.bench(amend=True).modifier(scout, -1)
    pasted.publish(amend=True)
    south = pasted.game.turns.state(2).state["faction"][1]
    assert Land.of(south["explored"]) == Land.of(merged)
