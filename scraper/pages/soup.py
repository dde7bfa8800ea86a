"""A post that lxml has cut from its page becomes a soup, without being parsed a second time."""

from collections.abc import Callable
from typing import cast

from bs4 import BeautifulSoup
from bs4.builder import TreeBuilder

from scraper.selectors import Element

_UNSEEN = frozenset(
    {"button", "head", "iframe", "noscript", "script", "select", "style", "svg"}
    | {"template", "textarea", "title"}
)


def make_soup(element: Element, matters: Callable[[Element], bool]) -> BeautifulSoup:
    """What a browser would show of the element. A tag that does not matter leaves only its contents."""
    return BeautifulSoup("<", builder=_Copier(element, matters))


class _Copier(TreeBuilder):
    def __init__(self, element: Element, matters: Callable[[Element], bool]) -> None:
        super().__init__(preserve_whitespace_tags={"pre"})
        self._element = element
        self._matters = matters

    def feed(self, markup: str | bytes) -> None:
        soup = self.soup
        assert soup is not None, "set before feeding"
        # An element to enter, or the end of one: its name if it was kept, and the text after it.
        stack: list[Element | tuple[str, str | None]] = [self._element]
        while stack:
            node = stack.pop()
            if isinstance(node, tuple):
                name, text = node
                if name:
                    soup.handle_endtag(name)
            elif not isinstance(name := node.tag, str) or name in _UNSEEN:
                text = None if node is self._element else node.tail
            else:
                if kept := self._matters(node):
                    soup.handle_starttag(name, None, None, cast(dict[str, str], dict(node.items())))
                stack.append((name if kept else "", None if node is self._element else node.tail))
                stack.extend(reversed(node))
                text = node.text
            if text:
                soup.handle_data(text)
