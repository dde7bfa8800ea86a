"""One post's endlessly nested markup must not cost the rest of its page."""

import re
from collections import Counter

from scraper.limits import NESTING

_KEPT_DEPTH = 500  # far deeper than any theme's own markup, so that what is cut lies inside one post
_TAG = re.compile(r"<(/?)([a-z][a-z0-9]*+)[^<>]*+>", re.IGNORECASE)
_VOID = frozenset(
    ("area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "wbr")
)


def flattened(html: str) -> str:
    """A branch that goes too deep keeps its words, inside as many brackets: the audit reports such a post."""
    pieces, done = [], 0
    stack: list[str] = []
    opened: Counter[str] = Counter()
    start = deepest = 0
    for tag in _TAG.finditer(html):
        if (name := tag[2].lower()) in _VOID:
            continue
        if not tag[1]:
            stack.append(name)
            opened[name] += 1
            if len(stack) == _KEPT_DEPTH:
                start = tag.end()
            deepest = max(deepest, len(stack))
        elif opened[name]:
            while (closed := stack.pop()) != name:
                opened[closed] -= 1
            opened[name] -= 1
            if len(stack) < _KEPT_DEPTH:
                if deepest > NESTING - _KEPT_DEPTH:
                    words = _TAG.sub(" ", html[start : tag.start()])
                    pieces += [html[done:start], "(" * deepest, words, ")" * deepest]
                    done = tag.start()
                deepest = 0
    return "".join(pieces) + html[done:]
