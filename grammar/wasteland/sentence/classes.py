"""The class of each word of a sentence, as orders.lark needs it."""

from collections.abc import Iterator, Sequence
from functools import cache

from grammar.language.words import NOTHING, Word, neighbours
from grammar.wasteland.sentence.cells import CELLS
from grammar.wasteland.sentence.senses import TASKS, WORKERS

# The grammar's terminals.
_HEAD, _LEADER, _TRAILER, JOINT, OPEN, CLOSE = "h<>,()"

_JOINTS = ("comma", "and", "or", "but", "so", "purpose", "relative", "end", "plus")
# A word's part is the first of these that it has a tag of.
_PARTS = (
    ("bracket", ("open", "close")),
    ("name", ("name",)),
    ("specialist", ("group",)),
    ("amount", ("number", "ordinal", "signed", "times")),
    ("task", TASKS),
    ("goods", ("resource", "drug", "antirad")),
    ("specialist", ("role", "somebody")),
    ("place", (*CELLS, "place", "party", "site")),
    ("joint", _JOINTS),
    ("leader", ("not", "without", "preposition", "like", "determiner", "ours", "theirs", "unit", "each")),
)
_ROLES = ("specialist", "task", "goods", "place")
_CLASS_OF_PART = {"bracket": OPEN, "name": _TRAILER, "joint": JOINT, "leader": _LEADER}


def role_of(head: Word) -> str:
    """What a phrase with this head is."""
    part = _part(*head.senses)
    return part if part in _ROLES else "other"


def classified(words: Sequence[Word]) -> Iterator[tuple[str, Word]]:
    """Each word after its class. The brackets match, and none is inside another."""
    inside, verb, last = False, False, ""
    for before, word, after in neighbours(words):
        kind = _class_of(before, word, after)
        if kind == OPEN and word.has("open") and before.end == word.start < after.start - 1:
            kind = JOINT  # a sad face: "больно( Лечимся"
        elif kind == OPEN:
            opens = word.has("open")
            if opens and not inside and last == _LEADER:
                yield _HEAD, Word("", "", word.start, word.start, {"filler": ("",)})
            kind = JOINT if inside == opens else CLOSE if inside else OPEN
            inside = opens
        elif verb and word.has("pause") and not before.has("cue"):
            # "Скаут - разведка" is one clause; "скаут идёт - лейт ждёт" is two.
            kind = JOINT
        elif "oops" in word.senses and last == _HEAD and not before.has("oops", "filler", "pause"):
            yield JOINT, Word(",", "", word.start, word.start, {"comma": (",",)})  # "F10 ой то есть F11"
        verb = kind != JOINT and (verb or "verb" in word.form)
        last = kind
        yield kind, word
    if inside:
        yield CLOSE, NOTHING


@cache
def _part(*tags: str) -> str:
    return next((part for part, its_tags in _PARTS if not set(tags).isdisjoint(its_tags)), "")


def _class_of(before: Word, word: Word, after: Word) -> str:
    if part := _part(*word.senses):
        return _class_of_amount(before, word, after) if part == "amount" else _CLASS_OF_PART.get(part, _HEAD)
    if word.is_("noun"):
        return _HEAD
    if word.has("all") and before.has("preposition") and after.has("resource"):
        return _LEADER  # "на все крышки"
    if word.senses:
        return _LEADER if word.has("double", "fresh") and not word.is_("verb") else _HEAD
    adverb = not word.form and before.has("preposition") and after.is_("adjective")  # "на вполне годные"
    return _LEADER if adverb or word.is_("adjective") else _HEAD


def _class_of_amount(before: Word, word: Word, after: Word) -> str:
    """An amount leads what it counts; a figure trails what it numbers."""
    if word.has("signed"):
        trails = after.has(*_JOINTS, "close", "open", "signed") or (
            before.has("resource") and after.has("group")
        )
        return _TRAILER if trails else _LEADER
    if after.has("resource", "unit", "dose", "drug", "level", "wound", *WORKERS, "somebody", "each", "fresh"):
        return _TRAILER if word.typed[0] in "№#" and before.has(*WORKERS) else _LEADER
    if (
        word.has("ordinal")
        and (after.is_("verb") or after.value("kind") == "help")
        and not before.has(*WORKERS)
    ):
        return _HEAD  # "второй помогает"
    counts = after.is_("adjective") or after.has("determiner")
    return _LEADER if counts or before.has("not") else _TRAILER
