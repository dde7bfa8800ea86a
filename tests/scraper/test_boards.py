"""Logging in, replying and private messages through each engine's own forms."""

from types import SimpleNamespace

import pytest

from scraper.connect import connect
from scraper.errors import MaybeSent, NotSent
from scraper.forum import Access, Receipt
from scraper.posts import Post
from scraper.sources import read_source
from tests.scraper.boards import NAME, PASSWORD, Invision, MyBB, PhpBB, XenForo
from tests.scraper.standin import failure, redirect, serving

LOGIN = Access(username=NAME, password=PASSWORD)
every_board = pytest.mark.parametrize("make", [PhpBB, MyBB, XenForo, Invision])


@pytest.fixture(autouse=True)
def _clock(monkeypatch):
    """phpBB's forms must age a second. Here only sleeping moves the clock that the stand-in reads."""
    slept = []
    monkeypatch.setattr("scraper.browsing.visitor.time", SimpleNamespace(sleep=slept.append))
    monkeypatch.setattr("tests.scraper.boards.time", SimpleNamespace(time=lambda: 1000 + sum(slept)))


@pytest.fixture
def board(make):
    board = make()
    with serving(board) as board.server:
        board.url = board.server.url + board.skin.path
        yield board


def just_before_a_post(board, action):
    """Runs `action` once, between the fetching of a reply's form and its arrival."""
    pending = [action]

    def answer(request):
        if pending and b"Turn" in request.body:
            pending.pop()()
        return board(request)

    board.server.answer = answer


@every_board
def test_a_member_replies_and_writes_privately_on_one_login(board):
    forum = connect(LOGIN)
    assert forum.reply(board.url, "Ход 1 🎲") == Receipt()
    *_, ann, own = forum.read(board.url).posts
    assert (own.author, own.text) == (NAME, "Ход 1 🎲")
    assert forum.posting(board.url).private_messages
    assert forum.send_message(board.url, ann, "Ход 1", "Тайна") == Receipt()
    assert board.messages == [(True, "Ход 1", "Тайна")]
    assert forum.sent_messages(board.url) == ("Ход 1",)
    assert len(board.server.seen("POST")) == 3


@every_board
def test_a_wrong_password_is_told_in_the_forums_words(board):
    error = failure(
        lambda: connect(Access(username=NAME, password="secret-x")).reply(board.url, "Turn"), NotSent
    )
    assert (error.code, error.retry_after) == ("login_refused", None)
    assert "password" in error.facts["notice"] and "secret-x" not in str(error)


@every_board
def test_a_captcha_is_never_attempted(board):
    board.captcha = True
    assert failure(lambda: connect(LOGIN).read(board.url)).code == "captcha"
    assert not board.server.seen("POST")


@every_board
def test_a_flood_notice_is_not_sent(board):
    board.flooded = True
    error = failure(lambda: connect(LOGIN).reply(board.url, "Turn"), NotSent)
    assert (error.code, error.retry_after, len(board.posts)) == ("flood", 15, 4)


@pytest.mark.parametrize("meanwhile", [False, True])
@pytest.mark.parametrize(
    ("make", "words"),
    [
        (PhpBB, "This topic is locked, so it takes no replies."),
        (PhpBB, "Эта тема закрыта, писать в ней нельзя."),
        (PhpBB, "Forum locked"),
        (MyBB, "No replies: it was closed by a moderator."),
    ],
)
def test_a_locked_thread_is_named_as_the_cause(board, words, meanwhile):
    board.barred = "" if meanwhile else words
    just_before_a_post(board, lambda: setattr(board, "barred", words))
    error = failure(lambda: connect(LOGIN).reply(board.url, "Turn"), NotSent)
    assert (error.code, error.retry_after, error.facts["notice"]) == ("thread_locked", None, words)


@pytest.mark.parametrize("make", [PhpBB, MyBB])
def test_any_other_reason_for_a_missing_form_is_told_in_the_forums_words(board):
    board.barred = "This account is read-only."
    error = failure(lambda: connect(LOGIN).reply(board.url, "Turn"), NotSent)
    assert (error.code, error.facts["notice"]) == ("refused", board.barred)


