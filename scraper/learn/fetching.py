"""The page to learn from: a saved file, or a thread's address opened as the GM."""

from scraper.addresses import is_url, public
from scraper.browsing.visitor import Visitor
from scraper.decoding import decode_text
from scraper.engines import GENERIC, load_profile
from scraper.errors import ScraperError
from scraper.forum import Access
from scraper.sources import read_file, saved_page
from scraper.web.client import Client, Step


def fetch_page(source: str, access: Access) -> tuple[bytes, str]:
    """The page's HTML, and the address that it came from or the file's name."""
    if not is_url(source):
        content, _ = read_file(source)
        if (page := saved_page(content, decode_text(content))) is None:
            raise ScraperError("learn_not_a_page", file=source)
        return page, source
    url = source.strip()
    visitor = Visitor(Client(access, url), load_profile(GENERIC))
    step = Step(public(url))
    visit = visitor.visit(step, crawl=True)
    if access.password and not visit.logged_in:
        visitor.log_in(visit)
        visit = visitor.visit(step, crawl=True)
    if visit.status != 200:
        raise visit.failure()
    return visit.document.html.encode(errors="replace"), public(visit.document.url)
