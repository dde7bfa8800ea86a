from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scraper.paste.reading import read_pasted
from scraper.paste.reconcile import reconcile
from scraper.posts import Post
from scraper.sources import read_content
from tests.scraper.boards import Board
from tests.scraper.skins import SKINS
from tests.scraper.test_paste import folded, roll
from turnwright.store.shelf import dump, load

AUTHORS = ("Master", "Ranger", "Лис")
OPENING = ("Master", "Ход первый. Над пустошью встаёт солнце.")
HIRE = ("Ranger", "Нанимаю скаута и жду вестей с севера.")
TRADE = ("Лис", f"Торгую с соседями, меняю трофеи.\n{roll(1)}")
RESULT = ("Master", "Итоги: всё удалось, караван вернулся.")
ROOM = [OPENING, HIRE, TRADE, RESULT]


def copied(posts):
    return "".join(f"[{author}]\n{text}\n" for author, text in posts)


def paste(*posts):
    return read_pasted(copied(posts), AUTHORS)


def places(known, fresh):
    """Where each fresh post stands among the known ones; None for a new one."""
    ids = [post.id for post in known]
    return [ids.index(post.id) if post.id in ids else None for post in reconcile(known, fresh)]


def test_the_same_words_next_turn_are_a_new_post():
    known = paste(*ROOM)
    assert places(known, paste(*ROOM, HIRE)) == [0, 1, 2, 3, None]
    assert places(known, paste(RESULT, HIRE, TRADE)) == [3, None, None]


def test_like_words_pasted_alone_do_not_rewrite_last_turn():
    assert places(paste(*ROOM), paste(("Ranger", HIRE[1].replace("севера", "юга")))) == [None]
    assert places(paste(*ROOM), paste(("Лис", TRADE[1].replace(roll(1), roll(2))))) == [None]


def test_the_last_post_pasted_alone_may_be_an_edit():
    assert places(paste(OPENING, HIRE), paste(("Ranger", HIRE[1].replace("севера", "юга")))) == [1]


def test_a_post_rewritten_between_its_neighbours_keeps_its_id():
    known = paste(*ROOM)
    got = reconcile(known, paste(OPENING, ("Ranger", "Передумал!"), TRADE))
    assert (got[1].id, got[1].text) == (known[1].id, "Передумал!")


def test_a_changed_sign_is_an_edit():
    known = paste(OPENING, ("Ranger", "Бонус +1."), RESULT)
    assert reconcile(known, paste(OPENING, ("Ranger", "Бонус -1."), RESULT))[1].text == "Бонус -1."


def test_added_rolls_join_their_post():
    known = paste(*ROOM)
    (got,) = reconcile(known, paste(("Лис", f"{TRADE[1]}\n{roll(2)}")))
    assert (got.id, got.rolls) == (known[2].id, (roll(1), roll(2)))


def test_a_folded_list_does_not_lose_rolls():
    rolls = [roll(n) for n in range(6)]
    known = paste(("Лис", "\n".join(rolls)), RESULT)
    assert reconcile(known, paste(("Лис", folded(rolls)), RESULT)) == known


def test_a_post_first_seen_cut_is_completed():
    text = copied(ROOM)
    known = read_pasted(text[text.index("скаута") : text.index("меняю")], AUTHORS)
    got = reconcile(known, paste(*ROOM))
    assert places(known, paste(*ROOM)) == [None, 0, 1, None]
    assert (got[1].author, got[1].text, got[2].rolls) == (*HIRE, (roll(1),))


def test_pages_pasted_in_the_wrong_order():
    second = [("Лис", f"Второй лист, запись {word}.") for word in ("раз", "два", "три")]
    assert places(paste(*second, *ROOM), paste(*ROOM, *second)) == [3, 4, 5, 6, 0, 1, 2]


PAGE = (
    Post("11", "Master", "Ход первый.\n\n- север\n- юг"),
    Post("12", "Ranger", f"Иду [s]домой[/s] на север.\n{roll(3)}", (roll(1),), margins=("Мой девиз",)),
    Post("13", "Лис", "Жду."),
    Post("14", "Ranger", "Отдыхаю.", margins=("Мой девиз",)),
)
TEXT = [
    ("Master", "Ход первый.\nсевер\nюг"),
    ("Ranger", f"Иду домой на север.\n{roll(3)}\n{roll(1)}\nМой девиз"),
    ("Лис", "Жду."),
    ("Ranger", "Отдыхаю.\nМой девиз"),
]


def test_the_text_of_a_known_page_changes_nothing():
    assert reconcile(PAGE, paste(*TEXT)) == PAGE


def test_words_added_to_a_post_of_a_known_page_are_an_edit():
    got = reconcile(PAGE, paste(*TEXT[:2], ("Лис", "Жду.\nНет, атакую К19."), TEXT[3]))
    assert (got[2].id, got[2].text) == ("13", "Жду.\nНет, атакую К19.")


def test_the_page_of_known_text_adds_what_text_cannot_show_and_takes_the_signature_out():
    known = paste(*TEXT)
    got = reconcile(known, PAGE)
    assert got == (known[0], replace(PAGE[1], id=known[1].id), known[2], replace(PAGE[3], id=known[3].id))
    assert reconcile(got, paste(*TEXT)) == got


