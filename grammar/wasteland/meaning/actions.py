"""Which of the actions a passage names."""

from typing import NamedTuple

from grammar.language.sentences import Phrase
from grammar.wasteland.declarations import Doubt
from grammar.wasteland.meaning.mentions import mentions
from grammar.wasteland.meaning.passage import Passage, values_of
from grammar.wasteland.meaning.targets import AIMED, cells_of
from grammar.wasteland.vocabulary import Vocabulary

# What a specialist beside a resource is there to do: "делец - крышки".
_FOR_GOODS = {"dealer": "deal", "scientist": "produce", "trader": "barter"}


class Choice(NamedTuple):
    actions: tuple[str, ...] = ()  # with a doubt, the candidates
    phrase: Phrase | None = None
    doubt: Doubt | None = None
    hinted: bool = False  # by everyday words alone

    @property
    def action(self) -> str | None:
        return self.actions[0] if self.actions and not self.doubt else None


def group_of(passage: Passage) -> str | None:
    subject = passage.subject
    return subject.head.value("group") if subject else None


def choose_action(passage: Passage, vocabulary: Vocabulary) -> Choice:
    if not passage.borrowed and not passage.has("action", "skill", "hint", "resource", "wound"):
        return Choice()
    group = group_of(passage)
    # "после налёта" and "о торговле" only mention a task.
    passing = ("about",) if passage.has("group", "role", "kind", "cell") else ("about", "with", "from")
    named = [
        phrase
        for phrase in passage.stated("action", "skill")
        if phrase.preposition not in passing and not (phrase.lead and phrase.lead[0].text == "from")
    ]
    alone = len(named) == 1 and not named[0].lead and not passage.has("or", "slash")
    if alone and group in (None, vocabulary.groups[_action(named[0])]):
        return Choice((_action(named[0]),), named[0])
    if all(phrase.preposition in ("to", "for", "on") and phrase.head.is_("noun") for phrase in named):
        hinted = _hinted(passage, vocabulary)
        # In "делает химию для лечения" healing is only the purpose.
        if not named or (
            hinted.action == "produce"
            and hinted.phrase
            and hinted.phrase.head.has("hint")
            and any(m.phrase.head.start < named[0].head.start for m in mentions(passage))
        ):
            return hinted
    own = [phrase for phrase in named if vocabulary.groups[_action(phrase)] == group]
    if group and not own:
        hinted = _hinted(passage, vocabulary)
        if hinted.action and hinted.phrase and hinted.phrase.head.has("hint"):
            return hinted
        return Choice(tuple(values_of(named, "action", "skill")), named[0], "conflict")
    others = set(values_of(passage.stated("group"), "group")) - {group}
    if own and any(
        (vocabulary.groups[_action(phrase)] in others and not phrase.lead)
        or _stands_apart(phrase, own[0], passage)
        for phrase in named
        if phrase not in own
    ):
        return Choice(tuple(values_of(named, "action", "skill")), named[0], "conflict")
    offered = [phrase for phrase in passage.stated("hint") if passage.clause_of(phrase).joined_by("or")]
    alternatives = tuple(dict.fromkeys((*values_of(named, "action", "skill"), *values_of(offered, "hint"))))
    if len(alternatives) > 1 and passage.has("or", "slash"):
        return Choice(alternatives, named[0], "choice")
    return _foremost(own or named, passage)


def _stands_apart(task: Phrase, own: Phrase, passage: Passage) -> bool:
    """Another group's task in an earlier clause is no mere purpose or remark."""
    clause = passage.clause_of(task)
    other = passage.clause_of(own)
    return task.head.start < own.head.start and clause is not other and not (clause.aside or other.aside)


def _action(phrase: Phrase) -> str:
    return phrase.head.value("skill") or phrase.head.values("action")[0]


def _foremost(named: list[Phrase], passage: Passage) -> Choice:
    """A skill's name outweighs a verb, and a main clause outweighs a purpose."""
    skills = [phrase for phrase in named if phrase.head.has("skill") and phrase.head.text != "внимание"]
    main = [
        phrase
        for phrase in named
        if not passage.clause_of(phrase).joined_by("purpose", "relative", "so")
        and not phrase.head.is_("gerund")
        and not phrase.preposition
    ]
    for phrases in (
        named,
        [
            phrase
            for phrase in skills
            if phrase in main
            or passage.clause_of(phrase).aside
            or phrase.head.is_("instrumental")
            or phrase.preposition in ("via", "with")
        ],
        main,
        [phrase for phrase in main if phrase.head.is_("verb")] if not passage.has("and") else [],
    ):
        if len({_action(phrase) for phrase in phrases}) == 1:
            verbs = [phrase for phrase in phrases if phrase.head.is_("verb")]
            return Choice((_action(phrases[0]),), (verbs or phrases)[0])
    return Choice(tuple(dict.fromkeys(map(_action, named))), named[0], "conflict")


