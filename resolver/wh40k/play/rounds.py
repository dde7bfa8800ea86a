"""A turn's action: free play, the start of a fight, or one round of it."""

from collections.abc import Iterator

from resolver.text import Catalogue
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.orders.gather import apply_rulings, kept_deeds
from resolver.wh40k.play.acting import Acting
from resolver.wh40k.play.declaring import ask_for_action, flag_out_of_turn, keep_one_action
from resolver.wh40k.play.initiative import fastest_first, roll_initiative, spring_surprise
from resolver.wh40k.play.standing import tell_standing
from resolver.wh40k.play.table import Impossible, Table, Unanswered
from resolver.wh40k.state.action import HOSTILE, STANCES
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


def play(table: Table, deeds: list[Deed], unread: list[Deed]) -> None:
    """Adds to `deeds` what NPCs and standing orders do, and the posts of `unread` that the GM must see to."""
    stage, acting = table.stage, Acting(table, deeds)
    silent = _silent(table, deeds, unread)
    # When the GM springs a fight on the players, what they wrote in peace is not their first round.
    joined = any(deed.stands and (stage.scene.round > 1 or _is_players_attack(deed)) for deed in deeds)
    fought = stage.announced or (stage.scene.fight and joined)
    before = {figure: figure.now for figure in stage.figures}
    if fought:
        _round(acting, silent)
    else:
        for deed in silent.values():
            apply_rulings(deed, stage, table.docket)
            deeds.append(deed)
        _free_play(acting)
    tell_standing(table, deeds, before, fought=fought)


def _is_players_attack(deed: Deed) -> bool:
    return deed.kind in HOSTILE and not deed.figure.is_npc


def _silent(table: Table, deeds: list[Deed], unread: list[Deed]) -> dict[Figure, Deed]:
    """The last post of each who wrote, and declared nothing. Any other such post is only noted."""
    acting = {deed.figure for deed in deeds if not deed.withdrawn}
    silent = {deed.figure: deed for deed in unread if deed.figure.active and deed.figure not in acting}
    for deed in unread:
        if deed not in silent.values():
            table.note(say("unread_post", name=deed.figure.name, words=deed.action.words))
    return silent


def announce(table: Table) -> None:
    """The next round's surprise and initiative, so that the players know in what order to declare."""
    stage = table.stage
    if stage.scene.fight:
        spring_surprise(table)
        key = "declare_at_once" if stage.game.settings.declare_at_once else "declare_in_order"
        roll_initiative(table, say(key, n=stage.scene.round))


def _free_play(acting: Acting) -> None:
    table, stage = acting.table, acting.table.stage
    set_by_gm = stage.scene.fight
    hostile = [
        deed
        for deed in acting.live()
        if deed.kind in HOSTILE and deed.figure.active and not deed.ruled.verdict
    ]
    if hostile and (set_by_gm or _opens_fight(table, hostile)):
        _carry_over(acting, hostile)
    if not stage.scene.fight:
        stage.set_scene(round=1)
        spring_surprise(table)
    with table.section(say("actions")):
        acting.sift([deed for deed in acting.deeds if deed.outcome == "pending"])
        acting.prepare()
        for figure in stage.figures:
            figure.set(skips=figure.now.skips and set_by_gm, speed=None)
        for deed in acting.live():
            if deed.figure.down and deed.kind != "rest":
                acting.void(deed, Impossible(say("void_down")))
            else:
                list(acting.perform([deed]))
        acting.finish()
        if hostile and stage.scene.fight:
            table.tell(say("fight_begins", name=hostile[-1].figure.name), item=False)


def _opens_fight(table: Table, hostile: list[Deed]) -> bool:
    last = hostile[-1]
    options = {key: say(f"opening_{key}") for key in ("open", "sudden", "no_fight")}
    try:
        answer = table.choose(last, "opening", say("ask_opening", action=last.title), options)
    except Unanswered:
        for deed in hostile:
            deed.held = True
        return False
    if answer == "sudden":
        table.stage.set_scene(surprise_by=last.figure.name)
    table.stage.set_scene(fight=answer != "no_fight", round=1)
    return table.stage.scene.fight


