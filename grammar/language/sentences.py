"""Lines, sentences, clauses and phrases: the shapes that a rule system's grammar builds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grammar.language.words import Word, neighbours
from grammar.span import Span


@dataclass(slots=True, eq=False)
class Phrase:
    """A head word with the small words around it: "за две крышки", "скаут Джо", "химия +1"."""

    role: str  # what the rule system takes it for
    head: Word
    lead: Sequence[Word] = ()
    tail: Sequence[Word] = ()

    @property
    def words(self) -> tuple[Word, ...]:
        return (*self.lead, self.head, *self.tail)

    def led_by(self, *tags: str) -> bool:
        return bool(self.lead) and any(word.has(*tags) for word in self.lead)

    def value(self, tag: str) -> str | None:
        for word in self.words:
            if tag in word.senses:
                return word.senses[tag][0]
        return None

    @property
    def preposition(self) -> str | None:
        for word in reversed(self.lead):
            if "preposition" in word.senses:
                return word.senses["preposition"][0]
        return None


@dataclass(slots=True, eq=False)
class Clause:
    phrases: list[Phrase]
    joint: Sequence[Word] = ()  # the marks and conjunctions before it
    aside: bool = False  # in brackets
    words: list[Word] = field(init=False)
    tags: set[str] = field(init=False)

    def __post_init__(self) -> None:
        self.words = [word for phrase in self.phrases for word in phrase.words]
        self.tags = {tag for word in (*self.joint, *self.words) for tag in word.senses}

    def append(self, phrase: Phrase) -> None:
        self.phrases.append(phrase)
        self.__post_init__()

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def headed(self, *tags: str) -> list[Phrase]:
        if self.tags.isdisjoint(tags):
            return []
        return [phrase for phrase in self.phrases if phrase.head.has(*tags)]

    def before(self, phrase: Phrase) -> list[Phrase]:
        return [other for other in self.phrases if other.head.start < phrase.head.start]

    def after(self, phrase: Phrase) -> list[Phrase]:
        return [other for other in self.phrases if other.head.start > phrase.head.start]

    def joined_by(self, *tags: str) -> bool:
        return bool(self.joint) and any(word.has(*tags) for word in self.joint)

    @property
    def verbs(self) -> list[Phrase]:
        return [phrase for phrase in self.phrases if "verb" in phrase.head.form]

    @property
    def strange(self) -> list[Word]:
        """The words that no list has."""
        return [phrase.head for phrase in self.phrases if not phrase.head.senses]

    @property
    def span(self) -> Span:
        return Span(self.words[0].start, self.words[-1].end)


@dataclass(slots=True)
class Line:
    sentences: list[list[Word]] = field(default_factory=list)  # each with its closing mark
    listed: bool = False  # after a bullet or a number

    @property
    def heading(self) -> bool:
        return bool(self.sentences) and self.sentences[-1][-1].text == ":"


def lines(words: Sequence[Word]) -> Iterator[Line]:
    """An empty line has no sentences."""
    line, depth, ended = Line(), 0, True
    for _, word, after in neighbours(words):
        if "newline" in word.senses:
            yield line
            line, depth, ended = Line(), 0, True
        elif "bullet" in word.senses:
            line.listed = True
        else:
            if ended:
                line.sentences.append([])
            line.sentences[-1].append(word)
            depth = max(0, depth + ("open" in word.senses) - ("close" in word.senses))
            # A bracket that is still open at a capital letter was a sad face, or is never closed.
            ended = "end" in word.senses and (not depth or after.typed.istitle())
            depth = 0 if ended else depth
    yield line
