"""A post's text: the orders among its story and talk, less those that it takes back itself."""

from dataclasses import replace

from grammar.language.mood import Mood
from grammar.language.words import Word
from grammar.span import Span
from grammar.wasteland.declarations import Cancellation, Declaration, Doubt, Statement
from grammar.wasteland.meaning.declaring import declare, doubted, not_understood, readings_of
from grammar.wasteland.meaning.deeds import Deed
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.meaning.targets import AIMED
from grammar.wasteland.post.corrections import cancellation_in, replaced_by
from grammar.wasteland.post.crews import supporters, workers
from grammar.wasteland.post.evidence import Evidence, weigh
from grammar.wasteland.post.gathering import pieces_of
from grammar.wasteland.post.leftovers import (
    is_under_way,
    may_be_another_order,
    may_be_the_whole_move,
    sets_the_scene,
)
from grammar.wasteland.post.paragraphs import around, share_details
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.post.repeats import as_one, is_same, joined
from grammar.wasteland.post.safety_net import looks_like_order
from grammar.wasteland.post.speakers import is_a_factions_deed
from grammar.wasteland.post.standing import reply_to_exchange
from grammar.wasteland.vocabulary import Vocabulary

_LOOK_BACK = 30  # declarations that a repetition or a correction may refer to
_ESSAY = 25  # unknown words to each "атакуем" or "нанимаю"
_NEAR = 400  # characters between a faint order and a sure one


def statement_of(words: list[Word], vocabulary: Vocabulary) -> Statement:
    pieces = pieces_of(words, vocabulary)
    share_details(pieces, vocabulary)
    commands = sum("first" in word.form and word.has("action", "kind", "hint") for word in words)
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
            found += supporters(passage, found[0])
        for declaration in map(self._with_helped_task, found):
            if not self._merge(declaration, passage):
                self.declarations += [declaration] * workers(passage, declaration, near)

    def _recent(self) -> range:
        """Indices of the latest declarations, the last first."""
        return range(len(self.declarations))[: -_LOOK_BACK - 1 : -1]

    def _with_helped_task(self, found: Declaration) -> Declaration:
        """In "второй помогает" the task is the one just given to that group."""
        if found.kind != "help" or (found.target and found.group):
            return found
        orders = [
            order
            for order in map(_task_of, self.declarations[-_LOOK_BACK:])
            if order.kind == "order"
            and found.group in (None, order.group)
            and found.action in (None, order.action)
            and found.target in (None, order.target)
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


def _task_of(found: Declaration) -> Declaration:
    """An order is plain enough to be helped if only its boost or goods are in doubt."""
    tasks = {(reading.action, reading.target) for reading in found.readings}
    return found.readings[0] if found.doubt == "detail" and len(tasks) == 1 else found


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
