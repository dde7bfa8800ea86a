from turnwright.play.approving import approve


def test_undo_reopens_the_turn_with_its_posts_and_rulings(pasted, deal):
    pasted.cli("rule", "modifier", deal, 1)
    first = pasted.publish()
    pasted.paste("Ann", "", ("1D6", 4, "Scout explores E3"))
    pasted.cli("undo")
    assert (pasted.standing(), pasted.stock("ammo")) == ((1, "open"), 4)
    assert approve(pasted.game, first.number).verdict == "stale"
    second = pasted.publish()
    assert second.draft == first.draft
    assert "replaces any earlier result" in second.proposal.parts[0].body
    assert [order.reading["target"] for order in pasted.orders()] == ["E3"]


def test_undo_before_delivery_cancels_the_messages(pasted):
    assert "no approved turn" in pasted.cli("undo", code=2)
    approve(pasted.game, pasted.draft().number)
    pasted.cli("undo")
    assert pasted.game.outbox.pending() == []
