"""BBCode from an API becomes just enough HTML to be read like a page."""

import html
import re

# In quotation marks, a quoted member's name may hold brackets.
_TAG = re.compile(r'\[(/?)(\*|[a-z]+)(="[^"\n]{0,500}"|[= ][^\[\]\n]{0,500}|)\]', re.I)
_VERBATIM = re.compile(r"\[(code|icode|plain)(?:=[^\]\n]{0,50})?\]((?:(?!\[\1).)*?)\[/\1\]", re.I | re.DOTALL)
_ELEMENTS = {"quote": "blockquote", "s": "s", "*": "li", "table": "table", "tr": "tr", "td": "td", "th": "th"}
_BLOCKS = frozenset(("spoiler", "center", "left", "right", "indent", "heading"))
_UNSEEN = frozenset(("img", "attach", "media"))
_STYLES = frozenset(("b", "i", "u", "color", "size", "font", "url", "email", "user", "ispoiler"))


def bbcode_to_html(text: str) -> str:
    text = html.escape(text.replace("\r\n", "\n"), quote=False)
    text = _VERBATIM.sub(lambda code: code[2].replace("[", "&#91;"), text)
    lists: list[str] = []

    def element(tag: re.Match[str]) -> str:
        closing, name = tag[1], tag[2].lower()
        if name == "list" and closing:
            return f"</{lists.pop()}>" if lists else ""
        if name == "list":
            lists.append("ol" if tag[3] else "ul")
            return f"<{lists[-1]}>"
        if name in _STYLES:
            return ""
        known = "div" if name in _BLOCKS else "template" if name in _UNSEEN else _ELEMENTS.get(name)
        return f"<{closing}{known}>" if known else tag[0]

    return _TAG.sub(element, text).replace("\n", "<br>")
