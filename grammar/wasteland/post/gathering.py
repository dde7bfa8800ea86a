"""Gathers the clauses of a post into passages, one for each thing that may be declared."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from grammar.language.mood import Mood, setting_of
from grammar.language.sentences import Clause, Line, lines
from grammar.language.words import Word
from grammar.wasteland.meaning.deeds import deed_of
from grammar.wasteland.meaning.passage import Passage, subject_of
from grammar.wasteland.post.joining import continues, takes_back
from grammar.wasteland.post.notes import repeats_task
from grammar.wasteland.post.pieces import Gap, Piece
from grammar.wasteland.post.standing import defence_if_attacked
from grammar.wasteland.post.voices import is_own_order, setting_after, settle_moods
from grammar.wasteland.sentence.senses import TASKS, WORKERS
from grammar.wasteland.sentence.slips import mend_slips
from grammar.wasteland.sentence.syntax import parse
from grammar.wasteland.vocabulary import Vocabulary

_LONGEST_PASSAGE = 12  # clauses
_MOST_STRANGE = 2  # words in a sentence that is not prose
_LONGEST_SENTENCE = 250  # words; a longer one is read in pieces


def pieces_of(words: Sequence[Word], vocabulary: Vocabulary) -> list[Piece]:
    gatherer = _Gatherer(vocabulary)
    for line in lines(words):
        gatherer.read(line)
    return gatherer.pieces


class _Gatherer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.pieces: list[Piece] = []
        self.current: Piece | None = None
        self.gap = Gap.PARAGRAPH
        self.line_number = 0
        self.sentence_number = 0
        self.listed = self.bulleted = False
        self.group: str | None = None  # the last that this line named
        # What the heading above says of the lines below it.
        self.heading: Piece | None = None
        self.heading_group: str | None = None
        self.setting = Mood.LIVE

    def read(self, line: Line) -> None:
        self.line_number += 1
        if not line.sentences:
            # A heading outlasts one blank line straight below it.
            if not (
                self.heading and self.current is self.heading and self.heading.line >= self.line_number - 2
            ):
                self.heading = self.heading_group = None
                self.setting, self.gap = Mood.LIVE, Gap.PARAGRAPH
            return
        self.group = self.heading_group
        self.listed = line.listed or self.heading is not None
        self.bulleted = line.listed
        setting = self.setting
        sentences = list(_bounded(line.sentences))
        parsed = [parse(words) for words in sentences]
        mend_slips(parsed)
        for words, clauses in zip(sentences, parsed, strict=True):
            self.sentence_number += 1
            setting = self._read_sentence(clauses, words, setting)
            self.gap = max(self.gap, Gap.SENTENCE)
        self.gap = max(self.gap, Gap.LINE)
        if parsed[-1] and (line.heading or _is_title(line, parsed[-1])):
            self._open_heading(parsed[-1], line)

    def _open_heading(self, clauses: list[Clause], line: Line) -> None:
        piece = self.current
        if piece is None or piece.line != self.line_number or piece.passage.clauses[0] not in clauses:
            return
        if (
            line.heading
            or piece.deed
            or piece.passage.has("group", "order", "later", "earlier", "hearsay", "stock")
        ):
            piece.heading = True
            self.heading = piece
            subject = piece.passage.subject
            self.heading_group = subject.head.value("group") if subject else None
            setting = setting_of(clauses[-1]) or Mood.LIVE
            # Under "Прошлый ход:" even the present tense is a record.
            record = setting is Mood.PAST or (piece.passage.has("stock") and not piece.deed)
            self.setting = Mood.REPORTED if record else setting

    def _read_sentence(self, clauses: list[Clause], words: Sequence[Word], setting: Mood) -> Mood:
        """Returns the setting for the rest of the line."""
        if not clauses:
            return setting
        if clauses[0].has("order", "now") and not setting_of(clauses[0]):
            setting = Mood.LIVE
        question = words[-1].has("end") and "?" in words[-1].text
        if setting is Mood.LIVE and not question and (defence := defence_if_attacked(clauses)):
            whole = Piece(Passage(clauses), None, self.line_number, self.sentence_number, whole=defence)
            self.pieces.append(replace(whole, mood=Mood.REPORTED))
            self.current = None
            return setting
        pieces = [self._piece(clause) for clause in clauses]
        advancing = bool(self.current and self.current.deed and self.current.deed.kind == "advance")
        settle_moods(pieces, setting, question=question, advancing=advancing)
        prose = _is_prose(clauses)
        deeds = (piece.deed.phrase for piece in pieces if piece.deed)
        task_at = next((phrase.head.start for phrase in deeds if phrase.role != "goods"), 0)
        following = setting if question else setting_after(pieces[0], clauses, words) or setting
        for piece, clause in zip(pieces, clauses, strict=True):
            piece.prose, piece.opening = prose, clause.span.end <= task_at
            if piece.mood is setting and self._may_have_ended(setting) and is_own_order(piece, clauses):
                piece.mood = Mood.DOUBTFUL
            self._place(self._denied(piece) or piece)
            self.gap = Gap.NONE
        return following

    def _piece(self, clause: Clause) -> Piece:
        """The clause by itself, before its mood is known."""
        if (subject := subject_of(clause)) and subject.head.has(*WORKERS) and not clause.aside:
            self.group = subject.head.value("group") or subject.head.value("role")
        # Alone in a post, "химия" is a note on some order and not a task.
        note = len(clause.words) == 1 and clause.has("resource") and not self.group
        note = note or (
            clause.has("both", "all", "each")
            and not clause.has(*TASKS, "hint", "group", "raise", "take", "cell")
        )
        passage = Passage([clause], self.group)
        deed = None if note else deed_of(passage, self.vocabulary)
        return Piece(passage, deed, self.line_number, self.sentence_number, self.listed, self.bulleted)

    def _may_have_ended(self, setting: Mood) -> bool:
        """What a heading such as "Прошлый ход:" sets is sure; what an earlier sentence set is not."""
        if self.heading and self.heading.passage.has("earlier", "later"):
            return False
        return setting is not Mood.LIVE

    def _denied(self, piece: Piece) -> Piece | None:
        """What "не атакуем К5" would order without its "не"."""
        clause = piece.passage.clauses[0]
        denied = [phrase for phrase in clause.headed(*TASKS, "hint") if phrase.led_by("not", "without")]
        if piece.deed or not denied or piece.mood not in (Mood.LIVE, Mood.NEGATED):
            return None
        phrases = [
            replace(phrase, lead=[word for word in phrase.lead if not word.has("not", "without")])
            if phrase in denied
            else phrase
            for phrase in clause.phrases
        ]
        passage = replace(piece.passage, clauses=[Clause(phrases, clause.joint, clause.aside)])
        deed = deed_of(passage, self.vocabulary)
        return replace(piece, passage=passage, deed=deed, mood=Mood.NEGATED) if deed else None

    def _place(self, new: Piece) -> None:
        current, clause = self.current, new.passage.clauses[0]
        gap = Gap.NONE if current and current.heading and self.gap is Gap.LINE else self.gap
        if current and len(current.passage.clauses) < _LONGEST_PASSAGE:
            if takes_back(current, new, gap):
                current.mood = new.mood if new.mood is not Mood.LIVE else Mood.NEGATED
                return
            if continues(current, new, gap):
                self._extend(current, new)
                return
        previous = current if gap <= Gap.SENTENCE else None
        if previous:
            self._follow(previous, new)
        self._borrow_task(previous if previous and previous.deed else self.heading, new)
        self.pieces.append(new)
        # A remark in passing does not end the order that it interrupts.
        remark = clause.aside or clause.joined_by("relative") or not clause.has(*WORKERS, "kind", "action")
        if not (remark and gap is Gap.NONE and current and current.mood.possible and not new.mood.possible):
            self.current = new

    def _follow(self, previous: Piece, new: Piece) -> None:
        """A "тоже" takes over a denial, and a helper the group."""
        if new.passage.has("same") and not new.passage.verbs and not previous.mood.possible:
            new.mood = previous.mood
        if new.deed and new.deed.kind == "help" and previous.deed and (task := previous.deed.choice.action):
            new.passage.carried = new.passage.carried or self.vocabulary.groups[task]

    def _borrow_task(self, model: Piece | None, new: Piece) -> None:
        if not (model and model.deed and repeats_task(model, new)):
            return
        clause, task = new.passage.clauses[0], model.deed.phrase
        new.passage.borrowed = task
        goods = [phrase for phrase in model.passage.clause_of(task).phrases if phrase.role == "goods"]
        if goods and len(clause.phrases) == 1:  # "под химией исследуют К5 и К6"
            new.passage.clauses.append(Clause(goods))
        new.deed = deed_of(new.passage, self.vocabulary)
        shares_mood = clause.joined_by("and") if model.mood is Mood.NEGATED else not clause.has("now")
        if new.mood is Mood.LIVE and (shares_mood or model.mood.possible):
            new.mood = model.mood

    def _extend(self, current: Piece, new: Piece) -> None:
        if (not current.deed and new.deed) or (new.mood.uncertain and new.deed and self.gap is Gap.NONE):
            current.mood = new.mood
        current.passage.clauses += new.passage.clauses
        current.heading = current.heading and bool(current.deed and current.deed.kind in ("hire", "advance"))
        if not current.deed or current.deed.kind not in ("hire", "advance"):
            current.deed = deed_of(current.passage, self.vocabulary)
        elif new.deed and new.deed.kind == current.deed.kind and new.deed.phrase.head.is_("first"):
            current.deed = new.deed  # "на повышение хватает, так что повышаемся"


def _is_prose(clauses: list[Clause]) -> bool:
    """It has many words that no list has. Names are not counted."""
    strange = [word for clause in clauses if not clause.aside for word in clause.strange]
    first = clauses[0].words[0]
    return sum(word is first or not word.typed.istitle() for word in strange) > _MOST_STRANGE


def _bounded(sentences: list[list[Word]]) -> Iterator[list[Word]]:
    for words in sentences:
        start = 0
        for index, word in enumerate(words):
            length = index - start
            if length >= _LONGEST_SENTENCE or (length >= _LONGEST_SENTENCE // 2 and word.has("group")):
                yield words[start:index]
                start = index
        yield words[start:]


def _is_title(line: Line, clauses: list[Clause]) -> bool:
    """A heading with no colon."""
    only = clauses[0]
    short = len(line.sentences) == 1 and len(clauses) == 1 and len(only.phrases) < 4 and not line.listed
    return (
        short
        and not only.verbs
        and not only.has("cell", "resource", "pause")
        and not (only.has("group") and only.has("action", "skill", "kind"))
    )
