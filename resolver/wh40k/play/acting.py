"""Deeds are settled, and then carried out one elementary action at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from resolver.orders.verdicts import with_reason
from resolver.text import Catalogue
from resolver.wh40k.orders.deed import ADDED, Deed
from resolver.wh40k.orders.titles import title_of
from resolver.wh40k.play import checks
from resolver.wh40k.play.attacks import Attack
from resolver.wh40k.play.plain_actions import PLAIN_ACTIONS
from resolver.wh40k.play.table import Impossible, Table, Unanswered
from resolver.wh40k.state.action import ATTACKS, STANCES

say = Catalogue(__file__)


@dataclass
class Acting:
    table: Table
    deeds: list[Deed]
    attacks: dict[Deed, Attack] = field(default_factory=dict)

    def live(self) -> list[Deed]:
        return [deed for deed in self.deeds if deed.stands and not deed.held]

    @contextmanager
    def attempt(self, deed: Deed, *, introduced: bool = False) -> Iterator[None]:
        try:
            yield
        except Unanswered:
            deed.held = True
        except Impossible as impossible:
            self.void(deed, impossible, introduced=introduced)

    def void(self, deed: Deed, impossible: Impossible, *, introduced: bool = False) -> None:
        deed.outcome = "void"
        if introduced:
            self.table.tell(impossible.why, deed, impossible.basis)
        else:
            text = say("void", name=deed.figure.name, action=deed.title, why=impossible.why)
            self.table.tell(text, deed, impossible.basis, item=False)
            deed.effects.append(impossible.why)

    def sift(self, deeds: list[Deed]) -> None:
        """Leaves those that can be tried at all, each with the check that the GM gave it."""
        for deed in deeds:
            verdict, figure = deed.ruled.verdict, deed.figure
            unrolled = deed.kind not in (*ATTACKS, "check")
            if not deed.stands:
                continue
            if verdict and (verdict.outcome == "void" or (unrolled and verdict.outcome != "success")):
                self.void(deed, Impossible(with_reason(say("void_by_gm"), verdict.reason), "ruling"))
            elif not figure.active and deed.kind != "rest":
                self.void(deed, Impossible(say("void_down" if figure.down else "void_absent")))
            elif figure.now.skips and deed.unread:
                deed.withdraw(say("was_only_story"))
            elif figure.now.skips:
                self.void(deed, Impossible(say("void_skips")))
            elif deed.kind == "check" and not deed.held:
                with self.attempt(deed):
                    checks.settle(self.table, deed)

    def prepare(self) -> None:
        """Moving and aiming last the whole round, for those who shoot first as well."""
        for deed in self.live():
            if deed.kind in ATTACKS:
                with self.attempt(deed):
                    self._follow_aim(deed)
                    self.attacks[deed] = Attack.declared(self.table, deed)
        for deed in self.live():
            figure = deed.figure
            figure.moving |= deed.kind == "move"
            if deed.kind == "aim" or (deed.action.aimed and deed.kind in ("shoot", "throw")):
                figure.set(aiming=True)
            elif deed.kind not in ("wait", *ATTACKS) and not self._aims(deed):
                figure.set(aiming=False, aim=None)

    def _follow_aim(self, deed: Deed) -> None:
        """A kept aim lends the attack its target and its part of the body, and is lost on another target."""
        aim, action, stage = deed.figure.now.aim, deed.action, self.table.stage
        if not (aim and deed.figure.now.aiming):
            return
        aimed_at = stage.find(aim.target)
        if aimed_at and (
            not aimed_at.active or (action.target and stage.find(action.target) is not aimed_at)
        ):
            deed.figure.set(aiming=False, aim=None)
        else:
            deed.action = action.but(target=action.target or aim.target, part=action.part or aim.part)

    def _aims(self, deed: Deed) -> bool:
        return any(
            one.figure is deed.figure and (one.kind == "aim" or one.action.aimed) for one in self.live()
        )

    def perform(self, deeds: list[Deed]) -> Iterator[None]:
        """One character's deeds. Each `yield` ends an elementary action."""
        for deed in deeds:
            if deed.outcome != "pending" or deed.held:
                continue
            with self.attempt(deed, introduced=True):
                rivals = checks.rivals_of(deed, self.deeds, self.table.stage)
                for one in (deed, *rivals):
                    one.witnessed = bool(rivals) or self._in_plain_sight(deed)
                title = say("does", name=deed.figure.name, action=title_of(deed.as_seen))
                self.table.tell(title, deed, "ruling" if deed.fingerprint == ADDED else "book", item=False)
                if deed in self.attacks:
                    yield from self.attacks[deed].play()
                    continue
                if deed.kind == "check":
                    checks.check(self.table, deed, rivals)
                else:
                    PLAIN_ACTIONS[deed.kind](self.table, deed)
                    deed.outcome = "success"
                if deed.kind not in STANCES:
                    yield

    def _in_plain_sight(self, deed: Deed) -> bool:
        """A check can be made on the sly. Nothing else can in a fight, or to another player's character."""
        stage = self.table.stage
        target = stage.find(deed.action.target)
        touches = (
            deed.kind in (*ATTACKS, "heal") and target and target is not deed.figure and not target.is_npc
        )
        return deed.kind != "check" and bool(stage.announced or touches or deed.kind == "howl")

    def finish(self) -> None:
        """An aim is spent by the shot, and otherwise kept for the next round."""
        for deed in self.attacks:
            deed.figure.set(aiming=False, aim=None)
