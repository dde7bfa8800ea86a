"""Any SOURCE of the command line becomes posts: an address, a saved page, a thread file or pasted text."""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

from scraper.addresses import is_url
from scraper.dates import time_zone
from scraper.decoding import composed, decode_text, is_text
from scraper.errors import ScraperError
from scraper.forum import Access, Reading
from scraper.limits import FILE_BYTES, MEGABYTE
from scraper.posts import Post
from scraper.threadfile import read_thread_file

_HTML = re.compile(r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta|div|table|article|section|[ou]l|li)", re.I)
_WHOLE_HTML = re.compile(r"<(?:!doctype html|html[\s>]).*<(?:head|body)[\s>]", re.I | re.DOTALL)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_WEB_ARCHIVE = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*){0,12}Content-Type: multipart/related", re.I)
_NO_ACCESS = Access()


def read_source(
    source: str,
    access: Access = _NO_ACCESS,
    on_page: Callable[[Reading], None] | None = None,
    authors: Collection[str] = (),
) -> tuple[Post, ...]:
    """The posts, oldest first. Only a thread file gives an id twice, or a deletion."""
    if is_url(source):
        from scraper.connect import connect

        return connect(access).read(source.strip(), on_page=on_page).posts
    content, saved = read_file(source)
    return read_content(content, source, access, saved, authors)


def read_file(source: str) -> tuple[bytes, datetime]:
    """A file's content, and when it was saved."""
    path = Path(source)
    try:
        with path.open("rb") as file:
            # A pipe has no size, so the limit is put on the reading.
            content = b"".join(islice(iter(lambda: file.read(MEGABYTE), b""), FILE_BYTES // MEGABYTE + 1))
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except FileNotFoundError:
        raise ScraperError("no_file", file=source) from None
    except (OSError, ValueError) as error:
        raise ScraperError("file_unreadable", file=source, detail=getattr(error, "strerror", error)) from None
    if len(content) > FILE_BYTES:
        raise ScraperError("file_too_large", file=source, limit=FILE_BYTES // MEGABYTE)
    return content, saved


def read_content(
    content: bytes,
    name: str,
    access: Access = _NO_ACCESS,
    saved: datetime | None = None,
    authors: Collection[str] = (),
) -> tuple[Post, ...]:
    """The posts in a file's content. On a page, "yesterday" counts from the time when it was `saved`."""
    return tuple(map(_tidied, _read_by_kind(content, name, access, saved, authors)))


def _tidied(post: Post) -> Post:
    author, rolls = " ".join(composed(post.author).split()), tuple(map(composed, post.rolls))
    return replace(post, author=author, text=composed(post.text), rolls=rolls)


def _read_by_kind(
    content: bytes, name: str, access: Access, saved: datetime | None, authors: Collection[str]
) -> tuple[Post, ...]:
    text = decode_text(content)
    suffix = Path(name).suffix.lower()
    if not is_text(content, text):
        raise ScraperError("not_text", file=name)
    if suffix in (".jsonl", ".ndjson") or _JSON.match(text):
        return _read_json(text, name, access)
    if not text.strip():
        raise ScraperError("empty_file", file=name)
    if (page := saved_page(content, text)) is not None:
        return _read_html(page, name, access, saved)
    if suffix == ".json":
        return _read_json(text, name, access)
    from scraper.paste.reading import read_pasted

    return read_pasted(text, authors)


def saved_page(content: bytes, text: str) -> bytes | None:
    """The HTML in a file whose decoded `text` shows it to be a saved page."""
    if _WEB_ARCHIVE.match(text, 0, 4000):
        return _archived_page(content)
    return content if _HTML.match(text) or _WHOLE_HTML.search(text, 0, 4000) else None


def _read_json(text: str, name: str, access: Access) -> tuple[Post, ...]:
    try:
        topic = json.loads(text) if '"post_stream"' in text else None
    except (ValueError, RecursionError):
        topic = None
    if not isinstance(topic, dict) or "post_stream" not in topic:
        return read_thread_file(text, name, time_zone(access.zone))
    from scraper.apis.discourse_posts import topic_posts

    return topic_posts(topic, name)


def _read_html(content: bytes, name: str, access: Access, saved: datetime | None) -> tuple[Post, ...]:
    from scraper.apis.discourse_posts import embedded_topic, topic_posts
    from scraper.engines import load_profile
    from scraper.pages.document import parse_document
    from scraper.pages.margins import read_margins
    from scraper.pages.notices import why_no_posts
    from scraper.pages.page import read_page

    document = parse_document(content, name)
    if topic := embedded_topic(document):
        return topic_posts(topic, name)
    page = read_page(
        document, load_profile(access.profile) if access.profile else None, time_zone(access.zone), saved
    )
    if not (page.profile and page.posts):
        raise why_no_posts(page)
    margins = read_margins(parse_document(content, name), page.profile)  # reading has cut the posts out
    return tuple(replace(post, margins=margins.get(post.id, ())) for post in page.posts if not post.deleted)


def _archived_page(content: bytes) -> bytes:
    """The page inside what browsers save as "single file" (.mhtml)."""
    import email

    try:
        parts = list(email.message_from_bytes(content).walk())
    except RecursionError:  # archives within archives, which no browser writes
        return b""
    page = next(
        (part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/html"), None
    )
    return page if isinstance(page, bytes) else b""
