"""A login's cookies: kept across restarts, or lent by a browser."""

import hashlib
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http.cookiejar import Cookie, CookieJar
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from requests.cookies import create_cookie

from scraper.addresses import origin
from scraper.decoding import decode_text
from scraper.errors import ScraperError
from scraper.forum import Access

_KEPT = ("name", "value", "domain", "path", "secure", "expires")


class CookieKeeper:
    def __init__(self, jar: CookieJar, access: Access, home: str) -> None:
        self._jar = jar
        self._access = access
        self._host = urlsplit(home).hostname or ""
        self._owner = f"{access.username} at {origin(home)}"
        self._lent = ""  # the digest of the browser's file when it was last taken in
        self._saved = ""
        self.restored = self._restore()

    def borrow(self) -> None:
        """Take in the browser's cookies, anew whenever the GM has exported them again."""
        if (path := self._access.cookie_file) is None:
            return
        try:
            content = path.read_bytes()
        except OSError as error:
            raise ScraperError("file_unreadable", file=path, detail=error.strerror) from None
        if (digest := hashlib.sha256(content).hexdigest()) != self._lent:
            if not (cookies := browser_cookies(decode_text(content), self._host)):
                raise ScraperError("no_cookies", file=path, host=self._host)
            self._replace(cookies)
            self._lent = digest

    def save(self) -> None:
        if (path := self._access.login_file) is None:
            return
        cookies = [{key: getattr(cookie, key) for key in _KEPT} for cookie in self._jar]
        text = json.dumps({"owner": self._owner, "lent": self._lent, "cookies": cookies})
        # A login that cannot be kept is made again; that must not fail a post which has gone out.
        with suppress(OSError):
            if cookies and text != self._saved:
                _write_privately(path, text)
                self._saved = text

    def _restore(self) -> bool:
        if (path := self._access.login_file) is None:
            return False
        try:
            kept = json.loads(path.read_bytes())
            if kept["owner"] != self._owner:
                return False
            self._replace([_cookie(**cookie) for cookie in kept["cookies"]])
            self._lent = kept["lent"]
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return False
        return True

    def _replace(self, cookies: Iterable[Cookie]) -> None:
        self._jar.clear()
        for cookie in cookies:
            self._jar.set_cookie(cookie)


def browser_cookies(text: str, host: str) -> list[Cookie]:
    """The host's cookies in a cookies.txt, a JSON export or a copied Cookie header."""
    cookies = []
    for domain, path, name, value in _exported(text.strip(), host):
        if f".{host}".endswith(f".{domain.lstrip('.').lower()}") and f"{name}{value}".isascii():
            # http.cookiejar files a host with no dot under this suffix.
            place = domain.lower() if "." in host else f"{host}.local"
            cookies.append(_cookie(name=name, value=value, domain=place, path=path))
    return [cookie for cookie in cookies if f"{cookie.name}{cookie.value}".isprintable()]


def _exported(text: str, host: str) -> Iterator[tuple[str, str, str, str]]:
    if text.startswith(("[", "{")):
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            rows = json.loads(text)
            for row in rows["cookies"] if isinstance(rows, dict) else rows:
                yield str(row.get("domain", host)), str(row.get("path", "/")), row["name"], str(row["value"])
        return
    for line in text.split("\n"):
        line = line.strip().removeprefix("#HttpOnly_")
        if line.startswith("#"):
            continue
        cells = line.split(maxsplit=6)
        if len(cells) >= 6 and cells[1].upper() in ("TRUE", "FALSE"):
            yield cells[0], cells[2], cells[5], "".join(cells[6:])
        else:
            pairs = line[len("cookie:") :] if line.lower().startswith("cookie:") else line
            for name, sign, value in (pair.strip().partition("=") for pair in pairs.split(";")):
                if sign:
                    yield host, "/", name, value


def _cookie(**parts: Any) -> Cookie:
    cookie: Cookie = create_cookie(**parts)  # type: ignore[no-untyped-call]
    return cookie


def _write_privately(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=path.name)  # readable by its owner alone
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
