"""A passage becomes declarations. Whatever is not understood whole becomes a question."""

from dataclasses import replace

from grammar.wasteland.declarations import GROUPS, Declaration, Doubt
from grammar.wasteland.meaning import spending
from grammar.wasteland.meaning.actions import Choice, group_of
from grammar.wasteland.meaning.boosts import doubles_ammo
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.goods import goods_of
from grammar.wasteland.meaning.kinds import kinds_of
from grammar.wasteland.meaning.mentions import WITH_GOODS, mentions
from grammar.wasteland.meaning.passage import Passage, label_of, values_of
from grammar.wasteland.meaning.rivals import rival_readings
from grammar.wasteland.meaning.targets import AIMED, Aim, aim_of
from grammar.wasteland.sentence.senses import WORKERS, is_slang
from grammar.wasteland.vocabulary import Vocabulary

_MOST_READINGS = 6


def declare(passage: Passage, deed: Deed, vocabulary: Vocabulary) -> list[Declaration]:
    match deed.kind:
        case "hire":
            return spending.hires(passage)
        case "advance":
            return [spending.advance(passage)]
        case "gift" | "exchange":
            return [spending.transfer(passage, swapped=deed.kind == "exchange")]
        case "defend":
            doubled = doubles_ammo(passage, mentions(passage))
            return [Declaration("defend", passage.span, boost=("double_ammo",))] if doubled else []
        case "benny" | "soak":
            return [Declaration(deed.kind, passage.span)]
        case "order":
            return [_order(passage, deed.choice, vocabulary)]
        case _:
            return [_about_a_task(passage, deed, vocabulary)]


def _order(passage: Passage, choice: Choice, vocabulary: Vocabulary) -> Declaration:
    aim = aim_of(passage, choice.actions[0], vocabulary)
    readings = _orders(passage, choice.actions, aim, vocabulary)
    doubt = choice.doubt or aim.doubt
    if not doubt and choice.action in AIMED and not aim.cells and passage.has("vague"):
        doubt = "vague"  # "атакуем кого-нибудь"
    has_goods = choice.action in WITH_GOODS or passage.has("resource")
    if not doubt and has_goods and goods_of(passage, choice.action).doubtful:
        doubt = "choice"
    if not doubt and (rivals := rival_readings(passage, readings[0])):
        doubt, readings = "detail", [*rivals, *readings]
    if doubt == "conflict" and (group := group_of(passage)):
        readings += _orders(passage, _actions_of(group, vocabulary), aim, vocabulary)
    return doubted(passage, doubt, readings, aim.word) if doubt else readings[0]


def _orders(
    passage: Passage, actions: tuple[str, ...], aim: Aim, vocabulary: Vocabulary
) -> list[Declaration]:
    orders = []
    for action in actions:
        goods, group = goods_of(passage, action), vocabulary.groups[action]
        worker = passage.subject or next(
            (p for p in passage.stated("group") if p.head.value("group") == group), None
        )
        orders += [
            Declaration(
                "order",
                passage.span,
                group,
                action,
                cell,
                goods.give,
                goods.want,
                goods.boost,
                specialist=label_of(worker),
            )
            for cell in aim.cells[:_MOST_READINGS] or (None,)
        ]
    return orders


def _actions_of(group: str | None, vocabulary: Vocabulary) -> tuple[str, ...]:
    return tuple(action for action, its_group in vocabulary.groups.items() if its_group == group)


def _about_a_task(passage: Passage, deed: Deed, vocabulary: Vocabulary) -> Declaration:
    """Help, a wild die, an explosion, a reroll or damage: each may say which task it belongs to."""
    aim = aim_of(passage, deed.choice.action, vocabulary)
    target = aim.cells[0] if len(aim.cells) == 1 and not aim.doubt else None
    if deed.kind == "damage":
        worker = passage.subject or next(iter(passage.stated(*WORKERS)), None)
        found = Declaration("damage", passage.span, target=target, specialist=label_of(worker))
    else:
        found = _with_task(Declaration(deed.kind, passage.span, target=target), passage, deed, vocabulary)
    if deed.choice.doubt == "conflict" and deed.kind == "help" and len(deed.choice.actions) == 1:
        return doubted(passage, "conflict", [found])
    strange = passage.strange
    if (
        deed.kind == "wild"
        and not found.group
        and len(strange) == 1
        and strange[0].is_("plural")
        and strange[0].is_("noun", "bare")
    ):
        return doubted(
            passage, "vague", [replace(found, group=group) for group in GROUPS]
        )  # it may be a group
    if deed.kind in ("reroll", "explosion") and not found.group and _is_of_something_unknown(deed, passage):
        return doubted(passage, "vague", [found, *(replace(found, group=group) for group in GROUPS)])
    if aim.cells and aim.doubt and deed.kind != "wild":
        return doubted(passage, aim.doubt, [replace(found, target=cell) for cell in aim.cells], aim.word)
    return found


