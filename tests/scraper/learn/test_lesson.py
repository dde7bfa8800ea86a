import re
import tomllib
from dataclasses import replace
from datetime import datetime
from urllib.parse import parse_qs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scraper.browsing.pager import read_pager
from scraper.engines import make_profile
from scraper.errors import ScraperError
from scraper.learn.hints import Hint
from scraper.learn.lesson import learn
from scraper.pages.document import parse_document
from scraper.pages.page import read_page
from tests.scraper.learn.pages import LATER, ROOM, Entry, bare_tables, cards, two_rows, web_forms

URL = "https://forum.example/Room.aspx?room=2"
LAYOUTS = [web_forms, cards, two_rows, bare_tables]


def profile_of(lesson):
    return make_profile(tomllib.loads(lesson.profile))


def read_by(lesson, content):
    return read_page(parse_document(content, URL), profile_of(lesson))


def facts(posts):
    return [(str(post.id), post.author, post.text) for post in posts]


def doubts(lesson):
    return {doubt.code for doubt in lesson.doubts}


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_profile_reads_its_own_page_and_a_later_one(layout, count):
    lesson = learn(layout(ROOM[:count]), URL)
    assert facts(lesson.posts) == facts(ROOM[:count])
    assert all(post.posted for post in lesson.posts)
    assert facts(read_by(lesson, layout(LATER)).posts) == facts(LATER)


@pytest.mark.parametrize("layout", [two_rows, bare_tables])
def test_a_page_saved_by_a_browser_teaches_the_live_one(layout):
    lesson = learn(layout(ROOM, tbody=True), URL)
    assert facts(read_by(lesson, layout(LATER)).posts) == facts(LATER)


def test_rolls_are_apart_and_without_a_preview_that_the_lesson_never_saw():
    lesson = learn(web_forms(ROOM[:2]), URL)
    posts = read_by(lesson, web_forms(ROOM)).posts
    assert [post.rolls for post in posts] == [entry.rolls for entry in ROOM]
    assert all(post.origin_known for post in posts)


def test_a_roll_that_a_player_typed_teaches_no_roller():
    forged = replace(ROOM[1], text=f"Иду.<div class='bold'>{ROOM[1].rolls[0]}</div>")
    lesson = learn(cards([ROOM[0], forged, *ROOM[2:]]), URL)
    assert not any(post.rolls or post.origin_known for post in lesson.posts)
    assert "learn_no_rolls" in doubts(lesson)


@pytest.mark.parametrize("seen_pages", [1, 3])
def test_postbacks_lead_to_the_next_page(seen_pages):
    lesson = learn(web_forms(ROOM, pages=seen_pages), URL)
    assert ("learn_one_page" in doubts(lesson)) == (seen_pages == 1)
    page = read_by(lesson, web_forms(LATER, page=2, pages=3))
    sent = parse_qs(read_pager(page.document, page.profile.paging).next.body.decode())
    assert (sent["__EVENTARGUMENT"], sent["__VIEWSTATE"]) == (["Page$3"], ["state2"])


@pytest.mark.parametrize(
    ("links", "following"),
    [
        ("<a rel='next' href='/topic/8'>Next topic</a>", None),
        (
            "<nav class='top'><p class='pager breadcrumb'><b>1</b> <a href='/list?page=2'>2</a></p></nav>",
            None,
        ),
        ("<a href='?page=2'>Следующая »</a>", "page=2"),
        ("<a href='?start=20'>›</a> <a href='?start=80'>»</a>", "start=20"),
        ("<p class='leaves'><b>1</b> <a href='/t/7/2'>2</a> <a href='/t/7/9'>»</a></p>", "/t/7/2"),
    ],
)
def test_links_to_the_next_page(links, following):
    content = cards(ROOM).replace(b"</main>", f"</main>{links}".encode())
    page = read_by(learn(content, URL), content)
    step = read_pager(page.document, page.profile.paging).next
    assert step is None if following is None else step.url.endswith(following)


