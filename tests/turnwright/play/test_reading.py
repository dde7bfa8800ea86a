from tests.turnwright.tables import EXPLORE


def test_pasting_a_room_again_changes_nothing(by_hand):
    text = 'Ann\nOff we go.\nРезультат броска 1D6: 4 - "Scout explores E3".\n\nBob\nWe hire one scout.\n'
    assert "deletions: 2" in by_hand.cli("paste", "-", stdin=text)
    number = by_hand.draft().number
    assert "deletions: 0" in by_hand.cli("paste", "-", stdin=text.encode("cp1251"))
    assert by_hand.draft().number == number
    assert [order.outcome for order in by_hand.orders()] == ["success"]


def test_a_folded_list_of_rolls_is_a_question_until_it_is_pasted_whole(by_hand):
    dice = [
        (3, "Scout explores E2"),
        (2, "Wild die for scouts"),
        (6, "Scout explores E3"),
        (1, "Explosion"),
        (4, "Dealer makes a deal, need ammo"),
    ]
    rolls = [f'Результат броска 1D6: {face} - "{comment}".' for face, comment in dice]
    preview = ["Ann", "Dust over the flats.", *rolls[:2], "...", "Показать все броски", "...", *rolls[-2:]]
    by_hand.cli("paste", "-", stdin="\n".join(preview))
    assert any(question.id.startswith("folded:") for question in by_hand.draft().draft.questions)
    by_hand.cli("paste", "-", stdin="\n".join(preview + rolls))
    draft = by_hand.draft().draft
    assert (draft.questions, draft.findings) == ((), ())
    assert [order.total for order in draft.actors["North"].orders] == [3, 7, 4]


def test_a_post_that_breaks_the_reader_is_a_question_and_the_others_count(by_hand, monkeypatch):
    from grammar.wasteland import reader

    words_of = reader.words_of
    monkeypatch.setattr(
        reader, "words_of", lambda text, *rest: 1 / 0 if "boom" in text else words_of(text, *rest)
    )
    by_hand.paste("Ann", "boom")
    by_hand.paste("Bob", "", EXPLORE)
    [question] = by_hand.draft().draft.questions
    assert "failed to read" in question.text.en
    assert [order.outcome for order in by_hand.orders("South")] == ["success"]