@every_board
def test_a_queue_is_told(board):
    board.moderated = True
    assert connect(LOGIN).reply(board.url, "Turn") == Receipt(queued=True)


@every_board
def test_an_expired_token_gets_one_fresh_form(board):
    just_before_a_post(board, lambda: setattr(board, "token", "t1"))
    assert connect(LOGIN).reply(board.url, "Turn") == Receipt()
    assert [post["text"] for post in board.posts].count("Turn") == 1


@every_board
def test_an_expired_login_is_renewed(board):
    forum = connect(LOGIN)
    forum.read(board.url)
    board.session = "second"
    assert forum.reply(board.url, "Turn") == Receipt()
    assert board.posts[-1]["text"] == "Turn"


@pytest.mark.parametrize("make", [Invision])
def test_a_form_that_stands_only_on_the_last_page_is_found(board):
    whole = board.thread
    board.thread = lambda request, extra="": whole(request, extra if "page/2" in request.path else "")
    assert connect(LOGIN).reply(board.url, "Turn") == Receipt()
    assert board.posts[-1]["text"] == "Turn"


@pytest.mark.parametrize("make", [Invision])
def test_a_form_that_has_only_moved_is_not_taken_for_a_post(board):
    board.server.answer = lambda request: (
        redirect("/topic/7-renamed/", 301) if b"Turn" in request.body else board(request)
    )
    assert failure(lambda: connect(LOGIN).reply(board.url, "Turn"), MaybeSent).code == "unclear_answer"


@pytest.mark.parametrize("make", [XenForo])
def test_a_stale_login_form_is_not_taken_for_a_wrong_password(board):
    def answer(request):
        board.token = "t1" if request.body else board.token
        return board(request)

    board.server.answer = answer
    assert connect(LOGIN).reply(board.url, "Turn") == Receipt()


@pytest.mark.parametrize("make", [PhpBB])
def test_anothers_post_in_the_meantime_does_not_hold_the_reply(board):
    just_before_a_post(board, lambda: board.posts.append(board.entry(200, "Ann", "wait")))
    assert connect(LOGIN).reply(board.url, "Turn") == Receipt()
    assert [post["text"] for post in board.posts[-2:]] == ["wait", "Turn"]


@pytest.mark.parametrize("make", [MyBB])
def test_a_merged_double_post_is_taken_and_a_duplicate_is_doubt(board):
    forum = connect(LOGIN)
    forum.reply(board.url, "Part 1")
    assert failure(lambda: forum.reply(board.url, "Part 1"), MaybeSent).code == "duplicate"
    board.flooded = True
    assert forum.reply(board.url, "Part 2") == Receipt()
    assert forum.read_end(board.url).posts[-1].text == "Part 1\nPart 2"


@pytest.mark.parametrize("make", [PhpBB, MyBB])
def test_a_result_gets_no_smileys(board):
    forum = connect(LOGIN)
    forum.reply(board.url, "Target:D4")
    forum.send_message(board.url, forum.read(board.url).posts[0], "Turn", "Target:D5")
    assert (board.posts[-1]["text"], board.messages[0][2]) == ("Target:D4", "Target:D5")


@pytest.mark.parametrize("make", [MyBB])
def test_a_smiley_that_gives_only_its_name_is_read_as_typed(board):
    board.posts[0]["text"] = 'Scout explores<img class="smilie smilie_4" alt="Big Grin">4'
    assert connect(LOGIN).read(board.url).posts[0].text == "Scout explores:D4"


@pytest.mark.parametrize("make", [PhpBB])
def test_the_longest_part_leaves_room_for_quotation_marks(board):
    forum = connect(LOGIN)
    body = ('"Yes," she said. ' + "The caravan went on. " * 3) * 1000
    assert forum.reply(board.url, body[: forum.posting(board.url).max_length]) == Receipt()


