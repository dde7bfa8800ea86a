"""Thread files and saved pages, as people save them; and the `read` command."""

import json
import quopri
import subprocess
import sys
from datetime import UTC
from html import escape

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from scraper.decoding import decode_text
from scraper.forum import Access
from scraper.pages import fragments
from scraper.pages.document import parse_document
from scraper.posts import Post
from scraper.sources import read_content, read_source
from scraper.threadfile import post_to_json
from tests.scraper.boards import NAME, PASSWORD, Board, MyBB
from tests.scraper.skins import SKINS
from tests.scraper.standin import failure, serving
from turnwright.cli import cli

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1251"]
PAGE = SKINS["phpbb"].page([Board.entry(1, "Ёж", "Иду на север")])
TOPIC = {"post_stream": {"posts": [{"id": 1, "username": "Ёж", "cooked": "<p>Иду на север</p>"}]}}
PRELOADED = escape(json.dumps({"topic_7": json.dumps(TOPIC)}))

words = st.text(st.characters(exclude_categories=["Cs", "Mn"], exclude_characters="\r"), max_size=20)
moments = st.none() | st.datetimes(timezones=st.just(UTC))
posts = st.builds(
    Post,
    id=st.integers(1).map(str),
    author=words.map(lambda name: " ".join(name.split())),
    text=words,
    rolls=st.lists(words, max_size=2).map(tuple),
    posted=moments,
    edited=moments,
    seen=moments,
    author_id=words,
    origin_known=st.booleans(),
) | st.builds(Post, id=st.just("1"), deleted=st.just(True), seen=moments)


def summary(read):
    return [(post.id, post.author, post.text) for post in read]


@given(st.lists(posts, max_size=4))
def test_a_thread_file_gives_back_every_version_in_order(written):
    text = "".join(json.dumps(post_to_json(post), ensure_ascii=False) + "\n" for post in written)
    assert read_content(text.encode(), "thread.jsonl") == tuple(written)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text",
    [
        '\r\n{"ID": 1, "Author": "Ёж", "text": "Иду на север", "rolls": null, "mood": 3}\r\n\r\n',
        '[\n {"id": "1",\n "author": "Ёж", "text": "Иду на север"}\n]',
        PAGE,
        PAGE.replace("<head>", '<head><meta charset="windows-1251">'),
        json.dumps(TOPIC, ensure_ascii=False),
        f'<html><div id="data-preloaded" data-preloaded="{PRELOADED}">',
    ],
    ids=["lines", "array", "page", "page that declares 1251", "discourse", "discourse page"],
)
def test_a_file_reads_alike_in_any_encoding_and_under_any_name(text, encoding):
    assert summary(read_content(text.encode(encoding), "saved.txt")) == [("1", "Ёж", "Иду на север")]


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866"])
@pytest.mark.parametrize("shape", ["{}", '{{"id": 1, "text": "{}"}}', PAGE.replace("Иду на север", "{}")])
def test_a_russian_code_page_is_told_from_the_words(shape, encoding):
    order = "Нанимаю скаута и отправляю его исследовать развалины на севере."
    (post,) = read_content(shape.format(order).encode(encoding, errors="ignore"), "saved.txt")
    assert post.text == order


@pytest.mark.parametrize(
    "text", ["НКР", "ЭФФЕКТ: ШТРАФ", "a\xa0\xa0\xa0= 1", "“It’s…”—«»", "Їжак іде до своєї нори", "Ёж, юг"]
)
def test_what_is_in_doubt_stays_windows_1251(text):
    assert decode_text(text.encode("cp1251")) == text


def test_a_meta_tag_outranks_a_servers_western_default():
    page = PAGE.replace("<head>", '<head><meta charset="koi8-r">').replace("»", "")
    assert "Иду на север" in parse_document(page.encode("koi8-r"), charset="iso-8859-1").html


def test_a_page_saved_as_one_file_is_read():
    head = 'From: <Saved>\r\nContent-Type: multipart/related; boundary="b"\r\n\r\n'
    head += "--b\r\nContent-Type: text/html\r\n"
    archive = f"{head}Content-Transfer-Encoding: quoted-printable\r\n\r\n".encode() + quopri.encodestring(
        PAGE.encode()
    )
    assert summary(read_content(archive + b"\r\n--b--", "page.mhtml")) == [("1", "Ёж", "Иду на север")]


