"""What looks like an order although it names no known task. The GM is asked about it."""

from grammar.language.sentences import Phrase
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.meaning.targets import cells_in, cells_of
from grammar.wasteland.post.speakers import is_somebody_elses


def looks_like_order(passage: Passage, *, listed: bool, prose: bool) -> bool:
    verbs = passage.verbs
    clause = passage.clauses[0]
    if _calls_on_specialist(passage):
        return True
    doer = passage.staffed or (passage.subject and not passage.has("scenery"))
    if doer and passage.has("vague") and not passage.has("theirs", "idle", "ignored"):
        return True
    if verbs and all(verb.head.has("scenery") for verb in verbs) and not passage.has("order", "level"):
        return False
    # With no verb to go by, "make the raiders pay" has no subject.
    foreign = not _is_commanding(passage) and is_somebody_elses(
        passage, clause, (verbs or clause.phrases[-1:])[0]
    )
    counted = (
        passage.has("stock")
        and not passage.has("vague")
        and not any(verb.head.has("go", "hint") for verb in verbs)
    )
    if counted or passage.has("ignored", "idle") or foreign:
        return False
    staffed = passage.staffed or bool(passage.carried and listed)
    only_cells = all(phrase.head.has("weak_cell") for phrase in passage.phrases)
    if only_cells or passage.has("place") or any(map(_is_surely_a_cell, cells_of(passage))):
        return staffed or _points_at_cell(passage)
    if any(not phrase.head.has("table") for phrase in passage.stated("vague")):
        return staffed or _is_vague_order(passage)
    if staffed and (not prose or passage.has("order")):
        return _occupies_specialist(passage, listed=listed) or _directs(passage)
    return (
        _sends_somebody(passage)
        or _is_called_an_order(passage)
        or _directs(passage)
        or (not prose and _spends(passage))
    )


def _calls_on_specialist(passage: Passage) -> bool:
    """As in "Скаут, ты знаешь дорогу" and "Учёный: по вкусу"."""
    first, *rest = passage.phrases
    if not first.head.has("group") or first.lead or passage.has("idle", "stock", "ignored", "number", "chat"):
        return False
    labelled = len(rest) > 1 and rest[0].head.text == ":"
    return labelled or any(verb.head.is_("second", "imperative") for verb in passage.verbs)


def _is_surely_a_cell(phrase: Phrase) -> bool:
    sure = phrase.head.has("cell", "odd_cell") or phrase.head.typed[0].isupper()
    return sure and phrase.preposition != "about"


def _is_sent(passage: Passage) -> bool:
    heads = [phrase.head for phrase in (*passage.verbs, passage.phrases[0])]
    return any(head.has("go") for head in heads) if passage.verbs else passage.has("go")


def _is_commanding(passage: Passage) -> bool:
    if passage.verbs:
        return any(verb.head.is_("first", "imperative") for verb in passage.verbs)
    opening, *rest = passage.phrases
    if opening.head.is_("bare") and opening.head.is_("singular") and not opening.lead:
        # An English command opens with its verb: "teach those bandits".
        takes_object = any(
            phrase.led_by("determiner", "ours") and not phrase.preposition for phrase in rest[:1]
        )
        return opening.head.has("do", "go", "hint") or (takes_object and not opening.head.senses)
    return any(phrase.head.is_("infinitive") and not phrase.head.text.isascii() for phrase in passage.phrases)


def _points_at_cell(passage: Passage) -> bool:
    done_by_us = passage.has("do") and (_is_commanding(passage) or not passage.strange)
    if passage.subject or _is_sent(passage) or done_by_us or passage.has("order", "vague"):
        return True
    if _is_commanding(passage):
        return len(passage.strange) < 4 or not passage.verbs
    if not passage.verbs:
        return not passage.strange and not passage.has("site", "home")
    # Somebody does something to it: "Костолом окучивает К14".
    return any(
        not verb.head.senses and clause.before(verb) and verb.head.start < cell.head.start
        for clause in passage.clauses
        if len(clause.strange) < 4
        for verb in clause.verbs
        for cell in cells_in(clause)
    )


def _is_vague_order(passage: Passage) -> bool:
    if passage.subject or passage.has("order", "all", "group", "somebody", "direction"):
        return True
    active = passage.has("do", "go", "hint") or all(word.is_("infinitive") for word in passage.strange)
    if active and (_is_commanding(passage) or passage.has("need")):
        return True
    if any(
        verb.head.is_("imperative") or (verb.head.has("vague") and verb.head.is_("first"))
        for verb in passage.verbs
    ):
        return True
    strange = len(passage.strange)
    return (passage.has("foe", "site") and strange < 3) or (
        not strange and not passage.has("table", "scenery")
    )


