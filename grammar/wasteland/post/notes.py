"""Whether a clause with no task of its own adds to the passage before it, or repeats its task."""

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.meaning.spending import is_only_a_count
from grammar.wasteland.meaning.targets import cells_in, cells_of
from grammar.wasteland.post.pieces import Gap, Piece
from grammar.wasteland.sentence.senses import WORKERS, is_slang

DETAILS = ("resource", "drug", "antirad", "double")


def both_aimed(passage: Passage, clause: Clause) -> bool:
    new = {cell.head.text for cell in cells_in(clause) if not (cell.head.has("weak_cell") and clause.verbs)}
    known = new and {cell.head.text for cell in cells_of(passage) if cell.preposition != "from"}
    return bool(known and new - known)


def adds_detail(current: Piece, new: Piece, gap: Gap) -> bool:
    """Whether a clause with no task says more of the passage."""
    clause, subject = new.passage.clauses[0], new.passage.subject
    if current.deed and current.deed.kind == "hire":
        return _adds_to_hire(current.passage, clause, gap)
    if both_aimed(current.passage, clause) and not clause.aside:
        return False
    if subject and not clause.aside and not subject.head.has("somebody"):
        return _is_same_specialist(current, clause, subject, gap)
    if gap is Gap.NONE:
        unknown_deed = any(is_slang(verb.head) and verb.head.is_("first") for verb in clause.verbs)
        return not (current.deed and unknown_deed and not clause.has(*DETAILS))
    if not current.deed or clause.has("stock", "all", "each") or len(clause.strange) > 3:
        return False
    return _is_note_on_goods(clause, listed=new.listed) or _is_note_on_target(clause, gap)


def _adds_to_hire(passage: Passage, clause: Clause, gap: Gap) -> bool:
    more = clause.has(*WORKERS) and not clause.verbs and not clause.has("cell", "stock", "vague", "order")
    if gap is Gap.NONE:
        return more or not clause.has(*WORKERS, "cell")
    if is_only_a_count(clause):
        return gap is Gap.SENTENCE or clause.has("pause")  # "Нанимаем скаутов. Двух."
    return more and (not passage.has(*WORKERS) or clause.joined_by("and", "plus") or clause.has("same"))


def _is_same_specialist(current: Piece, clause: Clause, subject: Phrase, gap: Gap) -> bool:
    """It names who does the task ("разведка К5, скаут Джо"), or what they take for it."""
    known = current.passage.subject
    if not known and gap is Gap.NONE:
        return not (current.deed and (clause.strange or _is_of_other_group(current.deed, subject)))
    groups = {one.head.value("group") or one.head.value("role") for one in (subject, known) if one}
    another = len(groups - {None}) > 1
    return clause.has(*DETAILS) and gap <= Gap.SENTENCE and not another and not subject.value("ordinal")


def _is_of_other_group(deed: Deed, subject: Phrase) -> bool:
    group = subject.head.value("group")
    return (
        bool(group and deed.choice.action) and GROUP_OF_ACTION.get(deed.choice.action or "", group) != group
    )


def _is_note_on_goods(clause: Clause, *, listed: bool) -> bool:
    if not clause.has(*DETAILS):
        return False
    if clause.has("cue", "signed", "double", "dose", "drug", "antirad", "arrow"):
        return True
    if clause.has("unit") and not clause.strange and not clause.verbs:
        return True  # "Патронов две единицы"
    terse = not clause.strange and not clause.has("number")
    return terse and (clause.has("preposition") or listed or len(clause.words) == 1)


def _is_note_on_target(clause: Clause, gap: Gap) -> bool:
    most_strange = 1 if gap is Gap.SENTENCE else 0
    return bool(cells_in(clause)) and not clause.has("home", "foe") and len(clause.strange) <= most_strange


def repeats_task(model: Piece, new: Piece) -> bool:
    """As in "Первый исследует Н9, второй - Н10", "и К6 тоже"."""
    clause = new.passage.clauses[0]
    if new.deed or not model.deed or model.deed.kind not in ("order", "help") or model.deed.choice.doubt:
        return False
    if (
        any(not verb.head.has("go", "take") for verb in clause.verbs)
        or len(clause.strange) > 1
        or clause.has("stock", "home", "vague")
    ):
        return False
    if (
        clause.strange
        and not clause.aside
        and not (
            clause.strange[0].typed.istitle() or clause.has("group", "ordinal") or clause.joined_by("and")
        )
    ):
        return False  # "на К6 радиация"
    subject, known = new.passage.subject, model.passage.subject
    if (
        subject
        and subject.head.has("group")
        and subject.head.value("group") != (model.passage.carried if known else None)
        and not model.heading
    ):
        return False
    if subject and subject.head.value("role") not in (
        None,
        GROUP_OF_ACTION.get(model.deed.choice.action or ""),
    ):
        return False
    if not new.mood.possible and new.mood is not model.mood:
        return False
    return bool(cells_in(clause)) or bool(subject and (model.heading or clause.has("same", "resource")))
