"""Thirty turns of six factions, through the grammar, the store and the steps of the service."""

import random
from collections import Counter

import pytest

from resolver.draft import GM, PUBLIC, actor_of, private
from resolver.wasteland.state.names import RESOURCES
from tests.turnwright.campaign import FACTIONS, Campaign
from tests.turnwright.tables import replay
from turnwright.store.dice import DiceSecrets

TURNS = 30
NAMES = [name for name, *_ in FACTIONS]


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    secrets = random.Random(2)
    prepare = DiceSecrets.prepare

    def one_by_one(shelf, turn, audiences):
        """The store makes its secrets in no fixed order, which would undo the seed."""
        return {audience: prepare(shelf, turn, [audience])[audience] for audience in audiences}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DiceSecrets, "prepare", one_by_one)
        patch.setattr("secrets.token_hex", lambda size: secrets.randbytes(size).hex())
        played = Campaign(tmp_path_factory.mktemp("campaign"), seed=1)
        played.publish()  # the hashes that seal the first turn's dice
        for _ in range(TURNS):
            played.play_turn()
    return played


def drafts(campaign):
    return [saved.draft for saved in campaign.published]


def factions(state):
    return {faction["name"]: faction for faction in state["faction"]}


def test_replaying_the_store_gives_the_same_states(campaign):
    replayed = list(replay(campaign.game))
    assert [stored.turn for stored, _ in replayed] == list(range(1, TURNS + 1))
    for (stored, again), played in zip(replayed, drafts(campaign), strict=True):
        assert again == stored == played
        assert again.next_state == campaign.game.turns.state(stored.turn + 1).state


def test_every_order_is_read_as_its_player_meant_it(campaign):
    for meant, draft in zip(campaign.meant, drafts(campaign), strict=True):
        for name, orders in meant.items():
            read = [
                (order.reading["action"], order.reading.get("target")) for order in draft.actors[name].orders
            ]
            assert Counter(read) == Counter(orders), (draft.turn, name)


def test_honest_players_seldom_trouble_the_gm(campaign):
    assert {finding.code for draft in drafts(campaign) for finding in draft.findings} <= {"not_enough"}
    assert len(campaign.questions) < TURNS


def test_the_campaign_uses_the_whole_game(campaign):
    done = Counter(
        order.reading["action"] if order.reading["kind"] == "order" else order.reading["kind"]
        for draft in drafts(campaign)
        for order in draft.all_orders()
        if order.outcome == "success"
    )
    often = (
        "attack",
        "explore",
        "deal",
        "produce",
        "barter",
        "hire",
        "advance",
        "reroll",
        "wild",
        "explosion",
    )
    assert min(done[kind] for kind in often) >= 15, done
    assert all(
        done[kind] for kind in ("gift", "exchange", "heal", "soak", "gamble", "intimidate", "espionage")
    ), done
    state = campaign.game.state
    assert max(faction["level"] for faction in state["faction"]) >= 9
    assert any(site.get("fallen") for site in state["site"])
    assert any(draft.rolled for draft in drafts(campaign))
    assert [article.get("published") for article in state["article"]] == [True] * 3


def test_wars_cost_levels_and_are_looted(campaign):
    assert any(actor.figures["levels_lost"] for draft in drafts(campaign) for actor in draft.actors.values())
    assert any("looted" in line.text.en for draft in drafts(campaign) for line in draft.lines)


def test_every_stock_is_the_last_turns_with_its_gains_and_spending(campaign):
    for draft in drafts(campaign):
        before, after = factions(campaign.game.turns.state(draft.turn).state), factions(draft.next_state)
        for name in NAMES:
            old, new = (Counter(state[name].get("resources", {})) for state in (before, after))
            gained, spent = (draft.actors[name].figures[key] for key in ("gained", "spent"))
            assert all(new[kind] == old[kind] + gained[kind] - spent[kind] >= 0 for kind in RESOURCES)


def test_each_report_goes_to_its_own_room_and_is_short(campaign):
    for saved in campaign.published:
        assert not saved.proposal.withheld
        rooms = {(part.audience, part.destination.room) for part in saved.proposal.parts}
        assert rooms == {(PUBLIC, "общая"), *((private(name), name) for name in (*NAMES, "Радио"))}
        for part in saved.proposal.parts:
            if actor_of(part.audience) in NAMES:
                assert len(part.body) < 3500
            elif part.audience == PUBLIC:
                assert not any(name in part.body for name in NAMES)


def test_stories_reach_the_gm_alone(campaign):
    shown = [line for draft in drafts(campaign) for line in draft.lines if "лучший плащ" in line.text.ru]
    assert {line.audience for line in shown} == {GM}
    assert any(line.order for line in shown)
