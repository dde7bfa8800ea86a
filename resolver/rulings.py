"""The GM's rulings as a rule system consults them, and the questions that are still open."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import replace

from resolver.draft import Finding, Option, Question
from resolver.text import Catalogue, Text
from resolver.turn import Ruling, RulingKind

say = Catalogue(__file__)


def fingerprint(*facts: object) -> str:
    """A short, stable digest of JSON-like facts."""
    dump = json.dumps(facts, sort_keys=True, ensure_ascii=True, default=str)
    return hashlib.sha256(dump.encode()).hexdigest()[:12]


class Docket:
    """One per resolved turn. It answers from the rulings, and collects the questions and findings."""

    def __init__(self, rulings: Iterable[Ruling]) -> None:
        self._rulings: dict[tuple[RulingKind, str], list[Ruling]] = {}
        for ruling in sorted(rulings, key=lambda ruling: ruling.id):
            self._rulings.setdefault((ruling.kind, ruling.subject), []).append(ruling)
        self._subjects = {subject for _, subject in self._rulings}
        self._questions: dict[str, Question] = {}
        self._findings: dict[str, Finding] = {}

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self._questions.values())

    @property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(self._findings.values())

    def about(self, kind: RulingKind, subject: str) -> list[Ruling]:
        """The rulings of one kind on one subject, oldest first."""
        return list(self._rulings.get((kind, subject), ()))

    def has_ruled_on(self, subject: str) -> bool:
        return subject in self._subjects

    def answer_to(self, question: Question) -> Ruling | None:
        """The answer that still fits the question, without asking it."""
        choices = {option.id for option in question.options}
        for ruling in reversed(self.about("answer", question.id)):
            fits = ruling.values.get("choice") in choices or (question.free and "text" in ruling.values)
            if fits and ruling.basis == question.fingerprint:
                return ruling
        return None

    def ask(self, question: Question) -> str | None:
        """The chosen option's id or the free answer. With neither, the question stays open."""
        if answer := self.answer_to(question):
            return str(answer.values.get("choice", answer.values.get("text")))
        self._questions.setdefault(question.id, question)
        return None

    def report(self, finding: Finding) -> bool:
        """Record a finding. True if it stands, False if the GM overruled it."""
        overruled = bool(self.about("overrule", finding.id))
        self._findings.setdefault(finding.id, replace(finding, overruled=overruled))
        return not overruled

    def on_order(self, kind: RulingKind, order: str, current: str, title: Text) -> list[Ruling]:
        """The rulings that hold for an order whose fingerprint is now `current`, oldest first.

        One made before the player changed the order waits for the GM to keep or drop it.
        """
        return [
            ruling
            for ruling in self.about(kind, order)
            if ruling.basis in ("", current) or self.ask(_changed(ruling, current, title)) == "keep"
        ]


def _changed(ruling: Ruling, current: str, title: Text) -> Question:
    return Question(
        id=f"ruling:{ruling.id}",
        text=say("ruling_outdated", order=title, ruling=say(f"ruling_{ruling.kind}")),
        options=(Option("keep", say("keep_ruling")), Option("drop", say("drop_ruling"))),
        order=ruling.subject,
        fingerprint=current,
    )
