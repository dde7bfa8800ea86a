"""Whether a clause goes on with the passage before it, or begins another."""

from grammar.language.mood import Mood
from grammar.language.sentences import Clause
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.meaning.actions import group_of
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.growth import RAISED
from grammar.wasteland.meaning.mentions import mentions
from grammar.wasteland.meaning.passage import Passage, has_own_doer
from grammar.wasteland.meaning.targets import AIMED, cells_in, cells_of
from grammar.wasteland.post.notes import DETAILS, adds_detail, both_aimed
from grammar.wasteland.post.pieces import Gap, Piece
from grammar.wasteland.sentence.senses import AT_HOME, TASKS, WORKERS

_TRAITS = ("edge", "hindrance", "attribute", "own_edge", "own_hindrance")
_BOUGHT = ("raise", "take", "learn", "shed", "die_or_cell", *_TRAITS)


def takes_back(current: Piece, new: Piece, gap: Gap) -> bool:
    """As in "Развитие, пожалуй, пропустим": the verdict on a bare task comes after it."""
    clause = new.passage.clauses[0]
    if (
        gap is not Gap.NONE
        or not current.deed
        or new.deed
        or any(other.verbs for other in current.passage.clauses)
    ):
        return False
    if clause.strange or clause.has(
        *DETAILS, *WORKERS, "somebody", "all", "cell", "roll", "signed", "learn", "wound", "kind", "stock"
    ):
        return False
    if clause.aside and not clause.has("skip", "later", "do", "go"):
        return False
    return new.mood in (Mood.NEGATED, Mood.PLAN) or (
        len(clause.words) == 1 and clause.has("not", "nobody") and not clause.aside
    )


def continues(current: Piece, new: Piece, gap: Gap) -> bool:
    clause = new.passage.clauses[0]
    if gap is Gap.PARAGRAPH or (clause.has("rather", "better") and (new.deed or cells_in(clause))):
        return False
    if new.opening and gap is not Gap.NONE and _has_verb(clause) and clause.has(*DETAILS):
        return False  # "Приняв химию, Корвин атакует" is not a note on the order before
    if not current.mood.possible:
        # What follows "отменяю:" or "не атакуем" may say which order is meant.
        return (
            gap is Gap.NONE
            and not new.deed
            and (new.mood is current.mood and not clause.verbs)
            and not clause.joined_by("but", "and")
        )
    if current.deed and current.deed.kind == "advance" and _belongs_to_advance(new, gap, current.heading):
        return new.mood.possible
    if not new.mood.possible:
        return False
    if gap is Gap.NONE and clause.joined_by("or"):
        return True
    hiring = current.deed and current.deed.kind == "hire"
    # After "нанимаем", "за 4 крышки" is a price and "1 торг." a trader.
    priced = new.deed and new.deed.choice.hinted and new.deed.phrase.preposition == "for"
    counted = new.deed and new.deed.phrase.head.has("role") and new.deed.phrase.led_by("number")
    if new.deed and not (hiring and (priced or counted)):
        return _shares_deed(current, new, new.deed, gap)
    return adds_detail(current, new, gap)


def _has_verb(clause: Clause) -> bool:
    return any(phrase.head.is_("verb", "gerund", "progressive", "infinitive") for phrase in clause.phrases)


def _belongs_to_advance(new: Piece, gap: Gap, heading: bool) -> bool:
    clause, deed = new.passage.clauses[0], new.deed
    if clause.has(*WORKERS, "cell", "weak_cell", "again") or (
        clause.has("stock") and not clause.has("cue", "raise")
    ):
        return False
    if deed and deed.kind != "order":
        return deed.kind == "advance"
    bought = clause.has(*_BOUGHT)
    if deed and deed.phrase.head.has("action") and deed.phrase.head.is_("verb"):
        return False
    if deed and not deed.choice.hinted:
        chosen = gap is Gap.SENTENCE and any(not verb.head.has("do", "go") for verb in clause.verbs)
        close = gap is Gap.NONE or heading or chosen
        return bought or (close and clause.has("skill") and not clause.has("resource"))
    if gap is not Gap.NONE and len(clause.strange) > 1 and not bought:
        return False
    paid = clause.has("resource", "each") and not (
        deed and deed.phrase.head.has("hint") and deed.phrase.head.value("cue") != "sell"
    )
    return bought or clause.has(*RAISED) or paid or (gap is Gap.NONE and not deed)


def _shares_deed(current: Piece, new: Piece, deed: Deed, gap: Gap) -> bool:
    """Whether a clause with a task of its own still belongs to the passage."""
    if current.deed is None:
        return _gives_task(current, new, deed, gap)
    clause, passage = new.passage.clauses[0], current.passage
    subject, known = new.passage.subject, passage.subject
    glossed = clause.aside and deed.kind == "hire" and not clause.has(*WORKERS) and passage.has(*WORKERS)
    if glossed or _completes_barter(current, new, deed):
        return True
    if gap > Gap.SENTENCE or both_aimed(passage, clause):
        return False
    if (
        current.deed.kind == "help"
        and has_own_doer(clause)
        and not (clause.aside or clause.joined_by("relative"))
    ):
        return False
    if deed.kind != "order" or current.deed.kind not in ("order", "help"):
        return _same_kind(current.deed, deed, clause, gap, bool(subject and known))
    if subject and subject.head.has("group", "ordinal") and (known or not _same_group(current.deed, deed)):
        return False
    if _is_other_groups_task(current, clause, deed):
        return False
    if gap is Gap.NONE and deed.choice.action not in (*AIMED, "barter") and _both_stocked(passage, clause):
        return False
    return _elaborates(current.deed, deed, clause, gap)


