import json

from tests.turnwright.tables import replay


def test_a_renamed_member_is_still_the_factions_player(by_hand):
    posts = [
        {"id": "1", "author": "Ann", "author_id": "7", "text": "Hello."},
        {"id": "2", "author": "Annabel", "author_id": "7", "text": "We hire one scout."},
    ]
    by_hand.cli("paste", "-", stdin="\n".join(map(json.dumps, posts)))
    assert by_hand.draft().draft.actors["North"].figures["spent"]["caps"] == 2


def test_approved_turns_replay_from_the_store(pasted):
    pasted.publish()
    pasted.paste("Ann", "We hire one scout.")
    pasted.publish()
    pairs = list(replay(pasted.game))
    assert len(pairs) == 2
    assert all(stored == again for stored, again in pairs)
