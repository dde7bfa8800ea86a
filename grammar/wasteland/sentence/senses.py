"""Narrows what a word means by the words around it, within one sentence."""

from collections.abc import Sequence

from grammar.language.forms import look_up
from grammar.language.words import Word, neighbours

TASKS = ("action", "skill", "kind")
WORKERS = ("group", "role")
AT_HOME = ("deal", "gamble", "produce", "heal")  # these need no target
_CALL_SIGNS = {"L": "lieutenant", "D": "dealer"}
_TWO_FACED = frozenset(
    {
        "slang",
        "group",
        "kind",
        "perform",
        "without",
        "shift",
        "shot",
        "modal",
        "plan",
        "agenda",
        "role",
        "not",
    }
)
_ABOUT_RULES = (*TASKS, "group", "resource", "cell", "drug", "party", "place", "attribute", "level")


def is_slang(word: Word, *, opening: bool = False) -> bool:
    """Neither a word list nor the Russian dictionary has it, and it is no name.

    `opening`: it begins the text, so its capital letter says nothing.
    """
    name = word.typed.istitle() and not opening
    return not (word.senses or word.text.isascii() or name or look_up(word.text))


def narrow(words: Sequence[Word]) -> None:
    _narrow_names(words)
    _narrow_deeds(words)


def _narrow_names(words: Sequence[Word]) -> None:
    """Names, amounts and participles, which the second pass relies on."""
    for before, word, after in neighbours(words):
        if "times_or_cell" in word.senses:
            _times_or_cell(before, word, after, words)
        elif "odd_cell" in word.senses and _is_call_sign(before, word, after):
            word.senses = {"group": (_CALL_SIGNS[word.text[0]],), "ordinal": (word.text[1],)}
            word.form = frozenset({"noun", "dative" if before.has("kind") else "nominative"})
        elif "number" in word.senses and before.has("numbered"):
            word.senses = {"ordinal": word.values("number")}
        elif "ours" in word.senses and word.has("somebody") and after.is_("noun") and after.senses:
            word.drop("somebody")  # "наши трофеи"
        elif _is_name(before, word, after):
            word.senses = {"name": (word.typed,)}
        elif word.mended and len(word.text) < 7 and _may_be_a_name(before, word):
            word.senses = {}  # more likely somebody's name than a typo
        elif word.is_("participle") and word.value("kind") not in (
            "explosion",
            "help",
            *(() if word.is_("adjective") else ("hire",)),
        ):
            word.drop(*TASKS, "hint", "raise", "take", "cue", *(("go",) if word.is_("adjective") else ()))


def _narrow_deeds(words: Sequence[Word]) -> None:
    for before, word, after in neighbours(words):
        if _TWO_FACED.isdisjoint(word.senses):
            continue
        if word.has("slang"):
            _slang(before, word, after, words)
        elif word.value("group") == "scout" and word.text.isascii():
            _scout(before, word, after, words)
        elif word.value("kind") == "advance" and after.text in ("on", "into", "toward", "towards"):
            word.drop("kind")
        elif word.has("shot") and not any(
            other.has("drug", "antirad") or other.value("resource") == "chems" for other in words
        ):
            word.add("drug")
        else:
            _narrow_small_word(before, word, after, words)


def _narrow_small_word(before: Word, word: Word, after: Word, words: Sequence[Word]) -> None:
    if word.has("perform") and after.has(*TASKS, "hint") and after.is_("noun"):
        word.senses = {"do": ("",)}  # "произвести разведку"
    elif word.has("without") and word.text == "out" and after.value("resource") == "trophies":
        word.senses = {"preposition": ("from",)}  # "makes ammo out of scrap"
    elif (
        word.has("shift")
        and any(other.has("cell", "die_or_cell") for other in words)
        and not _is_put_off(words)
    ):
        word.senses = {"rather": ("",)}  # "переношу атаку с Т16 на Т18"
    elif word.has("without") and word.text in ("кроме", "except") and _refuses_the_rest(word, words):
        word.senses = {"but": ("",)}  # "пропускаю всё, кроме разведки"
    elif word.text == "нет" and before.text == "хотя" and not after.is_("noun", "adjective"):
        word.add("rather")  # "хотя нет, атакуем", but not "хотя нет патронов"
    elif word.has("role") and word.has("action") and after.has("idle", "scenery"):
        word.drop("action")  # "торг стоит"
    elif word.has("plan") and any(other.has("at_once") for other in words):
        word.senses = {"do": ("",)}  # "планирую в этот ход разведать"
    elif word.has("plan") and word.has("cue") and after.has("resource") and word.is_("third"):
        word.drop("plan")  # "торговец предлагает крышки"
    elif (word.text == "may" and not before.has("we", "end")) or (word.has("agenda") and after.has("pause")):
        word.senses = {"maybe": ("",)}  # neither "the scout may go" nor "планы:" says that it is for now


