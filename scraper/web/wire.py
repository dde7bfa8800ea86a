"""One HTTP request and its answer, within the limits of time and size. No redirects, no retries."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from email.message import Message
from typing import Any

import requests
from urllib3.exceptions import ConnectTimeoutError, HTTPError, ProxyError, ReadTimeoutError, SSLError

from scraper.addresses import join, public
from scraper.errors import ScraperError
from scraper.limits import MEGABYTE, PAGE_BYTES

_TIMEOUTS_FOR_A_WHOLE_ANSWER = 4


@dataclass(frozen=True, slots=True)
class Answer:
    url: str
    status: int
    headers: Mapping[str, str] = field(repr=False)
    content: bytes = field(repr=False)

    @property
    def charset(self) -> str:
        message = Message()
        message["Content-Type"] = self.headers.get("Content-Type", "")
        return message.get_content_charset("")

    @property
    def is_json(self) -> bool:
        return self.content[:100].lstrip().startswith((b"{", b"["))

    @property
    def location(self) -> str:
        """Where it redirects to, or ""."""
        target = self.headers.get("Location") if self.status in (301, 302, 303, 307, 308) else None
        if target is None:
            return ""
        # Headers are read as Latin-1, and forums put UTF-8 in this one.
        return join(self.url, target.encode("latin-1", errors="replace").decode(errors="replace"))


def is_overloaded(status: int) -> bool:
    return status == 429 or status >= 500


class NeverLeft(ScraperError):
    """No connection was made, so nothing of the request can have arrived."""


def exchange(
    session: requests.Session, url: str, body: bytes | None, headers: Mapping[str, str], timeout: float
) -> Answer:
    """A GET, or a POST where there is a body."""
    deadline = time.monotonic() + timeout * _TIMEOUTS_FOR_A_WHOLE_ANSWER
    try:
        method = "GET" if body is None else "POST"
        request = session.prepare_request(requests.Request(method, url, dict(headers), data=body))
        settings: Mapping[str, Any] = session.merge_environment_settings(url, {}, True, None, None)
        # The adapter is asked directly: the session would read a redirect's body whole, past any limit.
        with session.get_adapter(url).send(request, timeout=timeout, **settings) as response:
            requests.cookies.extract_cookies_to_jar(session.cookies, request, response.raw)  # type: ignore[no-untyped-call]
            return Answer(url, response.status_code, response.headers, _content(response, url, deadline))
    except (requests.RequestException, HTTPError, OSError, ValueError) as error:
        raise _failure(error, public(url)) from None


def _content(response: requests.Response, url: str, deadline: float) -> bytes:
    content = bytearray()
    while chunk := response.raw.read1(MEGABYTE, decode_content=True):
        content += chunk
        if len(content) > PAGE_BYTES:
            raise ScraperError("page_too_large", url=public(url), limit=PAGE_BYTES // MEGABYTE)
        if time.monotonic() > deadline:
            raise ScraperError("timed_out", url=public(url))
    return bytes(content)


def _failure(error: Exception, url: str) -> ScraperError:
    cause = getattr(error.args[0], "reason", None) if error.args else None
    if isinstance(error, ValueError):
        return ScraperError("bad_address", url=url)
    if isinstance(cause, SSLError) and "CERTIFICATE_VERIFY_FAILED" in str(cause):
        return NeverLeft("bad_certificate", url=url)
    # A refused connection and an unknown name are kinds of ConnectTimeoutError.
    if isinstance(cause.original_error if isinstance(cause, ProxyError) else cause, ConnectTimeoutError):
        return NeverLeft("unreachable", url=url)
    timed_out = isinstance(error, requests.Timeout | ReadTimeoutError)
    return ScraperError("timed_out" if timed_out else "cut_short", url=url)
