"""The one object through which the desk sees Wasteland."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from resolver.draft import Draft
from resolver.errors import ResolverError
from resolver.forms import audit_form
from resolver.text import Text
from resolver.turn import State
from resolver.views import Form, Map, Row, Views
from resolver.wasteland.land.cells import Land, parse_area
from resolver.wasteland.state import values
from resolver.wasteland.state.game import Faction
from resolver.wasteland.state.world import World
from resolver.wasteland.views import bookkeeping, maps, sheets
from resolver.wasteland.views.rule_forms import rule_forms
from resolver.wasteland.views.world_forms import world_forms


class WastelandViews(Views):
    has_map = True

    def __init__(self, world_of: Callable[[State], World]) -> None:
        self._world_of = world_of

    def sheet_rows(self, state: State, actor: str) -> Sequence[Row]:
        world = self._world_of(state)
        return sheets.sheet_rows(faction, world.book) if (faction := _faction(world, actor)) else []

    def growth(self, state: State, actor: str) -> Mapping[Text, int]:
        return sheets.growth(faction) if (faction := _faction(self._world_of(state), actor)) else {}

    def forms(self, state: State) -> Sequence[Form]:
        world = self._world_of(state)
        return [*world_forms(world), *rule_forms(world), audit_form(state)]

    def map(self, state: State, draft: Draft | None, viewer: str | None) -> Map | None:
        world = self._world_of(state)
        if viewer is None:
            return maps.whole_map(world, draft)
        return maps.known_map(world, draft, faction) if (faction := _faction(world, viewer)) else None

    def with_known(self, state: State, actor: str, cells: str, *, known: bool) -> State:
        if not parse_area(cells):
            raise ResolverError(values.say("not_an_area", value=cells[:40]))
        factions = [
            one | {"explored": _changed(one.get("explored", ()), cells, known)}
            if one["name"] == actor
            else one
            for one in state.get("faction", ())
        ]
        return {**state, "faction": factions}

    def with_secrets(self, state: State, *, secret: bool) -> State:
        return {**state, "settings": {**state.get("settings", {}), "secrets": secret}}

    def worded_change(self, path: tuple[str, ...], before: Any, after: Any) -> Text | None:
        match path:
            case ("article",):
                return bookkeeping.articles_changed(before or [], after or [])
            case ("faction", _, "raised"):
                return bookkeeping.raises_changed(before or {}, after or {})
            case ("faction", _, "explored"):
                return bookkeeping.land_changed(Land.of(before or ()), Land.of(after or ()))
        return None

    def merged_list(
        self, path: tuple[str, ...], base: list[Any], edited: list[Any], fresh: list[Any]
    ) -> list[Any] | None:
        """Land is merged cell by cell: one cell more or less redraws the rectangles round it."""
        if path[-1] != "explored":
            return None
        was, by_gm, by_rules = map(Land.of, (base, edited, fresh))
        return ((by_rules - (was - by_gm)) | (by_gm - was)).areas()


def _faction(world: World, name: str) -> Faction | None:
    return next((faction for faction in world.game.faction if faction.name == name), None)


def _changed(explored: Sequence[str], cells: str, known: bool) -> list[str]:
    land, area = Land.of(explored), Land.of([cells])
    return (land | area if known else land - area).areas()
