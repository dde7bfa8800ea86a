import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
import requests

from tests.turnwright.desk.visitor import Visitor
from tests.turnwright.tables import run
from turnwright.desk import server
from turnwright.desk.keys import load_keys
from turnwright.desk.security import MAX_REQUEST_BYTES


def with_desk_settings(table, **settings):
    table.write("config.toml", {"desk": settings, "game": [table.settings]})
    table.restart()
    return table.workspace


def test_every_page_and_form_needs_the_login(desk):
    stranger, tried = desk.app.test_client(), 0
    for rule in desk.app.url_map.iter_rules():
        if rule.endpoint not in ("static", "language"):
            path = re.sub("<.*?>", lambda part: "test" if "game" in part[0] else "1", rule.rule)
            for method in rule.methods - {"OPTIONS"}:
                response = stranger.open(path, method=method)
                assert response.status_code == 403, path
                assert "test" not in response.text.replace(path, "")
                tried += 1
    assert tried > 3


@pytest.mark.parametrize("token", ["", "wrong-token", "ключ"])
def test_a_wrong_token_is_refused_and_not_repeated(desk, token):
    stranger = desk.app.test_client()
    response = stranger.get("/login", query_string={"token": token})
    assert response.status_code == 403
    assert "token" not in response.text
    assert stranger.get("/").status_code == 403


def test_a_form_without_its_csrf_token_is_refused_and_its_text_is_kept(desk):
    response = desk.client.post("/logout", data={"text": "An hour's story"})
    assert response.status_code == 400
    assert "An hour&#39;s story" in response.text
    desk.open("/")


def test_logging_out_ends_the_login(desk):
    token = desk.open("/").form("logout").find("input", {"name": "csrf_token"})["value"]
    desk.client.post("/logout", data={"csrf_token": token})
    desk.open("/", 403)


def test_a_login_outlives_a_restart_but_not_a_new_token(desk, by_hand):
    cookie = desk.client.get_cookie(desk.app.config["SESSION_COOKIE_NAME"])
    assert (cookie.http_only, cookie.same_site) == (True, "Lax")

    def status_after_restart():
        client = Visitor(by_hand.workspace).app.test_client()
        client.set_cookie(cookie.key, cookie.value)
        return client.get("/").status_code

    assert status_after_restart() == 200
    (by_hand.workspace.data / "desk-token").unlink()
    assert status_after_restart() == 403


@pytest.mark.parametrize(
    ("settings", "host", "status"),
    [
        ({}, "localhost:9000", 403),
        ({}, "[::1]:9000", 403),
        ({}, "other.example", 421),
        ({}, "localhost.other.example", 421),
        ({}, "192.0.2.7", 421),
        ({"host": "0.0.0.0"}, "192.0.2.7:8470", 403),
        ({"host": "0.0.0.0"}, "other.example", 421),
        ({"public_url": "https://Desk.example/"}, "desk.example", 403),
    ],
)
def test_only_the_desks_own_host_names_reach_the_login(by_hand, settings, host, status):
    client = Visitor(with_desk_settings(by_hand, **settings)).app.test_client()
    assert client.get("/", headers={"Host": host}).status_code == status


def test_behind_https_the_cookie_is_secure(by_hand):
    desk = Visitor(with_desk_settings(by_hand, public_url="https://desk.example"))
    assert desk.client.get_cookie(desk.app.config["SESSION_COOKIE_NAME"]).secure


def test_pages_forbid_inline_code_frames_and_caches(desk):
    headers = desk.open("/").response.headers
    policy = headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    assert headers["Cache-Control"] == "no-store"


def test_an_oversized_form_is_refused_with_the_limit(desk):
    response = desk.client.post("/logout", data={"text": "x" * MAX_REQUEST_BYTES})
    assert response.status_code == 413
    assert "32 MB" in response.text


@pytest.mark.parametrize("back", ["//other.example", "https://other.example", "/\\other.example", "/\t/x"])
def test_the_way_back_never_leads_off_the_desk(desk, back):
    assert desk.client.get("/language/ru", query_string={"_back": back}).location == "/"


def test_the_language_follows_the_browser_until_the_gm_chooses(by_hand):
    desk = Visitor(by_hand.workspace, language=None)
    assert "Игры" in desk.client.get("/", headers={"Accept-Language": "ru-RU,ru;q=0.9"}).text
    assert "Игры" in desk.open("/").follow("Русский").text
    assert "Games" in desk.follow("English").text


def test_a_named_port_that_is_taken_is_explained_and_the_usual_one_gives_way(by_hand, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"cannot use port {port}" in run("run", "--port", port, "--config", by_hand.config, code=2)
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.serving(by_hand.workspace) as desk:
            assert f"Port {port} is taken" in desk.remarks[0].en
            assert requests.get(desk.url, timeout=30).status_code == 403


def test_a_taken_port_from_the_config_is_explained_with_no_option_named(by_hand):
    with socket.create_server(("127.0.0.1", 0)) as other:
        by_hand.write("config.toml", {"desk": {"port": other.getsockname()[1]}, "game": [by_hand.settings]})
        said = by_hand.cli("run", code=2)
    assert str(by_hand.config) in said
    assert "--port" not in said


@contextmanager
def running_in(folder):
    command = [sys.executable, "-m", "turnwright", "--lang", "ru", "run", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield next(line for line in process.stdout if line.startswith("Desk: ")).split()[1]
        finally:
            process.send_signal(signal.SIGTERM)


def test_run_in_an_empty_folder_offers_set_up_and_keeps_its_keys_to_itself(tmp_path):
    with running_in(tmp_path) as link:
        assert link.startswith("http://127.0.0.1:")
        assert 'href="/setup' in requests.get(link, timeout=30).text
    data = tmp_path / "turnwright-data"
    keys = load_keys(data)
    for secret, name in ((keys.token, "desk-token"), (keys.session, "desk-session-key")):
        holders = [
            path for path in data.rglob("*") if path.is_file() and secret.encode() in path.read_bytes()
        ]
        assert holders == [data / name]
        assert os.name == "nt" or holders[0].stat().st_mode & 0o077 == 0
