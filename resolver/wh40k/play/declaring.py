"""A round's declarations: one action each, something for every NPC, and the order in which they came."""

from resolver.audit.findings import finding
from resolver.draft import Option, Question
from resolver.orders.answers import ask_for
from resolver.text import Catalogue
from resolver.wh40k.orders.deed import Deed, mark_of
from resolver.wh40k.orders.gather import apply_rulings
from resolver.wh40k.orders.reading import actions_in
from resolver.wh40k.orders.titles import title_of
from resolver.wh40k.play.acting import Acting
from resolver.wh40k.play.choices import may_pair
from resolver.wh40k.play.sums import plain
from resolver.wh40k.play.table import Impossible, Table, Unanswered
from resolver.wh40k.state.action import STANCES, Action
from resolver.wh40k.state.loading import key_of
from resolver.wh40k.state.stage import Figure, Stage

say = Catalogue(__file__)


def ask_for_action(table: Table, figure: Figure, unread: Deed | None) -> list[Deed]:
    """Of an NPC, or of a character in whose post none was found. The GM picks one, or writes it in words."""
    stage, likely = table.stage, _likely_actions(table.stage, figure)
    facts = {"name": figure.name, "n": plain(figure.now.speed or 0)}
    asked = Question(
        f"does:{figure.key}",
        say("ask_unread", words=unread.action.words, **facts) if unread else say("ask_npc", **facts),
        tuple(Option(key, title_of(action)) for key, action in likely.items()),
        free="text",
        actor=figure.name,
        post=unread.post.id if unread and unread.post else "",
    )
    answer = ask_for(table.docket, asked, lambda words: actions_in(words, stage, figure))
    deeds = []
    for number, action in enumerate([likely[answer]] if isinstance(answer, str) else answer or (), 1):
        mark = answer if isinstance(answer, str) else mark_of(action)
        deed = Deed(
            f"{figure.key}.{number}", figure, action, mark, room_owner=unread.room_owner if unread else ""
        )
        apply_rulings(deed, stage, table.docket)
        deeds.append(deed)
    return deeds


def _likely_actions(stage: Stage, figure: Figure) -> dict[str, Action]:
    actions: dict[str, Action] = {}
    for weapon in dict.fromkeys(stage.weapons(figure)):
        name = key_of(weapon.name)
        if not weapon.magazine or any(figure.magazines(weapon)):
            burst = weapon.action == "shoot" and weapon.rate > 1
            for enemy in stage.enemies(figure):
                actions[f"{name}-{enemy.key}"] = Action(
                    action=weapon.action, weapon=weapon.name, target=enemy.name, burst=burst
                )
        elif weapon.action == "shoot":
            actions[f"reload-{name}"] = Action(action="reload", weapon=weapon.name)
    if not stage.weapons(figure):
        actions = {one.key: Action(action="melee", target=one.name) for one in stage.enemies(figure)}
    others = ("howl", "cover", "wait") if figure.build.has("howl") else ("cover", "wait")
    return actions | {kind: Action(action=kind) for kind in others}


def keep_one_action(acting: Acting, figure: Figure) -> None:
    """A round lasts a second or three: a stance and one action. The GM may allow more."""
    table = acting.table
    timed = [deed for deed in acting.live() if deed.figure is figure and _takes_time(deed)]
    for deed in list(timed):
        shot = next((one for one in timed if one.kind in ("shoot", "throw")), None)
        if any(one.action == deed.action and one.post != deed.post for one in timed[: timed.index(deed)]):
            deed.withdraw(say("said_twice"))
        elif deed.kind == "aim" and shot:
            shot.action = shot.action.but(
                aimed=True,
                target=shot.action.target or deed.action.target,
                part=shot.action.part or deed.action.part,
            )
            deed.withdraw(say("aim_joined"))
        else:
            continue
        timed.remove(deed)
    if len(timed) < 2 or _are_two_guns(table, timed):
        return
    options = {one.id: say("only", action=one.title) for one in reversed(timed)} | {"all": say("allow_all")}
    try:
        answer = table.choose(timed[-1], "one-action", say("ask_one_action"), options)
    except Unanswered:
        answer = None
    for deed in timed:
        deed.held = answer is None
        if answer not in (None, "all", deed.id):
            acting.void(deed, Impossible(say("void_one_action"), "ruling"))


def _takes_time(deed: Deed) -> bool:
    needs_no_roll = deed.kind == "check" and not deed.action.aspect
    return deed.kind not in STANCES and not needs_no_roll


def _are_two_guns(table: Table, deeds: list[Deed]) -> bool:
    weapons = [table.stage.armoury.find(deed.action.weapon) for deed in deeds if deed.kind == "shoot"]
    named = [weapon for weapon in weapons if weapon]
    if (
        len(deeds) != 2
        or len(named) != 2
        or any(one.action.second_weapon or one.action.both_hands for one in deeds)
    ):
        return False
    pair = named[0] is not named[1] or table.stage.weapons(deeds[0].figure).count(named[0]) > 1
    return pair and may_pair(deeds[0].figure, *named)


def flag_out_of_turn(table: Table, deeds: list[Deed]) -> None:
    """The slower declare first. Whoever wrote before a slower one is flagged, and their action stands.

    A private post has no place in that order: the others could not read it.
    """
    spoken = [deed for deed in deeds if deed.post and not (deed.withdrawn or deed.room_owner)]
    last = dict.fromkeys((deed.figure for deed in deeds if not deed.withdrawn), -1)
    last |= {deed.figure: deed.moment for deed in sorted(spoken, key=lambda deed: deed.moment)}
    first = {deed.figure: deed for deed in sorted(spoken, key=lambda deed: -deed.moment)}
    players = [
        one for one in table.stage.active if not (one.is_npc or one.now.skips or one.now.speed is None)
    ]
    for figure in players:
        if not (deed := first.get(figure)) or not deed.post:
            continue
        slower = [one for one in players if (one.now.speed or 0) < (figure.now.speed or 0)]
        late = [one.name for one in slower if one not in last or last[one] > deed.moment]
        if late:
            message = say("out_of_turn", name=figure.name, slower=", ".join(late))
            if table.docket.report(finding("out_of_turn", deed.id, deed.post, message, order=deed.id)):
                table.tell(message, item=False)
