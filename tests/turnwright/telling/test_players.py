from datetime import timedelta
from fractions import Fraction

import pytest

from resolver.odds import chance_to_reach
from tests.faults.proxy import Drop
from turnwright.play.deadlines import set_deadline
from turnwright.play.polling import poll

HOUR = timedelta(hours=1)


@pytest.mark.parametrize(
    ("sides", "needed", "chance"),
    [(6, 4, "1/2"), (6, 6, "1/6"), (6, 7, "1/6"), (6, 8, "5/36"), (4, 9, "1/16"), (8, 1, "1"), (8, -3, "1")],
)
def test_exact_odds_of_an_exploding_die(sides, needed, chance):
    assert chance_to_reach(sides, needed) == Fraction(chance)


def said(table, thread=None):
    return [post.text.replace("\\", "") for post in table.results(thread)]


def test_a_receipt_holds_the_reading_and_known_odds_but_no_result_or_ruling(new_table):
    table = new_table()
    table.post(
        table.ann, "Scout explores D4.\nScout explores E3.\n/roll 1D6 Dealer makes a deal, need ammo", 5
    )
    bench = table.bench()
    bench.modifier(bench.draft.actors["North"].orders[0].id, -2, "a secret trap")
    assert said(table) == []
    table.configure(receipts=True)
    poll(table.game)
    poll(table.game)
    [receipt] = said(table)
    known, blind, deal = (line for line in receipt.splitlines() if line.startswith("- "))
    assert "5/6" in known
    assert "E3: a d6 is still to be rolled." in blind
    assert "Chance" not in blind
    assert "success" not in deal.lower()
    assert "trap" not in receipt


def test_editing_a_post_again_and_again_does_not_flood_the_thread(new_table):
    table = new_table(receipts=True)
    post = table.post(table.ann, "Scout explores E2.")
    for cell in ("E3", "E4", "D5", "C5"):
        poll(table.game)
        table.ann.edit(table.thread, post, f"Scout explores {cell}.")
    poll(table.game)
    assert len(said(table)) == 3


def test_a_receipt_goes_only_where_the_orders_were_visible(new_table, new_thread, players):
    north = new_thread(readers=[players[0]])
    rooms = [{"name": "north", "url": north, "kind": "private", "actor": "North"}]
    table = new_table(game={"secrets": True}, rooms=rooms, receipts=True)
    table.post(table.ann, "Scout explores E3.", thread=north)
    table.post(table.bob, "Scout explores E9.")
    poll(table.game)
    assert said(table) == []
    [receipt] = said(table, north)
    assert ("E3" in receipt, "E9" in receipt) == (True, False)


def test_a_receipt_in_doubt_does_not_hold_the_result_back(new_table, proxy, thread):
    table = new_table(url=proxy.through(thread), receipts=True)
    table.post(table.ann, "We hire one scout.")
    proxy.fail(Drop(), "POST", "post/create")
    poll(table.game)
    table.clock.ahead = HOUR
    table.publish()
    assert table.standing() == (2, "open")
    assert len(said(table)) == 1


def test_one_reminder_for_those_who_have_not_finished(new_table):
    table = new_table(remind_hours=3)
    set_deadline(table.game, table.clock() + 10 * HOUR)
    table.post(table.ann, "We hire one scout.")
    for hours, count in ((0, 0), (8, 1), (9, 1), (11, 1)):
        table.clock.ahead = hours * HOUR
        poll(table.game)
        assert len(said(table)) == count
    assert ("South" in said(table)[0], "North" in said(table)[0]) == (True, False)
