"""The forms in which the GM edits the scene, characters, weapons and settings."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from resolver.draft import Option
from resolver.forms import audit_form, language_control
from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.validation import Table
from resolver.views import Control, Form, Group, Values
from resolver.wh40k.book import tables
from resolver.wh40k.book.entries import Entry
from resolver.wh40k.orders.fields import named, options_of, order_fields
from resolver.wh40k.state.game import Game, House
from resolver.wh40k.state.loading import read_game
from resolver.wh40k.state.stage import Stage
from resolver.wh40k.state.weapon_table import read_table
from resolver.wh40k.state.weapons import WEAPON_SKILLS, Weapon

say = Catalogue(__file__)

_NONE = Option("", Text.same("—"))
_Kind = Literal["text", "number", "switch", "words"]


def forms_of(state: State) -> list[Form]:
    stage = Stage(read_game(state))
    game = stage.game
    top = (_control("title"), language_control(), _control("check_dice"))
    settings = (
        *_controls("switch", "declare_at_once", "private_dice", "example_weapons"),
        *_controls("number", "points", "flaws"),
    )
    return [
        _scene(stage),
        _figures(stage, "character"),
        _figures(stage, "npc"),
        _rules("", top, game.model_dump(include={"title", "language", "check_dice"})),
        _rules("settings", settings, _values(game.settings)),
        _rules("house", _controls("number", *House.model_fields), _values(game.house)),
        _weapons(stage),
        *_amendments(game),
        audit_form(state),
    ]


def _rules(key: str, controls: tuple[Control, ...], values: Values) -> Form:
    return Form(key, "rules", say(key or "game"), (Group(None, controls),), (values,))


def _values(table: Table) -> Values:
    return table.model_dump(mode="json", exclude_none=True)


def _control(key: str, kind: _Kind = "text", *, listed: bool = False) -> Control:
    return Control(
        (key,), say(key), kind, help=say(f"{key}_help") if f"{key}_help" in say else None, listed=listed
    )


def _controls(kind: _Kind, *keys: str) -> tuple[Control, ...]:
    return tuple(_control(key, kind) for key in keys)


def _title() -> Control:
    """The name of a thing, which Russian does not call as it does a person's."""
    return Control(("name",), say("thing_name"))


def _choice(key: str, entries: Iterable[Entry], *, listed: bool = False) -> Control:
    return Control((key,), say(key), "choice", (_NONE, *options_of(entries)), listed=listed)


def _scene(stage: Stage) -> Form:
    figures = (_NONE, *named(figure.name for figure in stage.figures))
    place = (_title(), _choice("light", tables.LIGHTS), _choice("range", tables.RANGES))
    fight = (
        _control("fight", "switch"),
        _control("round", "number"),
        Control(("surprise_by",), say("surprise_by"), "choice", figures),
        _control("surprise_difficulty", "number"),
    )
    groups = (
        Group(None, (*place, _choice("stands", tables.STANDS), _choice("turned", tables.TURNED))),
        Group(say("combat"), fight),
    )
    return Form("scene", "sheets", say("scene"), groups, (_values(stage.scene),), say("scene_help"))


def _figures(stage: Stage, key: str) -> Form:
    npcs = key == "npc"
    who = (_control("name"), *([] if npcs else [_control("player", listed=True)]))
    groups = (
        Group(
            None, (*who, _choice("race", stage.book.races, listed=True), *_controls("text", "kind", "side"))
        ),
        Group(None, tuple(Control(("attributes", one.id), one.name, "number") for one in tables.ATTRIBUTES)),
        Group(None, _controls("words", "skills", "traits", "weapons")),
        Group(
            say("condition"),
            (
                _control("wounds", "number", listed=True),
                _control("armour", "number"),
                _control("cover", "switch", listed=True),
                *_controls("switch", "aiming", "skips"),
                _control("absent", "switch", listed=True),
            ),
        ),
        Group(say("ranges"), _towards(stage, "ranges", tables.RANGES)),
        Group(say("order"), tuple(_order_controls(stage)), folded=not npcs),
        *_ammunition(stage),
        Group(say("stands"), _towards(stage, "stands", tables.STANDS), folded=True),
        Group(say("turned"), _towards(stage, "turned", tables.TURNED), folded=True),
        Group(
            say("education"),
            tuple(Control(("education", one.id), one.name, "number") for one in tables.EDUCATIONS),
            folded=True,
        ),
        Group(
            say("more"),
            (
                _choice("size", tables.SIZES),
                _control("lifeless", "switch"),
                _control("speed", "number"),
                _control("holds"),
                _control("aliases", "words"),
            ),
            folded=True,
        ),
    )
    entries = [
        {
            **_values(one.now),
            "loaded": {name: list(shots) for name, shots in one.now.loaded.items()},
            "ranges": {other.name: band for other in stage.figures if (band := stage.range(one, other))},
        }
        for one in stage.figures
        if one.is_npc == npcs
    ]
    blank = {"attributes": dict.fromkeys((one.id for one in tables.ATTRIBUTES), 2)}
    return Form(
        key,
        "sheets",
        say(key),
        groups,
        tuple(entries),
        identity="name",
        blank=blank,
        player="" if npcs else "player",
        gms_own=npcs,
    )


