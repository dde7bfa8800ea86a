"""The forms of a game's rules: readings, house rules, the book's chapters and the words learned."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import BaseModel

from resolver.text import Text, capitalised
from resolver.views import Control, Form, Group, Values
from resolver.wasteland.orders import titles
from resolver.wasteland.orders.context import meanings
from resolver.wasteland.state import names
from resolver.wasteland.state.game import Site
from resolver.wasteland.state.rulebook import Rulebook, shipped
from resolver.wasteland.state.rules import GIVEN, WANTED, Entry
from resolver.wasteland.state.world import World, site_label
from resolver.wasteland.views.controls import (
    DICE,
    NONE,
    control,
    dice,
    group,
    labels_of,
    numbers,
    options,
    say,
    terms,
    values_of,
    worded,
)

# The key with which each group of a table's values begins.
_READINGS = {"secrets": "table", "orders_in_text": "rolls", "diagonal_costs": "land", "wound_penalty": "war"}
_HOUSE = {"critical_loses_specialist": "people", "soak_difficulty": "wounds", "npc_range": "raiders"}
_HOUSE |= {"attribute_points": "founding"}


def rule_forms(world: World) -> list[Form]:
    book, printed = world.book, shipped()
    attribute = control("attribute", "choice", options(terms(names.ATTRIBUTES)), listed=True)
    new_action = {"group": "scientist", "skill": "science"}
    return [
        _table("settings", book.settings, _READINGS),
        _table("house", book.house, _HOUSE),
        _chapter("action", book.actions, printed.action, _action(book), new_action),
        _chapter("skill", book.skills, printed.skill, [group("", attribute)], {"attribute": "smarts"}),
        _chapter("edge", book.edges, printed.edge, [group(""), *_trait(book), _requirements(book)], {}),
        _chapter("hindrance", book.hindrances, printed.hindrance, _hindrance(book), {"size": "minor"}),
        _chapter("race", book.races, printed.race, _race(book), {}),
        _words(world),
    ]


def _table(key: str, table: BaseModel, starts: dict[str, str]) -> Form:
    """Every value of the model, so that none can be left out of reach."""
    sections: list[tuple[str, list[Control]]] = []
    for name, value in table:
        if name in starts:
            sections.append((f"about_{starts[name]}", []))
        sections[-1][1].append(_setting(name, value))
    groups = tuple(group(title, *sorted(controls, key=_takes_a_row)) for title, controls in sections)
    return Form(key, "rules", say(f"{key}_form"), groups, (values_of(table),), say(f"{key}_form_help"))


def _takes_a_row(one: Control) -> bool:
    return one.kind in ("switch", "choices")


def _setting(name: str, value: object) -> Control:
    if name == "typed_modifiers":
        return control(name, "choice", options(worded("typed", "any", "all", "ignored")))
    if name == "wild_die_aims":
        return control(name, "choices", options(worded("aim", "critical", "failure", "raises", "total")))
    if name in ("npc_skill", "npc_damage"):
        return control(name, "choice", DICE)
    if isinstance(value, bool):
        return control(name, "switch")
    return control(name, "words" if isinstance(value, tuple) else "number")


def _chapter(
    key: str, entries: Iterable[Entry], printed: Iterable[Entry], groups: Sequence[Group], blank: Values
) -> Form:
    naming = group("other_names", control("en"), control("ru"), control("aliases", "words"), folded=True)
    first, *rest = groups
    return Form(
        key,
        "rules",
        say(f"{key}_form"),
        (replace(first, controls=(control("name"), *first.controls)), *rest, naming),
        tuple(map(values_of, entries)),
        say(f"{key}_form_help"),
        identity="name",
        labels=labels_of(entries),
        built_in=frozenset(entry.name for entry in printed),
        blank=blank,
    )


def _action(book: Rulebook) -> list[Group]:
    resources = terms(names.RESOURCES)
    who = group(
        "",
        control("group", "choice", options(terms(names.GROUPS)), listed=True),
        control("skill", "choice", options(labels_of(book.skills)), listed=True),
        control("against", "choice", [NONE, *options(terms(names.DERIVED))], listed=True),
        control("difficulty", "number", wording="own_difficulty"),
        control("ammo", "number", wording="action_ammo"),
    )
    wanting = (
        control("default_want", "choice", [NONE, *options(resources)]),
        control("wants", "choices", options(resources)),
    )
    return [
        who,
        group("cost", *numbers("cost", resources)),
        group("stake", *numbers("stake", resources | worded("goods", GIVEN))),
        *map(_effect, ("success", "each_raise", "failure", "critical")),
        group("wanting", *wanting, folded=True),
    ]


def _effect(key: str) -> Group:
    goods = {name: names.label(name) for name in names.RESOURCES} | worded("goods", WANTED)
    controls = [
        one
        for way in ("gain", "lose", "tribute")
        for one in numbers(f"{key}.{way}", {name: say(way, what=label) for name, label in goods.items()})
    ]
    controls.append(control(f"{key}.heal", "number"))
    controls += [control(f"{key}.{does}", "switch") for does in ("damage", "open", "learn", "pacify", "ask")]
    return group(f"on_{key}", *controls, control(f"{key}.text", "prose"), folded=key != "success")


def _trait(book: Rulebook) -> list[Group]:
    shifts = ("healing", "when_wounded", "after_critical", "withdrawal", "withdrawal_derived")
    bennies = ("benny_chance", "extra_benny_chance", "benny_limit", "starting_bennies")
    forbidden = labels_of(book.actions) | {
        name: say("the_skill", name=label)
        for name, label in labels_of(book.skills).items()
        if not book.actions.find(name)
    }
    others = labels_of(book.hindrances) | labels_of(book.edges)
    return [
        group("bonus", *numbers("bonus", labels_of(book.skills))),
        group("derived", *numbers("derived", terms(names.DERIVED))),
        group(
            "other_effects",
            *(control(key, "number") for key in (*shifts, *bennies)),
            control("wastes", "switch"),
            control("loyal", "switch"),
            control("forbids", "choices", options(forbidden)),
            folded=True,
        ),
        group("combining", control("family"), control("excludes", "choices", options(others)), folded=True),
    ]


def _requirements(book: Rulebook) -> Group:
    return group(
        "requires",
        control("requires.rank", "number"),
        *dice("requires.attributes", terms(names.ATTRIBUTES)),
        *dice("requires.skills", labels_of(book.skills)),
        control("requires.edges", "choices", options(labels_of(book.edges))),
        folded=True,
    )


def _hindrance(book: Rulebook) -> list[Group]:
    size = control("size", "choice", options(worded("size", "minor", "major")), listed=True)
    founding = group(
        "about_founding",
        control("attribute_points", "number", wording="more_attribute_points"),
        control("skill_points", "number", wording="more_skill_points"),
        control("no_reward_with", "choices", options(labels_of(book.hindrances))),
        folded=True,
    )
    return [group("", size), *_trait(book), founding]


def _race(book: Rulebook) -> list[Group]:
    attributes = terms(names.ATTRIBUTES)
    return [
        group(
            "",
            control("specialists", "number", listed=True),
            control("known_radius", "number", listed=True),
            control("immune", "switch", listed=True),
            control("may_live_in_radiation", "switch"),
            control("slow_attributes", "choices", options(attributes)),
        ),
        group("starting_resources", *numbers("resources", terms(names.RESOURCES))),
        group("starting_attributes", *dice("attributes", attributes)),
        group("attribute_limits", *dice("attribute_limits", attributes)),
        group("", control("hindrances", "choices", options(labels_of(book.hindrances)))),
    ]


def _words(world: World) -> Form:
    learned = world.game.words
    controls = [
        Control((meaning,), _meaning(meaning, world.book), "words")
        for meaning in meanings(world.game, world.book)
    ]
    known = [one for one in controls if one.path[0] in learned]
    usual = {*labels_of(world.book.actions), *names.GROUPS, *names.RESOURCES}
    rest = [one for one in controls if one not in known]
    groups = (
        *([group("learned_words", *known)] if known else []),
        group("words_orders", *(one for one in rest if one.path[0] in usual), folded=bool(known)),
        group("words_others", *(one for one in rest if one.path[0] not in usual), folded=True),
    )
    values = {meaning: list(words) for meaning, words in learned.items()}
    return Form("words", "rules", say("words_form"), groups, (values,), say("words_form_help"))


def _meaning(meaning: str, book: Rulebook) -> Text:
    if meaning in (*names.RESOURCES, *names.GROUPS):
        return terms([meaning])[meaning]
    for chapter in (book.actions, book.skills, book.edges, book.hindrances):
        if (entry := chapter.find(meaning)) and entry.name == meaning:
            return entry.label
    if f"means_{meaning}" in say:
        return say(f"means_{meaning}")
    if meaning in titles.say:
        return capitalised(titles.say(meaning))
    return capitalised(site_label(Site(cell="A1", kind=meaning)))
