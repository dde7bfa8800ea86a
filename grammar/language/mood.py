"""Whether a clause orders something now, or denies, asks, recalls, plans or supposes it."""

from enum import Enum, auto

from grammar.language.sentences import Clause, Phrase
from grammar.language.verbs import governor, has_tense


class Mood(Enum):
    LIVE = auto()
    NEGATED = auto()
    CANCELLED = auto()
    QUESTION = auto()
    PAST = auto()
    PLAN = auto()
    UNREAL = auto()  # what could be, and the "if" of a condition
    REPORTED = auto()  # news, and other people's words
    # These three may be orders, and only the author knows.
    CONDITIONAL = auto()
    DOUBTFUL = auto()
    NARRATED = auto()  # "пошёл исследовать": a tale in the past tense of what starts now

    @property
    def uncertain(self) -> bool:
        return self in (Mood.CONDITIONAL, Mood.DOUBTFUL, Mood.NARRATED)

    @property
    def possible(self) -> bool:
        return self is Mood.LIVE or self.uncertain


_SETTINGS = (("earlier", Mood.PAST), ("later", Mood.PLAN), ("hearsay", Mood.REPORTED), ("would", Mood.UNREAL))
_SAME_IN_THE_PAST = ("hit", "beat", "cut", "put", "set", "let", "bet", "hurt")
_SETTERS = frozenset({*dict(_SETTINGS), "suppose", "then"})


def setting_of(clause: Clause) -> Mood | None:
    """The time or voice that the clause's own words set, for itself and for what follows."""
    if clause.tags.isdisjoint(_SETTERS) and len(clause.words) > 1:
        return None
    for tag, mood in _SETTINGS:
        for phrase in clause.headed(tag):
            if tag == "hearsay" and phrase.led_by("signed", "preposition"):
                continue
            # "как в прошлый ход" and "раны с прошлого хода" date something else.
            bare = phrase.head.text == "вчера" and not any(
                verb.head.is_("present", "future") for verb in clause.verbs
            )
            current = clause.has("now", "vague") or (is_current(clause) and not bare) or phrase.led_by("like")
            if tag != "earlier" or not current:
                return mood
    if [word.text for word in clause.words] == ["было"]:  # "Было: ... Стало: ..."
        return Mood.REPORTED
    if clause.words[0].has("suppose") and not clause.joint and (clause.has("pause") or clause.has("group")):
        return Mood.UNREAL  # "Say my scout explores K7"
    if not clause.has("then"):
        return None
    future = any(has_tense(phrase, "future") for phrase in clause.verbs)
    last = clause.words[-1]
    put_off = last.has("then") and not last.has("onward") and len(clause.words) > 1  # "разведка потом"
    return Mood.PLAN if (future or put_off) and not clause.has("now") else None


def cancels(clause: Clause) -> bool:
    return clause.has("cancel") and any(not phrase.led_by("not") for phrase in clause.headed("cancel"))


def is_condition(clause: Clause) -> bool:
    return clause.has("if") or (
        clause.has("when") and any(_is_awaited(verb, clause) for verb in clause.verbs)
    )


def _is_awaited(verb: Phrase, clause: Clause) -> bool:
    """As in "как вернётся", but not "поможет как второй лейтенант"."""
    return has_tense(verb, "future") and any(
        word.has("when") and word.start < verb.head.start for word in clause.words
    )


def is_current(clause: Clause) -> bool:
    if clause.verbs:
        return any(
            not has_tense(verb, "past") and verb.head.text not in _SAME_IN_THE_PAST for verb in clause.verbs
        )
    return any(phrase.head.is_("infinitive") and not phrase.head.text.isascii() for phrase in clause.phrases)


