"""How far a mood reaches: an "if", a "not" or a "next turn" governs more than its own clause."""

from collections.abc import Sequence
from itertools import pairwise

from grammar.language.mood import Mood, cancels, is_condition, is_current, mood_of, setting_of
from grammar.language.sentences import Clause, Phrase
from grammar.language.verbs import has_tense


def moods(
    clauses: Sequence[Clause], foci: Sequence[Phrase | None], *, question: bool, setting: Mood = Mood.LIVE
) -> list[Mood]:
    """The mood of each clause of a sentence. A clause's focus is the phrase that names its deed."""
    result = _in_order(clauses, foci, setting)
    if len(clauses) > 1:
        _apply_past(clauses, foci, result)
        _apply_verdicts(clauses, foci, result)
        _apply_regrets(clauses, foci, result)
    _apply_conditions(clauses, foci, result)
    if question:
        result = _as_question(clauses, result)
    _apply_plans(clauses, result)
    _apply_branches(clauses, result)
    return result


def _in_order(clauses: Sequence[Clause], foci: Sequence[Phrase | None], setting: Mood) -> list[Mood]:
    """Each clause's own mood, or the one that the clauses before it have set."""
    result: list[Mood] = []
    last = Mood.LIVE  # of the last clause outside brackets
    for index, (clause, focus) in enumerate(zip(clauses, foci, strict=True)):
        if _leaves(clause, focus, setting):
            setting = Mood.LIVE
        own = setting_of(clause)
        if Mood.PAST in (setting, own) and cancels(clause) and {setting, own} <= {None, Mood.LIVE, Mood.PAST}:
            own, setting = None, Mood.LIVE
        mood = own or (setting if setting is not Mood.LIVE else mood_of(clause, focus))
        if mood is Mood.LIVE and _leans_back(clause, focus, last):
            # "Круг порешил: атаману атаковать" tells of an order that may still stand.
            told = last is Mood.PAST and not any(foci[:index]) and not clauses[0].has("earlier")
            mood = Mood.NARRATED if told and focus and focus.head.is_("infinitive") else last
        if mood is Mood.LIVE and index and _is_content(clause, clauses[index - 1]):
            said = last is not Mood.LIVE or clauses[index - 1].has("plan", "scenery")
            mood = Mood.REPORTED if said else Mood.DOUBTFUL
        result.append(Mood.REPORTED if clause.aside and result[-1:] == [Mood.REPORTED] else mood)
        if not clause.aside:
            last = mood
            setting = own if own and _sets_for_the_rest(clause, focus, own) else setting
    return result


def _sets_for_the_rest(clause: Clause, focus: Phrase | None, own: Mood) -> bool:
    """The sentence "кубы кину завтра, скаут исследует..." puts off only the dice."""
    if clause.joined_by("relative"):
        return False
    if own is Mood.UNREAL and clause.verbs and not focus and not clause.has("if", "we"):
        return False  # "кто бы сомневался"
    only_a_time = all(verb.head.has("later") for verb in clause.verbs)
    return bool(focus) or only_a_time or own in (Mood.REPORTED, Mood.UNREAL)


def _is_content(clause: Clause, before: Clause) -> bool:
    """It is what somebody says, hopes or fears: "надеюсь, что ..."."""
    if clause.words[0].text == "как" and clause.verbs and before.has("scenery"):
        return True
    if not any(word.text == "что" for word in clause.joint) or before.has("order", "decide"):
        return False
    return before.has("plan", "scenery") or any(not verb.head.is_("first") for verb in before.verbs)


def _leaves(clause: Clause, focus: Phrase | None, setting: Mood) -> bool:
    """It comes back to the present from a memory, a plan or a rumour."""
    if setting is Mood.LIVE or clause.aside or not (focus or clause.verbs or clause.has("now", "group")):
        return False
    if clause.has("now") and setting is not Mood.REPORTED:
        return True
    if setting is Mood.REPORTED and not _is_about_us(clause):
        return False
    if setting is Mood.PAST:
        return is_current(clause)
    return clause.joined_by("but", "so") and not any(has_tense(phrase, "future") for phrase in clause.verbs)


def _is_about_us(clause: Clause) -> bool:
    """Anybody's "караванщики" may be in a rumour, but one specialist is the author's own."""
    own = any(phrase.head.is_("singular") for phrase in clause.headed("group"))
    return (
        own or clause.has("we", "ours", "order") or not any(verb.head.is_("third") for verb in clause.verbs)
    )


def _leans_back(clause: Clause, focus: Phrase | None, last: Mood) -> bool:
    """A clause with no verb of its own shares that of the one before: "не атакуем К5 и К6"."""
    if last is Mood.UNREAL and not focus and any(word.text == "тогда" for word in clause.joint):
        return True
    if clause.verbs or clause.joined_by("but", "so") or clause.has("now", "instead", "rather", "better"):
        return False
    if last in (Mood.NEGATED, Mood.CANCELLED):
        return clause.joined_by("and", "or") and not clause.joined_by("comma")
    if last is Mood.UNREAL and clause.joined_by("or"):
        return True
    english_verb = focus and focus.head.is_("bare", "progressive") and not focus.head.is_("infinitive")
    return not english_verb and (
        bool(focus and focus.head.is_("infinitive")) or clause.joined_by("and", "or", "purpose")
    )


def _apply_past(clauses: Sequence[Clause], foci: Sequence[Phrase | None], result: list[Mood]) -> None:
    """Words that open a sentence are in the time of its verb: "Там, за холмом, догорал закат"."""
    first = next((index for index, clause in enumerate(clauses) if clause.verbs or foci[index]), 0)
    if result and clauses[first].joined_by("relative"):
        return
    if result and result[first] is Mood.PAST and not any(foci[first:]):
        result[:first] = [Mood.PAST] * first


