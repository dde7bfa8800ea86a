"""A game file becomes a checked `Game`, and a `Game` becomes a state again."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from resolver.errors import ResolverError
from resolver.system import ReadFile
from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.validation import MOST_MISTAKES, Mistake, validate, with_nearest
from resolver.wh40k.book.index import fold
from resolver.wh40k.book.tables import Book
from resolver.wh40k.sheet.appraisal import unusable
from resolver.wh40k.sheet.model import Build
from resolver.wh40k.state.armoury import Armoury
from resolver.wh40k.state.game import Character, Game
from resolver.wh40k.state.weapon_table import examples, read_table

say = Catalogue(__file__)


def key_of(name: str) -> str:
    """A name as it stands in an id."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold())) or name.encode().hex()


def with_weapons(game_file: Mapping[str, Any], read: ReadFile) -> Mapping[str, Any]:
    """`weapons = "file"` becomes `[[weapon]]` tables. One that the game file has already is kept."""
    table = {str(key).strip().lower(): value for key, value in game_file.items()}
    if isinstance(table.get("weapon"), list):
        language = str(table.get("language", "ru")).strip().lower()
        table["weapon"] = [_over_example(entry, language) for entry in table["weapon"]]
    if (name := table.pop("weapons", None)) is None:
        return table
    if not isinstance(name, str):
        raise ResolverError(say("weapons_not_a_file"))
    game, text = validate(Game, table), read(name)
    try:
        listed = read_table(text)
    except ResolverError as error:
        raise ResolverError(say("in_table", name=name, problem=error.text)) from None
    own = {fold(weapon.name) for weapon in game.weapon}
    weapons = [*(weapon for weapon in listed if fold(weapon.name) not in own), *game.weapon]
    settings = {"example_weapons": False} | game.settings.model_dump(exclude_unset=True)
    return table | {"weapon": [weapon.model_dump() for weapon in weapons], "settings": settings}


def _over_example(entry: Any, language: str) -> Any:
    """An entry with an example's name and no skill changes only what it says."""
    if not isinstance(entry, Mapping):
        return entry
    own = {str(key).strip().lower(): value for key, value in entry.items()}
    named = (one for one in examples(language) if fold(one.name) == fold(str(own.get("name"))))
    example = next(named, None)
    return example.model_dump() | own if example and "skill" not in own else entry


def read_game(game_file: Mapping[str, Any]) -> Game:
    """A game in which every name is spelt as the game or the book spells it."""
    game = validate(Game, game_file)
    everyone, armoury, book = (*game.character, *game.npc), Armoury(game), game.book
    mistakes = [] if game.check_dice else [say("no_check_dice")]
    mistakes += [*_twice(one.name for one in everyone), *_twice(one.name for one in game.weapon)]
    for one in everyone:
        mistakes += [
            say("about", name=one.name, problem=problem) for problem in _problems(one, armoury, book)
        ]
    names = {key_of(one.name): one.name for one in everyone}
    if (who := game.scene.surprise_by) and key_of(who) not in names:
        mistakes.append(with_nearest(say("no_such_surpriser", name=who), who, names.values()))
    if mistakes:
        raise ResolverError(Text.join(mistakes[:MOST_MISTAKES], "\n"))
    tidy = _with_shared_ranges([_tidy(one, armoury, book, names) for one in everyone])
    count = len(game.character)
    return game.model_copy(update={"character": tuple(tidy[:count]), "npc": tuple(tidy[count:])})


def state_of(game: Game) -> State:
    """Plain values that can be written as TOML, with what is empty left out."""
    head = {"rules": game.rules, "language": game.language, "turn": game.turn}
    return head | game.model_dump(mode="json", exclude_defaults=True)


def _twice(names: Iterable[str]) -> Iterator[Text]:
    seen: set[str] = set()
    for name in names:
        if key_of(name) in seen:
            yield say("named_twice", name=name)
        seen.add(key_of(name))


def _problems(one: Character, armoury: Armoury, book: Book) -> Iterator[Text]:
    """The game file is the GM's word: points, limits and prerequisites do not bind it."""
    build = Build(one, book)
    yield from (fault.message for fault in unusable(build))
    for stranger in build.strangers:
        if weapon := armoury.find(stranger.words):
            yield say("weapon_not_skill", name=weapon.name, skill=weapon.training.name)
    ordered = (one.order.weapon, one.order.second_weapon) if one.order else ()
    for name in (*one.weapons, one.holds, *one.loaded, *ordered):
        if name and not armoury.find(name):
            yield with_nearest(say("no_such_weapon", name=name), name, (known.name for known in armoury))
    for action in filter(None, (one.order, *one.carried)):
        try:
            action.checked_by(book)
        except Mistake as mistake:
            yield mistake.text
    stocked = {fold(weapon.magazine_type): weapon.magazine_type for weapon in armoury}
    for name in one.spare:
        if fold(name) not in stocked and not armoury.find(name):
            yield with_nearest(say("no_such_magazine", name=name), name, stocked.values())


def _tidy(one: Character, armoury: Armoury, book: Book, names: Mapping[str, str]) -> Character:
    def weapon(name: str) -> str:
        return found.name if name and (found := armoury.find(name)) else name

    def by_figure(facts: Mapping[str, str]) -> dict[str, str]:
        return {names.get(key_of(name), name): fact for name, fact in facts.items()}

    build = Build(one, book)
    return one.model_copy(
        update={
            "race": build.race.id if build.race else "",
            "education": {
                f"{pick.entry.id} ({pick.subject})" if pick.subject else pick.entry.id: pick.level
                for pick in build.educations
            },
            "weapons": tuple(map(weapon, one.weapons)),
            "holds": weapon(one.holds),
            "loaded": {weapon(name): count for name, count in one.loaded.items() if count},
            "order": one.order and one.order.checked_by(book),
            "carried": tuple(action.checked_by(book) for action in one.carried),
            "ranges": by_figure(one.ranges),
            "stands": by_figure(one.stands),
            "turned": by_figure(one.turned),
        }
    )


def _with_shared_ranges(everyone: list[Character]) -> list[Character]:
    """A pair's range is kept by the first of the two. What the second says is newer, and wins."""
    ranges = {one.name: dict(one.ranges) for one in everyone}
    earlier: set[str] = set()
    for one in everyone:
        for other in earlier & one.ranges.keys():
            ranges[other][one.name] = ranges[one.name].pop(other)
        earlier.add(one.name)
    return [one.model_copy(update={"ranges": ranges[one.name]}) for one in everyone]
