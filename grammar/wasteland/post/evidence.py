"""Whether a task named in a post is ordered. Most of a post is story and table talk."""

from enum import IntEnum

from grammar.language.verbs import has_tense
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.targets import AIMED, cells_of
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.post.signs import Signs, has_a_doer, is_framed, is_impersonal, named_doer, signs_of
from grammar.wasteland.post.speakers import is_somebody_elses
from grammar.wasteland.sentence.senses import WORKERS

_ABOUT_DICE = ("wild", "explosion", "reroll", "damage", "benny")
_IN_A_LIST = (
    "filler",
    "pause",
    "number",
    "signed",
    "die_or_cell",
    "dice",
    "roll",
    "now",
    "order",
    "cue",
    "resource",
    "wound",
    "site",
    "action",
    "skill",
    "drug",
    "somebody",
    "role",
    "learn",
    "same",
    "again",
    "then",
    "do",
    "ordinal",
    "arrow",
)


class Evidence(IntEnum):
    NONE = 0
    FAINT = 1  # enough to ask, in a post that gives other orders
    SOME = 2  # enough to ask
    ENOUGH = 3


def _grade(enough: object = False, some: object = False, faint: object = False) -> Evidence:
    return (
        Evidence.ENOUGH if enough else Evidence.SOME if some else Evidence.FAINT if faint else Evidence.NONE
    )


def weigh(piece: Piece, deed: Deed, *, essay: bool) -> Evidence:
    """`essay`: the whole post is mostly words that no order needs."""
    passage, signs = piece.passage, signs_of(piece, deed, essay=essay)
    if is_somebody_elses(passage, signs.clause, signs.verb or deed.phrase):
        return Evidence.NONE
    if passage.borrowed:
        return Evidence.ENOUGH
    if deed.kind in _ABOUT_DICE:
        evidence = _of_die(signs)
    elif deed.kind not in ("order", "help"):
        evidence = _of_spending(signs)
    elif cells_of(passage) or passage.has("place", "party"):
        evidence = _of_aimed_task(signs)
    else:
        evidence = _of_task_at_home(signs)
    evidence = max(min(evidence, _ceiling(signs)), _floor(signs))
    # The specialist whose task it is was named just before.
    expected = passage.carried and passage.carried in map(GROUP_OF_ACTION.get, deed.choice.actions)
    return Evidence.SOME if evidence is Evidence.FAINT and (expected or passage.has("vague")) else evidence


def _floor(signs: Signs) -> Evidence:
    """The least that a task's own name shows, however much story surrounds it."""
    clause, focus = signs.clause, signs.deed.phrase
    if signs.essay or signs.topic:
        return Evidence.NONE
    if signs.deed.kind in _ABOUT_DICE:
        return _grade(some=clause.has("cell") and signs.strange < 2 and not focus.preposition)
    if signs.deed.choice.hinted:
        concrete = signs.passage.has("cell", "resource", "wound")
        return _grade(some=concrete and signs.passage.has(*WORKERS) and signs.strange < 2, faint=concrete)
    if signs.passage.has("cell") and signs.verb and signs.verb.head.is_("present"):
        return Evidence.SOME
    if focus is not clause.phrases[0] or focus.lead or signs.verb:
        return _grade(faint=signs.verb is focus or signs.staffed)
    glossed = clause.aside and not clause.strange  # "держим удар (поглощение)"
    detailed = signs.passage.has("cue", "dice", "die_or_cell", "signed") and not signs.passage.has("table")
    return _grade(
        glossed, some=detailed and signs.passage.has("resource", "dice", "signed", "kind"), faint=True
    )


