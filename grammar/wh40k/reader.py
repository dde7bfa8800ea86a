"""Reads the declarations in a role-playing post."""

from functools import lru_cache

from grammar.language.guarding import guarded
from grammar.limits import excess
from grammar.network.features import passages_of
from grammar.span import Span
from grammar.wh40k.context import Context, Figure, Weapon
from grammar.wh40k.declarations import Declaration, Doubt, Statement
from grammar.wh40k.declaring import statement_of
from grammar.wh40k.hearing import Hearing
from grammar.wh40k.mentions import mentions_in
from grammar.wh40k.post import analyse
from grammar.wh40k.vocabulary import Vocabulary, vocabulary_of

__all__ = ["Context", "Figure", "Weapon", "read_post"]

LONGEST_READ = 100_000  # characters, since the networks are slow
SURE = 0.75  # docs/wh40k-orders.md shows what other values give

_NO_SCENE = Context()


def _unread(text: str, doubt: Doubt = "fault") -> Statement:
    return Statement((Declaration("unclear", Span(0, len(text)), doubt=doubt),))


@guarded(_unread)
def read_post(text: str, context: Context = _NO_SCENE, *, sure: float = SURE) -> Statement:
    """What the text declares and cancels. A reading whose chance is under `sure` becomes a question."""
    if len(text) > LONGEST_READ or excess(text):
        return _unread(text, "too_long")
    return _read(text, vocabulary_of(context), sure)


@lru_cache(maxsize=256)  # a turn's posts are read again for each new draft
def _read(text: str, vocabulary: Vocabulary, sure: float) -> Statement:
    post = analyse(text, vocabulary)
    mentions = mentions_in(post, vocabulary)
    hearings = (Hearing(post[part], mentions[part]) for part in passages_of([one.word for one in post]))
    parts = [statement_of(text, hearing, vocabulary, sure) for hearing in hearings]
    return Statement(
        tuple(found for part in parts for found in part.declarations),
        tuple(found for part in parts for found in part.cancellations)[:1],
    )
