"""Settles, by its neighbours, whether a word is a verb and which of its senses hold."""

from collections.abc import Sequence

from grammar.language.forms import look_up
from grammar.language.words import Word, neighbours

HELPERS = ("light", "trying", "intending", "stop")  # verbs that lean on another verb
VERBS = ("verb", "says", "taking_back", *HELPERS)
FIGURES = ("creature", "bearer")
WEAPONS = ("weapon", "family", "own_weapon")
JOINTS = ("comma", "and", "or", "but", "so", "purpose", "relative", "while", "having", "then", "lest", "if")
MARKS = ("end", "pause", "open", "close", "plus", "arrow", "slash")

_NOUNS = (
    *FIGURES,
    *WEAPONS,
    "act",
    "part",
    "shelter",
    "ground",
    "thing",
    "body",
    "kit",
    "missile",
    "soldier",
    "talk",
)
_OPENERS = ("determiner", "ours", "number")
_VERB = frozenset({"verb"})
_VERBAL = frozenset({"verb", "infinitive", "gerund"})


def is_verb(word: Word) -> bool:
    return word.is_(*_VERBAL)


def settle(words: Sequence[Word]) -> None:
    in_noun_phrase = False
    for before, word, after in neighbours(words):
        _narrow(before, word, after)
        if word.has("proper"):
            _settle_name(word)
        elif word.text.isascii():
            _settle_english(before, word, after, in_noun_phrase)
        else:
            _settle_russian(before, word)
        if is_verb(word):
            word.drop("act", *FIGURES, *WEAPONS, "gear", "shelter", "thing", "body", "talk", "ground")
        else:
            word.drop(*VERBS[:2], *HELPERS)
        if word.has(*_OPENERS, "way") or word.text.endswith("'s"):
            in_noun_phrase = word.text != "to" and not word.has("auxiliary", "he")
        elif word.has(*_NOUNS, *JOINTS, *MARKS, "proper", "myself", "him", "me", "he", "somebody") or is_verb(
            word
        ):
            in_noun_phrase = False


def _narrow(before: Word, word: Word, after: Word) -> None:
    """Small words that have two uses."""
    if word.text in ("вдруг", "whether", "provided"):
        word.drop("if")
    if word.text in ("пока", "as") and (after.has("not", "end", "comma") or after.is_("first")):
        word.drop("while")
    if word.text == "that" and (before.has(*FIGURES, "gear", "says") or after.has("me", "he")):
        word.senses = {"relative": ("",)}
    if word.text == "without" and not after.text.endswith("ing"):
        word.drop("lest")
    if word.text == "near" and not after.has(*FIGURES):
        word.drop("rank")
    if word.text == "one" and not (before.has("rank", "determiner", "gear") or after.text == "with"):
        word.drop("creature")
    elif word.text == "one" and before.has("fresh"):
        word.drop("creature", "number")  # "a new one" is a magazine
    elif word.has("creature"):
        word.drop("number")
    if word.text in ("того", "тому", "тот") and after.has("comma", "way", "relative"):
        word.senses = {"creature": ("wretch",)}  # "в того, что с топором"
    if word.text == "round" and (before.has("him") or is_verb(before)):
        word.drop("act")  # "he brought it round"
    _narrow_by_neighbours(before, word, after)


def _narrow_by_neighbours(before: Word, word: Word, after: Word) -> None:
    if word.text == "было" and before.has("wishing"):
        word.form = frozenset()
    if word.text in ("тот", "та") and after.is_("verb"):
        word.senses, word.form = {"creature": ("wretch",)}, frozenset({"noun", "nominative"})  # "тот рычит"
    if word.has("myself"):
        word.drop("me")  # "меня бьёт дрожь"
    if word.text == "мечу" and not before.has("way", "ours"):
        word.senses, word.form = {"verb": ("throw",)}, frozenset({"verb", "present", "first"})
    if word.has("back"):
        word.drop("rank")
    if word.has("family"):
        word.drop("part")
    if (
        word.text in ("should", "were")
        and before.has("end", "comma", "pause", "and", "but")
        and not after.has("verb", "auxiliary", "not")
    ):
        word.senses = {"if": ("",)}
    stands_alone = word.text.endswith(("го", "му")) and after.has(*WEAPONS, "way", "act", "unarmed")
    if word.has("rank") and (stands_alone or after.text in ("из", "of")) and not word.has("creature"):
        word.add("creature", "wretch")  # "ближайшего из них"
    if word.has("aimed") and after.has("act"):
        word.drop("act")
    if word.has("rank"):
        word.drop("way", "preposition")
    if word.has("trying") and word.is_("noun") and not word.text.isascii():
        word.form = _VERB  # "попытка выбить дверь"


