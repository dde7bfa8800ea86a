"""Which figures and which weapons some words can mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grammar.language.forms import look_up
from grammar.language.words import Word
from grammar.wh40k.context import Figure
from grammar.wh40k.senses import FIGURES
from grammar.wh40k.vocabulary import Vocabulary

Use = Literal["shoot", "melee", "throw"]

_FAMILIES = {
    "long": ("lasgun", "rifle", "shotgun", "autogun", "plasma_gun", "bolter"),
    "handgun": ("pistol", "bolt_pistol", "laspistol", "plasma_pistol"),
    "bolt": ("bolt_pistol", "bolter", "storm_bolter", "heavy_bolter"),
    "las": ("lasgun", "laspistol", "multilaser", "lascannon"),
    "plasma": ("plasma_gun", "plasma_pistol", "plasma_cannon"),
    "sword": ("chainsword", "power_sword", "long_blade"),
    "blade": ("chainsword", "power_sword", "long_blade", "knife"),
    "chain": ("chainsword", "chainaxe"),
    "axe": ("chainaxe", "power_axe"),
}
# Players say "болтер" of any bolt weapon, if they carry no true bolter.
_LOOSELY = {
    "bolter": _FAMILIES["bolt"],
    "lasgun": _FAMILIES["las"],
    "pistol": _FAMILIES["handgun"],
    "grenade": ("krak",),
    "shotgun": ("rifle",),
}
_BLADES = {*_FAMILIES["blade"], *_FAMILIES["axe"], "power_fist", "power_spear", "bayonet"}
_THROWN = ("grenade", "krak", "thrown")

ANYBODY = ("enemy", "wretch")
_EPITHETS = ("big", "small", "xenos")  # said of anybody, so they rule nobody out unless one bears them
_ALSO_CALLED = {
    "nob": ("boss", "big"),
    "boss": ("big",),
    "gretchin": ("small",),
    "cultist": ("psyker",),
    "psyker": ("cultist",),
    "sergeant": ("commander",),
    "commissar": ("commander",),
    "genestealer": ("tyranid",),
    "gaunt": ("tyranid",),
}


@dataclass(frozen=True, slots=True)
class Named:
    """What some words name: one thing if they are clear, else all that fit, which may be none."""

    word: str  # as typed
    fits: tuple[str, ...]
    friendly: bool = False  # of a figure
    use: Use | None = None  # of a weapon

    @property
    def name(self) -> str | None:
        return self.fits[0] if len(self.fits) == 1 else None


def figure_named(words: Sequence[Word], vocabulary: Vocabulary, met: Sequence[Named] = ()) -> Named:
    """`met` is whom the post has spoken of, the latest last: "орк" is that ork again."""
    heads = [word for word in words if word.has(*FIGURES)] or list(words[-1:])
    typed = " ".join(word.typed for word in heads)
    if not vocabulary.figures:
        return Named(typed, (lemma_of(heads[0]),))
    fits = _by_range(_by_number(_by_traits(words, vocabulary), words, vocabulary), words)
    # A figure's own name outranks the synonyms that it shares with others.
    if not any(figure.kind.lower() == lemma_of(heads[0]) for figure in fits):
        fits = [figure for figure in fits if figure.name.lower() == lemma_of(heads[0])] or fits
    names = tuple(figure.name for figure in fits)
    several = any(word.is_("plural") and not word.is_("singular") for word in heads)
    if not several and not any(word.has("rank", "ordinal") for word in words):
        names = next(((one.name,) for one in reversed(met) if one.name and one.name in names), names)
    return Named(typed, names, friendly=bool(fits) and all(figure.side == "ally" for figure in fits))


def _by_traits(words: Sequence[Word], vocabulary: Vocabulary) -> list[Figure]:
    """Enemies, if any fit. Nobody else is meant by "тварь" or "ближний"."""
    fits, described = list(vocabulary.figures), False
    for word in words:
        traits = {value for tag in (*FIGURES, "gear") for value in word.values(tag)}
        traits.difference_update(ANYBODY)
        bearers = [figure for figure in fits if traits & vocabulary.figures[figure]] or [
            figure
            for figure in fits
            if any(traits.intersection(_ALSO_CALLED.get(own, ())) for own in vocabulary.figures[figure])
        ]
        if bearers or traits.difference(_EPITHETS):
            fits, described = bearers, True
    return [figure for figure in fits if figure.side == "enemy"] or (fits if described else [])


def _by_number(fits: list[Figure], words: Sequence[Word], vocabulary: Vocabulary) -> list[Figure]:
    numbers = {word.value("ordinal") or word.value("number") for word in words}
    return [figure for figure in fits if numbers & vocabulary.figures[figure]] or fits


def _by_range(fits: list[Figure], words: Sequence[Word]) -> list[Figure]:
    rank = next((word.value("rank") for word in words if word.has("rank")), None)
    ranges = [figure.range for figure in fits if figure.range is not None]
    if not rank or not ranges or len(ranges) < len(fits):
        return fits
    return [figure for figure in fits if figure.range == (min if rank == "near" else max)(ranges)]


def weapon_named(word: Word, vocabulary: Vocabulary) -> Named:
    exact = word.values("weapon")
    classes = (*exact, *(one for family in word.values("family") for one in _FAMILIES[family]))
    if not vocabulary.weapons:
        return Named(word.typed, (lemma_of(word),), use=_use(classes[0]))
    fits = word.values("own_weapon") or _owned(exact, vocabulary) or _owned(classes, vocabulary)
    if not fits and exact:
        fits = _owned(_LOOSELY.get(exact[0], ()), vocabulary)
    return Named(word.typed, fits, use=_use(vocabulary.weapons[fits[0]] if fits else classes[0]))


def _owned(classes: Sequence[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(name for name, own in vocabulary.weapons.items() if own in classes)


def _use(weapon_class: str) -> Use | None:
    if not weapon_class:
        return None
    return "throw" if weapon_class in _THROWN else "melee" if weapon_class in _BLADES else "shoot"


def lemma_of(word: Word) -> str:
    """Slang that the dictionary lacks only loses its case ending."""
    words = word.typed.lower().replace("ё", "е").replace("-", " ").split()
    return " ".join(_bare(one) for one in words)


def _bare(word: str) -> str:
    if known := look_up(word):
        return known[0].lemma
    endings = ("'s",) if word.isascii() else ("ами", "ам", "ом", "ов", "а", "у", "е", "ы")
    return next((word.removesuffix(ending) for ending in endings if word.endswith(ending)), word)
