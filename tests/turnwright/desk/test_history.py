import re
import sqlite3
from contextlib import closing

import pytest

from resolver.audit.luck import judge
from tests.turnwright.desk.visitor import Visitor, words_of
from turnwright.desk.plots import histograms

HISTORY = "/games/test/history"


@pytest.fixture(autouse=True)
def two_turns(by_hand):
    for total in (5, 4):
        by_hand.paste("Ann", "", ("1D6", total, "Dealer makes a deal, need ammo"))
        by_hand.bench().story(f"The tale of {total}.")
        by_hand.publish()


def test_a_past_turn_shows_its_result_and_rulings_but_no_way_to_rule(desk):
    desk.open(HISTORY).follow("Turn 1")
    assert "total 5 against 4" in desk.text and "The tale of 5." in desk.text
    assert not desk.html.select("main form")
    assert "1 of 1 arrived" in desk.follow("The messages that were sent").text


def test_each_version_of_a_post_is_shown_with_what_changed(desk, by_hand):
    post = by_hand.paste("Bob", "Scout explores E9 today")
    by_hand.paste("Bob", "Scout explores E8 today", post_id=post)
    desk.open(f"{HISTORY}/posts/{post}")
    assert [words_of(desk.html.find(tag)) for tag in ("del", "ins")] == ["E9", "E8"]


def test_a_post_is_set_aside_found_again_and_brought_back(desk, by_hand):
    post = by_hand.paste("Bob", "Scout explores E9")
    desk.open(f"{HISTORY}/posts/{post}").send("move", turn="none")
    assert not by_hand.orders("South")
    desk.open(HISTORY).follow("Bob").send("move", turn="3")
    assert len(by_hand.orders("South")) == 1


def test_undoing_asks_first_and_a_second_click_undoes_no_more(desk, by_hand):
    question = desk.open(HISTORY).follow("Undo turn 2").html
    assert by_hand.standing()[0] == 3
    assert "Draft of turn 2" in desk.send("undo").text
    desk.html = question
    assert "nothing was undone" in desk.send("undo").problem
    assert by_hand.standing()[0] == 2


def test_growth_is_plotted_from_each_turns_start(desk):
    plots = desk.open(f"{HISTORY}/growth").html.select("section")[0].select("svg")
    assert "Resources: 16, 17, 18" in [plot["aria-label"] for plot in plots]


def test_dice_of_all_turns_are_plotted_against_fair_ones(desk):
    plot = desk.open(f"{HISTORY}/dice").html.select_one("main svg")
    assert plot["aria-label"] == "d6: 0, 0, 0, 1, 1, 0" and len(plot.select(".fair")) == 6


def test_a_large_die_is_plotted_in_ten_bands():
    [plot] = histograms(judge({"Ann": [(100, 1), (100, 10), (100, 11), (100, 100)]})[0])
    assert [bar.count for bar in plot.bars] == [2, 1, 0, 0, 0, 0, 0, 0, 0, 1]


def test_the_backup_is_a_whole_store(desk, tmp_path):
    (copy := tmp_path / "copy.db").write_bytes(desk.client.get(f"{HISTORY}/backup").data)
    with closing(sqlite3.connect(copy)) as store:
        assert store.execute("SELECT count(*) FROM approvals").fetchone() == (2,)


def test_a_change_of_the_game_is_told_in_the_words_of_its_form(by_hand):
    by_hand.cli("set", "North.resources.caps", 0, "--reason", "robbed")
    by_hand.cli("set", "settings.secrets", "true", "--reason", "fog")
    by_hand.cli("set", "North.explored", '["B2:D4", "E4"]', "--reason", "a guide")
    text = Visitor(by_hand.workspace, "ru").open("/games/test/history/turns/3").text
    assert "North: Ресурсы / Крышки: 4 → 0" in text
    assert "нет → да" in text
    assert "Открытые клетки: + E4" in text
    assert not {"resources", "secrets", "explored"} & set(re.findall("[a-z]+", text))


def test_the_draft_leads_to_a_correction_that_was_left_unapproved(by_hand, desk):
    by_hand.bench(amend=True).story("An afterthought.")
    assert "Correcting turn 2" in desk.open("/games/test/draft").follow("See the correction").text
