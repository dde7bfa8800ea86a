"""What a page says in the forum's own voice, and so what it is when it holds no posts."""

import re
from collections.abc import Iterable

from scraper.addresses import public
from scraper.engines import GENERIC, load_profile
from scraper.errors import ScraperError
from scraper.pages.document import Document
from scraper.pages.page import Page
from scraper.selectors import all_matches, compiled, select, text_of

_LONGEST_QUOTE = 300
_UNSHOWN = "@hidden or self::noscript or contains(translate(@style, ' ', ''), 'display:none')"
_HIDDEN = f"./ancestor-or-self::*[{_UNSHOWN}]"
_BLOCKS = "(//title | //h1 | //h2 | //p | //li | //td | //div | //body)"
_LEAVES = f"{_BLOCKS}[not(.//p | .//li | .//td | .//div | .//textarea | .//script | .//style)]"


def says(patterns: Iterable[str], text: str) -> bool:
    return any(re.search(pattern, text, re.IGNORECASE) for pattern in patterns)


def boxes(document: Document, selectors: Iterable[str]) -> list[str]:
    """The texts of the notice boxes that a browser would show."""
    shown = (box for box in all_matches(document.root, selectors) if not select(box, _HIDDEN))
    return list(dict.fromkeys(text for box in shown if (text := text_of(box))))


def sentences(document: Document) -> list[str]:
    """The page's text, a block at a time, without what stands in its fields."""
    return boxes(document, [_LEAVES])


def quoted(texts: Iterable[str]) -> str:
    return " ".join(texts)[:_LONGEST_QUOTE]


def asks_for_password(document: Document) -> bool:
    return bool(select(document.root, "input[type=password]"))


def obstacle(page: Page) -> ScraperError | None:
    """A bot check or a maintenance notice that stands in place of the page asked for."""
    notices = (page.profile or load_profile(GENERIC)).notices
    url = public(page.document.url)
    if page.posts or looks_like_thread(page.document):
        return None
    if says(notices.challenge, page.document.html):
        return ScraperError("challenge", url=url)
    if notice := [text for text in sentences(page.document) if says(notices.maintenance, text)]:
        return ScraperError("maintenance", url=url, notice=quoted(notice[-1:]))
    return None


def why_no_posts(page: Page, status: int = 200) -> ScraperError:
    document, profile = page.document, page.profile
    url = public(document.url)
    notices = (profile or load_profile(GENERIC)).notices
    if error := obstacle(page):
        return error
    if status in (404, 410, 429) or status >= 500:
        return ScraperError("not_found" if status in (404, 410) else "overloaded", url=url, status=status)
    if profile and profile.api == "discourse":
        return ScraperError("discourse_page", url=url)
    # Many themes put a login box on every page, so it counts only where the page is no thread.
    if status == 401 or (asks_for_password(document) and not looks_like_thread(document)):
        return ScraperError("login_page", url=url)
    if all_matches(document.root, notices.captcha) and not looks_like_thread(document):
        return ScraperError("challenge", url=url)
    if status >= 400:
        return ScraperError("forbidden" if status == 403 else "http_error", url=url, status=status)
    if is_garbled(document):
        return ScraperError("garbled", url=url)
    if profile is None or not profile.reads_pages:
        return ScraperError("unknown_engine", url=url)
    if notice := boxes(document, notices.error + notices.notice):
        return ScraperError("forum_notice", url=url, notice=quoted(notice))
    return ScraperError("theme_changed", url=url, profile=profile.name)


def is_garbled(document: Document) -> bool:
    return not re.search("<(?:html|body|form|div|table|article|section|[ou]l)", document.html, re.IGNORECASE)


def looks_like_thread(document: Document) -> bool:
    """Whether the page bears several times of day, as a run of posts does."""
    shown = "(//body//text()[contains(., ':')][not(parent::script or parent::style)])"
    texts = compiled(shown)(document.root)
    return isinstance(texts, list) and sum(bool(re.search(r"\d:\d\d", str(text))) for text in texts) > 3
