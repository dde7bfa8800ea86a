"""A post's text: the orders among its story and talk, less those that it takes back itself."""

from dataclasses import replace
from itertools import pairwise

from grammar.language.mood import Mood
from grammar.language.sentences import Phrase
from grammar.language.words import Word
from grammar.span import Span
from grammar.wasteland.declarations import Cancellation, Declaration, Doubt, Statement
from grammar.wasteland.meaning.declaring import declare, doubted, not_understood, readings_of
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.passage import Passage, amount_of, label_of
from grammar.wasteland.meaning.targets import AIMED
from grammar.wasteland.post.corrections import cancellation_in, replaced_by
from grammar.wasteland.post.evidence import Evidence, weigh
from grammar.wasteland.post.gathering import pieces_of
from grammar.wasteland.post.leftovers import is_under_way, may_be_another_order, may_be_the_whole_move
from grammar.wasteland.post.paragraphs import around, sets_the_scene, share_details
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.post.repeats import as_one, is_same, joined
from grammar.wasteland.post.safety_net import looks_like_order
from grammar.wasteland.post.speakers import is_a_factions_deed
from grammar.wasteland.post.standing import reply_to_exchange
from grammar.wasteland.sentence.senses import AT_HOME
from grammar.wasteland.vocabulary import Vocabulary

_LOOK_BACK = 30  # declarations that a repetition or a correction may refer to
_ESSAY = 25  # unknown words to each "атакуем" or "нанимаю"
_MOST_WORKERS = 12
_NEAR = 400  # characters between a faint order and a sure one


def statement_of(words: list[Word], vocabulary: Vocabulary) -> Statement:
    pieces = pieces_of(words, vocabulary)
    share_details(pieces, vocabulary)
    commands = sum(word.has("action", "kind", "hint") and word.is_("first") for word in words)
    post = _Post(vocabulary, essay=sum(not word.senses for word in words) > _ESSAY * (1 + commands))
    for index, piece in enumerate(pieces):
        if not (piece.heading and index + 1 < len(pieces) and _is_only_a_title(piece, pieces[index + 1])):
            post.read(piece, around(pieces, index))
    statement = post.statement()
    if statement == Statement() and (move := may_be_the_whole_move(pieces)):
        return Statement((not_understood(move.passage, vocabulary),))
    return statement


