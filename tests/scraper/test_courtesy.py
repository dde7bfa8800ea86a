"""What Turnwright owes a forum, and what it keeps from other sites."""

import gzip
import socket
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from types import SimpleNamespace

import pytest

from scraper.connect import connect
from scraper.errors import NotSent
from scraper.forum import Access, Bookmark
from scraper.limits import PAGE_BYTES
from scraper.web.courtesy import Host, retry_after
from tests.scraper.boards import NAME, PASSWORD, Board, MyBB, form
from tests.scraper.standin import Reply, failure, redirect, serving


@pytest.fixture
def server():
    with serving(MyBB()) as server:
        server.board, server.thread = server.answer, f"{server.url}/showthread.php?tid=7"
        del server.board.posts[1:]
        yield server


@pytest.fixture
def slept(monkeypatch):
    """The pauses taken, on a clock that only they move."""
    pauses = []
    clock = SimpleNamespace(sleep=pauses.append, monotonic=lambda: 1000 + sum(pauses))
    monkeypatch.setattr("scraper.web.courtesy.time", clock)
    return pauses


def answer_first(server, *replies):
    waiting = list(replies)
    server.answer = lambda request: waiting.pop(0) if waiting else server.board(request)


def test_nothing_is_asked_until_needed_and_then_under_an_honest_name(server):
    forum = connect(Access())
    assert not server.requests
    forum.read(server.thread)
    assert {request.headers["User-Agent"].split("/")[0] for request in server.requests} == {"Turnwright"}


def test_robots_txt_is_obeyed_unless_the_forum_gave_leave(server):
    server.robots = Reply("User-agent: turnwright\nDisallow: /showthread")
    assert failure(lambda: connect(Access()).read(server.thread)).code == "robots"
    assert not server.seen()
    assert connect(Access(obey_robots=False)).read(server.thread).posts


def test_robots_txt_that_cannot_be_had_allows_nothing(server):
    server.robots = Reply("", 500)
    assert failure(lambda: connect(Access()).read(server.thread)).code == "overloaded"
    assert not server.seen()


def test_all_games_share_one_pause_for_a_host(server, slept):
    for _ in range(3):
        connect(Access(pause=2)).read(server.thread)
    assert (len(server.requests), sum(slept)) == (4, 6)


def test_the_pause_is_a_second_or_the_crawl_delay(slept):
    host = Host("forum.example")
    host.wait_turn(None)
    host.learn_robots("User-agent: *\nCrawl-delay: 5")
    host.wait_turn(None)
    host.wait_turn(None)
    assert slept == [0, 1, 5]


@pytest.mark.parametrize(
    ("header", "condition", "value"),
    [
        ("ETag", "If-None-Match", '"v1"'),
        ("Last-Modified", "If-Modified-Since", "Fri, 03 Apr 2020 11:05:00 GMT"),
    ],
)
def test_an_unchanged_page_is_not_sent_again(server, header, condition, value):
    def answer(request):
        unchanged = request.headers[condition] == value
        return Reply("", 304) if unchanged else Reply(server.board(request), 200, {header: value})

    server.answer, forum = answer, connect(Access())
    assert forum.read(server.thread) == forum.read(server.thread)
    assert [request.headers[condition] for request in server.seen()] == [None, value]


def test_a_short_retry_after_is_waited_out(server, slept):
    answer_first(server, Reply("", 429, {"Retry-After": 3}), Reply("", 503, {"Retry-After": 4}))
    assert connect(Access()).read(server.thread).posts
    assert sum(slept) == 7


def test_a_long_retry_after_keeps_every_game_away(server, slept):
    answer_first(server, Reply("", 429, {"Retry-After": 600}))
    assert failure(lambda: connect(Access()).read(server.thread)).code == "slow_down"
    assert failure(lambda: connect(Access()).reply(server.thread, "Turn"), NotSent).retry_after == 600
    assert len(server.seen()) == 1
    slept.append(600)
    assert connect(Access()).read(server.thread).posts