def mood_of(clause: Clause, focus: Phrase | None) -> Mood:
    """By its own words, where nothing has set its time. `focus` is the phrase that names its deed."""
    if cancels(clause):
        return Mood.CANCELLED
    if is_condition(clause) or (
        clause.words[0].has("ask") and (clause.has("modal") or clause.words[0].text in ("кто", "когда"))
    ):
        return Mood.UNREAL
    if clause.has("ask") and any(word.text == "ли" for word in clause.words):
        return Mood.UNREAL
    verb = governor(clause, focus)
    if (
        clause.has("chat")
        and (focus is None or not focus.head.is_("verb"))
        and not (verb and verb.head.is_("present") and not verb.head.has("chat"))
    ):
        return Mood.REPORTED
    if clause.has("not", "without", "nobody", "skip", "idle") and _negated(clause, focus, verb):
        return Mood.NEGATED
    if past := _past(clause, focus, verb):
        return past
    if focus is not verb or focus is None:
        if clause.has("plan") and not any(
            p.head.is_("gerund") and p.head.has("about_to") for p in clause.phrases
        ):
            return Mood.PLAN
        if clause.has("modal") and focus:
            asks = clause.words[0].has("modal") and clause.has("ours", "we")  # "could my scout ..., please"
            return Mood.DOUBTFUL if asks else Mood.UNREAL
    return Mood.DOUBTFUL if clause.has("maybe", "undecided") else Mood.LIVE


def _past(clause: Clause, focus: Phrase | None, verb: Phrase | None) -> Mood | None:
    if verb is None:
        if (
            focus
            and focus.head.is_("noun")
            and (
                clause.words[0].has("outcome")
                or any(not phrase.preposition for phrase in clause.headed("outcome"))
            )
            and not clause.has("need")
        ):
            return Mood.PAST
        if focus and _is_done(focus):
            return Mood.NARRATED  # "нанят скаут"
        if focus and focus.head.is_("nominative") and any(map(_is_verdict, clause.after(focus))):
            return Mood.PAST if clause.has("already") else Mood.NARRATED  # "разведка сделана"
        described = clause.words[0].is_("participle") and clause.joint and not clause.words[0].text.isascii()
        if described and (focus is None or focus.preposition):
            return Mood.NARRATED if focus and focus.preposition == "on" else Mood.PAST
        if not (focus and focus.preposition and any(map(_is_done, clause.phrases))):
            return None
        return Mood.NARRATED if clause.has("go") else Mood.PAST  # "скаут отправлен на разведку"
    if not has_tense(verb, "past"):
        return None
    if focus is None or focus is verb:
        return Mood.PAST
    if focus.head.is_("infinitive") and (
        clause.has("decide") or (clause.has("order") and verb.head.has("cue"))
    ):
        return None
    begun = verb.head.has("go", "order", "decide") or (
        focus.head.is_("infinitive") and (not verb.head.senses or verb.head.value("cue") == "use")
    )
    return Mood.NARRATED if begun else Mood.PAST


def _is_verdict(phrase: Phrase) -> bool:
    head = phrase.head
    return head.is_("participle") and not (
        head.is_("adjective") or head.text.isascii() or head.has("order", "cue", "plan")
    )


def _is_done(phrase: Phrase) -> bool:
    """A participle that stands for the verb: "за атаку списано два патрона"."""
    return (
        phrase.head.is_("participle")
        and not phrase.head.is_("adjective")
        and not phrase.head.has("order", "go", "do")
    )


def _negated(clause: Clause, focus: Phrase | None, verb: Phrase | None) -> bool:
    if any(not phrase.led_by("not") for phrase in clause.headed("skip", *(() if focus else ("idle",)))):
        return focus is None or focus is not verb
    if focus is None:
        if clause.words[0].text in ("don't", "dont", "never"):
            return True
        denied = (phrase for phrase in clause.phrases if phrase is verb or phrase.head.has("go"))
        return any(phrase.led_by("not") for phrase in denied)
    if focus.led_by("not", "without") or any(
        p.head.start < focus.head.start for p in clause.headed("nobody")
    ):
        return True
    if clause.words[0].text == "neither":
        return True
    if focus is verb:
        return False
    index = clause.phrases.index(focus)
    # In "let's not wait: attack" the denial ends at the colon.
    start = max(
        (at for at, phrase in enumerate(clause.phrases[:index]) if phrase.head.text == ":"), default=0
    )
    if focus.head.text.isascii() and any(
        p.led_by("not") and p.role == "other" for p in clause.phrases[start:index]
    ):
        return True
    for phrase in clause.phrases[start:]:
        if phrase.led_by("not") and (phrase is verb or phrase.head.has("go", "do", "need", "plan", "order")):
            return not any(other.role == "goods" for other in clause.phrases[index:])
    last = clause.phrases[-1]
    return last.head.has("not", "nobody") and not any(p.role == "goods" for p in clause.phrases[index:])