def _ceiling(signs: Signs) -> Evidence:
    """The most that such wording can show, whatever the task."""
    focus, verb = signs.deed.phrase, signs.verb
    if signs.prose and not has_a_doer(signs):
        return (
            Evidence.FAINT
            if verb and not signs.topic and focus.head.has("action", "skill")
            else Evidence.NONE
        )
    habitual = signs.clause.has("habit") and verb and not verb.head.is_("first")
    if habitual and not signs.passage.has("cell", "place", "party", "now", "order"):
        return Evidence.FAINT
    if focus.head.told or is_framed(signs) or is_impersonal(signs):
        return Evidence.SOME
    # A rule book defines, in long lines that never say who or where: "Химия - нужна для ...".
    nameless = not signs.passage.has(
        *WORKERS, "cell", "weak_cell", "die_or_cell", "place", "party", "now", "order"
    )
    if signs.essay and nameless and not (verb and verb.head.is_("first", "imperative", "third")):
        levelled = signs.passage.has("level") and signs.passage.has("number", "ordinal")
        return Evidence.FAINT if signs.prose else _grade(levelled, some=True)
    if signs.staffed or signs.passage.has("now", "order"):
        return Evidence.ENOUGH
    someday = signs.prose and verb and has_tense(verb, "future") and not verb.head.text.isascii()
    return Evidence.SOME if someday and signs.clause.joint else Evidence.ENOUGH


def _of_die(signs: Signs) -> Evidence:
    passage = signs.passage
    concrete = (
        passage.has("group", "cell", "roll") or signs.deed.choice.actions or len(passage.stated("kind")) > 1
    )
    if signs.verb and signs.verb.head.is_("imperative") and not signs.verb.head.is_("first"):
        return Evidence.FAINT  # advice to the other players
    if signs.deed.phrase.head.has("again") and len(passage.stated("kind")) == 1 and not passage.has("roll"):
        return Evidence.SOME  # "we try again" may be a new order
    terse = signs.bare and signs.verb in (None, signs.deed.phrase)
    return _grade(
        concrete and (terse or (signs.ordered and signs.strange < 2)),
        some=signs.ordered and signs.bare and passage.has("cue"),
        faint=signs.ordered or terse,
    )


def _of_aimed_task(signs: Signs) -> Evidence:
    focus, verb = signs.deed.phrase, signs.verb
    if signs.staffed or (signs.ordered and not signs.topic):
        return Evidence.ENOUGH
    if signs.topic:
        return _grade(some=signs.ordered or signs.strange < 2, faint=True)
    if verb is None and signs.deed.choice.hinted and not focus.head.is_("infinitive", "progressive"):
        opens = focus is signs.clause.phrases[0] or signs.passage.subject
        return _grade(opens and signs.strange < 2, some=not signs.strange, faint=True)  # "К9 - мой союзник"
    if verb is None and focus.head.is_("noun") and not signs.passage.subject:
        return _grade(signs.strange < 3 and not (signs.prose and focus.preposition), some=True)
    # Ghouls who attack may be the player's own people, or their neighbours.
    natives = verb and any(
        phrase.head.has("site") and phrase.head.is_("nominative") and not phrase.lead
        for phrase in signs.clause.before(verb)
    )
    subject = signs.passage.subject
    if subject and subject.head.has("role") and subject.head.is_("plural") and signs.deed.choice.hinted:
        return _grade(signs.strange < 2 and not signs.prose, some=True)  # they may be anybody's people
    far_fetched = signs.deed.choice.hinted and signs.strange > 2
    return _grade(signs.passage.subject or not (natives or far_fetched), some=True)


