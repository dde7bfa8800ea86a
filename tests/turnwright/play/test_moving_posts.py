def test_a_late_post_can_be_sent_on_to_the_next_turn(pasted):
    pasted.cli("set", "deadline", pasted.clock().isoformat(), "--reason", "now")
    pasted.paste("Ann", "", ("1D6", 4, "Scout explores E3"))
    bench = pasted.bench()
    [question] = bench.draft.questions
    bench.answer(question.id, "next")
    assert len(pasted.publish().draft.actors["North"].orders) == 1
    assert [(order.reading["target"], order.outcome) for order in pasted.orders()] == [("E3", "success")]


def test_the_gm_moves_a_post(pasted):
    pasted.cli("move", 101, 2)
    assert pasted.orders() == ()
    assert "only move between" in pasted.cli("move", 102, 5, code=2)
    pasted.publish()
    assert len(pasted.orders()) == 1
    pasted.cli("move", 101, "--never")
    assert pasted.orders() == ()
