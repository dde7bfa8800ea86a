"""A weapon, with its values as a game file or a spreadsheet may give them."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from resolver.validation import Table
from resolver.wh40k.book.entries import Skill
from resolver.wh40k.book.index import Index
from resolver.wh40k.book.tables import RANGES, SKILLS
from resolver.wh40k.sheet.model import Count, Name, Names, Shift, Words
from resolver.wh40k.state.action import MOST_SHOTS

MOST_WEAPONS = 2000
WEAPON_SKILLS = Index(skill for skill in SKILLS if skill.kind == "weapon")
_NOTHING = re.compile(r"[-–—\s]*|нет|n/?a|none", re.IGNORECASE)


def _number(value: Any) -> Any:
    """As a spreadsheet may print it: `+1`, `−1`, `2,0`, `1 000`, or a dash for nothing."""
    if not isinstance(value, str):
        return value
    plain = unicodedata.normalize("NFKC", value).replace("−", "-").replace("–", "-").strip("' ")
    plain = re.sub(r"[.,]0{1,2}$|\s|(?<=\d)[.,](?=\d{3}$)", "", plain)
    return 0 if _NOTHING.fullmatch(value) else plain


def _skill(name: object) -> str:
    found = [skill for skill in SKILLS.matching(str(name)) if skill.kind == "weapon"]
    return found[0].id if found else WEAPON_SKILLS.id_of(name)


def _words(value: Any) -> Any:
    if isinstance(value, str | int | float):
        return "" if _NOTHING.fullmatch(str(value)) else re.sub(r"(?<=\d)[.,]00?$", "", str(value))
    return value


def _range(value: Any) -> Any:
    words = str(_words(value)).strip()
    return words if not words or re.search(r"\d", words) else RANGES.id_of(words)


Bonus = Annotated[Shift, BeforeValidator(_number)]
Amount = Annotated[Count, BeforeValidator(_number)]


class Weapon(Table):
    name: Name
    skill: Annotated[str, BeforeValidator(_skill)]
    size: Annotated[Words, BeforeValidator(_words)] = ""
    reaction: Bonus = 0
    accuracy: Bonus = 0
    range: Annotated[Words, BeforeValidator(_range)] = ""  # its farthest band, or a distance for the GM's eye
    penetration: Amount = 0
    wounds: Amount = 1
    rate: Annotated[Amount, Field(le=MOST_SHOTS)] = 1
    magazine: Amount = 0  # none: it never runs out
    magazine_type: Annotated[Words, BeforeValidator(_words)] = ""
    aliases: Names = ()

    @property
    def training(self) -> Skill:
        return SKILLS[self.skill]

    @property
    def action(self) -> str:
        return {"gun": "shoot", "melee": "melee", "thrown": "throw"}[self.training.tags[0]]

    @property
    def mounted(self) -> bool:
        """A multimelta is fired by the body, unless its size says this."""
        return bool(re.search("станк|стацион|тяж|огромн|mount|heavy|huge", self.size, re.IGNORECASE))
