"""The copied text of a post that a page has shown, cleared of what that page kept apart from its words."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

from scraper.paste.rolls import take_rolls
from scraper.posts import Post

_BLANK = r"[\s|\xad\u200b-\u200f\u2060\ufeff]"  # a bar stands between a table's cells
_BLANKS = re.compile(_BLANK)
# What a page shows and its copied text does not, or shows otherwise.
_UNCOPIED = re.compile(rf"\[/?s\]|^[ \t]*(?:[-*•◦]|\d{{1,2}}\.)[ \t]|{_BLANK}", re.MULTILINE)
# A page gives a picture of these, which a browser may leave out of a copy.
_SMILEY = r"(?<!\w)(?::[A-Za-z_-]++:?|[:;8]-?[)(|/?@])(?!\w)|[:;]-?[)(]"
_PICTURES = (re.compile(_SMILEY), re.compile(rf"{_SMILEY}|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]"))


def squeezed(text: str) -> str:
    return _UNCOPIED.sub("", text)


class Margins:
    """One post as a page showed it: its own lines, and the quotes, signature and profile around them."""

    def __init__(self, post: Post) -> None:
        self._words, typed = take_rolls(post.text.splitlines())
        self._rolls = [*typed, *post.rolls]
        self._own = {form for line in (*self._words, *self._rolls) for form in _forms(line)} - {""}
        self._scraps = Counter(filter(None, map(_plain, post.margins)))
        self._lengths = sorted({len(scrap) for scrap in self._scraps}, reverse=True)

    def may_be_in(self, squeezed_lines: Iterable[str]) -> bool:
        return not self._own or not self._own.isdisjoint(squeezed_lines)

    def cleared(self, copy: Post) -> Post:
        """Each scrap excuses one place in the copy, so words that were added by an edit stay."""
        scraps = self._scraps.copy()
        lines = self._kept(copy.text.splitlines(), self._words, scraps)
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n")
        return replace(copy, text=text, rolls=tuple(self._kept(copy.rolls, self._rolls, scraps)))

    def _kept(self, copied: Sequence[str], own: Sequence[str], scraps: Counter[str]) -> Sequence[str]:
        """The copied lines that are no scraps; `own` itself where those are just its lines."""
        awaited = deque(forms for forms in map(_forms, own) if any(forms))
        to_come = Counter(map(squeezed, copied))
        kept, strange = [], False
        for line in copied:
            to_come[words := squeezed(line)] -= 1
            while words and awaited and words not in awaited[0] and "" in awaited[0]:
                awaited.popleft()  # a line of nothing but pictures
            if words and awaited and words in awaited[0]:
                awaited.popleft()
            # Out of its turn, an own line is a quote of the same words only if it comes once more.
            elif (words not in self._own or to_come[words]) and self._take_scraps(line, scraps):
                continue
            elif words:
                strange = True
            kept.append(line)
        return kept if strange or any("" not in forms for forms in awaited) else own

    def _take_scraps(self, line: str, scraps: Counter[str]) -> bool:
        """Whether the line is made of whole scraps, which are then used up."""
        words, start = _plain(line), 0
        used: Counter[str] = Counter()
        while start < len(words):
            openings = (words[start : start + length] for length in self._lengths)
            if not (scrap := next((each for each in openings if scraps[each] > used[each]), "")):
                return False
            used[scrap] += 1
            start += len(scrap)
        scraps.subtract(used)
        return bool(used)


def _forms(line: str) -> set[str]:
    """The ways in which a line of a page may be copied."""
    return {squeezed(line), *(squeezed(pictures.sub("", line)) for pictures in _PICTURES)}


def _plain(text: str) -> str:
    """A theme may show its own words in capitals."""
    return _BLANKS.sub("", text).casefold()
