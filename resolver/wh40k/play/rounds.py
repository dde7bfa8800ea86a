"""A turn's action: free play, the start of a fight, or one round of it."""

from collections.abc import Iterator

from resolver.text import Catalogue
from resolver.wh40k.orders.deed import Deed
from resolver.wh40k.orders.gather import kept_deeds
from resolver.wh40k.play.acting import Acting
from resolver.wh40k.play.declaring import ask_for_action, flag_out_of_turn, keep_one_action
from resolver.wh40k.play.initiative import fastest_first, roll_initiative, spring_surprise
from resolver.wh40k.play.table import Impossible, Table, Unanswered
from resolver.wh40k.state.action import HOSTILE, STANCES
from resolver.wh40k.state.stage import Figure

say = Catalogue(__file__)


def play(table: Table, deeds: list[Deed]) -> None:
    """Adds to `deeds` what NPCs and standing orders do."""
    stage, acting = table.stage, Acting(table, deeds)
    if not stage.scene.fight:
        _free_play(acting)
    elif stage.announced or any(deed.stands for deed in deeds):
        _round(acting)


def announce(table: Table) -> None:
    """The next round's surprise and initiative, so that the players know in what order to declare."""
    stage = table.stage
    if stage.scene.fight:
        spring_surprise(table)
        key = "declare_at_once" if stage.game.settings.declare_at_once else "declare_in_order"
        roll_initiative(table, say(key, n=stage.scene.round))


def _free_play(acting: Acting) -> None:
    table, stage = acting.table, acting.table.stage
    hostile = [
        deed
        for deed in acting.live()
        if deed.kind in HOSTILE and deed.figure.active and not deed.ruled.verdict
    ]
    if hostile:
        _open_fight(acting, hostile)
    if not stage.scene.fight:
        spring_surprise(table)
    start = len(table.lines)
    acting.sift([deed for deed in acting.deeds if deed.outcome == "pending"])
    acting.prepare()
    for figure in stage.figures:
        figure.set(skips=False, speed=None)
    for deed in acting.live():
        if deed.figure.down and deed.kind != "rest":
            acting.void(deed, Impossible(say("void_down")))
        else:
            list(acting.perform([deed]))
    acting.finish()
    if len(table.lines) > start:
        table.heading(say("actions"))
        table.lines.insert(start, table.lines.pop())


def _open_fight(acting: Acting, hostile: list[Deed]) -> None:
    """An attack waits for the first round, in which the others may answer it."""
    table, last = acting.table, hostile[-1]
    options = {key: say(f"opening_{key}") for key in ("open", "sudden", "no_fight")}
    try:
        answer = table.choose(last, "opening", say("ask_opening", action=last.title), options)
    except Unanswered:
        for deed in hostile:
            deed.held = True
        return
    if answer == "no_fight":
        return
    table.stage.set_scene(
        fight=True, round=1, **({"surprise_by": last.figure.name} if answer == "sudden" else {})
    )
    for deed in acting.live():
        with_it = deed.kind in ("move", "cover", "aim") and any(one.figure is deed.figure for one in hostile)
        if deed in hostile or with_it:
            deed.figure.set(carried=(*deed.figure.now.carried, deed.action))
            deed.outcome = "success"
            deed.effects.append(say("carried"))
            if deed.ruled.modifiers:
                table.note(say("modifier_not_carried", name=deed.figure.name), deed)
    acting.deeds = [deed for deed in acting.deeds if deed.outcome == "pending"]
    table.tell(say("fight_begins", name=last.figure.name), item=False)


def _round(acting: Acting) -> None:
    table, stage, deeds = acting.table, acting.table.stage, acting.deeds
    in_order = stage.announced and not stage.game.settings.declare_at_once
    sides = {figure.side for figure in stage.figures if not figure.now.absent}
    spring_surprise(table)
    roll_initiative(table, say("initiative_heading"))
    table.heading(say("round", n=stage.scene.round))
    _add_undeclared(table, deeds)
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
    feud = any(attack.target.active and deed.figure.active for deed, attack in acting.attacks.items())
    calm = len(sides) > 1 or not acting.attacks or len(stage.active) < 2
    if len({figure.side for figure in stage.active}) < 2 and calm and not feud:
        stage.set_scene(fight=False, round=1)
        for figure in stage.figures:
            figure.set(skips=False, aiming=False, aim=None, cover=False)
        table.tell(say("fight_over"), item=False)
    else:
        stage.set_scene(round=stage.scene.round + 1)


def _add_undeclared(table: Table, deeds: list[Deed]) -> None:
    for figure in table.stage.active:
        own = {deed.kind for deed in deeds if deed.figure is figure and not deed.withdrawn}
        # The attack that began the fight gives way only to another action of combat.
        replaced = own - {*STANCES, "check"} if figure.now.carried else own
        if figure.now.skips or replaced:
            continue
        if kept := list(kept_deeds(figure, table.stage, table.docket)):
            deeds += kept
        elif figure.is_npc or figure.name in table.unread:
            words = table.unread.get(figure.name)
            text = (
                say("ask_unread", name=figure.name, words=words)
                if words
                else say("ask_npc", name=figure.name)
            )
            deeds += filter(None, [ask_for_action(table, figure, text)])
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
