"""What the networks are told of each word. They never see a name, so that they serve any scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.language.lexicon import SOLE
from grammar.language.words import Word
from grammar.network.features import SPELLED, senses_of, spelling_of
from grammar.network.scheme import UNKNOWN, Passage
from grammar.wh40k.mentions import Mention
from grammar.wh40k.naming import ANYBODY
from grammar.wh40k.post import Placed

_VALUED = ("verb", "act", "part", "way", "preposition", "rank", "auxiliary", "ordinal")
_DOUBTS = frozenset(f"sense:{tag}" for tag in ("if", "or", "maybe", "would"))
# A verb that the GM has taught is given the spelling of a common one of its kind.
_LIKE = {
    "shoot": "стреляю",
    "melee": "рублю",
    "throw": "бросаю",
    "move": "иду",
    "cover": "прячусь",
    "aim": "целюсь",
    "reload": "перезаряжаю",
    "howl": "завываю",
    "wait": "жду",
    "other": "обыскиваю",
}
_COMMA = ["mark:,", "sense:comma"]
_AS_IF_CLEAR = {"target:other:2": "target:other:1", "weapon:0": "weapon:1", "weapon:2": "weapon:1"}


def passage_of(post: Sequence[Placed], mentions: Sequence[Mention]) -> Passage:
    values: dict[str, Sequence[object]] = {
        "target": [one.target and (one.target.name or UNKNOWN) for one in mentions],
        "weapon": [one.weapon and (one.weapon.name or UNKNOWN) for one in mentions],
        "shots": [one.shots for one in mentions],
    }
    sentences = [placed.sentence for placed in post]
    return Passage(_features(post, mentions), sentences, [placed.may_declare for placed in post], values)


def without_doubts(passage: Passage) -> Passage:
    """As if it had no "if", "or" or "maybe", and every name in it fitted. It then reads as its options."""
    features = [
        _COMMA
        if _DOUBTS.intersection(some)
        else [_AS_IF_CLEAR.get(one, one) for one in some if one != "voice:question"]
        for some in passage.features
    ]
    return replace(passage, features=features)


def _features(post: Sequence[Placed], mentions: Sequence[Mention]) -> list[list[str]]:
    found, last_target = [], None
    for placed, mention in zip(post, mentions, strict=True):
        word = placed.listed
        features = [*spelling_of(word, nameless=_is_name(word)), *senses_of(word, _VALUED)]
        features += [*_as_taught(word), *_syntax(placed), *_naming(mention)]
        features += [f"sense:creature={one}" for one in word.values("creature") if one in ANYBODY]
        if mention.target and mention.target.name:
            features += ["target:again"] * (mention.target.name == last_target)
            last_target = mention.target.name
        found.append(features)
    return found


def _is_name(word: Word) -> bool:
    """Of a figure or a weapon, or a word of the game's own. "Мелкий" and "plasma" are common words too."""
    if word.has("proper", "own_weapon", SOLE):
        return True
    names = word.has("weapon", "bearer") or word.value("creature") not in (None, *ANYBODY)
    return (
        names and not word.is_("adjective") and not word.has("verb", "act", "burst") and " " not in word.typed
    )


def _as_taught(word: Word) -> list[str]:
    like = _LIKE.get(word.value("verb") or "") if word.has(SOLE) else None
    return [one for one in spelling_of(Word(like, like, 0, 0, {})) if one.startswith(SPELLED)] if like else []


def _syntax(placed: Placed) -> Iterator[str]:
    yield from (f"voice:{voice}" for voice in placed.voice)
    yield from (f"form:{form}" for form in placed.word.form)
    if placed.phrase and placed.clause:
        yield f"phrase:{placed.phrase.role}"
        yield from ["clause:first"] * (placed.clause.words[0] is placed.word)
        yield from ["clause:verbless"] * all(phrase.role != "verb" for phrase in placed.clause.phrases)
        if placed.phrase.head is placed.word:
            yield "head"
            yield from (f"head:{word.value('way')}" for word in placed.phrase.lead if word.has("way"))
            yield from ["head:denied"] * placed.phrase.led_by("not")


def _naming(mention: Mention) -> Iterator[str]:
    if mention.target:
        yield f"target:{'ally' if mention.target.friendly else 'other'}:{min(len(mention.target.fits), 2)}"
    if mention.weapon:
        yield f"weapon:{mention.weapon.use}"
        yield f"weapon:{min(len(mention.weapon.fits), 2)}"
    if mention.shots:
        yield "shots"