def _settle_name(word: Word) -> None:
    word.form = frozenset({"noun", "nominative"} if word.text in word.values("proper") else {"noun"})


def _settle_russian(before: Word, word: Word) -> None:
    likeliest = next(iter(look_up(word.text)), None)
    if word.is_("gerund", "imperative") and likeliest and "noun" in likeliest.form:
        word.form = likeliest.form  # "душа" is hardly ever "strangling"
    if word.has("verb") and word.has("gear"):  # "рубил" is a verb, unless a preposition leads it
        word.form = next((found.form for found in look_up(word.text) if "verb" in found.form), word.form)
    oblique = ("у", "ю", "ом", "ем", "ой", "ам", "е", *(("а", "я") if word.has(*FIGURES) else ()))
    if not likeliest and word.has(*FIGURES, *WEAPONS) and word.text.endswith(oblique):
        word.form -= {"nominative"}
    led = before.has("way", "ours", "determiner") and not before.has("him")
    if before.has("way") and not word.senses and not likeliest:
        word.form = frozenset({"noun"})  # "за Терру"
        return
    spelled_like_a_verb = word.has("family", "gear", "part") and not word.has("verb")
    if word.has(*_NOUNS, "gear") and is_verb(word):
        if led or spelled_like_a_verb or word.is_("imperative") or word.text == "стреляло":
            word.form = frozenset({"noun", "nominative"})
    elif word.has("verb") and word.text.endswith(("ю", "юсь", "усь")) and not word.is_("adjective"):
        word.form |= {"verb", "first"}
    elif word.has("verb") and not is_verb(word) and not look_up(word.text) and not word.has(*_NOUNS):
        word.form = frozenset({"gerund"}) if word.text.endswith(("в", "я", "шись", "ясь")) else _VERB
    elif not word.senses and _is_coined_verb(before, word):
        word.form = frozenset({"verb", "present", "first"})
    elif not word.has(*VERBS) and word.has("maybe", "modal", "filler", "later", "earlier", "if", "vague"):
        word.form -= _VERBAL
    if word.has("taking_back") and not is_verb(word):
        word.form = _VERB


def _is_coined_verb(before: Word, word: Word) -> bool:
    """ "Бдыщу ноба": slang that ends like "I do", with no preposition or adjective before it."""
    if word.text.endswith(("аю", "яю", "юсь", "усь")):
        return not word.is_("dative")
    opens = before.has("me", "end", "comma", "and", "then", "but", "so")
    return opens and word.text.endswith(("у", "ю")) and len(word.text) > 3 and not look_up(word.text)


def _settle_english(before: Word, word: Word, after: Word, in_noun_phrase: bool) -> None:
    """English does not mark a noun or a verb, but the words before it do."""
    if not word.text[:1].isalpha() or (word.has("auxiliary") and not word.has("somebody")):
        return
    progressive = word.text.endswith("ing") and len(word.text) > 5
    compound = before.has(*WEAPONS, "burst", "aimed") and not is_verb(before) and word.has("act")
    is_noun = in_noun_phrase or compound or (word.has("aimed") and after.has("act"))
    if progressive and before.text in ("after", "by", "both"):
        is_noun = False
    if word.has(*_NOUNS, "unarmed") and word.is_("plural") and after.text.endswith("ing"):
        is_noun = True  # "boots ringing"
    if before.has("thing", "shelter") and after.has(*JOINTS, *MARKS) and not word.is_("plural", "past"):
        is_noun = is_noun or not progressive  # "the engine block"
    if before.text == "to" and word.has("act") and word.value("verb") is None:
        is_noun = True
    verb = not is_noun and (word.has(*VERBS) or _unlisted_verb(before, word, after))
    if not verb:
        word.form -= _VERBAL
    elif before.text == "to":
        word.form = frozenset({"infinitive"})
    else:
        word.form = frozenset({"gerund"}) if progressive else _VERB | (word.form & {"past", "plural"})


def _unlisted_verb(before: Word, word: Word, after: Word) -> bool:
    if before.has("me", "he", "author") and (
        word.is_("past") or (word.has(*_NOUNS) and not before.has("author"))
    ):
        return True
    if word.text.endswith("ly") or word.has(*_NOUNS, *JOINTS, *_OPENERS, "filler", "way", "not", "maybe"):
        return False
    if word.has("modal", "would", "now", "later", "earlier", "back", "proper", "me", "he", "somebody", "him"):
        return False
    if word.has("fright"):
        return False
    if before.has("me", "he", "author", "trying"):
        return not before.text.endswith("'s")
    opens = before.has("and", "then", "comma", "end") or before.text == "to"
    if before.has("then") and after.has("way") and not word.has("preposition"):
        return True
    return opens and after.has("determiner", "ours", "him") and not word.has("rank", "burst", "note")