def _hinted(passage: Passage, vocabulary: Vocabulary) -> Choice:
    group = group_of(passage)
    roles = values_of(passage.stated("group"), "group") or values_of(passage.stated("role"), "role")
    subject = passage.subject
    likely = group or (subject and subject.head.value("role")) or (roles[0] if roles else passage.carried)
    hints: dict[str, Phrase] = {}
    for phrase in passage.stated("hint"):
        epithet = phrase.head.has("role") and phrase.head.is_("adjective") and not cells_of(passage)
        if epithet or passage.clause_of(phrase).has("nobody"):
            continue  # "торговый дом", "стрелять некому"
        for action in phrase.head.values("hint"):
            its_group = vocabulary.groups[action]
            if group not in (None, its_group) or not _is_borne_out(
                action, phrase, passage, its_group == likely
            ):
                continue
            known = hints.setdefault(action, phrase)
            if phrase.head.is_("verb") and not known.head.is_("verb", "infinitive"):
                hints[action] = phrase
    if own := {action: phrase for action, phrase in hints.items() if vocabulary.groups[action] == likely}:
        hints = own
    actions = _likeliest(list(hints), passage)
    if actions:
        doubt: Doubt | None = "choice" if len(actions) > 1 else "vague" if _is_vague(passage) else None
        return Choice(actions, hints.get(actions[0]) or hints["diplomacy"], doubt, hinted=True)
    return _implied(passage, likely)


def _is_vague(passage: Passage) -> bool:
    """The "как обычно" of "учёный, как обычно, варит химию" leaves nothing open."""
    routine = passage.has("resource", "cell", "wound") and all(
        phrase.head.has("routine") for phrase in passage.stated("vague")
    )
    return passage.has("vague") and not routine


def _is_borne_out(action: str, phrase: Phrase, passage: Passage, by_its_group: bool) -> bool:
    goods = bool(mentions(passage))
    if goods and action in AIMED and phrase.head.value("cue") == "use" and not cells_of(passage):
        return False  # "выкурит химию"
    by_its_group = by_its_group and not phrase.head.has("group")
    if action == "produce":
        if phrase.head.has("action") and not by_its_group:
            return False
        idle_verb = phrase.head.has("do", "go") or phrase.head.text.startswith("turn")
        return (goods and not passage.has("wound")) or (
            by_its_group and not idle_verb and not passage.has("wound")
        )
    if by_its_group:
        return True
    aimed = bool(cells_of(passage)) or passage.has("place", "party")
    if action in AIMED:
        return aimed
    if action == "barter":
        return goods or (aimed and phrase.head.value("cue") != "swap")
    return action == "heal" and passage.has("wound")


def _likeliest(actions: list[str], passage: Passage) -> tuple[str, ...]:
    if passage.has("or"):
        return tuple(actions)
    swap = len({mention.resource for mention in mentions(passage)}) > 1
    if swap and "diplomacy" in actions:
        return ("barter",)  # "договаривается: трофеи на патроны"
    for winner, loser in (("espionage", "explore"), ("gamble", "deal"), ("heal", "produce")):
        if winner in actions and loser in actions:
            actions.remove(loser)
    return tuple(actions)


def _implied(passage: Passage, group: str | None) -> Choice:
    """No word names the task, but what it is done with does."""
    wounds = passage.stated("wound")
    if group == "scientist" and wounds:
        return Choice(("heal",), wounds[0], hinted=True)
    goods = [
        mention
        for mention in mentions(passage)
        if not mention.phrase.value("signed")
        and mention.link not in ("under", "with")
        and (mention.cue not in ("use", "sell") or (group in ("trader", None) and mention.cue == "sell"))
        and mention.phrase.head.has("resource")
    ]
    if not goods or _is_vague(passage) or passage.has("idle"):
        return Choice()
    first = goods[0].phrase
    if group in _FOR_GOODS:
        return Choice((_FOR_GOODS[group],), first, hinted=True)
    if (
        group is None
        and first is passage.phrases[0]
        and goods[0].resource == "chems"
        and first.head.is_("nominative")
        and not any(mention.link for mention in goods)
        and not first.value("number")
    ):
        return Choice(("produce",), first, hinted=True)
    if (
        group is None
        and len({mention.resource for mention in goods}) == 2
        and any(mention.link in ("on", "for", "arrow") or mention.cue == "sell" for mention in goods)
        and bool(cells_of(passage))
    ):
        return Choice(("barter",), first, hinted=True)
    return Choice()