def test_errors_in_a_row_double_the_rest(server, slept):
    server.answer = lambda _: Reply("", 500)
    assert (
        failure(lambda: connect(Access(pause=1, obey_robots=False)).read(server.thread)).code == "overloaded"
    )
    assert slept == [0, 2, 4]


def test_retry_after_may_be_a_date_or_nonsense():
    assert 80 < retry_after(format_datetime(datetime.now(UTC) + timedelta(seconds=90))) <= 90
    assert retry_after("soon") is None


def test_an_idle_poll_asks_for_the_same_pages_however_long_the_thread():
    def requests_of_an_idle_poll(count):
        board = Board("phpbb", count)
        with serving(board) as server:
            url, forum = server.url + board.skin.path, connect(Access())
            old = str(board.posts[-5]["id"])
            bookmark = Bookmark(forum.read_end(url, 2).pages[old], frozenset({old}))
            forum.read(url, bookmark)
            server.requests.clear()
            assert len(forum.read(url, bookmark).posts) == 6
            return len(server.requests)

    assert requests_of_an_idle_poll(12) == requests_of_an_idle_poll(1200) == 2


@pytest.mark.parametrize("status", [302, 307])
@pytest.mark.parametrize("secret", ["password", "api_key"])
def test_credentials_do_not_follow_a_redirect_to_another_origin(server, status, secret):
    with serving(lambda _: "") as other:
        server.answer = lambda request: redirect(other.url + request.path, status)
        access = Access(username=NAME, **{secret: "secret"})
        assert failure(lambda: connect(access).read(f"{server.url}/threads/game.7/")).code == "other_site"
        assert not other.requests


def test_a_password_does_not_follow_a_form_or_a_second_thread_to_another_origin(server):
    with serving(lambda _: "") as other:
        login = form(
            f"{other.url}/member.php", '<input name="username"><input type="password" name="password">'
        )
        server.answer = lambda request: server.board.skin.page(server.board.posts, extra=login)
        forum = connect(Access(username=NAME, password=PASSWORD))
        assert failure(lambda: forum.read(server.thread)).code == "other_site"
        assert failure(lambda: forum.read(f"{other.url}/showthread.php?tid=7")).code == "two_forums"
        assert not other.requests


def test_a_guest_follows_a_forum_that_moved_on_its_own_host(server):
    with serving(lambda request: redirect(server.url + request.path, 301)) as old:
        assert connect(Access()).read(f"{old.url}/showthread.php?tid=7").posts


def test_a_session_id_is_never_kept_in_an_address(server):
    reading = connect(Access()).read(f"{server.thread}&sid={'ab12' * 8}")
    assert reading.pages == {"100": server.thread}


def test_a_refused_connection_is_certainly_not_sent():
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))  # ours, and not listening
        url = f"http://127.0.0.1:{own.getsockname()[1]}/t/game/7"
        access = Access(username="Master", api_key="key")
        error = failure(lambda: connect(access).reply(url, "Turn"), NotSent)
    assert error.code == "unreachable" and error.retry_after


@pytest.mark.parametrize("url", ["http://", "ftp://127.0.0.1/x", "http://[::1/x", "http://127.0.0.1:port/"])
def test_what_is_no_address_is_named(url):
    assert failure(lambda: connect(Access()).read(url)).code == "bad_address"


def drip():
    for _ in range(200):
        time.sleep(0.02)
        yield b" "


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (
            lambda: Reply(gzip.compress(b" " * (PAGE_BYTES + 1), 1), 200, {"Content-Encoding": "gzip"}),
            "page_too_large",
        ),
        (lambda: Reply(f"<html><body>{'<div>' * 3000}"), "page_too_deep"),
        (lambda: redirect("/again"), "redirect_loop"),
        (lambda: Reply(drip()), "timed_out"),
    ],
)
def test_an_answer_past_a_limit_is_refused(server, reply, code):
    server.answer = lambda _: reply()
    access = Access(timeout=0.2 if code == "timed_out" else 30)
    assert failure(lambda: connect(access).read(server.thread)).code == code
