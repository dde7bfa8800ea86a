"""Declarations that need no roll: hiring, the advance, gifts and exchanges."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from grammar.language.sentences import Clause, Phrase
from grammar.wasteland.declarations import GROUPS, RESOURCES, Amounts, Declaration, Purchase
from grammar.wasteland.meaning.goods import sides
from grammar.wasteland.meaning.mentions import Mention, mentions, sign_of
from grammar.wasteland.meaning.passage import Passage, amount_of, values_of
from grammar.wasteland.sentence.senses import WORKERS

_SKILL_OF_ACTION = {
    "attack": "war",
    "intimidate": "intimidation",
    "explore": "notice",
    "deal": "deals",
    "gamble": "gambling",
    "produce": "science",
    "heal": "medicine",
}


def hires(passage: Passage) -> list[Declaration]:
    counts: dict[str, int | None] = {}
    for clause, following in zip_longest(passage.clauses, passage.clauses[1:]):
        if following and is_only_a_count(following):
            clause = Clause([*clause.phrases, *following.phrases])  # "скауты, 2 чел."
        for group, count in _hired_in(clause):
            listed = clause.joined_by("comma") and len(clause.words) == 1  # "скаут, скаут, торговец"
            added = (listed or clause.joined_by("and", "plus")) and count and counts.get(group)
            counts[group] = (counts[group] or 0) + (count or 0) if added else counts.get(group) or count
    totals = [amount_of(phrase) for phrase in passage.phrases if _is_total(phrase)]
    if list(counts.values()) == [None] and totals:  # "двух специалистов - учёных"
        counts = dict.fromkeys(counts, totals[0])
    apiece = next((amount_of(p) for p in passage.stated(*WORKERS) if p.lead and p.lead[0].text == "по"), None)
    if apiece and sum(bool(amount_of(phrase)) for phrase in passage.stated(*WORKERS)) == 1:
        counts = dict.fromkeys(counts, apiece)  # "по два скаута и дельца"
    found = [
        Declaration("hire", passage.span, group, count=count) for group, count in counts.items() if count != 0
    ]
    if counts and not passage.has("or"):
        return found
    readings = found or [Declaration("hire", passage.span, group, count=1) for group in GROUPS]
    return [
        Declaration("unclear", passage.span, doubt="choice" if found else "vague", readings=tuple(readings))
    ]


def is_only_a_count(clause: Clause) -> bool:
    """As in "2 чел." and "количество: 2", but not "теперь их трое"."""
    plain = all(word.has("number", "times", "signed", "unit", "filler", "pause") for word in clause.words)
    return plain and clause.has("number", "times", "signed") and not clause.has("now")


def _hired_in(clause: Clause) -> Iterator[tuple[str, int | None]]:
    replaced = False  # "взамен погибшего скаута"
    for index, phrase in enumerate(clause.phrases):
        head = phrase.head
        replaced = (
            head.has("instead") or head.value("kind") == "help" or (replaced and not head.has("kind", "take"))
        )
        if not head.has(*WORKERS) or phrase.led_by("not", "without"):
            continue
        if (
            (not replaced and phrase.preposition not in ("to", "about", "from"))
            or (phrase.preposition == "to" and phrase.value("number"))
            or (phrase.preposition == "from" and head.text.isascii())
        ):
            yield (head.value("group") or head.values("role")[0]), _head_count(clause, index)
        replaced = False


def _head_count(clause: Clause, index: int) -> int | None:
    phrase = clause.phrases[index]
    if amount_of(phrase) is not None or sign_of(phrase):
        return amount_of(phrase) or abs(sign_of(phrase))
    one_of_many = phrase.head.is_("nominative") and any(map(_is_total, clause.before(phrase)))
    if phrase.head.is_("singular") and (one_of_many or any(word.text in ("a", "an") for word in phrase.lead)):
        return 1
    for other in (*clause.phrases[index + 1 : index + 3], *clause.phrases[max(0, index - 2) : index][::-1]):
        # "скаут - 2 шт.", "двух специалистов: скаутов"
        if (
            other.role != "goods"
            and not other.head.has(*WORKERS, "level")
            and not other.preposition
            and (count := amount_of(other)) is not None
        ):
            return count
    return 1 if phrase.head.is_("singular") else None


def _is_total(phrase: Phrase) -> bool:
    """As in "трёх специалистов: лейтенант и два скаута"."""
    return phrase.head.has("somebody") and bool(amount_of(phrase))


def advance(passage: Passage) -> Declaration:
    bought = [purchase for clause in passage.clauses for purchase in _purchases(clause, passage)]
    return Declaration("advance", passage.span, gives=_payment(passage), buys=tuple(dict.fromkeys(bought)))


def _purchases(clause: Clause, passage: Passage) -> Iterator[Purchase]:
    phrases = clause.phrases
    for index, phrase in enumerate(phrases):
        head = phrase.head
        if phrase.led_by("not", "without"):
            continue
        if head.has("own_edge") or head.has("own_hindrance"):
            yield Purchase(
                "edge" if head.has("own_edge") else "hindrance",
                values_of([phrase], "own_edge", "own_hindrance")[0],
            )
        elif head.has("attribute"):
            yield Purchase("attribute", head.values("attribute")[0], _die(phrases[index + 1 :]))
        elif head.has("own_skill", "skill", "action") and not head.is_("verb", "infinitive"):
            name = values_of([phrase], "own_skill", "skill", "action")[0]
            yield Purchase("skill", _SKILL_OF_ACTION.get(name, name), _die(phrases[index + 1 :]))
        elif head.has("edge", "hindrance") and not passage.has("own_edge", "own_hindrance"):
            typed = " ".join(
                word.typed for other in phrases[index + 1 :] for word in other.words if word.typed.isalpha()
            )
            yield Purchase("edge" if head.has("edge") else "hindrance", typed)


def _die(following: Sequence[Phrase]) -> int | None:
    """The last die before the next skill: "Война к6 -> к8"."""
    die = None
    for phrase in following[:5]:
        if phrase.head.has("attribute", "skill", "action", "own_skill"):
            break
        if phrase.head.has("die_or_cell"):
            die = int(phrase.head.text[1:])
    return die


def _payment(passage: Passage) -> Amounts:
    paid: Counter[str] = Counter()
    for clause in passage.clauses:
        each = next((index for index, word in enumerate(clause.words) if word.has("each")), None)
        if each is not None and not clause.has("resource"):
            numbers = [
                int(word.values("number")[0])
                for word in clause.words[max(0, each - 3) : each]
                if word.has("number")
            ]
            paid.update(dict.fromkeys(RESOURCES, numbers[-1] if numbers else 1))
    for mention in mentions(passage):
        index = mention.clause.phrases.index(mention.phrase)
        if index and mention.clause.phrases[index - 1].head.has("instead"):
            paid[mention.resource] -= _amount(mention) if paid[mention.resource] else 0
        else:
            paid[mention.resource] += _amount(mention)
    return tuple((resource, amount) for resource, amount in paid.items() if amount > 0)


def _amount(mention: Mention) -> int:
    return amount_of(mention.phrase) or abs(sign_of(mention.phrase)) or 1


def transfer(passage: Passage, *, swapped: bool) -> Declaration:
    """A gift or an exchange between factions. Both need the other party and every amount."""
    found = mentions(passage)
    gives, wants = sides(found) if swapped else (found, [])
    parties = values_of(passage.stated("party"), "party")
    span = passage.span
    readings = tuple(
        Declaration(
            "exchange" if swapped else "gift",
            span,
            party=party,
            gives=tuple((mention.resource, _amount(mention)) for mention in gives),
            wants=tuple((mention.resource, _amount(mention)) for mention in wants),
        )
        for party in tuple(parties) or (None,)
    )
    if len(parties) != 1:
        names = [word.typed for word in passage.strange if word.typed[:1].isupper()]
        return Declaration(
            "unclear",
            span,
            doubt="ambiguous_name" if parties else "unknown_name",
            readings=readings,
            word=names[-1] if names else None,
        )
    counted = all(amount_of(mention.phrase) or _is_one(mention.phrase) for mention in found)
    if counted and gives and (wants or not swapped) and not passage.has("or"):
        return readings[0]
    return Declaration("unclear", span, doubt="vague", readings=readings)


def _is_one(phrase: Phrase) -> bool:
    """The word "крышку" is one cap; "химию" and "ammo" are any amount."""
    countable = phrase.head.value("resource") != "chems" and not phrase.head.text.isascii()
    return phrase.led_by("unit") or (countable and not phrase.head.is_("plural"))
