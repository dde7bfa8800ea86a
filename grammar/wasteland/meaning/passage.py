"""The clauses that make one declaration, and who and what they name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from grammar.language.sentences import Clause, Phrase
from grammar.language.words import Word
from grammar.span import Span
from grammar.wasteland.sentence.senses import TASKS, WORKERS

_PEOPLE = frozenset({*WORKERS, "somebody", "ordinal"})


@dataclass(slots=True, eq=False)
class Passage:
    clauses: list[Clause] = field(default_factory=list)
    carried: str | None = None  # the group that a heading or an earlier sentence named
    borrowed: Phrase | None = None  # the task that it leaves out: "второй - К20"

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for clause in self.clauses for phrase in clause.phrases]

    @property
    def span(self) -> Span:
        spans = [clause.span for clause in self.clauses]
        return Span(min(span.start for span in spans), max(span.end for span in spans))

    @property
    def verbs(self) -> list[Phrase]:
        return [verb for clause in self.clauses for verb in clause.verbs]

    @property
    def strange(self) -> list[Word]:
        return [word for clause in self.clauses for word in clause.strange]

    @property
    def staffed(self) -> bool:
        """Its subject is a specialist: "скаут", or "второй" where the group is known."""
        subject = self.subject
        return bool(subject and (subject.head.has("group") or (subject.head.has("ordinal") and self.carried)))

    def has(self, *tags: str) -> bool:
        for clause in self.clauses:  # noqa: SIM110 - as in `Word.has`
            if not clause.tags.isdisjoint(tags):
                return True
        return False

    def stated(self, *tags: str) -> list[Phrase]:
        """The phrases with such a head that are neither denied nor a note on a modifier."""
        found: list[Phrase] = []
        for clause in self.clauses:
            if not clause.tags.isdisjoint(tags):
                found += stated(clause, *tags)
        return [*found, self.borrowed] if self.borrowed and self.borrowed.head.has(*tags) else found

    def clause_of(self, phrase: Phrase) -> Clause:
        return next((clause for clause in self.clauses if phrase in clause.phrases), self.clauses[0])

    @property
    def subject(self) -> Phrase | None:
        tasked = False
        for clause in self.clauses:
            found = subject_of(clause)
            # Once the task is named, "химию оставляем учёным" brings in nobody new.
            if found and not (tasked and clause.verbs and not found.head.is_("nominative")):
                return found
            tasked = tasked or clause.has(*TASKS)
        return None


def stated(clause: Clause, *tags: str) -> Iterator[Phrase]:
    if "signed" not in clause.tags:
        yield from (phrase for phrase in clause.headed(*tags) if not phrase.led_by("not", "without"))
        return
    note = False
    for phrase in clause.phrases:
        # "+1 за помощь второго скаута" explains a number and declares nothing.
        signed = phrase.led_by("signed")
        note = (
            signed or (note and not phrase.lead) or (note and phrase.role == "specialist")
        ) and not phrase.head.is_("verb")
        note = note and (signed or phrase.role != "place")
        if phrase.head.has(*tags) and not note and not phrase.led_by("not", "without"):
            yield phrase


def subject_of(clause: Clause) -> Phrase | None:
    """The specialist who is to act, not one who is attacked, healed or helped."""
    if clause.tags.isdisjoint(_PEOPLE):
        return None
    acted = False
    for phrase in clause.phrases:
        head = phrase.head
        if phrase.led_by("signed"):
            return None
        if not head.senses:
            continue
        if head.has("group", "role", "somebody") and phrase.preposition in (
            None,
            "from" if not acted else None,
        ):
            only_object = (
                head.is_("accusative") or head.text.isascii() or not head.is_("nominative", "instrumental")
            )
            if not (acted and only_object):
                return phrase
        elif head.has("ordinal") and not acted and not phrase.lead and phrase is clause.phrases[0]:
            return phrase
        acted = acted or (head.has(*TASKS) or (head.has("hint") and not head.has("go")))
    return None


def has_own_doer(clause: Clause) -> bool:
    """Somebody is named before its verb, if only by a name or a word that no list has."""
    verb = next((verb for verb in clause.verbs if verb.head.is_("third")), None)
    return verb is not None and any(
        not phrase.preposition
        and (phrase.head.has(*WORKERS) or not phrase.head.senses)
        and (phrase.head.is_("nominative") or phrase.head.typed.istitle())
        for phrase in clause.before(verb)
    )


def label_of(phrase: Phrase | None) -> str | None:
    """Which specialist it is: a number or a name."""
    if phrase is None:
        return None
    figure = next((word.value("number") for word in phrase.tail if word.has("number")), None)
    return phrase.value("ordinal") or figure or phrase.value("name")


def amount_of(phrase: Phrase) -> int | None:
    amount = phrase.value("times") or phrase.value("number")
    return int(amount) if amount else None


def values_of(phrases: Sequence[Phrase], *tags: str) -> list[str]:
    """The different values that their heads have under these tags, in order."""
    return list(
        dict.fromkeys(value for phrase in phrases for tag in tags for value in phrase.head.values(tag))
    )