def test_the_same_words_added_to_two_posts_are_two_edits():
    edited = [(author, f"{text}\nАтакую К19.") for author, text in TEXT[2:]]
    got = reconcile(PAGE, paste(*TEXT[:2], *edited))
    assert [post.text for post in got[2:]] == ["Жду.\nАтакую К19.", "Отдыхаю.\nАтакую К19."]


QUOTED = "Штурмуем мост всеми силами, пока рейдеры спят."


def saved_page(engine):
    skin = SKINS[engine]
    quote = skin.quote.format(f"{QUOTED}<pre>{roll(5)}\nЛечу всех.</pre>")
    orders = f'{quote}Жду. <img class="smilies" alt=":)"><br>Цель К19'
    entries = [Board.entry(1, *OPENING), Board.entry(2, "Ranger", orders), Board.entry(3, *RESULT)]
    return read_content(
        skin.page(entries, extra="<p>Сейчас на форуме <b>3</b> гостя</p>").encode(), "page.html"
    )


def its_text(orders):
    return paste(
        (OPENING[0], f"{OPENING[1]}\nmotto"),
        ("Ranger", f"{QUOTED}\n{roll(5)}\nЛечу всех.\n{orders}\nMOTTO"),
        (RESULT[0], f"{RESULT[1]}\nmotto\nСейчас на форуме 3 гостя"),
    )


@pytest.mark.parametrize("engine", sorted(set(SKINS) - {"discourse"}))
@pytest.mark.parametrize("smiley", ["", " :)"])
def test_what_a_saved_page_showed_beside_a_post_is_no_edit(engine, smiley):
    page = saved_page(engine)
    assert reconcile(page, its_text(f"Жду.{smiley}\nЦель К19")) == page


@pytest.mark.parametrize(
    "orders",
    [
        "Жду.\nЦель К20",
        "Жду.",
        "Жду.\nЦель К19\nШтурмуем мост",
        "Жду.\nЦель К19\nLocation: K20\nЛечу всех.",
        "Жду.\nLocation: K20\nЦель К19",
    ],
)
def test_an_edit_is_seen_among_the_margins_and_without_them(orders):
    page = [load(Post, dump(post)) for post in saved_page("phpbb")]  # as the store gives them back
    got = reconcile(page, its_text(orders))
    assert [(post.id, post.rolls) for post in got] == [("1", ()), ("2", ()), ("3", ())]
    assert got[1].text == orders
    assert reconcile(got, its_text(orders)) == got


def test_the_forums_own_ids_decide_between_pages():
    again = (replace(PAGE[2], text="Ухожу."), replace(PAGE[3], id="15"))
    assert reconcile(PAGE, again) == again


WORDS = ["Нанимаю скаута и жду вестей.", "Атакую рейдеров у моста.", "Пас.", "Лечу раненых в лагере."]
ORDER = st.tuples(
    st.sampled_from(AUTHORS[1:]),
    st.builds(
        lambda words, rolls: "\n".join([words, *map(roll, rolls)]),
        st.sampled_from(WORDS),
        st.lists(st.integers(0, 30), max_size=2),
    ),
)
TURNS = st.lists(st.lists(ORDER, max_size=4), min_size=1, max_size=4)
HEADINGS = ["Весна, дороги размыло.", "Лето: жара и пыль!", "Осенью пришли торговцы.", "Зимой всё замерло."]


def room_of(turns):
    """Players repeat themselves freely; only the GM's posts differ."""
    return [post for words, turn in zip(HEADINGS, turns, strict=False) for post in (("Master", words), *turn)]


@given(TURNS, st.data())
def test_any_part_pasted_again_adds_and_changes_nothing(turns, data):
    room = room_of(turns)
    start = data.draw(st.integers(0, len(room) - 1))
    end = data.draw(st.integers(start + 1, len(room)))
    known = paste(*room)
    got = reconcile(known, paste(*room[start:end]))
    assert set(got) <= set(known)
    assert len(set(got)) == end - start


@given(TURNS, st.data())
def test_a_growing_room_pasted_from_a_post_of_the_gm(turns, data):
    room = room_of(turns)
    seen = data.draw(st.integers(1, len(room)))
    start = data.draw(st.sampled_from([place for place in range(seen) if room[place][0] == "Master"]))
    expected = [place if place < seen else None for place in range(start, len(room))]
    known = paste(*room[:seen])
    assert places(known, paste(*room[start:])) == expected
    assert len({post.id for post in (*known, *reconcile(known, paste(*room[start:])))}) == len(room)


@settings(max_examples=200)
@given(st.data())
def test_a_paste_cut_at_any_letter_edits_nothing(data):
    rolls = [roll(n) for n in range(5)]
    text = copied(
        [*ROOM, ("Ranger", "Много дел.\n" + folded(rolls) + "\n".join(rolls)), ("Лис", "Пока всё.")]
    )
    start = data.draw(st.integers(0, text.index("[Лис]")))
    end = data.draw(st.integers(text.index("Итоги"), len(text)))
    known = read_pasted(text, AUTHORS)
    assert set(reconcile(known, read_pasted(text[start:end], AUTHORS))) <= set(known)


@given(TURNS, st.data())
def test_an_edit_or_a_deletion_makes_no_new_post(turns, data):
    room = [*room_of(turns), HIRE, RESULT]
    place = data.draw(st.integers(1, len(room) - 2))
    changed = data.draw(st.sampled_from([[], [(room[place][0], "Совсем другое дело")]]))
    assert None not in places(paste(*room), paste(*room[:place], *changed, *room[place + 1 :]))