def _of_task_at_home(signs: Signs) -> Evidence:
    passage, deed, strange = signs.passage, signs.deed, signs.strange
    if signs.topic:
        assigned = (
            passage.staffed and deed.phrase.preposition in ("on", "to", "in") and not deed.choice.hinted
        )
        brief = strange < 2
        return _grade(
            assigned and brief, some=(signs.staffed or signs.ordered) and brief, faint=not deed.choice.hinted
        )
    if deed.kind == "help":
        tasked = deed.choice.actions or len(passage.stated(*WORKERS, "ordinal")) > 1
        helper = signs.staffed or passage.carried
        return _grade(
            helper and (tasked or strange < 2), some=tasked, faint=helper or deed.phrase is signs.verb
        )
    needs_target = deed.choice.actions[0] in AIMED
    concrete = passage.has("site", "foe") if needs_target else passage.has("resource", "wound", "drug")
    if (
        not signs.staffed
        and not passage.has("role")
        and ((needs_target and passage.has("all")) or deed.choice.actions == ("barter",))
    ):
        # "Продам патроны" with no trader and no cell is an offer to the other players.
        return _grade(some=signs.ordered and strange < 2, faint=True)
    if (
        needs_target
        and not concrete
        and deed.phrase.preposition
        and not passage.carried
        and not passage.has("go")
    ):
        return _grade(some=signs.bare, faint=True)  # "проверь мой бросок на атаку"
    if deed.choice.hinted:
        return _of_hint(signs, needs_target=needs_target, concrete=concrete)
    if signs.staffed:
        # "Наши торговцы славятся тем, что торгуют честно"
        habit = signs.prose and signs.verb and signs.verb.head.is_("plural") and not signs.ordered
        return _grade(concrete or (not habit and (not needs_target or strange < 3)), some=True)
    if deed.phrase.head.has("skill") and needs_target and not concrete and (strange or not signs.ordered):
        return Evidence.NONE  # "Внимание!"
    if signs.verb or deed.phrase.head.is_("infinitive", "bare", "progressive"):
        anybody = passage.carried or passage.has("role", "order") or named_doer(signs.clause, deed.phrase)
        if signs.ordered or anybody:
            # With neither a specialist nor a target, it may be said to another player.
            concrete = concrete and (strange < 2 or signs.verb in (None, deed.phrase) or bool(anybody))
            plain = strange < 2 if anybody else not (strange or needs_target)
            return _grade(concrete or plain, some=strange < 4, faint=True)
        if passage.has("vague") or (signs.prose and not concrete and strange > 1):
            return Evidence.NONE  # "кто-то играет в карты"
        return _grade(not needs_target and (concrete or not strange), some=not strange, faint=True)
    if deed.phrase.head.has("skill") and needs_target and not concrete:
        return Evidence.NONE  # "Внимание!"
    # "Атака - лучшая защита" says more than the name of a task.
    named_only = all(phrase is deed.phrase or phrase.head.has(*_IN_A_LIST) for phrase in passage.phrases)
    return _grade(
        named_only or (concrete and strange < 2 and not needs_target), some=signs.ordered, faint=True
    )


def _of_hint(signs: Signs, *, needs_target: bool, concrete: bool) -> Evidence:
    staffed, strange = signs.staffed, signs.strange
    if not signs.deed.phrase.head.has("hint"):  # only goods or wounds imply the task
        known_verb = not signs.verb or signs.verb.head.senses
        return _grade(
            staffed and known_verb and not strange, some=staffed and known_verb and strange < 2, faint=staffed
        )
    anybody = (
        signs.passage.carried or signs.passage.has("role") or named_doer(signs.clause, signs.deed.phrase)
    )
    if concrete and (staffed or signs.ordered or anybody):
        return _grade(staffed or not needs_target, some=True)
    if concrete and not needs_target and signs.verb is signs.deed.phrase:
        named = strange == 1 and signs.clause.strange[0].start < signs.verb.head.start and not signs.prose
        return _grade(not strange or named, some=strange < 3, faint=True)  # "Хайзенберг варит химию"
    return _grade(staffed and not strange and not needs_target, some=staffed and strange < 2)


def _of_spending(signs: Signs) -> Evidence:
    passage, focus, ordered, strange = signs.passage, signs.deed.phrase, signs.ordered, signs.strange
    if focus.preposition and signs.clause.has("lack"):
        return Evidence.NONE  # "на развитие не хватает"
    if focus.preposition == "to" and signs.clause.has("need", "stock") and not passage.has(*WORKERS):
        return Evidence.FAINT  # "для развития нужна химия"
    if signs.topic and not ordered:
        return _grade(some=focus.head.has("level") and focus.preposition == "to", faint=strange < 2)
    match signs.deed.kind:
        case "hire" if not passage.has("kind"):
            return _grade((ordered or not signs.verb) and strange < 3, some=ordered, faint=True)
        case "hire":
            concrete = passage.has(*WORKERS)
        case "advance":
            of_home = (ordered or signs.verb is focus) and passage.has("site", "home") and strange < 2
            concrete = of_home or passage.has("level", "attribute", "skill", "edge", "resource", "each")
        case "soak":
            concrete = passage.has("wound") or len(passage.stated("kind")) > 1
        case _:
            return _grade(ordered or passage.has("party", "double"))
    plain = not strange and (ordered or not signs.verb)
    return _grade(
        concrete or plain,
        some=ordered and strange < 3,
        faint=focus.head.has("kind") and not focus.preposition,
    )