def _is_other_groups_task(current: Piece, clause: Clause, deed: Deed) -> bool:
    """As in "барыга дружит с Т2, док лечит": it cannot be this specialist's, or has a doer of its own."""
    action = current.deed and current.deed.choice.action
    group = group_of(current.passage) or GROUP_OF_ACTION.get(action or "")
    if not group or GROUP_OF_ACTION.get(deed.choice.action or "", group) == group:
        return False
    head = deed.phrase.head
    staffed = bool(group_of(current.passage))
    if staffed and head.has("action") and head.is_("verb") and not deed.choice.hinted:
        return True
    named = head.has(*TASKS, "hint")
    if has_own_doer(clause) and not clause.aside and (named or clause.has(*WORKERS)):
        return True
    if clause.aside or not named:
        return False
    if clause.joined_by("purpose", "relative", "so") or head.is_("gerund"):
        return False
    # Each names a whole task: "варит химию, торг с М6".
    whole = (
        staffed
        or (current.deed and not current.deed.choice.hinted)
        or current.passage.has("resource", "wound")
    )
    if not deed.choice.hinted:
        return bool(whole) and (staffed or len(clause.phrases) > 1 or action in AT_HOME)
    return action in AT_HOME and bool(cells_in(clause)) and not cells_of(current.passage)


def _completes_barter(current: Piece, new: Piece, deed: Deed) -> bool:
    """As in "Бартер с Е8" and, in a line below, "получаем: крышки"."""
    if not current.deed or current.deed.choice.action != "barter" or not deed.choice.hinted:
        return False
    if new.passage.subject or cells_of(new.passage) or not deed.phrase.head.has("cue", "resource"):
        return False
    return 0 < len(mentions(new.passage)) <= 2 - len(mentions(current.passage))


def _gives_task(current: Piece, new: Piece, deed: Deed, gap: Gap) -> bool:
    """The passage has named a specialist or a cell, and this is what for."""
    clause, passage = new.passage.clauses[0], current.passage
    subject, known = new.passage.subject, passage.subject
    if subject and known and subject.head.has("group") and known.head.has("group", "ordinal"):
        return current.heading and subject.head.value("group") == known.head.value("group")
    if deed.kind == "hire" and not clause.has(*WORKERS):
        return gap <= Gap.SENTENCE and bool(known) and not passage.verbs and not passage.has("stock", "cell")
    # "Скаут идёт на К5. Задача - разведка", and a form that is filled in line by line.
    goes_on = bool(known and not subject and passage.has("cell") and not clause.verbs and not new.bulleted)
    if (gap is not Gap.NONE and not goes_on) or both_aimed(passage, clause):
        return False
    if gap is not Gap.NONE:
        return deed.kind == "order" and GROUP_OF_ACTION.get(deed.choice.action or "") == passage.carried
    if known and known.head.has("group") and deed.kind != "help":
        theirs = new.passage.carried and not (clause.verbs and deed.phrase.head.is_("first"))
        return deed.kind == "order" and bool(deed.choice.doubt or theirs)
    return bool(known or cells_in(passage.clauses[-1]) or passage.has("order"))


def _both_stocked(passage: Passage, clause: Clause) -> bool:
    """Each has its task and its goods: "сделка на патроны, сделка на химию"."""
    whole = all(part.has("resource") and part.has("action", "skill") for part in (passage, clause))
    return whole and not clause.aside and not clause.joined_by("pause", "so", "purpose")


def _same_kind(first: Deed, second: Deed, clause: Clause, gap: Gap, two_subjects: bool) -> bool:
    kinds = {first.kind, second.kind}
    if gap is not Gap.NONE:
        paid = second.kind == "benny" and first.kind in ("soak", "reroll") and len(clause.words) == 1
        return paid or (kinds == {"hire"} and not first.phrase.head.is_("verb"))
    if "benny" in kinds:
        return bool(kinds & {"soak", "reroll"})
    if first.kind == "order" and second.kind == "help":
        return (
            not two_subjects
            and not clause.has(*WORKERS, "ordinal", "somebody")
            and not clause.joined_by("but", "and")
            and not clause.before(second.phrase)
        )
    if second.kind == "order":
        aimed_apart = first.kind in ("soak", "hire") and cells_in(clause)
        if first.kind == "advance" or aimed_apart or (has_own_doer(clause) and not clause.aside):
            return False
        return (
            clause.joined_by("purpose", "relative")
            or clause.aside
            or (second.choice.hinted and not clause.has(*WORKERS, "cell") and first.kind != "hire")
        )
    return len(kinds) == 1 and not two_subjects and not clause.has("party")


def _same_group(first: Deed, second: Deed) -> bool:
    return bool(set(first.choice.actions) & set(second.choice.actions)) or first.choice.hinted


def _elaborates(first: Deed, second: Deed, clause: Clause, gap: Gap) -> bool:
    same = bool(set(first.choice.actions) & set(second.choice.actions))
    if gap is Gap.SENTENCE:
        return same or (second.choice.hinted and not cells_in(clause) and not second.phrase.head.has("hint"))
    if (
        same
        or clause.aside
        or clause.joined_by("purpose", "relative", "so")
        or second.phrase.head.is_("gerund")
    ):
        return True
    if second.choice.hinted:
        return not (second.choice.action in ("produce", "heal") and second.phrase.head.has("hint")) and not (
            cells_in(clause) and first.choice.action in ("produce", "heal")
        )
    skill_alone = (
        len(clause.phrases) == 1
        and clause.has("skill")
        and first.phrase.head.is_("verb")
        and first.choice.action in ("explore", "attack")
    )
    return (
        (first.kind == "help" and not first.choice.actions)
        or (first.choice.hinted and not second.phrase.head.is_("first"))
        or skill_alone
    )
