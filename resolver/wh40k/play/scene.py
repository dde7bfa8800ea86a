"""Facts of the scene. One that is missing is asked for once, and then kept in the state."""

from resolver.text import Catalogue, Text
from resolver.wh40k.book.tables import LIGHTS, RANGES, STANDS, TURNED
from resolver.wh40k.play.table import Table
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


def light(table: Table) -> str:
    stage = table.stage
    known = stage.scene.light or table.fact("light", say("ask_light"), {one.id: one.name for one in LIGHTS})
    stage.set_scene(light=known)
    return known


def range_between(table: Table, one: Figure, other: Figure) -> str:
    return table.stage.range(one, other) or table.stage.scene.range or ask_range(table, one, other)


def ask_range(table: Table, one: Figure, other: Figure, *, leader: bool = False) -> str:
    first, second = sorted((one, other), key=table.stage.figures.index)
    text = say("ask_range", one=first.name, other=second.name)
    band = table.fact(
        f"range:{first.key}:{second.key}" + (f":{moves}" if (moves := one.moves + other.moves) else ""),
        Text.join([text, say("why_leader" if leader else "range_for_all")], " "),
        {band.id: band.name for band in RANGES},
    )
    table.stage.set_range(one, other, band)
    return band


def facing(table: Table, attacker: Figure, target: Figure) -> tuple[str, str]:
    """Where the target stands, and how it is turned. If only one is given, the other is the plain one."""
    scene = table.stage.scene
    stands = attacker.now.stands.get(target.name, scene.stands)
    turned = attacker.now.turned.get(target.name, scene.turned)
    if stands or turned:
        return stands or "front", turned or "face"
    options = {
        f"{one.id}-{other.id}": Text.join([say(f"stands_{one.id}"), say(f"turned_{other.id}")])
        for one in STANDS
        for other in TURNED
    }
    text = say("ask_facing", name=attacker.name, target=target.name)
    stands, turned = table.fact(f"facing:{attacker.key}:{target.key}", text, options).split("-")
    attacker.set(
        stands=attacker.now.stands | {target.name: stands}, turned=attacker.now.turned | {target.name: turned}
    )
    return stands, turned
