"""Amounts of resources in the GM's own words, such as «+2 крышки, −1 ammo»."""

import re
from collections.abc import Mapping

_STEMS = {
    "trophies": r"troph\w*|трофе\w*",
    "ammo": r"ammo|патрон\w*|боеприпас\w*",
    "chems": r"chems?|хими\w*",
    "caps": r"caps?|крыш(?:к\w*|ек)",
}
_RESOURCE = "(?P<resource>" + "|".join(_STEMS.values()) + r")\b"
_UNITS = r"(?:(?:ед\w*\.?|шт\w*\.?|units?(?:\s+of)?)\s*)?"
# A dash with a space after it is punctuation, as in «караван – 2 крышки».
_NUMBER = r"(?<![\w+\-−–])(?P<sign>[+−] ?|[\-–])?(?P<count>\d{1,6})(?!\d)"
_AMOUNT = re.compile(rf"{_NUMBER}\s*{_UNITS}{_RESOURCE}", re.IGNORECASE)
# «крышки +2», unless a word follows that the number may belong to.
_NAMED_FIRST = re.compile(rf"\b{_RESOURCE}:? *{_NUMBER}(?! *\w)", re.IGNORECASE)
_SIGNED = re.compile(r"(?<![\w+\-−–])(?:[+−] ?|[\-–])\d+(?: *[^\W\d]+)?")


def goods_in(text: str, *, signed: bool) -> dict[str, int]:
    """With `signed`, only an amount with + or − counts: the rest is story."""
    found: dict[str, int] = {}
    for match in (*_AMOUNT.finditer(text), *_NAMED_FIRST.finditer(text)):
        if match["sign"] or not signed:
            resource = next(
                name for name, stem in _STEMS.items() if re.fullmatch(stem, match["resource"], re.I)
            )
            is_loss = signed and match["sign"][0] != "+"
            found[resource] = found.get(resource, 0) + int(match["count"]) * (-1 if is_loss else 1)
    return found


def other_amounts(text: str) -> list[str]:
    """The signed numbers that are of no resource, each with the word after it."""
    return _SIGNED.findall(_AMOUNT.sub(" ", _NAMED_FIRST.sub(" ", text)))


def goods_text(goods: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {resource}" for resource, count in goods.items())
