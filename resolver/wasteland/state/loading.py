"""A game file becomes a checked `Game`, and a `Game` becomes a state again."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from resolver.errors import ResolverError
from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.validation import MOST_MISTAKES, Mistake, validate
from resolver.wasteland.orders.context import meanings
from resolver.wasteland.state.game import Faction, Game, Member, Site, Treaty
from resolver.wasteland.state.names import ATTRIBUTES, RESOURCES, fold, spellings
from resolver.wasteland.state.rulebook import Rulebook, rulebook_of, shipped
from resolver.wasteland.state.rules import Action, Edge, Race, Trait
from resolver.wasteland.state.values import known_name

say = Catalogue(__file__)

T = TypeVar("T", bound=Trait)
V = TypeVar("V")

# What a game says here stays as it was said, even where that equals the default.
_OVERRIDES = {"settings", "house", "audit", "race", "skill", "action", "hindrance", "edge"}


def read_game(game_file: Mapping[str, Any]) -> Game:
    """A game in which every name is the one that the rules use."""
    game = validate(Game, game_file)
    check = _Check(rulebook_of(game))
    factions = {fold(faction.name): faction.name for faction in game.faction}
    game = game.model_copy(
        update={
            "faction": tuple(map(check.faction, game.faction)),
            "site": _one_to_a_cell(game.site),
            "treaty": tuple(check.treaty(treaty, factions) for treaty in game.treaty),
            "race": tuple(map(check.race, game.race)),
            "action": tuple(map(check.action, game.action)),
            "hindrance": tuple(check.trait("hindrance", trait) for trait in game.hindrance),
            "edge": tuple(map(check.edge, game.edge)),
        }
    )
    check.members(game)
    words = check.words(game)
    if check.mistakes:
        raise ResolverError(Text.join(check.mistakes[:MOST_MISTAKES], "\n"))
    return game.model_copy(update={"words": words})


def state_of(game: Game) -> State:
    """Plain values that can be written as TOML, with what is empty left out."""
    rest = game.model_dump(mode="json", exclude_defaults=True, exclude=_OVERRIDES)
    for table, faction in zip(rest.get("faction", ()), game.faction, strict=True):
        table["level"] = faction.level
    own = game.model_dump(mode="json", exclude_unset=True, exclude_none=True, include=_OVERRIDES)
    head = {"rules": game.rules, "language": game.language, "turn": game.turn}
    return head | rest | {key: value for key, value in own.items() if value}


def _one_to_a_cell(sites: Iterable[Site]) -> tuple[Site, ...]:
    """A later entry for a cell replaces the earlier, or adds to it if it names no kind."""
    found: dict[str, Site] = {}
    for site in sites:
        if (earlier := found.get(site.cell)) and not site.kind:
            site = earlier.model_copy(update=site.model_dump(exclude_unset=True))
        found[site.cell] = site
    return tuple(found.values())


class _Check:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.mistakes: list[Text] = []

    def name(self, place: str, name: str, known: Mapping[str, str]) -> str:
        try:
            return known_name(name, known)
        except Mistake as mistake:
            self.mistakes.append(say("at", place=place, problem=mistake.text))
            return name

    def names(self, place: str, names: Iterable[str], known: Mapping[str, str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.name(place, name, known) for name in names))

    def by_skill(self, place: str, table: Mapping[str, V]) -> dict[str, V]:
        return {self.name(place, name, self.book.skills.known): value for name, value in table.items()}

    def faction(self, faction: Faction) -> Faction:
        place, book = f"faction “{faction.name}” → ", self.book
        return faction.model_copy(
            update={
                "race": self.name(place + "race", faction.race, book.races.known),
                "attributes": {name: faction.attribute(name) for name in ATTRIBUTES},
                "skills": self.by_skill(place + "skills", faction.skills),
                "hindrances": self.names(place + "hindrances", faction.hindrances, book.hindrances.known),
                "edges": self.names(place + "edges", faction.edges, book.edges.known),
                "old_wounds": min(faction.old_wounds, faction.wounds),
            }
        )

    def treaty(self, treaty: Treaty, factions: Mapping[str, str]) -> Treaty:
        parties = tuple(self.name("treaty → parties", party, factions) for party in treaty.parties)
        return treaty.model_copy(update={"parties": parties})

    def race(self, race: Race) -> Race:
        self.names(f"race “{race.name}” → hindrances", race.hindrances, self.book.hindrances.known)
        return race

    def action(self, action: Action) -> Action:
        place = f"action “{action.name}”"
        is_new = all(self.book.actions[action.name].name != entry.name for entry in shipped().action)
        if is_new and not {"group", "skill"} <= self.book.actions[action.name].model_fields_set:
            self.mistakes.append(say("at", place=place, problem=say("new_action_needs")))
        if "skill" not in action.model_fields_set:
            return action
        skill = self.name(f"{place} → skill", action.skill, self.book.skills.known)
        return action.model_copy(update={"skill": skill})

    def trait(self, kind: str, trait: T) -> T:
        place, book = f"{kind} “{trait.name}” → ", self.book
        checked = {
            "bonus": self.by_skill(place + "bonus", trait.bonus),
            "forbids": self.names(place + "forbids", trait.forbids, book.actions.known | book.skills.known),
            "excludes": self.names(
                place + "excludes", trait.excludes, book.hindrances.known | book.edges.known
            ),
        }
        return trait.model_copy(update={key: value for key, value in checked.items() if value})

    def edge(self, edge: Edge) -> Edge:
        place, requires = f"edge “{edge.name}” → requires", edge.requires
        checked = {
            "skills": self.by_skill(place, requires.skills),
            "edges": self.names(place, requires.edges, self.book.edges.known),
        }
        if given := {key: value for key, value in checked.items() if value}:
            edge = edge.model_copy(update={"requires": requires.model_copy(update=given)})
        return self.trait("edge", edge)

    def words(self, game: Game) -> dict[str, tuple[str, ...]]:
        known = {fold(meaning): meaning for meaning in meanings(game, self.book)}
        known = self.book.actions.known | spellings(RESOURCES) | known
        words: dict[str, tuple[str, ...]] = {}
        for name, listed in game.words.items():
            meaning = self.name("words", name, known)
            words[meaning] = tuple(dict.fromkeys((*words.get(meaning, ()), *listed)))
        return {meaning: listed for meaning, listed in words.items() if listed}

    def members(self, game: Game) -> None:
        members: tuple[Member, ...] = (*game.faction, *game.press)
        named: set[str] = set()
        for member in members:
            if fold(member.name) in named:
                self.mistakes.append(say("name_twice", name=member.name))
            named.add(fold(member.name))
        homes: dict[str, str] = {}
        for faction in game.faction:
            if not faction.fallen and (other := homes.setdefault(faction.home, faction.name)) != faction.name:
                self.mistakes.append(say("home_twice", cell=faction.home, one=other, other=faction.name))
