"""Tokens become words that know what they can mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from grammar.language.forms import Form, look_up
from grammar.language.lexicon import Entry, Lexicon, Senses, Spelling, read_entries
from grammar.language.tokens import Token

LANGUAGES = ("ru", "en")

_MARKS = {
    ",": "comma",
    "/": "slash",
    "|": "end",
    ";": "end",
    ":": "pause",
    "-": "pause",
    "=": "pause",
    "(": "open",
    ")": "close",
    '"': "quote",
    "+": "plus",
    "&": "and",
    "\n": "newline",
}
_OPENERS = ("action", "skill", "kind", "group")  # tags of words that are likely to begin an order
_NOUN = frozenset({"noun", "nominative"})


@dataclass(slots=True, eq=False)
class Word:
    """A word, set phrase, number or mark. Its neighbours may narrow its `senses` and `form`."""

    text: str
    typed: str
    start: int
    end: int
    senses: Senses
    form: Form = frozenset()
    mended: bool = False
    told: bool = False  # inside quotes that a story gives to somebody

    def has(self, *tags: str) -> bool:
        for tag in tags:  # noqa: SIM110 - the readers' hottest line, and `any` is slower
            if tag in self.senses:
                return True
        return False

    def values(self, tag: str) -> tuple[str, ...]:
        return self.senses.get(tag, ())

    def value(self, tag: str) -> str | None:
        return self.senses[tag][0] if tag in self.senses else None

    def is_(self, *forms: str) -> bool:
        return not self.form.isdisjoint(forms)

    def add(self, tag: str, value: str = "") -> None:
        self.senses = {**self.senses, tag: (value,)}

    def drop(self, *tags: str) -> None:
        self.senses = {tag: values for tag, values in self.senses.items() if tag not in tags}


NOTHING = Word("", "", 0, 0, {"end": ("",)})  # what stands before the first word and after the last


def word_lists(folder: Path) -> Iterator[Entry]:
    """The function words of each language, and the rule system's words from `folder`."""
    for language in LANGUAGES:
        yield from read_entries(Path(__file__).with_name(f"{language}.toml"))
        yield from read_entries(folder / f"{language}.toml")


def tag(tokens: Sequence[Token], lexicon: Lexicon) -> list[Word]:
    """A token of a kind that a rule system added, such as a map cell, is tagged with that kind."""
    tokens = list(_tidied(tokens, lexicon))
    spellings = [_spell(token, lexicon) for token in tokens]
    words, index = [], 0
    while index < len(tokens):
        token, spelling = tokens[index], spellings[index]
        match = lexicon.match(spellings, index) if spelling and spelling.forms else None
        word = Word(token.text, token.typed, token.start, token.end, {})
        if match and spelling:
            word.senses, word.form, word.mended = match.senses, match.form, spelling.mended
            word.end = tokens[index + match.length - 1].end
        elif token.kind != "word":
            word.senses = {_MARKS[token.text] if token.kind == "mark" else token.kind: (token.text,)}
        elif spelling:
            word.form = spelling.form
        words.append(word)
        index += match.length if match else 1
    _settle_english(words)
    if any(token.text == '"' for token in tokens):
        _mark_told(words)
    return words


def _tidied(tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[Token]:
    """Without hyphens and the stops of abbreviations, and with a glued "не" set apart."""
    for index, token in enumerate(tokens):
        if token.text.startswith("не"):
            yield from _apart(token, lexicon)
        elif token.kind != "hyphen" and not (
            token.text == "." and _ends_abbreviation(tokens, index, lexicon)
        ):
            yield token


def _ends_abbreviation(tokens: Sequence[Token], index: int, lexicon: Lexicon) -> bool:
    """The stop of "доп. патроны" and "Lt. Kane" ends no sentence; that of "2 патр. найма нет" does."""
    if not index or tokens[index - 1].kind != "word":
        return False
    before = lexicon.senses(tokens[index - 1].text)
    if "title" in before or "short" not in before or index + 1 == len(tokens):
        return "title" in before or "short" in before
    after = tokens[index + 1]
    if after.typed.istitle() and after.typed.isalpha():
        return False
    return "measure" not in before or lexicon.senses(after.text).keys().isdisjoint(_OPENERS)


def neighbours(words: Sequence[Word]) -> Iterator[tuple[Word, Word, Word]]:
    """Each word between the one before it and the one after."""
    return zip([NOTHING, *words], words, [*words[1:], NOTHING], strict=False)


def _apart(token: Token, lexicon: Lexicon) -> tuple[Token, ...]:
    """The glued "неатакуем" is two words, and must never be mended into one."""
    rest = token.text.removeprefix("не")
    if token.kind != "word" or look_up(token.text) or lexicon.lists(token.text):
        return (token,)
    if not any(found.form & {"verb", "infinitive"} for found in look_up(rest)):
        return (token,)
    middle = token.start + 2
    return Token("word", "не", token.start, middle, token.typed[:2]), Token(
        "word", rest, middle, token.end, token.typed[2:]
    )


def _spell(token: Token, lexicon: Lexicon) -> Spelling | None:
    if token.kind == "number":
        return Spelling({token.text: frozenset()}, frozenset())
    return lexicon.spell(token.text) if token.kind == "word" else None


def _mark_told(words: Sequence[Word]) -> None:
    """In '"Атакуйте", - шептал советник' the words may or may not be the player's order."""
    opened = None
    for index, word in enumerate(words):
        if word.has("quote") and opened is not None:
            frame = (*words[max(0, opened - 3) : opened], *words[index + 1 : index + 5])
            framed = any(other.is_("verb", "participle") for other in frame)
            if index - opened > 2 and framed and not any(other.has("order", "decide") for other in frame):
                for quoted in words[opened:index]:
                    quoted.told = True
        if word.has("quote", "newline"):
            opened = index if word.has("quote") and opened is None else None


def _settle_english(words: Sequence[Word]) -> None:
    """English does not mark a noun or a verb, but the word before it does."""
    for before, word, after in neighbours(words):
        if "auxiliary" in word.senses:
            word.form = frozenset(
                {"verb", *word.values("auxiliary"), *(["first"] if word.has("need") else [])}
            )
        elif not word.text.isascii() or not word.is_("bare", "progressive", "past"):
            continue
        elif before.text == "to" and word.is_("singular"):
            word.form |= {"infinitive"}
        elif before.has("determiner", "ours", "theirs", "preposition", "signed") and before.text != "you":
            word.form = frozenset({"adjective"}) if word.is_("past") else word.form | _NOUN
        elif word.is_("past") and before.text in ("be", "gets", "get") and word.has("action", "kind"):
            word.form = frozenset({"infinitive"})  # "K7 is to be explored"
        elif word.is_("past"):
            if before.is_("verb") and before.is_("present"):
                word.form = frozenset({"participle"})
        elif before.has("auxiliary", "modal", "not") or (after.text in ("on", "of") and before.has("end")):
            word.form |= {"infinitive"}
        elif before.has("we"):
            word.form |= {"verb", "present", "first"}
        elif _is_third_person(before, word):
            word.form = frozenset({"verb", "present", "third"})


def _is_third_person(before: Word, word: Word) -> bool:
    subject = (
        before.is_("noun")
        or before.has("group", "role", "pronoun")
        or (before.typed.istitle() and not before.senses)
    )
    return (
        subject
        and before.is_("singular")
        and word.is_("plural")
        and not word.has("resource", "group", "site")
    )
