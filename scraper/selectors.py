"""A profile's selectors, run by lxml: CSS, or XPath where one begins with `./` or `(`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias, cast

from cssselect import HTMLTranslator
from lxml import etree

Element: TypeAlias = etree._Element

_STRING = etree.XPath("string()", smart_strings=False, regexp=False)
# cssselect's test for one class. Asked of the attribute, not of each element, it runs twice as fast.
_CLASS_TEST = re.compile(
    r"\[@class and (?:contains\(@class, '[\w-]+'\) and )?"
    r"contains\(concat\(' ', normalize-space\(@class\), ' '\), ' ([\w-]+) '\)\](?=/| \||$)"
)
_QUICK_CLASS_TEST = r"/@class[contains(., '\1')][contains(concat(' ', normalize-space(), ' '), ' \1 ')]/.."


def as_xpath(selector: str) -> str:
    return selector if selector.startswith(("./", "(")) else HTMLTranslator().css_to_xpath(selector)


@lru_cache(maxsize=4096)
def compiled(selector: str) -> etree.XPath:
    return etree.XPath(_CLASS_TEST.sub(_QUICK_CLASS_TEST, as_xpath(selector)), regexp=False)


def select(scope: Element, selector: str) -> list[Element]:
    """The matches in the page's order, `scope` itself among them. An empty selector means `scope`."""
    if not selector:
        return [scope]
    found = compiled(selector)(scope)
    return [node for node in found if isinstance(node, Element)] if isinstance(found, list) else []


def first_matches(scope: Element, selectors: Iterable[str]) -> list[Element]:
    """The matches of the first selector that has any."""
    return next((found for selector in selectors if (found := select(scope, selector))), [])


def all_matches(scope: Element, selectors: Iterable[str]) -> list[Element]:
    return [element for selector in selectors for element in select(scope, selector)]


def text_of(element: Element) -> str:
    return " ".join(cast(str, _STRING(element)).split())
