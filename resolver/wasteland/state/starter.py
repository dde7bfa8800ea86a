"""The game file that `turnwright init` writes."""

from collections.abc import Sequence

from resolver.text import Catalogue, Language
from resolver.validation import as_toml
from resolver.wasteland.land.cells import Cell, area_name
from resolver.wasteland.state.names import fold

say = Catalogue(__file__)

_FACTION = """\
[[faction]]
name = {name}
player = {player}
race = "survivors"
level = 1
home = "{home}"
wounds = 0
bennies = 3
attributes = {{ strength = 6, agility = 6, vigor = 6, spirit = 6, smarts = 6 }}
skills = {{ war = 6, notice = 6, espionage = 6, deals = 6, science = 6, barter = 6, medicine = 4 }}
specialists = {{ lieutenant = 1, scout = 2, dealer = 1, scientist = 1, trader = 1 }}
resources = {{ trophies = 4, ammo = 4, chems = 4, caps = 4 }}
hindrances = []
edges = []
explored = ["{explored}"]
"""
_HOMES_IN_A_ROW = 10
_CELLS_APART = 6


def starter_file(language: Language, authors: Sequence[str]) -> str:
    distinct = {fold(author): author.strip() for author in authors if author.strip()}
    factions = [_faction(number, author) for number, author in enumerate(distinct.values())]
    example = "".join(f"# {line}\n" for line in _faction(0, "...").splitlines())
    return say("starter").say(language) + ("\n".join(factions) or example)


def _faction(number: int, author: str) -> str:
    row, column = (place * _CELLS_APART + 3 for place in divmod(number, _HOMES_IN_A_ROW))
    quoted = as_toml(author)
    explored = area_name(Cell(column - 1, row - 1), Cell(column + 1, row + 1))
    return _FACTION.format(name=quoted, player=quoted, home=Cell(column, row), explored=explored)
