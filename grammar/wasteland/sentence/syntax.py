"""Runs orders.lark over the words of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer
from lark.lexer import Lexer

from grammar.language.lexicon import Lexicon
from grammar.language.sentences import Clause, Phrase
from grammar.language.tokens import tokenize
from grammar.language.words import NOTHING, Word, neighbours, tag
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.sentence.cells import with_cells
from grammar.wasteland.sentence.senses import TASKS, WORKERS, narrow

CELLS = ("cell", "weak_cell", "die_or_cell", "odd_cell")
_JOINTS = ("comma", "and", "or", "but", "so", "purpose", "relative", "end", "plus")
_LEADERS = ("PREPOSITION", "NOT", "AMOUNT", "MODIFIER")
# A word's class is the first of these that it has a tag of.
_CLASSES = (
    ("BRACKET", ("open", "close")),
    ("NAME", ("name",)),
    ("GROUP", ("group",)),
    ("AMOUNT", ("number", "ordinal", "signed", "times")),
    ("TASK", TASKS),
    ("RESOURCE", ("resource", "drug", "antirad")),
    ("GROUP", ("role", "somebody")),
    ("PLACE", (*CELLS, "place", "party", "site")),
    ("JOINT", _JOINTS),
    ("NOT", ("not", "without")),
    ("PREPOSITION", ("preposition", "like")),
    ("MODIFIER", ("determiner", "ours", "theirs", "unit", "each")),
)


def words_of(live: str, lexicon: Lexicon) -> list[Word]:
    return tag(list(with_cells(list(tokenize(live)), live, lexicon)), lexicon)


def parse(words: Sequence[Word]) -> list[Clause]:
    """The clauses of one sentence. An aside follows the clause that holds it."""
    words = [word for word in words if not word.has("quote", "newline", "bullet")]
    narrow(words)
    clauses: list[Clause] = _parser().parse(words)  # type: ignore[assignment]
    for before, clause in pairwise(clauses):
        _share_denial(before, clause)
    return [piece for clause in clauses for piece in _split_run_on(clause)]


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("orders.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="sentence", parser="lalr", lexer=_Classifier, transformer=_Builder())


class _Classifier(Lexer):
    """Hands the parser each word with its class, and brackets that match."""

    def __init__(self, _conf: object) -> None:
        pass

    def lex(self, words: Sequence[Word]) -> Iterator[Token]:  # type: ignore[override]
        inside, verb, last = False, False, ""
        for before, word, after in neighbours(words):
            kind = _class_of(before, word, after)
            if kind == "BRACKET":
                opens = word.has("open")
                if opens and not inside and last in _LEADERS:
                    yield _token("OTHER", Word("", "", word.start, word.start, {"filler": ("",)}))
                kind = "JOINT" if inside == opens else "_CLOSE" if inside else "_OPEN"
                inside = opens
            elif verb and word.has("pause") and not before.has("cue"):
                # "Скаут - разведка" is one clause; "скаут идёт - лейт ждёт" is two.
                kind = "JOINT"
            verb = kind != "JOINT" and (verb or "verb" in word.form)
            last = kind
            yield _token(kind, word)
        if inside:
            yield _token("_CLOSE", NOTHING)


def _token(kind: str, word: Word) -> Token:
    token = Token(kind, kind)  # given the word itself, lark would spend its time printing it
    token.value = word
    return token


@cache
def _class_by_tags(*tags: str) -> str | None:
    return next((name for name, its_tags in _CLASSES if not set(tags).isdisjoint(its_tags)), None)


def _class_of(before: Word, word: Word, after: Word) -> str:
    if kind := _class_by_tags(*word.senses):
        return _class_of_amount(before, word, after) if kind == "AMOUNT" else kind
    if word.has("double", "fresh") and not word.is_("verb") and not word.is_("noun"):
        return "MODIFIER"
    if word.senses or word.is_("noun"):
        return "OTHER"
    adverb = not word.form and before.has("preposition") and after.is_("adjective")  # "на вполне годные"
    return "MODIFIER" if adverb or word.is_("adjective") else "OTHER"


def _class_of_amount(before: Word, word: Word, after: Word) -> str:
    """An amount leads what it counts; a figure trails what it numbers."""
    if word.has("signed"):
        trails = after.has(*_JOINTS, "close", "open", "signed") or (
            before.has("resource") and after.has("group")
        )
        return "FIGURE" if trails else "AMOUNT"
    if after.has("resource", "unit", "dose", "drug", "level", "wound", *WORKERS, "somebody", "each", "fresh"):
        return "FIGURE" if word.typed[0] in "№#" and before.has(*WORKERS) else "AMOUNT"
    if (
        word.has("ordinal")
        and (after.is_("verb") or after.value("kind") == "help")
        and not before.has(*WORKERS)
    ):
        return "OTHER"  # "второй помогает"
    counts = after.is_("adjective") or after.has("determiner")
    return "AMOUNT" if counts or before.has("not") else "FIGURE"


def _words(tokens: list[Token]) -> list[Word]:
    return [token.value for token in tokens]


def _phrase(role: str) -> Any:
    return staticmethod(lambda parts: Phrase(role, parts[1].value, parts[0] or (), parts[2] or ()))


class _Builder(Transformer[Token, list[Clause]]):
    lead = tail = staticmethod(_words)
    specialist, goods, task, place, other = map(_phrase, ("specialist", "goods", "task", "place", "other"))

    def loose(self, parts: list[list[Word]]) -> Phrase:
        *lead, head = parts[0]
        return Phrase("other", head, lead)

    def joint(self, tokens: list[Token]) -> Word:
        return _words(tokens)[0]

    def clause(self, parts: list[Phrase | list[Clause]]) -> list[Clause]:
        phrases = [part for part in parts if isinstance(part, Phrase)]
        asides = [clause for part in parts if isinstance(part, list) for clause in part]
        return [Clause(phrases), *asides] if phrases else asides

    remark = clause

    def aside(self, parts: list[Word | list[Clause]]) -> list[Clause]:
        clauses = self.sentence(parts)
        for clause in clauses:
            clause.aside = True
        return clauses

    def sentence(self, parts: list[Word | list[Clause]]) -> list[Clause]:
        clauses: list[Clause] = []
        joint: list[Word] = []
        for part in parts:
            if isinstance(part, Word):
                joint.append(part)
            elif part:
                clauses += [Clause(part[0].phrases, joint, part[0].aside) if joint else part[0], *part[1:]]
                joint = []
        return clauses


def _share_denial(before: Clause, clause: Clause) -> None:
    """The words "без химии и двойных патронов" decline both."""
    denial = [word for word in before.phrases[-1].lead if word.has("without")]
    first = clause.phrases[0]
    if (
        denial
        and [word.has("and", "or") for word in clause.joint] == [True]
        and not clause.verbs
        and not first.preposition
    ):
        first.lead = [*denial, *first.lead]
        clause.tags.add("without")


@dataclass(slots=True)
class _Run:
    """What the phrases since the last cut have named."""

    task: Phrase | None = None
    worker: bool = False  # as the subject
    staffed: bool = False  # or as the means: "скаутом смотрю"
    place: bool = False
    replacing: bool = False  # it began with "вместо"

    def note(self, phrase: Phrase) -> None:
        head = phrase.head
        if not self.task and (head.has(*TASKS) or (head.has("hint") and self.staffed)):
            self.task = phrase
        self.worker = self.worker or _is_subject(phrase)
        self.staffed = self.staffed or self.worker or (head.has("group") and head.is_("instrumental"))
        self.place = self.place or head.has("cell")
        self.replacing = self.replacing or (head.has("instead") and not self.task)


def _split_run_on(clause: Clause) -> list[Clause]:
    """Players leave out commas: "скаут исследует к19 лейт атакует х18", "вместо атаки запугиваем"."""
    starts, run = [0], _Run()
    for index, phrase in enumerate(clause.phrases if clause.has(*TASKS, "hint") else ()):
        next_cell = (run.task or len(starts) > 1) and _is_next_cell(clause, index)
        if next_cell or _starts_another(run, clause, index):
            starts.append(index)
            run = _Run()
        run.note(phrase)
    if len(starts) == 1:
        return [clause]
    return [
        Clause(clause.phrases[start:end], () if start else clause.joint, clause.aside)
        for start, end in pairwise([*starts, len(clause.phrases)])
    ]


def _is_subject(phrase: Phrase) -> bool:
    return phrase.head.has("group", "ordinal") and phrase.head.is_("nominative") and not phrase.preposition


def _starts_another(run: _Run, clause: Clause, index: int) -> bool:
    if not run.task:
        return False
    phrase, task = clause.phrases[index], run.task.head
    head = phrase.head
    if (head.has("then") or (head.has("slash") and run.place)) and _task_after(clause, index):
        return True
    new_worker = _is_subject(phrase) and (run.worker or run.place or run.replacing)
    if (new_worker and not task.has("kind") and _task_after(clause, index)) or _has_own_task(
        task, clause, index
    ):
        return True
    if not task.has("kind") and _brings_in_helper(clause, index):
        return True
    if not head.has(*TASKS):
        return False
    if head.value("kind") == "hire" and head.is_("bare") and not phrase.lead and run.worker:
        return True
    if run.replacing or (head.is_("verb") and task.is_("verb")):
        return True
    named = head.is_("noun") and head.is_("nominative") and not phrase.lead
    return named and run.place and _place_after(clause, index)


def _brings_in_helper(clause: Clause, index: int) -> bool:
    """As in "... with the second one backing him up" and "... второй хелп"."""
    phrase, following = clause.phrases[index], clause.phrases[index : index + 3]
    if phrase.preposition == "with":
        return any(
            other.head.value("kind") == "help" and other.head.is_("progressive") for other in following
        )
    helps = any(other.head.value("kind") == "help" for other in following[1:2])
    return helps and phrase.head.has("ordinal") and not phrase.lead


def _has_own_task(earlier: Word, clause: Clause, index: int) -> bool:
    """A specialist in any case, and straight after it a task that is theirs, as the earlier one is not."""
    phrase, following = clause.phrases[index], clause.phrases[index + 1 : index + 2]
    group = phrase.head.value("group") or phrase.head.value("role")
    if not group or phrase.preposition or earlier.has("kind") or group in _groups_of(earlier):
        return False
    return any(group in _groups_of(task.head) for task in following)


def _groups_of(task: Word) -> set[str | None]:
    return {GROUP_OF_ACTION.get(action) for tag in ("action", "skill", "hint") for action in task.values(tag)}


def _is_next_cell(clause: Clause, index: int) -> bool:
    """As in "скауты исследуют н1 н2 н3"."""
    before, phrase = clause.phrases[index - 1], clause.phrases[index]
    several = any(worker.head.is_("plural") for worker in clause.headed("group"))
    return several and before.head.has("cell") and phrase.head.has("cell") and not phrase.lead


def _task_after(clause: Clause, index: int) -> bool:
    return any(phrase.head.has(*TASKS, "hint", "idle") for phrase in clause.phrases[index + 1 : index + 5])


def _place_after(clause: Clause, index: int) -> bool:
    following = clause.phrases[index + 1 : index + 3]
    return any(phrase.head.has("cell") for phrase in following) or clause.phrases[index].head.value(
        "kind"
    ) in ("hire", "advance")
