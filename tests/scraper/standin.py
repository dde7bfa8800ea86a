"""A loopback server for stand-ins: a function from a request to an answer."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

import pytest

from scraper.errors import ScraperError
from scraper.web import courtesy


@dataclass
class Request:
    method: str
    path: str  # with its query
    headers: object
    body: bytes

    @property
    def query(self):
        return dict(parse_qsl(self.path.partition("?")[2]))

    def form(self, encoding="utf-8"):
        return dict(parse_qsl(self.body.decode(), keep_blank_values=True, encoding=encoding))


@dataclass
class Reply:
    body: object = ""  # text, bytes, JSON, or chunks to send one by one
    status: int = 200
    headers: dict = field(default_factory=dict)


def redirect(location, status=302, **headers):
    return Reply("", status, {"Location": location} | headers)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, body)
        self.server.requests.append(request)
        reply = self.server.robots if self.path == "/robots.txt" else self.server.answer(request)
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        content = json.dumps(reply.body) if isinstance(reply.body, dict | list) else reply.body
        content = content.encode() if isinstance(content, str) else content
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in reply.headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            for chunk in [content] if isinstance(content, bytes) else content:
                self.wfile.write(chunk)

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, answer):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.robots = Reply(status=404)
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def seen(self, method="GET", part=""):
        return [r for r in self.requests if r.method == method and part in r.path and r.path != "/robots.txt"]


@contextmanager
def serving(answer):
    with Server(answer) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            courtesy._hosts.pop(("127.0.0.1", server.server_port), None)  # a later server may get this port


def failure(action, kind=ScraperError):
    """The error that `action` raises, which must have its words in both languages."""
    with pytest.raises(kind) as raised:
        action()
    assert raised.value.say("en") != raised.value.say("ru")
    return raised.value
