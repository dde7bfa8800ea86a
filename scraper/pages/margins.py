"""What a page shows beside each post's own words, by which a later copy of its text is understood."""

from collections.abc import Iterator

from scraper.pages.document import Document
from scraper.pages.fragments import pick, post_parts
from scraper.pages.page import post_elements
from scraper.profile import Profile
from scraper.selectors import Element

_NO_WORDS = ("head", "script", "style")


def read_margins(document: Document, profile: Profile) -> dict[str, tuple[str, ...]]:
    """By a post's id, every scrap of text from the post before to the post after that is not its own.

    `document` still has its posts.
    """
    bodies: dict[Element, str] = {}
    owned: dict[Element, bool] = {}
    for post in post_elements(document, profile):
        parts = post_parts(post, profile.posts)
        if parts.body is not None and (post_id := pick(post, profile.posts.id)):
            bodies[parts.body] = post_id
            owned |= dict.fromkeys(parts.dropped, False) | dict.fromkeys([parts.body, *parts.rolls], True)
    # Where a signature ends and the next header begins is unknown, so both posts get the whole stretch.
    stretches: list[list[str]] = [[]]
    ids = []
    for met in _walk(document.root, owned):
        if isinstance(met, str):
            stretches[-1] += filter(None, (" ".join(line.split()) for line in met.splitlines()))
        elif met in bodies:
            ids.append(bodies[met])
            stretches.append([])
    return {post_id: (*stretches[place], *stretches[place + 1]) for place, post_id in enumerate(ids)}


def _walk(root: Element, owned: dict[Element, bool]) -> Iterator[Element | str]:
    """Each element, and each text that is not an author's own, in the page's order."""
    stack: list[tuple[Element | str, bool]] = [(root, False)]
    while stack:
        node, own = stack.pop()
        if isinstance(node, str):
            yield from () if own else (node,)
        elif isinstance(node.tag, str) and node.tag not in _NO_WORDS:
            yield node
            own = owned.get(node, own)
            # Some browsers copy a picture's name.
            yield node.get("alt", "")
            for child in reversed(node):
                stack += [(child.tail or "", own), (child, own)]
            stack.append((node.text or "", own))
