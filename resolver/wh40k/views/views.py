"""What the desk asks of the game: a character's sheet, its growth, and the forms."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from resolver.text import Catalogue, Text
from resolver.turn import State
from resolver.views import Form, Row, Values, Views
from resolver.wh40k.book import tables
from resolver.wh40k.play.sums import plain
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.loading import read_game
from resolver.wh40k.state.stage import Figure, Stage
from resolver.wh40k.views.forms import forms_of

say = Catalogue(__file__)


class CharacterViews(Views):
    def sheet_rows(self, state: State, actor: str) -> Sequence[Row]:
        stage = Stage(read_game(state))
        figure = stage.find(actor)
        return [row for row in _rows(stage, figure) if row.value.en] if figure else []

    def growth(self, state: State, actor: str) -> Mapping[Text, int]:
        figure = Stage(read_game(state)).find(actor)
        return {say("wounds"): figure.now.wounds} if figure else {}

    def forms(self, state: State) -> Sequence[Form]:
        return forms_of(state)

    def worded_change(self, path: tuple[str, ...], before: Any, after: Any) -> Text | None:
        if path[0] not in ("character", "npc"):
            return None
        match path[2:]:
            case ("applies",):
                return say("applies_changed")
            case ("aim" | "order" | "carried" as key,):
                was, now = _actions(before), _actions(after)
                return Text.join([say(key), say("other_details") if was == now else _arrow(was, now)], ": ")
            case ("players",):
                was, now = (Text.join(names or ["—"]) for names in (before, after))
                return Text.join([say("players"), _arrow(was, now)], ": ")
        return None

    def merged_list(
        self, path: tuple[str, ...], base: list[Any], edited: list[Any], fresh: list[Any]
    ) -> list[Any] | None:
        """The shots in a pair of weapons are one value, not a set of numbers."""
        return edited if path[2:3] == ("loaded",) else None


def _arrow(was: Text, now: Text) -> Text:
    return Text.join([was, now], " → ")


def _actions(stored: Values | list[Values] | None) -> Text:
    actions = map(Action.model_validate, [stored] if isinstance(stored, Mapping) else stored or [])
    titles = [
        Text.join(filter(None, [tables.ACTIONS[one.action].name, one.target]), " — ") for one in actions
    ]
    return Text.join(titles or ["—"])


def _rows(stage: Stage, figure: Figure) -> Iterator[Row]:
    build = figure.build
    yield Row(say("race"), build.race.name if build.race else Text.same(figure.now.kind))
    yield Row(say("wounds"), Text.same(f"{figure.now.wounds}/{figure.most_wounds}"))
    yield Row(say("armour"), Text.same(str(figure.now.armour)))
    for measure in (*tables.ATTRIBUTES, *tables.ASPECTS):
        yield Row(measure.name, Text.same(str(build.measure(measure.id))))
    yield Row(
        say("education"),
        Text.join(Text.join([one.name, tables.roman(one.level)], " ") for one in build.educations),
    )
    yield Row(say("skills"), Text.join(pick.name for pick in build.skills))
    yield Row(say("traits"), Text.join(pick.name for pick in build.traits))
    arms = (one for weapon in dict.fromkeys(stage.weapons(figure)) for one in figure.describe(weapon))
    yield Row(say("weapons"), Text.join(arms))
    if stage.scene.fight and figure.now.speed is not None:
        yield Row(say("speed_row"), Text.same(plain(figure.now.speed)))
    flags = [say(key) for key in ("cover", "aiming", "skips", "absent") if getattr(figure.now, key)]
    yield Row(say("condition"), say("down") if figure.down else Text.join(flags))
    ranges = ((other, stage.range(figure, other)) for other in stage.active)
    known = (Text.join([other.name, tables.RANGES[band].name], " — ") for other, band in ranges if band)
    yield Row(say("ranges"), Text.join(known))
