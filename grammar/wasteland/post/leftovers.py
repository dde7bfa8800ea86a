"""Evidence that no reading has accounted for. Left alone, it would be a silent misreading."""

from collections.abc import Sequence

from grammar.language.mood import Mood
from grammar.wasteland.declarations import GROUP_OF_ACTION
from grammar.wasteland.meaning.actions import group_of
from grammar.wasteland.meaning.passage import has_own_doer, label_of
from grammar.wasteland.meaning.targets import cells_of
from grammar.wasteland.post.pieces import Piece
from grammar.wasteland.post.speakers import is_somebody_elses
from grammar.wasteland.sentence.senses import is_slang

_SHORT_POST = 12  # words
_TALK = ("stock", "ignored", "idle", "table", "chat", "roll", "hearsay")
_ACTIVE = ("go", "do", "hint", "take", "order")


def may_be_another_order(piece: Piece, near: Sequence[Piece]) -> bool:
    """It names no task, but stands among orders and has the shape of one."""
    passage = piece.passage
    verbs, clause = passage.verbs, passage.clauses[0]
    if passage.has("stock", "ignored", "idle", "table", "chat", "scenery") or clause.aside:
        return False
    if is_somebody_elses(passage, clause, (verbs or clause.phrases[-1:])[0]):
        return False
    if any(is_slang(verb.head) and verb.head.is_("first") for verb in verbs):
        return True
    beside_order = any(other.deed and other.sentence == piece.sentence for other in near)
    if has_own_doer(clause) and len(passage.phrases) < 5 and any(verb.head.has("hint") for verb in verbs):
        return True  # "Сильвер играет"
    if passage.staffed and any(verb.head.is_("present", "future") for verb in verbs):
        return True
    if passage.staffed and (beside_order or not near):
        return bool(verbs or passage.strange) and (beside_order or not piece.prose)
    if any(cell.head.has("cell") for cell in cells_of(passage)):
        terse = not verbs and len(passage.strange) < 2 and not passage.has("site", "foe")
        return (terse or not near) and not (piece.prose or passage.has("home"))
    return piece.bulleted and not near and bool(passage.strange or passage.has("do", "go", "hint"))


def may_be_the_whole_move(pieces: Sequence[Piece]) -> Piece | None:
    """In a short post that declares nothing, whoever is set to work was probably given an order."""
    words = [word for piece in pieces for clause in piece.passage.clauses for word in clause.words]
    if len(words) > _SHORT_POST or any(word.has(*_TALK) for word in words):
        return None
    alone = len({piece.sentence for piece in pieces}) == 1
    return next((piece for piece in pieces if piece.mood is Mood.LIVE and _sets_to_work(piece, alone)), None)


def _sets_to_work(piece: Piece, alone: bool) -> bool:
    passage = piece.passage
    if passage.has("level") and passage.has("number", "ordinal") and not alone:
        return True
    if passage.has("raise", "spending", "double") and passage.has("need", "resource", "site", "attribute"):
        return not passage.verbs or any(verb.head.is_("first", "imperative") for verb in passage.verbs)
    verbs = [verb.head for verb in passage.verbs if not verb.led_by("not")]
    if passage.has("scenery", "theirs", "auxiliary") or not verbs:
        return False
    if is_somebody_elses(passage, passage.clauses[0], passage.verbs[0]):
        return False
    if any(
        verb.is_("first", "imperative") and verb.has(*_ACTIVE) and not verb.text.startswith("буд")
        for verb in verbs
    ):
        return True
    if (
        alone
        and any({"first", "plural", "present"} <= verb.form for verb in verbs)
        and len(passage.phrases) > 1
        and not piece.prose
    ):
        return not passage.has("plan", "skip", "not", "cue")  # "укрепляем оборону"
    return alone and passage.staffed and len(passage.phrases) < 6


def is_under_way(piece: Piece, near: Sequence[Piece]) -> bool:
    """As in "Торговец едет в Т15, где надеется выменять химию": a hope for this very turn."""
    passage, paragraph = piece.passage, (piece, *near)
    if piece.mood not in (Mood.PLAN, Mood.UNREAL) or not passage.carried:
        return False
    if any(other.passage.has("later", "then", "would", "ask", "if", "not") for other in paragraph):
        return False
    hoping = any(
        verb.head.has("about_to", "modal") and not verb.head.is_("first", "past") for verb in passage.verbs
    )
    return hoping and any(cells_of(other.passage) for other in paragraph)


def sets_the_scene(piece: Piece, near: list[Piece]) -> bool:
    """It brings on stage the specialist or the cell of an order in the same paragraph."""
    passage = piece.passage
    if any(is_slang(verb.head) and verb.head.is_("first") for verb in passage.verbs):
        return False
    if len(passage.phrases) == 1 and not (passage.verbs or passage.subject or cells_of(passage)):
        return any(other.deed and other.sentence == piece.sentence for other in near)  # "Как обычно, ..."
    if passage.has("vague", "order") or (label_of(passage.subject) or "").isdigit():
        return False
    if any(verb.head.has("hint") for verb in passage.verbs) and any(
        other.sentence == piece.sentence and has_own_doer(other.passage.clauses[0]) for other in near
    ):
        return False  # "Сильвер играет, Крюк штурмует G8"
    cells = {phrase.head.text for phrase in cells_of(passage)}
    for other in near:
        if other.deed and other.mood.possible and group_of(passage) in (None, _group_at_work(other)):
            theirs = {phrase.head.text for phrase in cells_of(other.passage)}
            if cells <= theirs or not theirs:
                return True
    return False


def _group_at_work(piece: Piece) -> str | None:
    action = piece.deed.choice.action if piece.deed else None
    return GROUP_OF_ACTION.get(action or "") or group_of(piece.passage) or piece.passage.carried
