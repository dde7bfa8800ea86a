"""Reads the orders in a post's text and in a roll's comment."""

from dataclasses import replace

from grammar.language.guarding import guarded
from grammar.language.masking import blank, mask
from grammar.limits import excess
from grammar.rolls.reader import find_rolls
from grammar.span import Span
from grammar.wasteland import comments
from grammar.wasteland.context import Context
from grammar.wasteland.declarations import Declaration, Doubt, Statement
from grammar.wasteland.post.statement import statement_of
from grammar.wasteland.proofreading.verdict import proofread
from grammar.wasteland.sentence.syntax import words_of
from grammar.wasteland.vocabulary import Vocabulary, vocabulary_of

__all__ = ["Context", "read_comment", "read_post"]

# In characters. A longer text is not read: the GM is asked about it whole.
LONGEST_COMMENT = 2_000
# The networks are several times slower than the rules, so a longer post gets the rules alone.
LONGEST_PROOFREAD = 20_000

_NO_GAME = Context()


def _unread(text: str, doubt: Doubt = "fault") -> Declaration:
    return Declaration("unclear", Span(0, len(text)), doubt=doubt)


@guarded(lambda text: Statement((_unread(text),)))
def read_post(text: str, context: Context = _NO_GAME) -> Statement:
    """What the text declares and cancels. Roll lines typed in it are passed over."""
    if excess(text):
        return Statement((_unread(text, "too_long"),))
    vocabulary = vocabulary_of(context)
    rolls = [found.span for found in find_rolls(text)]
    own = blank(text, rolls)
    if (live := mask(own)).strip():
        return _read_live(live, vocabulary)
    # Nobody posts a bare quote, so each ">" is a bullet, or may be if there is only one.
    listed = statement_of(words_of(mask(own, quoted_lines=False), vocabulary.lexicon), vocabulary)
    if len(own.strip().splitlines()) > 1:
        return listed
    return Statement(tuple(map(_in_doubt, listed.declarations)))


def _read_live(live: str, vocabulary: Vocabulary) -> Statement:
    words = words_of(live, vocabulary.lexicon)
    if len(live) > LONGEST_PROOFREAD:
        return statement_of(words, vocabulary)
    # The rules narrow the words that they read, and the networks need them as listed.
    statement = statement_of([replace(word) for word in words], vocabulary)
    return replace(statement, declarations=tuple(proofread(statement.declarations, words)))


def _in_doubt(found: Declaration) -> Declaration:
    return found if found.doubt else Declaration("unclear", found.span, doubt="vague", readings=(found,))


@guarded(_unread)
def read_comment(text: str, context: Context = _NO_GAME) -> Declaration:
    """What a roll was made for, as far as its comment says."""
    if len(text) > LONGEST_COMMENT:
        return _unread(text, "too_long")
    vocabulary = vocabulary_of(context)
    words = words_of(mask(text, quoted_lines=False), vocabulary.lexicon)
    return comments.read(words, Span(0, len(text)), vocabulary)
