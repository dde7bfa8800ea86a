"""What is spent on a bonus: a dose of chems, anti-radiation drugs, double ammo."""

from itertools import pairwise

from grammar.language.sentences import Clause
from grammar.wasteland.meaning.mentions import WITH_GOODS, Mention, is_declined, sign_of
from grammar.wasteland.meaning.passage import Passage, amount_of


def boosts(passage: Passage, action: str | None, found: list[Mention]) -> tuple[str, ...]:
    antirad = passage.has("antirad") and _antirad(passage)
    # A chem named beside anti-radiation drugs is their price, unless it has its own +1.
    dose = any(is_dose(m, action, found) and (not antirad or sign_of(m.phrase) == 1) for m in found)
    doubled = action == "attack" and doubles_ammo(passage, found)
    return ("antirad",) * antirad + ("chems",) * dose + ("double_ammo",) * doubled


def _antirad(passage: Passage) -> bool:
    return any(
        not is_declined(clause, index)
        for clause in passage.clauses
        for index, phrase in enumerate(clause.phrases)
        if phrase.head.has("antirad") and sign_of(phrase) >= 0
    )


def is_dose(mention: Mention, action: str | None, found: list[Mention]) -> bool:
    if mention.resource != "chems":
        return False
    phrase, clause = mention.phrase, mention.clause
    index = clause.phrases.index(phrase)
    near = clause.phrases[max(0, index - 2) : index + 3]
    plus_one = sign_of(phrase) == 1 or any(sign_of(other) == 1 and other.role != "goods" for other in near)
    if (
        sign_of(phrase) == 1
        or mention.link == "under"
        or (
            plus_one
            and (mention.cue in (None, "use") or clause.has("take"))
            and not clause.has("action", "hint")
        )
    ):
        return True
    marked = (
        phrase.head.has("drug")
        or clause.joined_by("plus")
        or any(word.has("dose") for other in near for word in other.words)
    )
    if action == "heal":  # which spends a chem in any case
        return marked or plus_one
    if action not in WITH_GOODS:
        if any(other.head.value("kind") == "gift" for other in clause.phrases) or (
            phrase.led_by("ours", "theirs") and mention.cue != "use"
        ):
            return False
        owner = clause.phrases[index - 1].head if index and not phrase.lead else None
        # "склад химии" is a place.
        scenery = (
            owner
            and owner.is_("noun")
            and (not owner.senses or owner.has("stock", "site"))
            and phrase.head.text != "химия"
        )
        taken_along = mention.cue == "buy" and clause.has("take") and not clause.joined_by("purpose")
        return (taken_along or mention.cue not in ("want", "buy")) and (
            marked or mention.cue == "use" or not (scenery or mention.link == "for")
        )
    return _is_dose_among_goods(mention, action, found, marked)


def _is_dose_among_goods(mention: Mention, action: str | None, found: list[Mention], marked: bool) -> bool:
    others = [other for other in found if other.resource != "chems"]
    paired = any(other.clause is mention.clause for other in others)
    # A dealer may be high "on jet", but "a deal on chems" is for them.
    english_on = mention.link == "on" and mention.phrase.head.text.isascii()
    following = mention.clause.after(mention.phrase)[:1]
    if english_on and any(phrase.head.has("action") and not phrase.lead for phrase in following):
        return False  # "on chems production"
    if mention.link == "with" or (english_on and (others or marked or action != "deal")):
        return not (action == "barter" and mention.cue in ("buy", "sell") and len(found) <= 2)
    if mention.cue == "use":
        pays = action == "barter" and paired and len(found) == 2
        return not pays and mention.link not in ("on", "in", "arrow", "to")
    if mention.phrase.head.has("drug"):
        made = (
            action == "produce"
            and not mention.link
            and any(
                other.head.has("action", "hint") and other.head.is_("verb", "infinitive")
                for other in mention.clause.phrases
            )
        )
        made = made or (
            action != "barter"
            and not mention.link
            and len(found) == 1
            and not mention.clause.joint
            and not mention.clause.aside
        )
        return mention.cue is None and not made and not (action == "barter" and paired and len(found) == 2)
    return (marked and mention.cue not in ("want", "buy", "swap")) or (
        sign_of(mention.phrase) == -1 and action != "barter"
    )


def doubles_ammo(passage: Passage, found: list[Mention]) -> bool:
    if any(_is_second_unit(mention) for mention in found if mention.resource == "ammo"):
        return True
    for clause, following in pairwise(passage.clauses):  # "патронов, 2 шт."
        counted = following.has("unit") and [amount_of(phrase) for phrase in following.phrases] == [2]
        if counted and any(m.resource == "ammo" and m.phrase is clause.phrases[-1] for m in found):
            return True
    return any(_doubled(clause) for clause in passage.clauses if clause.has("double", "times"))


def _is_second_unit(mention: Mention) -> bool:
    phrase, clause = mention.phrase, mention.clause
    before = clause.before(phrase)[-2:]
    extra = phrase.led_by("fresh") or any(p.role == "other" and p.head.has("dose") for p in before[-1:])
    # "-2 патрона" are spent; "-2 патроны" is the penalty for having none.
    spent = sign_of(phrase) == -2 and phrase.head.text == "патрона"
    near = [phrase, *(other for other in (*before, *clause.after(phrase)[:2]) if other.role == "other")]
    return extra or spent or any(2 in (amount_of(other), sign_of(other)) for other in near)


def _doubled(clause: Clause) -> bool:
    # In "пуль не беречь: двойной расход" the denial ends at the colon.
    pauses = [index for index, phrase in enumerate(clause.phrases) if phrase.head.has("pause")]
    if pauses and any(word.has("double") for phrase in clause.phrases[pauses[-1] :] for word in phrase.words):
        clause = Clause(clause.phrases[pauses[-1] :]) if clause.has("not", "without") else clause
    if clause.has("not", "without") and any(
        phrase.head.has("not")
        or (
            phrase.led_by("not", "without")
            and phrase.role != "place"
            and phrase.head.value("resource") != "chems"
            and not phrase.head.has("drug")
        )
        for phrase in clause.phrases
    ):
        return False
    resources = {phrase.head.value("resource") for phrase in clause.headed("resource")}
    if clause.has("double"):
        return (
            "ammo" in resources
            or clause.has("spending")
            or (not resources and not clause.strange and not clause.has("dose", "drug"))
        )
    return clause.has("spending") and not resources
