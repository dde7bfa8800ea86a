import re
import textwrap
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grammar.rolls.reader import find_rolls
from resolver.dice.own import Dice
from resolver.dice.proof import commitment_lines, disclosure_lines
from resolver.dice.verify import verify
from scraper.posts import Post
from tests.resolver.audit.posts import NOON

SECRET = "3f9a1d20" * 8


def words(lines, language="ru"):
    return "\n".join(line.text.say(language) for line in lines)


def opening(secret=SECRET, turn=3, author="GM", id="1"):
    return Post(id, author, words(commitment_lines(turn, {"public": secret})))


def result(secret=SECRET, author="GM", id="5", purposes=("101.t1:skill", "НКР фишка"), language="ru"):
    dice = Dice({"public": secret})
    for purpose in purposes:
        dice.roll("public", purpose, 6)
    return Post(id, author, words(disclosure_lines(3, {"public": secret}, dice.rolled), language))


def altered(post):
    return replace(
        post, text=re.sub(r"= (\d);", lambda face: f"= {int(face[1]) % 6 + 1};", post.text, count=1)
    )


def verdicts(*posts, **options):
    return [(check.verdict, check.dice) for check in verify([posts], **options).checks]


def test_each_audience_gets_only_its_own():
    secrets = {"public": "aa" * 32, "actor:НКР": "bb" * 32}
    dice = Dice(secrets)
    dice.roll("actor:НКР", "ambush", 6)
    public = words(line for line in disclosure_lines(3, secrets, dice.rolled) if line.audience == "public")
    assert ("aaaa" in public, "bbbb" in public, "ambush" in public) == (True, False, False)
    assert not re.search("aaaa|bbbb", words(commitment_lines(3, secrets)))


@given(st.text(max_size=80), st.text(max_size=40), st.integers(5, 80), st.sampled_from(["en", "ru"]))
def test_any_secret_and_purpose_survive_a_forum(secret, purpose, width, language):
    posts = [opening(secret), result(secret, purposes=[purpose, "x d6"], language=language)]
    for post in posts:
        assert not re.search(r"[][<>&*_`#@~()\\]|:\S|--|\.\.", post.text)
        assert find_rolls(post.text, typed=True) == []
    wrapped = [replace(post, text=textwrap.fill(post.text, width)) for post in posts]
    assert verdicts(*wrapped) == [("verified", 2)]


@pytest.mark.parametrize(
    "posts",
    [
        [opening(), altered(result())],
        [opening(), result(), altered(result())],
        [opening(), result("ab" * 32)],
        [result(), opening(id="9")],
        [Post("1", "GM", "Ход 3."), result(), opening()],
        [replace(result(), text=result().text + opening().text)],
        [result(), opening(id="9"), replace(result(), text=result().text + " Конец.")],
        [replace(result(), text=opening().text + altered(result()).text)],
        [opening(), replace(result(), text=result().text.replace("= ", "= x", 1))],
    ],
    ids=[
        "die",
        "edited die",
        "secret",
        "hash after",
        "hash edited in",
        "hash below",
        "secret edited later",
        "joined, with a wrong die",
        "damaged",
    ],
)
def test_mismatches(posts):
    assert [verdict for verdict, _ in verdicts(*posts)] == ["mismatch"]
    assert not verify([posts]).holds


def test_a_hash_by_someone_else_or_for_another_turn_proves_nothing():
    assert verdicts(opening("ab", turn=2), opening(author="Ranger", id="2"), result()) == [("unproven", 2)]
    assert verdicts(opening(turn=4), result()) == [("unproven", 2)]


def test_a_players_imitation_neither_passes_nor_breaks_it():
    imitation = [opening("ab", author="Ranger", id="2"), result("ab", author="Ranger", id="3")]
    misquote = altered(result(author="Ranger", id="6"))
    assert verdicts(opening(), *imitation) == []
    assert verdicts(opening(), *imitation, result(), misquote) == [("verified", 2)]
    assert verify([[opening(), *imitation]]).others == ("Ranger",)
    assert verdicts(*imitation, opening(), altered(result()), author="gm") == [("mismatch", 2)]


def test_a_page_may_begin_with_a_player_who_later_quotes_the_hash():
    posts = [Post("0", "Ranger", "Ждём."), opening(), opening(author="Ranger", id="2"), result()]
    assert verdicts(*posts) == [("verified", 2)]


def test_a_hash_that_the_forum_joined_to_its_result_proves_nothing():
    joined = replace(opening(), text=f"{opening().text}\n{result().text}")
    (check,) = verify([[joined]]).checks
    assert (check.verdict, "both in post 1" in check.faults[0].en) == ("unproven", True)
    assert verdicts(opening(), joined) == [("verified", 2)]  # the hash was seen alone before


def test_a_result_in_two_posts():
    first, _, last = result().text.rpartition("\n")
    assert verdicts(opening(), Post("5", "GM", first), Post("6", "GM", last)) == [("verified", 2)]


def test_across_threads_the_times_decide():
    threads = [[replace(result(), posted=NOON)], [replace(opening(), posted=NOON - timedelta(days=1))]]
    assert verify(threads).holds
    threads[1] = [replace(opening(), posted=NOON + timedelta(days=1))]
    assert not verify(threads).holds


def test_an_edited_hash_and_spare_hashes_are_pointed_out():
    (check,) = verify([[replace(opening(), edited=NOON), opening("ab", id="2"), result()]]).checks
    assert (check.verdict, len(check.cautions)) == ("verified", 2)


def test_a_thread_with_no_marks():
    assert verify([[Post("1", "GM", "Ход 3.")]]) is None
