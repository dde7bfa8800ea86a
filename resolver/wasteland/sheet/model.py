"""A new faction as far as its sheet could be read, and what was wrong with the reading."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from resolver.audit.findings import brief
from resolver.draft import Finding
from resolver.text import Catalogue, Text
from resolver.validation import with_nearest
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.names import ATTRIBUTES, DICE, die_name
from resolver.wasteland.state.rulebook import Rulebook

say = Catalogue(__file__)

_LONGEST_QUOTE = 80
_MOST_FAULTS = 50


@dataclass
class Sheet:
    """Every name in it is the one that the rules use."""

    name: str = ""
    players: list[str] = field(default_factory=list)
    race: str = ""
    home: str = ""
    radiation: bool = False
    level: int = 1
    bennies: int | None = None
    attributes: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    hindrances: list[str] = field(default_factory=list)
    edges: list[str] = field(default_factory=list)
    specialists: dict[str, int] = field(default_factory=dict)
    resources: dict[str, int] = field(default_factory=dict)  # the totals that the sheet states
    bought: dict[str, int] = field(default_factory=dict)  # goods that it says its hindrances bought
    derived: dict[str, int] = field(default_factory=dict)  # as the player worked them out
    explored: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)  # how doubtful words were taken

    def fault(self, code: str, message: Text) -> None:
        if len(self.findings) < _MOST_FAULTS and all(message != other.message for other in self.findings):
            self.findings.append(Finding(f"{code}:{len(self.findings) + 1}", code, "", message))

    def unknown(self, kind: str, name: str, known: Mapping[str, str]) -> None:
        problem = say(f"unknown_{kind}", name=quoted(name))
        self.fault("unknown_name", with_nearest(problem, name[:_LONGEST_QUOTE], known))

    def is_die(self, what: Text, sides: int) -> bool:
        if sides > DICE[-1] and sides % 2 == 0:
            self.fault("over_budget", say("past_the_top", what=what, die=die_name(sides)))
        elif sides not in DICE:
            self.fault("unreadable", say("not_a_die", what=what, value=sides))
        return sides in DICE

    def faction(self, book: Rulebook) -> Faction:
        """An attribute that the sheet leaves out is the race's own."""
        free = book.races[self.race].attributes
        return Faction.model_construct(
            name=self.name,
            race=self.race,
            home=self.home,
            attributes={name: self.attributes.get(name, free.get(name, DICE[0])) for name in ATTRIBUTES},
            skills=self.skills,
            hindrances=tuple(dict.fromkeys(self.hindrances)),
            edges=tuple(dict.fromkeys(self.edges)),
        )


def quoted(words: str) -> str:
    return brief(words, _LONGEST_QUOTE)
