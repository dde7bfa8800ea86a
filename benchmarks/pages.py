"""Saved pages to posts, beside a plain BeautifulSoup script and a bare lxml parse.

python -m benchmarks.pages FOLDER-OF-HTML-PAGES
"""

import re
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import lxml.html
from bs4 import BeautifulSoup

from scraper.pages import fragments
from scraper.pages.document import parse_document
from scraper.pages.page import read_page

RUNS = 15

Work = Callable[[], object]


def timed(work: Work) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def ratio(ours: Work, baseline: Work, before: Work) -> float:
    """The median over pairs of runs, in processor time. A busy machine slows both runs of a pair alike."""
    pairs = []
    for _ in range(RUNS):
        before()
        pairs.append(timed(ours) / timed(baseline))
    return statistics.median(pairs)


def with_one_other_post(content: bytes) -> bytes:
    """The page with one word of a late post changed: after it, that post is new."""
    posts = read_page(parse_document(content)).posts
    words = (word for post in reversed(posts) for word in re.findall(r"[a-z]{4,}\d*", post.text))
    for word in words:
        changed = b"other".join(content.rsplit(word.encode(), 1))
        others = read_page(parse_document(changed)).posts
        if sum(old.text != new.text for old, new in zip(posts, others, strict=False)) == 1:
            return changed
    raise ValueError("no post has a Latin word to change")


def ratios(content: bytes) -> tuple[float, float]:
    profile = read_page(parse_document(content)).profile
    assert profile, "not a thread page"
    earlier = with_one_other_post(content)

    def ours() -> object:
        return read_page(parse_document(content), profile)

    def plain_script() -> object:
        # Kinder to the baseline than a real script, which would also pick authors and drop quotes.
        return BeautifulSoup(content, "html.parser").get_text()

    def forget_one_post() -> None:
        fragments.forget_fragments()
        read_page(parse_document(earlier), profile)

    fresh = 1 / ratio(ours, plain_script, fragments.forget_fragments)
    one_new = ratio(ours, lambda: lxml.html.fromstring(content), forget_one_post)
    return fresh, one_new


def main(folder: str) -> None:
    rows = {path.name: ratios(path.read_bytes()) for path in sorted(Path(folder).glob("*.html"))}
    if not rows:
        print(f"pages: not measured, since {folder} has no saved thread pages")
        return
    labels = ("fresh page, times as fast as BeautifulSoup", "one new post, times the time of lxml")
    for column, label in enumerate(labels):
        ordered = sorted((row[column], name) for name, row in rows.items())
        (low, first), (high, last) = ordered[0], ordered[-1]
        median = statistics.median(value for value, _ in ordered)
        spread = f"from {low:.1f} ({first}) to {high:.1f} ({last})"
        print(f"{label}: median {median:.1f} of {len(rows)} pages, {spread}")


if __name__ == "__main__":
    main(sys.argv[1])
