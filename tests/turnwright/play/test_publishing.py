def test_by_hand_the_result_is_copied_out_and_the_next_turn_waits_for_it(pasted):
    pasted.cli("draft")
    pasted.cli("approve")
    assert pasted.standing() == (1, "approved")
    assert "being published" in pasted.cli("rule", "story", "Too late.", code=2)
    body = pasted.cli("outbox", "--show", 1)
    assert "[b]" in body
    pasted.paste("Somebody", body)
    draft = pasted.draft().draft
    assert pasted.standing() == (2, "open")
    assert not draft.questions
