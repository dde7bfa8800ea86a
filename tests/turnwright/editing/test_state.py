def test_a_changed_value_keeps_its_reason(pasted):
    assert "4 → 9" in pasted.cli("set", "north.resources.caps", 9, "--reason", "a buried chest")
    assert pasted.stock("caps") == 9
    assert "a buried chest" in pasted.cli("history")
    assert "at least 0" in pasted.cli("set", "North.resources.caps", -1, "--reason", "x", code=2)
    assert "cannot be changed" in pasted.cli("set", "turn", 7, "--reason", "x", code=2)
    assert "Did you mean" in pasted.cli("set", "Nort.wounds", 1, "--reason", "x", code=2)