@pytest.mark.parametrize("make", [PhpBB, MyBB])
def test_a_members_own_view_of_threads_changes_nothing(board):
    board.other_view = True
    forum = connect(LOGIN)
    assert [post.id for post in forum.read(board.url).posts] == ["100", "101", "102", "103"]
    assert forum.read_end(board.url).posts[-1].id == "103"


@pytest.mark.parametrize("hidden", [101, 103], ids=["amid others", "alone on the last page"])
@pytest.mark.parametrize(
    ("make", "usual", "marked"),
    [
        (PhpBB, 'id="p{}" class="post', 'id="p{}" class="post deleted'),
        (PhpBB, '<div class="content">#{}', '<p class="post-notice unapproved"></p><div class="content">#{}'),
        (MyBB, 'id="post_{}"', 'id="post_{}" class="post unapproved_post"'),
        (MyBB, 'id="post_{}"', 'id="post_{}" class="post unapproved_post deleted_post"'),
    ],
)
def test_a_post_that_only_a_moderator_sees_is_not_read(board, usual, marked, hidden, tmp_path):
    for post in board.posts:
        post["text"] = f"#{post['id']}"
    whole = board.thread
    board.thread = lambda request: whole(request).replace(usual.format(hidden), marked.format(hidden))
    forum = connect(LOGIN)
    shown = [str(number) for number in range(100, 104) if number != hidden]
    assert [post.id for post in forum.read(board.url).posts] == shown
    assert forum.read_end(board.url).posts[-1].id == shown[-1]
    saved = tmp_path / "page.html"
    saved.write_text(
        board.skin.page(board.posts).replace(usual.format(hidden), marked.format(hidden)), "utf-8"
    )
    assert [post.id for post in read_source(str(saved))] == shown


@pytest.mark.parametrize("make", [MyBB])
def test_a_missing_thread_is_told_in_the_forums_words(board):
    error = failure(lambda: connect(Access(profile="mybb")).read(board.url.replace("tid=7", "tid=8")))
    assert (error.code, error.facts["notice"]) == ("forum_notice", "There is no such thread.")


@pytest.mark.parametrize("make", [XenForo])
def test_conversations_are_found_under_their_later_name(board):
    board.inbox = "direct-messages"
    assert connect(LOGIN).send_message(board.url, Post("1", "Ann"), "Turn", "Secret") == Receipt()
    assert board.messages == [(True, "Turn", "Secret")]


@pytest.mark.parametrize(("make", "recipient"), [(PhpBB, Post("1", "Ann")), (MyBB, Post("1", "Ann, Bo"))])
def test_a_secret_goes_to_nobody_when_its_recipient_is_in_doubt(board, recipient):
    error = failure(lambda: connect(LOGIN).send_message(board.url, recipient, "Turn", "Secret"), NotSent)
    assert (error.code, board.messages) == ("no_recipient", [])


@pytest.mark.parametrize("make", [MyBB])
@pytest.mark.parametrize(
    "export",
    [
        "# Netscape HTTP Cookie File\r\n#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsession\t{}\r\n"
        ".other.example\tTRUE\t/\tFALSE\t0\tbank\t1",
        '[{{"domain": "127.0.0.1", "name": "session", "value": "{}"}}]',
        "Cookie: theme=dark; session={}",
    ],
    ids=["cookies.txt", "json", "header"],
)
def test_a_browsers_cookies_stand_in_for_a_login(board, tmp_path, export):
    cookies, kept = tmp_path / "cookies", tmp_path / "login.json"
    cookies.write_text(export.format("first"), encoding="utf-16")
    forum = connect(Access(cookie_file=cookies, login_file=kept))
    assert forum.reply(board.url, "Turn") == Receipt()
    assert "bank" not in kept.read_text()
    board.session = "second"
    assert failure(lambda: forum.read(board.url)).code == "login_lost"
    cookies.write_text(export.format("second"))
    assert len(forum.read(board.url).posts) == 5
    cookies.write_text("nothing here")
    assert failure(lambda: forum.read(board.url)).code == "no_cookies"
