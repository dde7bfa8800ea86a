import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.rolls.model import Keep, Term
from grammar.rolls.notation import NotationError, read_notation


@pytest.mark.parametrize(
    ("text", "terms", "modifier"),
    [
        ("1D6+2", [Term(1, 6)], 2),
        ("d20", [Term(1, 20)], 0),
        ("2к6", [Term(2, 6)], 0),
        ("3Д6", [Term(3, 6)], 0),
        ("d%", [Term(1, 100)], 0),
        ("4dF", [Term(4, 3, fudge=True)], 0),
        ("4ДФ2", [Term(4, 5, fudge=True)], 0),
        ("5 + 1d20 - 1d4 - 2", [Term(1, 20), Term(1, 4, sign=-1)], 3),
        ("-2d6", [Term(2, 6, sign=-1)], 0),
        ("1d20 + -1", [Term(1, 20)], -1),
        ("1d100\u2060\u00a0−\u00a025", [Term(1, 100)], -25),
        ("4d6kh3", [Term(4, 6, keep=Keep(3))], 0),
        ("4d6k3", [Term(4, 6, keep=Keep(3))], 0),
        ("4d6dl1", [Term(4, 6, keep=Keep(3))], 0),
        ("4d6d1", [Term(4, 6, keep=Keep(3))], 0),
        ("4d6pl1", [Term(4, 6, keep=Keep(3))], 0),
        ("2d20L1", [Term(2, 20, keep=Keep(1, highest=False))], 0),
        ("2d20kl", [Term(2, 20, keep=Keep(1, highest=False))], 0),
        ("3d6dh1", [Term(3, 6, keep=Keep(2, highest=False))], 0),
        ("1d6!", [Term(1, 6, explodes=True)], 0),
        ("1d6e", [Term(1, 6, explodes=True)], 0),
        ("1Д6Е", [Term(1, 6, explodes=True)], 0),
        ("2D6E3+1", [Term(2, 6, explodes=True, most_explosions=3)], 1),
        ("1D6E0", [Term(1, 6, most_explosions=0)], 0),
        ("(1d8+2)*2", [Term(1, 8, times=2)], 4),
        ("8d6ro<3", [Term(8, 6, special="ro<3")], 0),
        ("5d10!>8", [Term(5, 10, special="!>8")], 0),
        ("1d6/2", [Term(1, 6, special="/")], 0),
    ],
)
def test_notation(text, terms, modifier):
    expression = read_notation(text)
    assert (list(expression.terms), expression.modifier) == (terms, modifier)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1d1!", "endless"),
        ("9999999d6", "too_many_dice"),
        ("600d6+600d6", "too_many_dice"),
        ("1d9999999", "too_many_sides"),
        ("0d6", "no_dice"),
        ("1d0", "no_dice"),
        ("2+2", "no_dice"),
        ("1d6+", "unknown_format"),
        ("(" * 5000 + "1d6" + ")" * 5000, "too_long"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, reason):
    with pytest.raises(NotationError) as refusal:
        read_notation(text)
    assert refusal.value.reason == reason


@given(st.text("0123456789dкfe!khlpr%+-*/()<>= \\", max_size=14))
def test_any_text_is_read_or_refused(text):
    try:
        terms = read_notation("1d" + text).terms
    except NotationError:
        return
    assert all(term.count > 0 and term.sides > 0 for term in terms)


@given(st.from_regex(r"([1-9][0-9]?)?[dкD][1-9][0-9]?([+-][0-9]{1,2}){0,3}", fullmatch=True))
def test_a_usual_roll_reads_as_it_would_by_the_grammar(text):
    assert read_notation(text) == read_notation(f"({text})")