def _towards(stage: Stage, fact: str, terms: Iterable[Entry]) -> tuple[Control, ...]:
    options = (_NONE, *options_of(terms))
    return tuple(
        Control((fact, one.name), say(f"{fact}_of", name=one.name), "choice", options)
        for one in stage.figures
    )


def _ammunition(stage: Stage) -> Iterator[Group]:
    carried = (weapon for figure in stage.figures for weapon in stage.weapons(figure))
    counted = [weapon for weapon in dict.fromkeys(carried) if weapon.magazine]
    stocks = [weapon.name for weapon in counted if weapon.action == "shoot"]
    stocks += [name for figure in stage.figures for name in figure.now.spare]
    loaded = (Control(("loaded", one.name), say("loaded_of", name=one.name), "words") for one in counted)
    spare = (Control(("spare", name), say("spare_of", name=name), "number") for name in dict.fromkeys(stocks))
    if counted:
        yield Group(say("loaded"), tuple(loaded), folded=True)
    if stocks:
        yield Group(say("spare"), tuple(spare), folded=True)


def _order_controls(stage: Stage) -> Iterator[Control]:
    for field in order_fields(stage):
        if field.name in ("burst", "aimed"):
            yield Control(("order", field.name), field.label, "switch")
        elif field.name in ("action", "target", "weapon", "part"):
            label = say("order_weapon") if field.name == "weapon" else field.label
            yield Control(("order", field.name), label, "choice", (_NONE, *field.options))


def _weapons(stage: Stage) -> Form:
    """The controls stand as the book's columns do, so that the downloaded table is one of the book's."""

    def values(weapon: Weapon) -> dict[str, Any]:
        band = tables.RANGES.find(weapon.range)
        return {**_values(weapon), "range": band.name.say(stage.game.language) if band else weapon.range}

    def rows(text: str) -> list[Values]:
        return [
            {key: value for key, value in values(one).items() if key != "aliases"} for one in read_table(text)
        ]

    controls = (
        _title(),
        Control(("skill",), say("skill"), "choice", options_of(WEAPON_SKILLS), listed=True),
        _control("size"),
        _control("reaction", "number"),
        _control("accuracy", "number", listed=True),
        Control(("range",), say("reach"), help=say("reach_help"), listed=True),
        *(_control(key, "number", listed=True) for key in ("penetration", "wounds", "rate", "magazine")),
        _control("magazine_type"),
        _control("aliases", "words"),
    )
    return Form(
        "weapon",
        "rules",
        say("weapons"),
        (Group(None, controls),),
        tuple(map(values, stage.armoury)),
        say("weapons_note"),
        "name",
        built_in=frozenset(one.name for one in stage.armoury.examples),
        blank={"skill": "rifle", "wounds": 1, "rate": 1},
        copies_built_in=True,
        read_table=rows,
    )


def _amendments(game: Game) -> Iterator[Form]:
    cost = _control("cost", "number", listed=True)
    limits = (Control((one.id,), one.name, help=say("limits_help"), listed=True) for one in tables.ATTRIBUTES)
    shifts = tuple(Control(("shifts", one.id), one.name, "number") for one in tables.ASPECTS)
    controls = {
        "race": (*limits, _control("gifts", "words", listed=True), _choice("size", tables.SIZES)),
        "skill": (
            cost,
            _choice("check", tables.MEASURES, listed=True),
            _control("needs", "words", listed=True),
        ),
        "trait": (cost, _control("reaction", "number")),
    }
    for key, own in controls.items():
        groups = [Group(None, (_title(), *own, _control("aliases", "words")))]
        groups += [Group(say("shifts"), shifts)] if key == "trait" else []
        entries = tuple(_with_cost(game, one) for one in getattr(game, key))
        yield Form(key, "rules", say(f"own_{key}s"), tuple(groups), entries, say("amendments_help"), "name")


def _with_cost(game: Game, own: Table) -> Values:
    """A list prints a missing number as 0, so the cost in force is filled in."""
    values = _values(own)
    priced = game.book.skills.find(values["name"]) or game.book.traits.find(values["name"])
    return {"cost": priced.cost, **values} if priced else values