def _carry_over(acting: Acting, hostile: list[Deed]) -> None:
    """An attack waits for the first round, in which the others may answer it."""
    for deed in acting.live():
        with_it = deed.kind in ("move", "cover", "aim") and any(one.figure is deed.figure for one in hostile)
        if deed in hostile or with_it:
            deed.witnessed, deed.outcome = True, "success"
            deed.figure.set(carried=(*deed.figure.now.carried, deed.as_seen))
            deed.effects.append(say("carried"))
            if deed.ruled.modifiers:
                acting.table.note(say("modifier_not_carried", name=deed.figure.name), deed)
    acting.deeds = [deed for deed in acting.deeds if deed.outcome == "pending"]


def _round(acting: Acting, silent: dict[Figure, Deed]) -> None:
    table, stage, deeds = acting.table, acting.table.stage, acting.deeds
    in_order = stage.announced and not stage.game.settings.declare_at_once
    sides = {figure.side for figure in stage.figures if not figure.now.absent}
    spring_surprise(table)
    roll_initiative(table, say("initiative_heading"))
    table.heading(say("round", n=stage.scene.round))
    _add_undeclared(table, deeds, silent)
    acting.sift(deeds)
    if in_order:
        flag_out_of_turn(table, deeds)
    for figure in stage.active:
        keep_one_action(acting, figure)
    acting.prepare()
    skipped = [figure for figure in stage.figures if figure.now.skips]
    begun = _take_turns(acting)
    acting.finish()
    for figure in stage.figures:
        # A howl costs this round, or the next for one who had acted already.
        figure.set(
            speed=None, carried=(), skips=figure.now.skips and figure in begun and figure not in skipped
        )
    if _is_over(acting, sides):
        stage.set_scene(fight=False, round=1)
        for figure in stage.figures:
            figure.set(skips=False, aiming=False, aim=None, cover=False)
        table.tell(say("fight_over"), item=False)
    else:
        stage.set_scene(round=stage.scene.round + 1)


def _is_over(acting: Acting, sides: set[str]) -> bool:
    """One side is left, and its members are not fighting one another. `sides` are those that began."""
    active = acting.table.stage.active
    feud = any(attack.target.active and deed.figure.active for deed, attack in acting.attacks.items())
    brawl = len(sides) == 1 and bool(acting.attacks) and len(active) > 1
    return len({figure.side for figure in active}) < 2 and not (feud or brawl)


def _add_undeclared(table: Table, deeds: list[Deed], silent: dict[Figure, Deed]) -> None:
    for figure in table.stage.active:
        own = {deed.kind for deed in deeds if deed.figure is figure and not deed.withdrawn}
        # The attack that began the fight gives way only to another action of combat.
        replaced = own - {*STANCES, "check"} if figure.now.carried else own
        if figure.now.skips or replaced:
            continue
        if kept := list(kept_deeds(figure, table.stage, table.docket)):
            deeds += kept
        elif figure.is_npc or figure in silent:
            deeds += ask_for_action(table, figure, silent.get(figure))
        else:
            table.tell(say("no_declaration", name=figure.name), item=False)


def _take_turns(acting: Acting) -> set[Figure]:
    """Each elementary action costs a point of speed, so the faster lead by the difference in speed."""
    own: dict[Figure, list[Deed]] = {}
    for deed in acting.live():
        own.setdefault(deed.figure, []).append(deed)
    order = fastest_first(acting.table, list(own))
    steps: dict[Figure, Iterator[None]] = {figure: acting.perform(own[figure]) for figure in order}
    taken = dict.fromkeys(order, 0)
    while steps:
        figure = max(steps, key=lambda one: ((one.now.speed or 0) - taken[one], -taken[one]))
        stopped = (
            "void_down" if figure.down else "void_skips" if figure.now.skips and not taken[figure] else ""
        )
        if stopped:
            for deed in own[figure]:
                if deed.outcome == "pending" and not deed.held:
                    acting.void(deed, Impossible(say(stopped)))
        if stopped or next(steps[figure], "done"):
            del steps[figure]
        if not stopped:
            taken[figure] += 1
    return {figure for figure, count in taken.items() if count}