def _is_called_an_order(passage: Passage) -> bool:
    """As in "Мой приказ: держать марку"."""
    if any(verb.head.has("order") and verb.head.is_("first") for verb in passage.verbs):
        return True
    if passage.has("table") or not any(word.head.is_("noun", "bare") for word in passage.stated("order")):
        return False
    if any(p.head.text == "ход" and p.preposition == "on" for p in passage.phrases):
        return not passage.has("not", "nobody")  # "это приказ на ход"
    last = passage.phrases[-1].head
    return (bool(passage.verbs) and _is_commanding(passage)) or (
        passage.has("pause") and not last.has("pause", "order", "not", "filler")
    )


def _directs(passage: Passage) -> bool:
    """A command with somebody to carry it out or something to aim at: "всех на север", "прижмём соседей"."""
    if passage.has("table", "chat", "theirs", "scenery") or len(passage.strange) > 3:
        return False
    if not passage.verbs and passage.has("direction"):
        return passage.has("all", "each", "somebody", "group", "role")
    people = [
        phrase for phrase in passage.stated("somebody", "role", "group") if not _is_addressed(phrase, passage)
    ]
    if any(
        verb.head.has("do") and {"first", "plural"} <= verb.head.form and not verb.head.text.startswith("буд")
        for verb in passage.verbs
    ):
        return True  # "работаем"
    if people and passage.has("order", "need"):
        return True  # "пусть парни разомнутся"
    aimed = any(
        phrase.lead or not phrase.head.is_("nominative") or phrase.head.text.isascii()
        for phrase in passage.stated("foe", "site", "direction")
    )
    return bool(aimed or people) and _is_commanding(passage) and not passage.has("we")


def _is_addressed(phrase: Phrase, passage: Passage) -> bool:
    """As "народ" is in "народ, не тяните": the other players."""
    return phrase.head.has("somebody") and passage.clause_of(phrase).words == [phrase.head]


def _occupies_specialist(passage: Passage, *, listed: bool) -> bool:
    subject = passage.subject
    if subject and not passage.verbs and passage.has("same", "direction", "foe"):
        return True  # "торговца туда же"
    head_count = subject and subject.value("number") and not passage.verbs  # "скауты - 3"
    if head_count or not (passage.verbs or passage.strange or passage.has("do", "go", "site")):
        return False
    if listed or passage.has("order"):
        return True
    length = len(passage.phrases)
    brief = length > 2 if _is_sent(passage) else bool(passage.verbs or passage.strange) and length < 4
    return len(passage.strange) < 2 and (brief or passage.has("do"))


def _sends_somebody(passage: Passage) -> bool:
    if passage.subject and passage.has("order") and passage.verbs:
        return True
    if any(
        verb.head.has("go") and verb.head.is_("imperative") and not verb.head.is_("first", "present")
        for verb in passage.verbs
    ):
        return len(passage.strange) < 3  # "ступайте, дети мои"
    if passage.has("all") and passage.has("do", "go") and _is_commanding(passage) and not passage.verbs:
        return True  # "всем работать"
    if (
        passage.has("foe")
        and passage.has("need", "order", "do")
        and (_is_commanding(passage) or passage.has("order"))
        and len(passage.strange) < 4
    ):
        return True  # "займёмся соседями"
    if passage.has("same") and passage.has("ordinal") and not passage.strange:
        return True
    if passage.subject and passage.subject.led_by("ours") and _is_sent(passage) and passage.has("hint"):
        return True  # "мои люди идут добывать"
    resolved = _is_commanding(passage) or any(
        verb.head.value("auxiliary") == "future" for verb in passage.verbs
    )
    return (
        _is_sent(passage)
        and (resolved or passage.has("order"))
        and bool(passage.subject or passage.has("direction"))
    )


def _spends(passage: Passage) -> bool:
    """An advance, a hire or a bonus in words that no list has."""
    commanding = _is_commanding(passage) and len(passage.strange) < 2
    if passage.has("level") and passage.has("number", "ordinal", "arrow"):
        return commanding or passage.has("cue", "each", "arrow", "attribute")
    used = any(phrase.head.value("cue") == "use" for phrase in passage.stated("cue"))
    return commanding and (passage.has("group") or (used and passage.has("resource", "drug", "kind")))
