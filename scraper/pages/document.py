"""A page's bytes become a tree, in the encoding that a browser would choose."""

import codecs
import re
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from scraper.addresses import join
from scraper.decoding import decode_text, encoding_of
from scraper.errors import ScraperError
from scraper.limits import MEGABYTE, NESTING, PAGE_BYTES, PAGE_TAGS
from scraper.pages.flattening import flattened
from scraper.selectors import Element

_DECLARED = re.compile(rb"""<(?:meta|\?xml)\b[^<>]{0,200}?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I)
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_WESTERN = ("iso8859-1", "ascii", "cp1252")


@dataclass(frozen=True)
class Document:
    url: str
    html: str
    encoding: str  # in which its forms are sent
    root: Element

    @cached_property
    def _base(self) -> str:
        base = self.root.find("head/base[@href]")
        return self.url if base is None else join(self.url, base.get("href", ""))

    def address(self, link: str) -> str:
        return join(self._base, link)


def parse_document(content: bytes, url: str = "", charset: str = "") -> Document:
    """`charset` is the one in the HTTP header, if any."""
    if len(content) > PAGE_BYTES:
        raise ScraperError("page_too_large", url=url, limit=PAGE_BYTES // MEGABYTE)
    if len(content) > PAGE_TAGS and content.count(b"<") > PAGE_TAGS:
        raise ScraperError("page_too_many_tags", url=url, limit=PAGE_TAGS)
    html, utf8, encoding = _decode(content, charset)
    root = _tree(utf8 or html.encode(errors="replace"))
    if root is None:
        root = _tree(flattened(html).encode(errors="replace"))
    if root is None:
        raise ScraperError("page_too_deep", url=url, limit=NESTING)
    return Document(url, html, encoding, root)


def _tree(utf8: bytes) -> Element | None:
    """None for a page that is nested too deep, whose rest libxml2 drops without raising."""
    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, collect_ids=False)
    root: Element | None = etree.fromstring(utf8 or b" ", parser)
    if any("depth" in entry.message for entry in parser.error_log):
        return None
    return etree.Element("html") if root is None else root


def _decode(content: bytes, charset: str) -> tuple[str, bytes, str]:
    """The text, its UTF-8 bytes where the content is just that, and the page's encoding."""
    if content.startswith(_WIDE_MARKS) or b"\0" in content[:64]:
        return decode_text(content), b"", "utf-8"
    meta = _DECLARED.search(content, 0, 16_384)
    declared = [name for label in (charset, meta[1].decode() if meta else "") if (name := _codec(label))]
    # Servers add a Western default to pages that know better.
    declared.sort(key=lambda name: name == "cp1252")
    try:
        # Text in any other encoding is hardly ever valid UTF-8, whatever a re-saved page declares.
        utf8 = content.removeprefix(codecs.BOM_UTF8)
        text = utf8.decode()
        return text, utf8, declared[0] if declared and text.isascii() else "utf-8"
    except UnicodeDecodeError:
        if legacy := [name for name in declared if name != "utf-8"]:
            return content.decode(legacy[0], errors="replace"), b"", legacy[0]
        return decode_text(content), b"", "utf-8" if declared else encoding_of(content)


def _codec(label: str) -> str:
    try:
        name = codecs.lookup(label).name
        keeps_ascii = b"<a \\u>".decode(name, errors="replace") == "<a \\u>"
    except (LookupError, ValueError):
        return ""
    return "cp1252" if name in _WESTERN else name if keeps_ascii else ""
