"""The book's two tables of difficulty."""

from resolver.draft import Basis, Modifier
from resolver.text import Catalogue
from resolver.wh40k.book.entries import Term
from resolver.wh40k.book.tables import BASE_DIFFICULTY, LIGHTS, PARTS, RANGES, SIZES, STANDS, TURNED
from resolver.wh40k.play import scene
from resolver.wh40k.play.table import Table, together
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


def difficulty(table: Table, attacker: Figure, target: Figure, action: Action) -> list[Modifier]:
    if action.difficulty is not None:
        return [Modifier(action.difficulty, "ruling", say("set_by_gm"), "ruling")]
    rows = _melee if action.action == "melee" else _ranged
    placed, lit = together(
        lambda: rows(table, attacker, target, action),
        lambda: _light(table, attacker, target, melee=action.action == "melee"),
    )
    called = [_row(PARTS[action.part], "part")] if action.part else []
    return [
        Modifier(BASE_DIFFICULTY, "base", say("base")),
        *(row for row in called + placed + lit if row.value),
    ]


def _row(term: Term, rule: str, basis: Basis = "book") -> Modifier:
    return Modifier(term.value, rule, term.name, basis)


def _size_basis(*figures: Figure) -> Basis:
    return "house" if any(not one.now.size and one.size != "medium" for one in figures) else "book"


def _melee(table: Table, attacker: Figure, target: Figure, action: Action) -> list[Modifier]:
    smaller = max(-2, min(2, SIZES[target.size].value - SIZES[attacker.size].value))
    size = say("target_smaller" if smaller > 0 else "target_larger")
    stands, turned = scene.facing(table, attacker, target)
    return [
        Modifier(smaller, "size", size, _size_basis(attacker, target)),
        _row(STANDS[stands], "stands"),
        _row(TURNED[turned], "turned"),
    ]


def _ranged(table: Table, attacker: Figure, target: Figure, action: Action) -> list[Modifier]:
    size, band = SIZES[target.size], RANGES[scene.range_between(table, attacker, target)]
    moving = target.moving or attacker.moving
    excused = attacker.moving and not target.moving and attacker.build.has("running_fire")
    return [
        Modifier(size.value, "size", say("size", size=size.name), _size_basis(target)),
        Modifier(band.value, "range", say("range", band=band.name)),
        Modifier(int(target.now.cover), "cover", say("in_cover")),
        Modifier(-target.now.aiming, "target_aiming", say("target_aiming")),
        Modifier(-attacker.now.aiming, "aiming", say("attacker_aiming")),
        Modifier(int(moving), "movement", say("movement")),
        Modifier(-(excused and action.action == "shoot"), "running_fire", say("running_fire")),
    ]


def _light(table: Table, attacker: Figure, target: Figure, *, melee: bool) -> list[Modifier]:
    light = LIGHTS[scene.light(table)]
    # For a melee the book gives only the two ends of the scale.
    rows = [_row(light, "light", "house" if melee and light.id != "pitch_dark" else "book")]
    lifts: dict[str, tuple[bool, Basis]] = {
        "night_vision": (light.id in ("dusk", "twilight", "dark"), "book"),
        "infrared_vision": (light.id != "rain" and not target.now.lifeless, "house"),
        "blind_fighting": (melee, "house"),
    }
    for key, (helps, basis) in lifts.items():
        if helps and (picks := attacker.build.picks(key)):
            return [*rows, Modifier(-light.value, key, picks[0].name, basis)]
    return rows
