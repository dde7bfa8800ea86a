"""Every shipped profile, on pages written for the purpose; and loading a GM's own."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from scraper.connect import connect
from scraper.engines import engine_names, load_profile, profile_for_host
from scraper.forum import Access, Bookmark
from scraper.pages.document import parse_document
from scraper.pages.page import read_page
from scraper.sources import read_content
from tests.scraper.boards import Board
from tests.scraper.skins import SKINS
from tests.scraper.standin import failure, serving

PAGED = [name for name, skin in SKINS.items() if skin.page_link]


def test_every_profile_that_reads_pages_has_a_sample():
    assert {name for name in engine_names() if load_profile(name).reads_pages} == set(SKINS)


@pytest.mark.parametrize("engine", SKINS)
def test_a_page_is_recognised_and_gives_own_words(engine):
    skin = SKINS[engine]
    nested = skin.quote.format(f"borrowed {skin.quote.format('older')} borrowed")
    posts = [Board.entry(11, "Ann", f"Иду{nested}на <s>юг</s> север"), Board.entry(12, "O'Hara", nested)]
    content = skin.page(posts).encode()
    assert read_page(parse_document(content)).profile == load_profile(engine)
    first, second = read_content(content, "page.html", Access(zone="Europe/Moscow"))
    assert (first.id, first.author, first.author_id, first.text) == (
        "11",
        "Ann",
        "5",
        "Иду\nна [s]юг[/s] север",
    )
    assert (second.id, second.author, second.text) == ("12", "O'Hara", "")
    assert first.posted == datetime(2026, 4, 3, 11, 5, tzinfo=UTC)
    assert first.origin_known == (engine == "machina")


@pytest.mark.parametrize("engine", PAGED)
@pytest.mark.parametrize("pinned", [False, True], ids=["plain", "pinned"])
def test_a_thread_is_read_whole_from_its_end_and_from_a_page_that_is_gone(engine, pinned):
    board = Board(engine, count=13)
    board.pinned = pinned
    with serving(board) as server:
        url, forum = server.url + board.skin.path, connect(Access())
        reading = forum.read(url)
        assert [post.id for post in reading.posts] == [str(n) for n in range(100, 113)]
        assert [post.id for post in connect(Access()).read_end(url).posts] == ["112"]
        bookmark = Bookmark(reading.pages["112"], frozenset({"110", "111"}))
        del board.posts[1:4]
        assert [post.id for post in forum.read(url, bookmark).posts] == ["109", "110", "111", "112"]


def test_a_notice_with_no_author_is_kept_and_a_renamed_member_keeps_the_id():
    posts = [Board.entry(1, "Ann", "a"), Board.entry(2, "", "Topic moved"), Board.entry(3, "Ann", "b")]
    posts[2]["author"] = "Anna"
    read = read_content(SKINS["mybb"].page(posts).encode(), "page.html")
    assert [(post.author, post.author_id) for post in read[::2]] == [("Ann", "5"), ("Anna", "5")]
    assert (read[1].author, read[1].text) == ("", "Topic moved")


def test_a_theme_that_hides_every_author_is_reported():
    page = SKINS["xenforo1"].page([Board.entry(n, "", "a") for n in (1, 2)]).encode()
    assert failure(lambda: read_content(page, "page.html")).code == "theme_changed"


def test_a_renamed_pager_does_not_cut_the_thread_short():
    board = Board("xenforo2", count=8)
    board.skin = replace(board.skin, pager='<nav class="brand-new">{links}</nav>')
    with serving(board) as server:
        assert len(connect(Access()).read(server.url + board.skin.path).posts) == 8


def test_an_unclosed_tag_does_not_swallow_later_posts():
    page = SKINS["phpbb"].page([Board.entry(1, "Ann", "<div><div><div>one"), Board.entry(2, "Bo", "two")])
    assert [(post.author, post.text) for post in read_content(page.encode(), "page.html")] == [
        ("Ann", "one"),
        ("Bo", "two"),
    ]


def test_a_players_link_cannot_turn_the_page():
    board = Board("phpbb", count=1)
    board.posts[0]["text"] = '<div class="pagination"><a rel="next" href="/trap">2</a></div>'
    with serving(board) as server:
        connect(Access()).read(server.url + board.skin.path)
        assert not server.seen("GET", "trap")


def test_a_copy_can_add_a_roll_block_and_a_quoted_roll_is_not_the_posts(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "phpBB"\n[posts]\ndrop = ".ad"', encoding="utf-8")
    (tmp_path / "own.toml").write_text(
        'extends = "base.toml"\r\n[posts]\r\nrolls = ".dice"', encoding="utf-16"
    )
    text = (
        'go<p class="ad">buy</p><blockquote><p class="dice">1d6: 6</p></blockquote><p class="dice">a<br>b</p>'
    )
    page = SKINS["phpbb"].page([Board.entry(1, "Ann", text)]).encode()
    [post] = read_content(page, "page.html", Access(profile=str(tmp_path / "own.toml")))
    assert (post.text, post.rolls, post.origin_known) == ("go", ("a", "b"), True)


def test_dungeonmaster_is_known_by_its_host_and_has_no_selectors():
    profile = profile_for_host("https://l.dm.am/Session.aspx?module=1&room=2")
    assert profile.posting.private_tag and not profile.posts.post and not profile.reads_pages
    assert profile_for_host("https://notdungeonmaster.ru/") is None


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        ("[posts", "profile_unreadable", "own.toml"),
        ('extends = "own.toml"', "profile_circle", "own.toml"),
        ('extends = "phpbb4"', "no_profile", "phpbb4"),
        ('[posts]\nautor = "b"', "profile_unknown_key", "posts.autor"),
        ('[posts]\npost = "div["', "profile_bad_value", "posts.post"),
        ('[posts]\nid = { pattern = "(" }', "profile_bad_value", "posts.id"),
        ("posts = 3", "profile_bad_value", "posts"),
    ],
)
def test_a_mistake_in_a_profile_is_named(tmp_path, text, code, named):
    (tmp_path / "own.toml").write_text(text, encoding="utf-8")
    error = failure(lambda: load_profile(tmp_path / "own.toml"))
    assert error.code == code and named in str(error)
