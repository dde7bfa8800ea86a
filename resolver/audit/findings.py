"""A finding with a lasting id, the post's link and its author."""

from resolver.draft import Finding
from resolver.text import Catalogue, Text
from scraper.posts import Post

say = Catalogue(__file__)

_LONGEST_QUOTE = 160


def finding(
    code: str,
    subject: str,
    post: Post,
    message: Text,
    *,
    order: str = "",
    before: str = "",
    evidence: str = "",
) -> Finding:
    """`subject` is the lasting id of the roll, order or post at fault; the GM's overruling hangs on it."""
    return Finding(
        id=f"{code}:{subject}",
        code=code,
        post=post.id,
        message=message,
        url=post.url,
        author=post.author,
        order=order,
        before=before,
        evidence=evidence,
    )


def who(post: Post) -> Text:
    return Text.same(post.author) if post.author else say("unknown_author")


def brief(words: str, longest: int = _LONGEST_QUOTE) -> str:
    """A player's words, short enough to stand inside a sentence."""
    words = " ".join(words[: 2 * longest].split())
    return words if len(words) <= longest else words[:longest] + "…"
