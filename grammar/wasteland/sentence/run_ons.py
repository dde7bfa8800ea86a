"""Where one order ends and the next begins with no comma between them."""

from dataclasses import dataclass
from itertools import pairwise

from grammar.language.sentences import Clause, Phrase
from grammar.language.words import Word
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.sentence.senses import TASKS


@dataclass(slots=True)
class _Run:
    """What the phrases since the last cut have named."""

    task: Phrase | None = None
    worker: bool = False  # as the subject
    staffed: bool = False  # or as the means: "скаутом смотрю"
    place: bool = False
    replacing: bool = False  # it began with "вместо"

    def note(self, phrase: Phrase) -> None:
        head = phrase.head
        if not self.task and (head.has(*TASKS) or (head.has("hint") and self.staffed)):
            self.task = phrase
        self.worker = self.worker or _is_subject(phrase)
        self.staffed = self.staffed or self.worker or (head.has("group") and head.is_("instrumental"))
        self.place = self.place or head.has("cell")
        self.replacing = self.replacing or (head.has("instead") and not self.task)


def split_run_on(clause: Clause) -> list[Clause]:
    """As in "скаут исследует к19 лейт атакует х18", "вместо атаки запугиваем"."""
    starts, run = [0], _Run()
    if len(clause.phrases) < 2 or not clause.has(*TASKS, "hint"):
        return [clause]
    for index, phrase in enumerate(clause.phrases):
        if not phrase.head.senses:
            continue
        next_cell = (run.task or len(starts) > 1) and _is_next_cell(clause, index)
        if next_cell or _starts_another(run, clause, index):
            starts.append(index)
            run = _Run()
        run.note(phrase)
    if len(starts) == 1:
        return [clause]
    return [
        Clause(clause.phrases[start:end], () if start else clause.joint, clause.aside)
        for start, end in pairwise([*starts, len(clause.phrases)])
    ]


def _is_subject(phrase: Phrase) -> bool:
    return phrase.head.has("group", "ordinal") and phrase.head.is_("nominative") and not phrase.preposition


def _starts_another(run: _Run, clause: Clause, index: int) -> bool:
    phrase = clause.phrases[index]
    if not run.task:  # "в J7 отдаём химию учёный делает патроны"
        ours = run.place and any(verb.head.is_("first") for verb in clause.before(phrase))
        opens = phrase.head.has("then") or (phrase.head.has("group") and _is_subject(phrase))
        return ours and opens and _task_after(clause, index)
    task = run.task.head
    head = phrase.head
    if (head.has("then") or (head.has("slash") and run.place)) and _task_after(clause, index):
        return True
    new_worker = _is_subject(phrase) and (run.worker or run.place or run.replacing)
    if (new_worker and not task.has("kind") and _task_after(clause, index)) or _has_own_task(
        task, clause, index
    ):
        return True
    if not task.has("kind") and _brings_in_helper(clause, index):
        return True
    if not head.has(*TASKS):
        return False
    if head.value("kind") == "hire" and head.is_("bare") and not phrase.lead and run.worker:
        return True
    if run.replacing or (head.is_("verb") and task.is_("verb")):
        return True
    named = head.is_("noun") and head.is_("nominative") and not phrase.lead
    return named and run.place and _place_after(clause, index)


def _brings_in_helper(clause: Clause, index: int) -> bool:
    """As in "... with the second one backing him up" and "... второй хелп"."""
    phrase, following = clause.phrases[index], clause.phrases[index : index + 3]
    if phrase.preposition == "with":
        return any(
            other.head.value("kind") == "help" and other.head.is_("progressive") for other in following
        )
    helps = any(other.head.value("kind") == "help" for other in following[1:2])
    return helps and phrase.head.has("ordinal") and not phrase.lead


def _has_own_task(earlier: Word, clause: Clause, index: int) -> bool:
    """A specialist in any case, and straight after it a task that is theirs, as the earlier one is not."""
    phrase, following = clause.phrases[index], clause.phrases[index + 1 : index + 2]
    group = phrase.head.value("group") or phrase.head.value("role")
    if not group or phrase.preposition or earlier.has("kind") or group in _groups_of(earlier):
        return False
    return any(group in _groups_of(task.head) for task in following)


def _groups_of(task: Word) -> set[str | None]:
    return {GROUP_OF_ACTION.get(action) for tag in ("action", "skill", "hint") for action in task.values(tag)}


def _is_next_cell(clause: Clause, index: int) -> bool:
    """As in "скауты исследуют н1 н2 н3"."""
    before, phrase = clause.phrases[index - 1], clause.phrases[index]
    several = any(worker.head.is_("plural") for worker in clause.headed("group"))
    return several and before.head.has("cell") and phrase.head.has("cell") and not phrase.lead


def _task_after(clause: Clause, index: int) -> bool:
    return any(phrase.head.has(*TASKS, "hint", "idle") for phrase in clause.phrases[index + 1 : index + 5])


def _place_after(clause: Clause, index: int) -> bool:
    following = clause.phrases[index + 1 : index + 3]
    return any(phrase.head.has("cell") for phrase in following) or clause.phrases[index].head.value(
        "kind"
    ) in ("hire", "advance")