def test_only_a_changed_post_is_read_again(monkeypatch):
    entries = [Board.entry(n, "Ann", f"order {n}") for n in range(5)]
    read_content(SKINS["smf"].page(entries).encode(), "page.html")
    entries[2]["text"] = "changed"
    seen = []
    monkeypatch.setattr(fragments, "read_words", lambda html, **_: seen.append(html) or "new")
    assert [post.text for post in read_content(SKINS["smf"].page(entries).encode(), "p.html")][1:3] == [
        "order 1",
        "new",
    ]
    assert len(seen) == 1


@pytest.mark.parametrize("author", ["./preceding-sibling::b[1]", "./preceding::b[1]", "./../b"])
def test_a_header_outside_its_post_is_never_taken_from_memory(tmp_path, author):
    profile = tmp_path / "own.toml"
    profile.write_text(f'[posts]\npost = "p"\nbody = "i"\nid = {{ attribute = "id" }}\nauthor = "{author}"')
    for name in ("Ann", "Bo"):
        page = f'<div><b>{name}</b><p id="1"><i>Wait</i></p></div>'.encode()
        assert read_content(page, "page.html", Access(profile=str(profile)))[0].author == name


@pytest.mark.parametrize(
    ("content", "code", "named"),
    [
        (b'{"id": 1}\n\n{"id": 2, "te', "thread_line", "line 3"),
        (b'{"id": 1}\n"words"', "thread_line", "line 2"),
        (b'{"id": 1}\n{"text": "x"}', "thread_field", 'line 2: "id"'),
        (b'{"id": 1, "posted": "Friday"}', "thread_field", '"posted"'),
        (b'{"id": 1, "rolls": [1]}', "thread_field", '"rolls"'),
        (b'{"a": ' * 100_000, "thread_too_deep", "line 1"),
        (b'{"post_stream": 3}', "odd_answer", "saved"),
        (b" \n", "empty_file", "saved"),
        (b"PK\x03\x04word/document.xml", "not_text", "saved"),
        (b"<html><body><p>Hello</p></body></html>", "unknown_engine", "turnwright learn"),
    ],
    ids=range(10),
)
def test_unusable_content_is_named(content, code, named):
    error = failure(lambda: read_content(content, "saved"))
    assert error.code == code and named in str(error)


def test_a_missing_file_a_folder_and_a_huge_file_are_named(tmp_path, monkeypatch):
    assert failure(lambda: read_source(str(tmp_path / "none"))).code == "no_file"
    assert failure(lambda: read_source(str(tmp_path))).code == "file_unreadable"
    monkeypatch.setattr("scraper.sources.FILE_BYTES", 10)
    (tmp_path / "big").write_text("x" * 11)
    assert failure(lambda: read_source(str(tmp_path / "big"))).code == "file_too_large"


def test_reading_a_file_loads_no_network_library_and_writes_nothing(tmp_path):
    (tmp_path / "page.html").write_text(PAGE, encoding="utf-8")
    script = (
        "import sys, scraper.sources as s; s.read_source('page.html'); sys.exit('requests' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]


def test_the_command_logs_in_from_the_environment_and_its_json_reads_back():
    with serving(MyBB()) as server:
        login = {"TURNWRIGHT_USERNAME": NAME, "TURNWRIGHT_PASSWORD": PASSWORD}
        command = ["read", f"{server.url}/showthread.php?tid=7", "--zone", "+03:00"]
        printed = CliRunner().invoke(cli, [*command, "--json"], env=login).stdout
        assert len(server.seen("POST", "member.php")) == 1
        shown = CliRunner().invoke(cli, ["--lang", "ru", *command]).stdout
    read = read_content(printed.encode(), "thread.jsonl")
    assert [post.origin_known for post in read] == [False] * 4
    assert read[0].posted.isoformat() == "2026-04-03T14:05:00+03:00"
    assert "order 3" in shown and "4 поста" in shown
