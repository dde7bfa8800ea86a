"""Which clauses of a post are news, plans or other people's deeds, beyond what their grammar shows."""

from collections.abc import Sequence

from grammar.language.mood import Mood, mood_of, setting_of
from grammar.language.scope import moods
from grammar.language.sentences import Clause
from grammar.language.verbs import governor, has_tense
from grammar.language.words import Word
from grammar.wasteland.meaning.passage import Passage
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.post.speakers import has_foreign_subject
from grammar.wasteland.sentence.senses import WORKERS


def _is_an_aim(clause: Clause) -> bool:
    """As in "играет в карты, чтобы нанять скаута"."""
    return clause.joined_by("purpose") or (clause.words[0].has("about_to") and not clause.verbs)


def settle_moods(pieces: list[Piece], setting: Mood, *, question: bool, advancing: bool) -> None:
    """For the clauses of one sentence. `advancing`: it follows an advance, and may list what that buys."""
    clauses = [piece.passage.clauses[0] for piece in pieces]
    felt = moods(
        clauses, [piece.deed and piece.deed.phrase for piece in pieces], question=question, setting=setting
    )
    sheet = _lists_traits(clauses) and not advancing
    foreign = tasked = False
    for piece, clause, mood in zip(pieces, clauses, felt, strict=True):
        piece.mood = Mood.REPORTED if sheet else mood
        if clause.verbs and (clause.before(clause.verbs[0]) or not clause.verbs[0].head.is_("third")):
            foreign = has_foreign_subject(clause, clause.verbs[0]) and not clause.has(*WORKERS)
        elif foreign and clause.verbs and clause.joined_by("and") and not clause.has(*WORKERS):
            piece.mood = Mood.REPORTED  # "Рейдеры вышли из лагеря и атакуют L20"
        if tasked and piece.deed and piece.deed.kind in ("hire", "advance") and _is_an_aim(clause):
            piece.mood = Mood.PLAN
        tasked = tasked or bool(piece.deed and piece.deed.phrase.role != "goods")


def setting_after(first: Piece, clauses: list[Clause], words: Sequence[Word]) -> Mood | None:
    """The labels "Новости пустоши:" and "Планы на следующий ход:" hold to the end of their line."""
    opening = clauses[0]
    if opening.has("would") or (opening.has("then") and not opening.has("later")):
        return None  # "Что дальше." puts nothing off
    labelled = any(word.text == ":" for word in words)
    titled = (labelled or not opening.joint) if len(clauses) == 1 else (labelled and opening.has("pause"))
    titled = titled and not (opening.verbs or first.deed) and len(opening.phrases) < 6
    announced = labelled and any(word.has("hearsay") for word in words[:3])
    return setting_of(opening) if titled or announced else None


def is_own_order(piece: Piece, sentence: list[Clause]) -> bool:
    """News or plans that nothing closed may have given way to orders."""
    clause, deed = piece.passage.clauses[0], piece.deed
    if not deed or any(map(setting_of, sentence)) or mood_of(clause, deed.phrase) is not Mood.LIVE:
        return False
    verb = governor(clause, deed.phrase)
    if verb and verb.head.is_("first"):
        return not has_tense(verb, "future")
    if not verb and deed.kind in ("hire", "advance", "soak"):
        return True
    subject = Passage(sentence).subject
    return bool(
        subject and subject.head.has("group") and (subject.head.is_("singular") or clause.has("cell"))
    )


def _lists_traits(clauses: list[Clause]) -> bool:
    """A faction's sheet: "Сила к8, Война к8, Бартер к6"."""
    rated = all(clause.has("attribute", "skill") and clause.has("die_or_cell") for clause in clauses)
    return (
        rated
        and len(clauses) > 1
        and (clauses[0].has("attribute", "stock") or len(clauses) > 2)
        and not any(clause.has("kind", "raise", "group", "cell") for clause in clauses)
    )
