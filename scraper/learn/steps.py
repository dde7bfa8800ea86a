"""The ways to name an element that would fit its fellows in other posts, and on other pages."""

import re
from collections.abc import Iterator
from functools import lru_cache

from scraper.selectors import Element

_UNSEEN = frozenset(
    ("script", "style", "noscript", "template", "svg", "select", "textarea", "iframe", "head")
)
_PLAIN = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_NUMBER = re.compile(r"\d+")
_ROLES = ("itemprop", "role", "rel", "data-role", "data-testid")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


def shown_children(element: Element) -> list[Element]:
    return [child for child in element if isinstance(child.tag, str) and child.tag not in _UNSEEN]


def walk(element: Element) -> Iterator[Element]:
    """The element and all within it that a browser shows, in the page's order."""
    stack = [element]
    while stack:
        yield (current := stack.pop())
        stack.extend(reversed(shown_children(current)))


def own_text(element: Element) -> str:
    """Without what stands in its children."""
    return " ".join(" ".join(filter(None, (element.text, *(child.tail for child in element)))).split())


def tag_of(element: Element) -> str:
    return element.tag if _PLAIN.fullmatch(element.tag) else "*"


def marks(element: Element) -> list[str]:
    """CSS selectors for what the element itself bears: classes, an id without its numbers, roles."""
    found = [f".{name}" for name in element.get("class", "").split() if _is_lasting(name)][:12]
    found += _id_marks(element.get("id", ""))
    for name, value in element.items():
        if name in _ROLES and _PLAIN.fullmatch(str(value)):
            found.append(f'[{name!s}="{value!s}"]')
        elif str(name).startswith("data-") and _PLAIN.fullmatch(str(name)):
            found.append(f"[{name!s}]")
    if element.tag == "a" and (target := link_kind(element.get("href", ""))):
        found.append(f'[href*="{target}"]')
    return [tag_of(element) + mark for mark in dict.fromkeys(found)]


def _is_lasting(name: str) -> bool:
    return bool(_PLAIN.fullmatch(name)) and not re.search(r"\d{4}", name)


def _id_marks(value: str) -> list[str]:
    if not _PLAIN.fullmatch(value):
        return []
    start, *rest = _NUMBER.split(value)
    ends = [("^", start), ("$", rest[-1])] if rest else [("", value)]
    return [f'[id{sign}="{part}"]' for sign, part in ends if len(part) >= 3]


def link_kind(address: str) -> str:
    """The part of an address that says what kind of page it is, such as `member.php` or `/users/`."""
    path = re.sub(r"^(?:\w+:)?//[^/]*", "", address)
    found = re.search(r"action=\w+|[A-Za-z_]+\.(?:php|aspx?|cgi|pl)\b|/[A-Za-z_]+[/-](?=[^/]+/?$)", path)
    return found[0] if found else ""


def numbered_kind(element: Element) -> str:
    """An XPath step for elements whose id or name is this one's but for the numbers."""
    for attribute in ("id", "name"):
        value = element.get(attribute, "")
        if _NUMBER.search(value) and re.fullmatch(r"[\w:.$-]+", value):
            test = f"translate(@{attribute}, '0123456789', '') = '{_NUMBER.sub('', value)}'"
            return f"{tag_of(element)}[@{attribute} and {test}]"
    return ""


def label(element: Element) -> str:
    """The words by which the page's makers called the element."""
    return plain_words(" ".join(element.get(name, "") for name in ("class", "id", *_ROLES)))


@lru_cache(maxsize=8192)
def plain_words(names: str) -> str:
    return " ".join(re.findall("[a-z]+", _CAMEL.sub(" ", names).lower()))