def _refuses_the_rest(word: Word, words: Sequence[Word]) -> bool:
    return any(other.has("skip", "idle", "nobody", "not") for other in words if other.start < word.start)


def _is_put_off(words: Sequence[Word]) -> bool:
    return any(word.has("later", "then") or word.text == "ход" for word in words)


def _times_or_cell(before: Word, word: Word, after: Word, words: Sequence[Word]) -> None:
    hiring = any(other.value("kind") == "hire" or other.has("take") for other in words)
    counted: tuple[str, ...] = ("resource", "spending", "dose", *(WORKERS if hiring else ()))
    other_cell = any(other.has("cell") for other in words)
    if before.has("action", "hint", "skill") and word.text != "X2" and not hiring:
        counted, other_cell = (), False  # only ammo is ever multiplied, and only by two
    repeated = before.value("action") in AT_HOME or before.value("skill") in AT_HOME  # "сделки х2"
    if (
        repeated
        or before.has(*counted)
        or (after.has(*counted) and not before.has("preposition"))
        or other_cell
    ):
        word.senses = {"times": (word.text[1:],)}
    else:
        word.senses = {"cell": (word.text,)}


def _may_be_a_name(before: Word, word: Word) -> bool:
    """A capital letter says little at the start of a sentence, but no typo should silence an order."""
    if word.has("plan", "hearsay", "skip", "idle"):
        return word.typed[0].isupper()
    return word.typed.istitle() and not before.has("end", "pause")


def _is_call_sign(before: Word, word: Word, after: Word) -> bool:
    """As in "Л2 помогает Л1": no map has such a letter, so it is a specialist's initial and number."""
    numbered = len(word.typed) == 2 and word.text[0] in _CALL_SIGNS and word.text[1] in "1234"
    opens = before.has("end", "comma") and after.has(*TASKS, "hint", "pause", "go")
    return numbered and (opens or before.value("kind") == "help")


def _is_name(before: Word, word: Word, after: Word) -> bool:
    """The word after "скаут" in "скаут Джо"."""
    if not word.typed.istitle():
        return "called" in before.senses and word.typed.isalpha()
    if before.has("called") and word.typed.isalpha():
        return True
    if word.text in ("бенни", "benny", "bennie") and (
        before.value("preposition") == "with" or (after.is_("third") and after.has(*TASKS, "hint", "go"))
    ):
        return True  # Benny is a well-known name in the wastes
    if before.has("name") and not word.senses:
        return True  # "делец Хитрый Койот"
    if not before.has(*WORKERS) or not word.typed.isalpha():
        return False
    if (word.is_("verb") and word.senses) or (word.text.isascii() and word.has("hint", "preposition", "go")):
        return False
    if word.has(*_ABOUT_RULES, "ordinal", "not"):
        return after.is_("verb") and after.has(*TASKS, "hint", "do", "go") and not word.has("ordinal", "not")
    return True


def _slang(before: Word, word: Word, after: Word, words: Sequence[Word]) -> None:
    """Wild dogs and savages are targets; "дикий" alone and "дикарь" among dice are the wild die."""
    if word.value("slang") == "explosion":
        if after.has(
            "roll", "kind", "slang", "action", "skill", "top", "end", "comma", "dice", "die_or_cell"
        ):
            word.senses = {"kind": ("explosion",)}
        return
    adjective = not word.has("site") and not any(
        other.has("roll") and other.is_("noun") and 0 < other.start - word.end < 16 for other in words
    )
    if (
        adjective
        and after.is_("noun", "bare", "adjective")
        and not after.has("group", *TASKS, "roll", "filler", "preposition")
    ):
        return
    if before.has("hint", "action") and not before.is_("noun"):
        return
    aimed = any(other.has("cell", "weak_cell") for other in words)
    acts = any(
        other.has("action", "hint") and other.is_("third") and other.start > word.end for other in words
    )
    if (acts and word.has("site") and not after.has("group", "pause", "comma")) or (
        adjective and aimed and after.has("action")
    ):
        return
    if word.is_("plural") and not word.is_("singular") and (aimed or word.has("site")):
        return
    if aimed and not word.is_("nominative") and not before.has("roll", "kind"):
        return
    word.senses = {"kind": word.values("slang"), "slang": word.values("slang")}


def _scout(before: Word, word: Word, after: Word, words: Sequence[Word]) -> None:
    """In English the specialist and the deed are one word."""
    verb = (
        before.has("we", "pronoun", "modal", "name", "group", "not") or before.value("auxiliary") == "future"
    )
    verb = verb and before.text not in ("neither", "no")
    verb = verb or (before.text == "to" and not any(other.has("kind") for other in words))
    alone = not any(other.has(*TASKS) or "espionage" in other.values("hint") for other in words)
    if word.has("action") or verb or (alone and (after.has("cell", "die_or_cell") or after.text == "the")):
        word.senses = {"action": ("explore",)}
