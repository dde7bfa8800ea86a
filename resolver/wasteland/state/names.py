"""The game's fixed terms, and the names that people give them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from resolver.text import Catalogue, Text

say = Catalogue(__file__, "names.messages.toml")

RESOURCES = ("trophies", "ammo", "chems", "caps")
ATTRIBUTES = ("strength", "agility", "vigor", "spirit", "smarts")
GROUPS = ("lieutenant", "scout", "dealer", "scientist", "trader")
DERIVED = ("defense", "security", "toughness", "morale", "mobility")
DICE = (4, 6, 8, 10, 12)

_ALSO = {
    "trophies": ("trophy", "трофей"),
    "ammo": ("боеприпасы",),
    "vigor": ("vigour",),
    "defense": ("defence",),
    "lieutenant": ("lieutenants", "лейтенанты"),
    "scout": ("scouts", "скауты", "разведчик", "разведчики"),
    "dealer": ("dealers", "дельцы"),
    "scientist": ("scientists", "учёные"),
    "trader": ("traders", "торговцы"),
}


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name with its letter case, ё, commas and spacing out of the way."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("ё", "е")
    return re.sub(r"[\s_,]+", " ", plain).strip()


def label(term: str) -> Text:
    """A resource, attribute, group, derived value or boost."""
    return say(term)


def amount(term: str, count: int) -> Text:
    """So many of a resource, of bennies or of a group's specialists."""
    return say(f"n_{term}", n=count)


def amounts(counts: Mapping[str, int]) -> Text:
    return Text.join(amount(term, count) for term, count in counts.items() if count)


def die_name(sides: int) -> Text:
    return Text(f"d{sides}", f"к{sides}")


def spellings(terms: Iterable[str]) -> dict[str, str]:
    """Each term by each of its folded names."""
    return {
        fold(name): term
        for term in terms
        for name in (term, label(term).en, label(term).ru, *_ALSO.get(term, ()))
    }
