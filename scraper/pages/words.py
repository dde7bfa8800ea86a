"""A post's markup becomes the text that its author typed: lines, list marks and struck-out words."""

import re
from collections.abc import Iterator

from bs4.element import NavigableString, PageElement, Tag

from scraper.pages.soup import make_soup
from scraper.selectors import Element

_BLOCKS = frozenset(
    {"address", "article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt", "fieldset"}
    | {"figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend", "li"}
    | {"ol", "p", "pre", "section", "summary", "table", "tr", "ul"}
)
_STRUCK = frozenset(("s", "del", "strike"))
_STRUCK_LOOK = re.compile(r"line-through|bbc_strike|bbs\b|mycode_s\b|bbcode-s\b")
_SHAPING = _BLOCKS | _STRUCK | {"br", "img", "td", "th"}
_SMILEY = re.compile("smil|emoji|emoticon", re.IGNORECASE)
_SPACES = re.compile("  +")

# Marks for the breaks that blocks ask for, which merge where blocks meet. Parsed HTML holds none of them.
_LINE, _GAP, _ITEM = "\x01", "\x02", "\x03"
_KEPT_SPACE = "\x04"  # in preformatted text, where spaces line up the columns of a map
_BREAKS = re.compile(f"[\n{_LINE}{_GAP}][ \n{_LINE}{_GAP}]*")
_AFTER_ITEM = re.compile(f"{_ITEM}[ {_LINE}{_GAP}]*")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f]")


def read_words(element: Element, *, paragraphs_are_lines: bool = False) -> str:
    """`paragraphs_are_lines` suits editors that start a paragraph at each press of Enter."""
    text = "".join(_pieces(make_soup(element, _shapes_text), _LINE if paragraphs_are_lines else _GAP))
    if "[/s]" in text:
        text = re.sub(r"\[/s]( *)\[s]", r"\1", text)
    if _ITEM in text:
        text = _AFTER_ITEM.sub(" ", text)
    text = _BREAKS.sub(_merged_break, text).replace("\xa0", " ")
    if "  " in text:
        text = _SPACES.sub(" ", text)
    text = "\n".join(line.strip().replace(_KEPT_SPACE, " ").rstrip() for line in text.split("\n"))
    return (re.sub(r"\n{3,}", "\n\n", text) if "\n\n\n" in text else text).strip()


def _shapes_text(element: Element) -> bool:
    """Most of a post's tags only colour its words, and the soup is quicker without them."""
    return element.tag in _SHAPING or _looks_struck(element.get("style"), element.get("class"))


def _merged_break(run: re.Match[str]) -> str:
    return "\n\n" if _GAP in run[0] or run[0].count("\n") > 1 else "\n"


def _pieces(root: Tag, paragraph: str) -> Iterator[str]:
    # A stack, since players nest markup deeper than Python recurses.
    stack: list[tuple[PageElement | str, bool, bool]] = [(root, False, False)]
    while stack:
        node, verbatim, struck = stack.pop()
        if isinstance(node, Tag):
            verbatim = verbatim or node.name == "pre"
            struck = struck or _is_struck(node)
            before, after = _edges(node, paragraph)
            yield before
            if after:
                stack.append((after, False, False))
            if node.contents:
                stack += [(child, verbatim, struck) for child in reversed(_children(node))]
        elif type(node) is NavigableString:
            text = node if node.isprintable() else _without_controls(node, verbatim)
            text = re.sub(r"\S(?:.*\S)?", r"[s]\g<0>[/s]", text) if struck else text
            yield text.replace(" ", _KEPT_SPACE) if verbatim else text
        elif type(node) is str:
            yield node


def _without_controls(text: str, verbatim: bool) -> str:
    if not verbatim:
        text = text.replace("\n", " ").replace("\t", " ").replace("\r", " ").replace("\f", " ")
    return text if text.isprintable() else _CONTROLS.sub("", text)


def _is_struck(tag: Tag) -> bool:
    return tag.name in _STRUCK or _looks_struck(tag.attrs.get("style"), tag.attrs.get("class"))


def _looks_struck(style: object, classes: object) -> bool:
    return bool((style or classes) and _STRUCK_LOOK.search(f"{style} {classes}"))


def _edges(tag: Tag, paragraph: str) -> tuple[str, str]:
    match tag.name:
        case "br":
            return "\n", ""
        case "p":
            return paragraph, paragraph
        case "li":
            return "", _LINE
        case "td" | "th":
            return " | " if tag.find_previous_sibling(("td", "th")) else "", ""
        case "img":
            # Forums turn the end of "(d8)" into a smiley, whose alt is what was typed.
            return _CONTROLS.sub("", str(tag.get("alt", ""))) if _SMILEY.search(str(tag.attrs)) else "", ""
    return (_LINE, _LINE) if tag.name in _BLOCKS else ("", "")


def _children(tag: Tag) -> list[PageElement | str]:
    """The tag's children, with the mark that a browser would draw before each item of a list."""
    if tag.name not in ("ol", "ul"):
        return list(tag.contents)
    start = str(tag.get("start", ""))
    number = int(start) if start.isdecimal() and len(start) < 10 else 1
    numbered = tag.name == "ol" or "decimal" in str(tag.attrs)
    children: list[PageElement | str] = []
    for child in tag.contents:
        if isinstance(child, Tag) and child.name == "li":
            children.append(f"{_LINE}{f'{number}.' if numbered else '-'}{_ITEM}")
            number += 1
        children.append(child)
    return children