def test_quotes_and_edit_notes_are_not_the_authors_words():
    cited = "<div class='cited'><b>Ranger писал(а):</b> Атакую.</div>"
    note = "<p class='small'>Отредактировано 11.01.2026 в 10:00</p>"
    lesson = learn(cards([*ROOM[:4], replace(ROOM[4], text=f"{cited}Не надо.{note}")]), URL)
    assert (lesson.posts[4].text, lesson.posts[4].edited.day) == ("Не надо.", 11)
    unseen = replace(LATER[0], text="<div class='quotebox'>Чужое</div><blockquote>Чужое</blockquote>Своё")
    assert read_by(lesson, cards([unseen])).posts[0].text == "Своё"


def test_words_wrapped_in_a_blockquote_are_kept():
    content = cards([replace(entry, text=f"<blockquote>{entry.text}</blockquote>") for entry in ROOM])
    assert facts(learn(content, URL).posts) == facts(ROOM)


def test_a_guests_post_is_not_left_out():
    content = cards(ROOM).replace(b'<a href="/people/Mole">Mole</a>', b'<span class="name">Mole</span>')
    assert facts(learn(content, URL).posts) == facts(ROOM)


def test_a_hint_chooses_the_character_over_the_player():
    lesson = learn(web_forms(ROOM), URL, [Hint.parse("к СТАРОЙ  водокачке = Шериф")])
    assert [post.author for post in lesson.posts] == [entry.character for entry in ROOM]


def test_a_hint_finds_a_name_among_other_words():
    content = re.sub("Автор: (.+?),", r"Ход делает \1 ~", bare_tables(ROOM).decode()).encode()
    assert facts(learn(content, URL, [Hint("Торгую", "Старый Лис")]).posts) == facts(ROOM)


@pytest.mark.parametrize(
    ("hint", "code"),
    [
        ("Торгую", "learn_hint_form"),
        ("нет таких слов=Mole", "learn_hint_words"),
        ("Торгую=Mole", "learn_hint_unmet"),
    ],
)
def test_a_hint_that_cannot_hold_is_refused(hint, code):
    with pytest.raises(ScraperError) as caught:
        learn(cards(ROOM), URL, [Hint.parse(hint)])
    assert caught.value.code == code


@pytest.mark.parametrize(
    "how",
    [
        {"url": "https://l.dm.am/Session.aspx?module=1&room=2"},
        {"engine": "dungeonmaster"},
        {"saved": b"<!-- saved from url=(0050)https://dungeonmaster.ru/Session.aspx?room=2 -->"},
    ],
)
def test_the_partial_profile_of_dungeonmaster_is_completed(how):
    lesson = learn(how.get("saved", b"") + web_forms(ROOM), how.get("url", ""), engine=how.get("engine", ""))
    assert profile_of(lesson).reads_pages
    assert profile_of(lesson).posting.private_tag.startswith("[private=")
    assert "learn_markup" not in doubts(lesson)


def test_dates():
    assert learn(cards(ROOM), URL).posts[1].posted == datetime.fromisoformat("2026-01-10T12:01:00+03:00")
    assert "learn_date_order" in doubts(learn(two_rows(ROOM), URL))


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "learn_no_posts"),
        (web_forms(ROOM[:1]), "learn_no_posts"),
        (cards([]), "learn_no_posts"),
        (re.sub(rb'<a name="m\d+"></a>', b"", web_forms(ROOM)), "learn_no_ids"),
        (b"<form><input name=u><input type=password name=p></form>", "login_page"),
        (b"<i></i>" * 100_001, "learn_too_large"),
    ],
    ids=["empty", "one post", "a list of topics", "no ids", "login", "huge"],
)
def test_pages_that_teach_nothing(content, code):
    with pytest.raises(ScraperError) as caught:
        learn(content, URL)
    assert caught.value.code == code
    assert caught.value.say("ru") != caught.value.say("en")


WORDS = st.lists(
    st.sampled_from(["иду", "на север", "жду", "attack", "K19", "меняю трофеи"]), min_size=1, max_size=9
)


@settings(max_examples=25)
@given(
    st.sampled_from(LAYOUTS),
    st.lists(st.tuples(st.sampled_from(["Mole", "Старый Лис", "al_9"]), WORDS), min_size=2, max_size=7),
)
def test_any_room_is_learned_however_its_players_repeat_themselves(layout, posts):
    room = [
        ROOM[0],
        *(
            Entry(6000 + n * n, who, " ".join(words), character="Герой")
            for n, (who, words) in enumerate(posts)
        ),
    ]
    assert facts(learn(layout(room), URL).posts) == facts(room)