def _apply_verdicts(clauses: Sequence[Clause], foci: Sequence[Phrase | None], result: list[Mood]) -> None:
    """In "от развития и найма воздерживаемся" the verb at the end is also the first noun's."""
    for index in range(len(clauses) - 1, 0, -1):
        first, second, clause = foci[index - 1], foci[index], clauses[index]
        if not (first and second) or result[index].possible or result[index - 1] is not Mood.LIVE:
            continue
        paired = [word.has("and") for word in clause.joint] == [True] and second is clause.phrases[0]
        nouns = all(focus.head.is_("noun", "progressive") for focus in (first, second)) and not second.lead
        if paired and nouns and not clauses[index - 1].verbs:
            alone = len(clauses[index - 1].phrases) == 1 or not first.head.is_("nominative")
            result[index - 1] = result[index] if alone else Mood.DOUBTFUL


def _apply_regrets(clauses: Sequence[Clause], foci: Sequence[Phrase | None], result: list[Mood]) -> None:
    """The words "хочу атаковать, но нет патронов" may be no more than a wish."""
    for index, (clause, following) in enumerate(pairwise(clauses)):
        objection = (
            following.joined_by("but")
            and not foci[index + 1]
            and following.has("not", "later", "lack", "skip", "now")
        )
        if (
            objection
            and clause.has("need")
            and (focus := foci[index])
            and focus.head.is_("infinitive")
            and result[index] is Mood.LIVE
        ):
            result[index] = Mood.DOUBTFUL


def _apply_conditions(clauses: Sequence[Clause], foci: Sequence[Phrase | None], result: list[Mood]) -> None:
    """An "if" or a lone "maybe" governs the deeds after it, or if there are none, the one before."""
    deeds = [index for index, focus in enumerate(foci) if focus]
    for index, clause in enumerate(clauses):
        hedge = clause.has("undecided") or (clause.has("maybe", "modal") and len(clause.phrases) == 1)
        lone_maybe = hedge and not foci[index]
        supposed = is_condition(clause) or (not foci[index] and _is_threat(clause, clauses[index + 1 :]))
        if not (supposed or lone_maybe) or clause.aside:
            continue
        after = [deed for deed in deeds if deed > index]
        ends = all(later.aside or later.joined_by("and", "or") for later in clauses[index + 1 :])
        for deed in after or [deed for deed in deeds if deed < index and ends][-1:]:
            if result[deed] is Mood.LIVE and not (lone_maybe and deed > index + 1):
                verbs = clauses[deed].verbs
                dream = verbs and has_tense(verbs[0], "future") and verbs[0].head.is_("first")
                dream = dream or result[index] is Mood.PLAN
                result[deed] = Mood.PLAN if dream else Mood.DOUBTFUL if lone_maybe else Mood.CONDITIONAL


def _is_threat(clause: Clause, rest: Sequence[Clause]) -> bool:
    """A condition with no "if": "тронете К7 - атакуем", "будут крышки - наймём"."""
    verb = next((verb for verb in clause.verbs if verb.head.is_("future")), None)
    if not verb or not rest or not rest[0].joined_by("pause") or verb.head.is_("first"):
        return False
    return verb.head.is_("second") or (verb is clause.phrases[0] and has_tense(verb, "future"))


def _as_question(clauses: Sequence[Clause], result: list[Mood]) -> list[Mood]:
    """In "атакуем К5, можно?" only the end may be the question."""
    main = [index for index, clause in enumerate(clauses) if not clause.aside]
    starts = next((index for index in main if clauses[index].has("ask", "modal", "if", "or")), None)
    if starts is None:
        starts = main[-1] if main else 0
    elif clauses[starts].has("or"):
        starts = 0
    return [
        Mood.QUESTION if index >= starts else Mood.DOUBTFUL if mood is Mood.LIVE else mood
        for index, mood in enumerate(result)
    ]


def _apply_plans(clauses: Sequence[Clause], result: list[Mood]) -> None:
    """In "в следующий ход пойдём на I20 и наймём скаута" the hiring is planned as well."""
    for index, clause in enumerate(clauses[1:], 1):
        before = clauses[index - 1]
        planned = result[index - 1] is Mood.PLAN and not before.has("roll") and clause.joined_by("and")
        if result[index] is not Mood.LIVE or clause.has("now"):
            continue
        awaited = any(word.text == "тогда" for word in clause.joint) and any(
            verb.head.is_("future") for verb in before.verbs
        )
        if awaited and any(
            verb.head.is_("future") for verb in clause.verbs
        ):  # "Уберём урожай, тогда и наймём"
            result[index] = Mood.PLAN
        elif all(word.has("then") for word in before.words):  # "Потом, глядишь, наймём"
            if any(has_tense(verb, "future") for verb in clause.verbs):
                result[index] = Mood.PLAN
        elif planned:
            shares_will = clause.words[0].text.isascii() and clause.words[0].is_("bare")
            if shares_will or any(has_tense(verb, "future") for verb in clause.verbs):
                result[index] = Mood.PLAN


def _apply_branches(clauses: Sequence[Clause], result: list[Mood]) -> None:
    """In "лечит, если есть раны, иначе варит химию" neither task is sure."""
    if any(clause.has("otherwise") for clause in clauses) and any(clause.has("if") for clause in clauses):
        result[:] = [Mood.CONDITIONAL if mood is Mood.LIVE else mood for mood in result]
