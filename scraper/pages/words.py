"""A post's markup becomes the text that its author typed: lines, list marks and struck-out words."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup
from bs4.element import NavigableString, PageElement, Tag

_BLOCKS = frozenset(
    [
        "address",
        "article",
        "aside",
        "blockquote",
        "center",
        "dd",
        "details",
        "div",
        "dl",
        "dt",
        "fieldset",
        "figcaption",
        "figure",
        "footer",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "header",
        "hr",
        "legend",
        "li",
        "ol",
        "p",
        "pre",
        "section",
        "summary",
        "table",
        "tr",
        "ul",
    ]
)
_UNSEEN = frozenset(
    [
        "button",
        "head",
        "iframe",
        "noscript",
        "script",
        "select",
        "style",
        "svg",
        "template",
        "textarea",
        "title",
    ]
)
_STRUCK = frozenset(("s", "del", "strike"))
_STRUCK_LOOK = re.compile(r"line-through|bbc_strike|bbs\b|mycode_s\b|bbcode-s\b")
_STYLING = re.compile(r"</?(?:a|b|i|u|em|strong|span|font)(?: [^<>]*)?>")
_SMILEY = re.compile("smil|emoji|emoticon", re.IGNORECASE)
_SPACES = re.compile(r"[\t\r\n\f]")

# Marks for the breaks that blocks ask for, which merge where blocks meet. Parsed HTML holds none of them.
_LINE, _GAP, _ITEM = "\x01", "\x02", "\x03"
_KEPT_SPACE = "\x04"  # in preformatted text, where spaces line up the columns of a map
_BREAKS = re.compile(f"[\n{_LINE}{_GAP}][ \n{_LINE}{_GAP}]*")
_AFTER_ITEM = re.compile(f"{_ITEM}[ {_LINE}{_GAP}]*")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0e-\x1f]")


def read_words(html: str, *, paragraphs_are_lines: bool = False) -> str:
    """`paragraphs_are_lines` suits editors that start a paragraph at each press of Enter."""
    # Most of a post's tags only colour its words, and the soup is quicker without them.
    if not _STRUCK_LOOK.search(html):
        html = _STYLING.sub("", html)
    text = "".join(
        _pieces(BeautifulSoup(f"<div>{html}</div>", "lxml"), _LINE if paragraphs_are_lines else _GAP)
    )
    text = _BREAKS.sub(_merged_break, _AFTER_ITEM.sub(" ", re.sub(r"\[/s]( *)\[s]", r"\1", text)))
    lines = (re.sub("  +", " ", line.replace("\xa0", " ")).strip() for line in text.split("\n"))
    lines = (line.replace(_KEPT_SPACE, " ").rstrip() for line in lines)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _merged_break(run: re.Match[str]) -> str:
    return "\n\n" if _GAP in run[0] or run[0].count("\n") > 1 else "\n"


def _pieces(root: Tag, paragraph: str) -> Iterator[str]:
    # A stack, since players nest markup deeper than Python recurses.
    stack: list[tuple[PageElement | str, bool, bool]] = [(root, False, False)]
    while stack:
        node, verbatim, struck = stack.pop()
        if isinstance(node, Tag):
            if node.name in _UNSEEN:
                continue
            verbatim = verbatim or node.name == "pre"
            struck = struck or _is_struck(node)
            before, after = _edges(node, paragraph)
            yield before
            stack.append((after, False, False))
            stack.extend((child, verbatim, struck) for child in reversed(_children(node)))
        elif type(node) is NavigableString:
            text = _CONTROLS.sub("", node if verbatim else _SPACES.sub(" ", node))
            text = re.sub(r"\S(?:.*\S)?", r"[s]\g<0>[/s]", text) if struck else text
            yield text.replace(" ", _KEPT_SPACE) if verbatim else text
        elif type(node) is str:
            yield node


def _is_struck(tag: Tag) -> bool:
    return tag.name in _STRUCK or bool(
        tag.attrs and _STRUCK_LOOK.search(f"{tag.get('style')} {tag.get('class')}")
    )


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