class _Post:
    def __init__(self, vocabulary: Vocabulary, *, essay: bool) -> None:
        self.essay = essay
        self.vocabulary = vocabulary
        self.declarations: list[Declaration] = []
        self.cancellations: list[Cancellation] = []
        self.asked: Piece | None = None  # the last that was not understood at all
        self.faint: set[Span] = set()  # of the questions that stand only among other orders

    def statement(self) -> Statement:
        sure = {found.span.start // _NEAR for found in self.declarations if found.kind != "unclear"}
        declarations = tuple(
            found
            for found in self.declarations
            if found.span not in self.faint
            or any(found.span.start // _NEAR + step in sure for step in (-1, 0, 1))
        )
        last = max((found.span.end for found in declarations), default=-1)
        cancellations = (
            replace(taken, replaced=taken.span.start < last and not taken.implied)
            for taken in self.cancellations
        )
        return Statement(declarations, tuple(cancellations))

    def read(self, piece: Piece, near: list[Piece]) -> None:
        passage = piece.passage
        if (found := [piece.whole] if piece.whole else reply_to_exchange(piece)) is not None:
            self.declarations += [one for one in found if not self._merge(one, passage)]
        elif taken := cancellation_in(piece, near, self.vocabulary):
            self._cancel(taken)
        elif piece.deed and is_under_way(piece, near):
            readings = readings_of(self._weighing_details(piece, piece.deed))
            self.declarations.append(doubted(passage, "vague", readings))
        elif not piece.mood.possible:
            return
        elif piece.deed:
            self._declare(piece, piece.deed, near)
        elif piece.mood is not Mood.NARRATED and not piece.lent:
            self._ask_if_order(piece, near)

    def _ask_if_order(self, piece: Piece, near: list[Piece]) -> None:
        passage = piece.passage
        likely = looks_like_order(passage, listed=piece.listed, prose=piece.prose)
        if not (likely or may_be_another_order(piece, near)):
            return
        tasked = [one for one in near if one.deed and weigh(one, one.deed, essay=self.essay) >= Evidence.SOME]
        if sets_the_scene(piece, tasked):
            return
        question = not_understood(passage, self.vocabulary)
        if not likely:
            self.faint.add(passage.span)
        elif self.asked in near and self.declarations and (one := as_one(self.declarations[-1], question)):
            self.declarations.pop()
            question = one
        self.declarations.append(question)
        self.asked = piece if likely else None

    def _weighing_details(self, piece: Piece, deed: Deed) -> list[Declaration]:
        """What it declares, or a question if a detail nearby would change that."""
        passage = piece.passage
        found = declare(passage, deed, self.vocabulary)
        for clause in piece.perhaps:
            fuller = declare(replace(passage, clauses=[*passage.clauses, clause]), deed, self.vocabulary)
            found += [
                reading
                for reading in (replace(one, span=passage.span) for one in fuller)
                if reading not in found
            ]
        if piece.perhaps and len(found) > 1:
            return [doubted(passage, "detail", readings_of(found[::-1]))]
        return found

    def _evidence(self, piece: Piece, deed: Deed, near: list[Piece]) -> Evidence:
        passage = piece.passage
        evidence = weigh(piece, deed, essay=self.essay)
        if not self.vocabulary.knows_names and is_a_factions_deed(passage, deed.phrase):
            evidence = min(evidence, Evidence.SOME)
        if evidence < Evidence.SOME and piece.mood is Mood.LIVE and deed.choice.hinted:
            # A passing word that hints at a task must not hide what would be asked about without it.
            if looks_like_order(passage, listed=piece.listed, prose=piece.prose):
                evidence = Evidence.SOME
            elif may_be_another_order(piece, near):
                evidence = Evidence.FAINT
        return evidence

    def _declare(self, piece: Piece, deed: Deed, near: list[Piece]) -> None:
        passage = piece.passage
        evidence = self._evidence(piece, deed, near)
        if evidence < Evidence.ENOUGH and not _is_worth_asking(piece, deed, evidence):
            return
        found = self._weighing_details(piece, deed)
        if found and (evidence < Evidence.ENOUGH or piece.mood.uncertain):
            doubt: Doubt = "condition" if piece.mood is Mood.CONDITIONAL else "vague"
            found = [doubted(passage, doubt, readings_of(found))]
        if evidence is Evidence.FAINT:
            self.faint.add(passage.span)
        if found and found[0].kind == "order" and (taken := replaced_by(piece, found[0], near)):
            old = self._cancel(taken)
            if old and not found[0].target and not taken.target:  # "атакую Х18, вернее, запугиваю"
                found = [replace(found[0], target=old.target)]
        if len(found) == 1 and found[0].kind == "order":
            found += _supporters(passage, found[0])
        for declaration in map(self._with_helped_task, found):
            if not self._merge(declaration, passage):
                self.declarations += [declaration] * _workers(passage, declaration, near)

    def _recent(self) -> range:
        """Indices of the latest declarations, the last first."""
        return range(len(self.declarations))[: -_LOOK_BACK - 1 : -1]

    def _with_helped_task(self, found: Declaration) -> Declaration:
        """In "второй помогает" the task is the one just given to that group."""
        if found.kind != "help" or found.target:
            return found
        orders = [
            order
            for order in self.declarations[-_LOOK_BACK:]
            if order.kind == "order"
            and found.group in (None, order.group)
            and found.action in (None, order.action)
        ]
        match [order for order in orders if found.helped and order.specialist == found.helped] or orders:
            case [order]:
                return replace(found, group=order.group, action=order.action, target=order.target)
        return found

    def _merge(self, new: Declaration, passage: Passage) -> bool:
        # Two dealers may well do the same at home.
        repeatable = (
            new.kind == "order" and not new.target and new.action not in AIMED and passage.has("group")
        )
        for index in self._recent():
            old = self.declarations[index]
            if any(is_same(old, reading) for reading in new.readings):
                return True
            if any(is_same(reading, new) for reading in old.readings):
                del self.declarations[index]
            elif is_same(old, new) and not repeatable and not passage.has("again", "same"):
                self.declarations[index] = joined(old, new)
                return True
        return False

    def _cancel(self, taken: Cancellation) -> Declaration | None:
        """Returns the declaration of this post that it took back."""
        fitting = next((index for index in self._recent() if taken.fits(self.declarations[index])), None)
        if taken.everything:
            self.declarations.clear()
        if fitting is None or taken.everything:
            self.cancellations.append(taken)
        elif taken.target or not taken.implied:
            return self.declarations.pop(fitting)
        return None


def _is_worth_asking(piece: Piece, deed: Deed, evidence: Evidence) -> bool:
    """Weak evidence and an uncertain mood are one doubt too many, unless the author is plainly hesitating."""
    if evidence is Evidence.NONE or piece.mood is Mood.LIVE:
        return evidence is not Evidence.NONE
    if evidence is Evidence.FAINT:
        return piece.mood is Mood.DOUBTFUL
    passage = piece.passage
    return (
        deed.phrase.head.is_("first")
        or (piece.mood is Mood.DOUBTFUL and passage.has("undecided", "or"))
        or (piece.mood is Mood.NARRATED and bool(passage.carried) and passage.has("cell"))
    )


def _is_only_a_title(piece: Piece, following: Piece) -> bool:
    if piece.deed is None:
        return not piece.passage.has("vague", "cancel") and (
            piece.passage.has("order") or not piece.passage.has("cell")
        )
    below = following.deed
    if (
        not below
        or len(piece.passage.clauses) > 1
        or piece.passage.has("cell")
        or following.line > piece.line + 2
    ):
        return False
    return below.kind == piece.deed.kind and (
        below.kind != "order" or below.choice.actions == piece.deed.choice.actions
    )


def _supporters(passage: Passage, order: Declaration) -> list[Declaration]:
    """The helper of "атакует при поддержке второго лейтенанта"."""
    return [
        Declaration(
            "help",
            Span(word.head.start, helper.head.end),
            order.group,
            order.action,
            order.target,
            specialist=label_of(helper),
        )
        for clause in passage.clauses
        for word, helper in pairwise(clause.phrases)
        if _introduces_helper(word) and helper.head.value("group") == order.group
    ]


def _introduces_helper(phrase: Phrase) -> bool:
    """As in "при поддержке" and "с помощью", but not "+1 за помощь"."""
    supported = phrase.head.value("kind") == "help" and phrase.preposition in ("about", "with")
    return (supported or phrase.head.has("by_means")) and not phrase.led_by("signed")


def _workers(passage: Passage, declaration: Declaration, near: list[Piece]) -> int:
    """As "два дельца заключают сделки" is two orders, but "2 делец" is the second dealer."""
    subject = passage.subject
    repeatable = declaration.kind == "help" or (declaration.kind == "order" and not declaration.target)
    times = next((task.value("times") for task in passage.stated("action", "skill")), None)
    if repeatable and times and declaration.action in AT_HOME:
        return max(1, int(times))
    if declaration.kind == "help" and not subject and any(verb.head.is_("plural") for verb in passage.verbs):
        helpers = passage.clauses[0].before(passage.verbs[0])  # "ещё двое помогают"
        return min(next(filter(None, map(amount_of, helpers)), 1), _MOST_WORKERS)
    if not repeatable or not subject or not subject.head.has("group"):
        return 1
    head = subject.head
    count = next((int(word.values("number")[0]) for word in subject.lead if word.has("number")), 1)
    numbered = head.is_("nominative") and head.is_("singular") and not head.text.isascii()
    # "Два дельца: один на сделки, другой в казино"
    shared_out = any(
        phrase is not subject
        and phrase.role == "other"
        and (phrase.value("number") == "1" or phrase.value("ordinal"))
        for phrase in passage.phrases
    )
    shared_out = shared_out or any(other.deed and other.deed.kind == "help" for other in near)
    return (
        1 if numbered or (shared_out and declaration.kind == "order") else max(1, min(count, _MOST_WORKERS))
    )
