"""The GM's rulings on one order: void, modified or given an outcome."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, StringConstraints

from resolver.draft import Modifier, Option, Outcome, Question
from resolver.errors import ResolverError
from resolver.rulings import Docket
from resolver.text import Catalogue, Text
from resolver.turn import Ruling, RulingKind
from resolver.validation import Mistake, Table, folded, validate

say = Catalogue(__file__)

_KINDS: tuple[RulingKind, ...] = ("modifier", "void", "outcome")


@dataclass(frozen=True, slots=True)
class Verdict:
    """An outcome that the GM gave in place of the dice."""

    outcome: Outcome
    raises: int = 0
    reason: str = ""


@dataclass(slots=True)
class Ruled:
    modifiers: list[Modifier] = field(default_factory=list)
    verdict: Verdict | None = None


class _Reasoned(Table):
    model_config = ConfigDict(extra="ignore")
    reason: Annotated[str, StringConstraints(strip_whitespace=True)] = ""


class _Bonus(_Reasoned):
    value: int = Field(ge=-100, le=100)


class _Outcome(_Reasoned):
    outcome: Annotated[
        Literal["success", "failure", "critical_failure", "void"],
        BeforeValidator(folded),
    ]
    raises: int = Field(default=0, ge=0, le=1_000_000)


def ruled_on(order: str, current: str, title: Text, docket: Docket) -> Ruled:
    """`current` is the order's fingerprint. Of a void and an outcome the later counts."""
    ruled = Ruled()
    rulings = [one for kind in _KINDS for one in docket.on_order(kind, order, current, title)]
    for ruling in sorted(rulings, key=lambda ruling: ruling.id):
        try_ruling(ruling, partial(_apply, ruling, ruled), docket)
    return ruled


def try_ruling(ruling: Ruling, apply: Callable[[], None], docket: Docket) -> bool:
    """A ruling that cannot be used must neither stop the draft nor lapse in silence."""
    try:
        apply()
    except (ResolverError, Mistake) as error:
        text = say("unusable_ruling", ruling=ruling.id, problem=error.text)
        docket.ask(Question(f"unusable:{ruling.id}", text, (Option("drop", say("drop_ruling")),)))
        return False
    return True


def with_reason(text: Text, reason: str) -> Text:
    return say("with_reason", what=text, reason=reason.rstrip(".")) if reason else say("sentence", what=text)


def _apply(ruling: Ruling, ruled: Ruled) -> None:
    if ruling.kind == "modifier":
        bonus = validate(_Bonus, ruling.values)
        label = Text.same(bonus.reason) if bonus.reason else say("gm_modifier")
        ruled.modifiers.append(Modifier(bonus.value, "ruling", label, "ruling"))
    else:
        given = validate(_Outcome, {"outcome": "void", **ruling.values})
        ruled.verdict = Verdict(
            given.outcome, given.raises if given.outcome == "success" else 0, given.reason
        )