def _is_of_something_unknown(deed: Deed, passage: Passage) -> bool:
    """As in "переброс лутки": the slang after it is likely to be the task."""
    following = passage.clause_of(deed.phrase).after(deed.phrase)[:1]
    return any(is_slang(phrase.head) and not phrase.lead for phrase in following)


def _with_task(found: Declaration, passage: Passage, deed: Deed, vocabulary: Vocabulary) -> Declaration:
    workers = passage.stated(*WORKERS)
    named = values_of(workers, "group")
    of_task = list(dict.fromkeys(vocabulary.groups[action] for action in deed.choice.actions))
    groups = [group for group in named if group in of_task] or named or (of_task if len(of_task) == 1 else [])
    group = group_of(passage) or next(iter(groups or values_of(workers, "role")), passage.carried)
    action = deed.choice.action if group in of_task else None
    found = replace(
        found, group=group, action=action, specialist=label_of(passage.subject or next(iter(workers), None))
    )
    if deed.kind == "help":
        after = [
            p for p in passage.phrases if p.head.start > deed.phrase.head.start and p is not passage.subject
        ]
        helped = next(
            (p for p in after if p.preposition != "from" and (p.head.has(*WORKERS) or p.value("ordinal"))),
            None,
        )
        helper = passage.subject or next((p for p in workers if p is not helped), None)
        return replace(
            found,
            specialist=label_of(helper),
            helped=deed.phrase.tail[0].value("ordinal") if deed.phrase.tail else label_of(helped),
            boost=goods_of(passage, action).boost,
        )
    others = [item.kind for item in kinds_of(passage) if item.kind != deed.kind]
    continued = [kind for kind in ("damage", "soak", "wild", "reroll") if kind in others]
    if deed.kind == "explosion":  # its "rolling again" is the explosion itself
        again = [
            item for item in kinds_of(passage) if item.kind == "reroll" and item.phrase.head.has("again")
        ]
        continued = [kind for kind in continued if kind != "reroll" or not again]
    if deed.kind == "wild":  # "атака и урон" lists what its group does
        continued = [kind for kind in continued if kind != "reroll" and not passage.has("and")]
    if action in WITH_GOODS and not (goods := goods_of(passage, action)).doubtful:
        found = replace(found, give=goods.give, want=goods.want)
    if not continued:
        helps = "help" in values_of(passage.stated("kind"), "kind") and not passage.has("and")
        return replace(found, continues="help") if helps else found
    if continued[0] in ("damage", "soak"):
        found = replace(found, action=None)
    return replace(found, continues=continued[0])


def not_understood(passage: Passage, vocabulary: Vocabulary) -> Declaration:
    """A question about a passage that names no task, with the tasks that it could be."""
    aim = aim_of(passage, None, vocabulary)
    workers = passage.stated(*WORKERS)
    group = group_of(passage) or next(iter(values_of(workers, "group", "role")), passage.carried)
    hinted = tuple(values_of(passage.stated("hint"), "hint"))
    actions = (
        _actions_of(group, vocabulary)
        or hinted
        or (("explore", "attack", "espionage", "barter") if aim.cells else ())
    )
    strange = [word for word in passage.strange if word.typed.isalpha()]
    verbs = [word for word in strange if word.is_("verb", "infinitive")]
    word = verbs[0] if verbs else strange[0] if len(strange) == 1 else None
    doubt: Doubt = "vague" if passage.has("vague") else "unknown_word" if word else "no_action"
    found = doubted(
        passage,
        doubt,
        _orders(passage, actions, aim, vocabulary),
        word.typed if word and doubt != "vague" else None,
    )
    return replace(found, group=group, target=aim.cells[0] if len(aim.cells) == 1 and not aim.doubt else None)


def readings_of(found: list[Declaration]) -> list[Declaration]:
    return [reading for declaration in found for reading in declaration.readings or (declaration,)]


def doubted(
    passage: Passage, doubt: Doubt, readings: list[Declaration], word: str | None = None
) -> Declaration:
    likely = tuple(dict.fromkeys(readings))[:_MOST_READINGS]
    return Declaration("unclear", passage.span, doubt=doubt, readings=likely, word=word)
