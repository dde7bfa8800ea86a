import json
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.faults.proxy import Answer
from turnwright.play.deadlines import set_deadline
from turnwright.play.polling import poll

HOUR = timedelta(hours=1)


class Webhook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.server.status == 200:
            self.server.heard.append(body["message"])
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def phone(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Webhook) as server:
        server.heard, server.status = [], 200
        monkeypatch.setenv("TURNWRIGHT_NOTIFY", f"json://127.0.0.1:{server.server_port}/secret-token")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_the_gm_hears_of_a_deadline_and_a_draft_once_across_restarts(by_hand, phone):
    set_deadline(by_hand.game, by_hand.clock() + HOUR)
    by_hand.paste("Ann", "We hire one scout.")
    poll(by_hand.game)
    assert phone.heard == []
    by_hand.clock.ahead = 2 * HOUR
    for _ in range(3):
        poll(by_hand.game)
        by_hand.restart()
    assert phone.heard == [
        "The deadline of turn 1 has passed. Not finished: South.",
        "The draft of turn 1 is ready. Questions for you: 1.",
    ]


def test_a_failed_notification_is_shown_without_its_token_and_tried_again(by_hand, phone):
    by_hand.paste("Ann", "We hire one scout.")
    by_hand.paste("Bob", "We hire one scout.")
    phone.status = 500
    [trouble] = poll(by_hand.game).troubles
    assert "secret-token" not in trouble.text.en
    phone.status = 200
    assert poll(by_hand.game).troubles == ()
    assert len(phone.heard) == 1


def test_an_outage_is_news_only_when_it_lasts(new_table, proxy, thread, phone):
    table = new_table(url=proxy.through(thread))
    poll(table.game)
    proxy.fail(Answer(404), times=None)
    for minutes, count in ((0, 0), (10, 0), (31, 1), (90, 1)):
        table.clock.ahead = timedelta(minutes=minutes)
        poll(table.game)
        assert len(phone.heard) == count
