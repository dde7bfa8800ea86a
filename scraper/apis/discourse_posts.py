"""Discourse's topic JSON becomes posts."""

import json
from datetime import datetime

from scraper.apis.shapes import Shape, shaped
from scraper.engines import load_profile
from scraper.pages.document import Document, parse_document
from scraper.pages.fragments import own_words
from scraper.posts import Post

_WHISPER = 4  # a note among staff, which players cannot see


class Entry(Shape):
    id: str
    username: str | None = None
    user_id: str | None = None
    cooked: str | None = None
    created_at: datetime | None = None
    updated_at: datetime | None = None
    deleted_at: datetime | None = None
    post_type: int = 1
    version: int = 1


class Stream(Shape):
    posts: list[Entry]
    stream: list[str] | None = None


class Topic(Shape):
    post_stream: Stream


def topic_posts(topic: object, source: str) -> tuple[Post, ...]:
    return live_posts(shaped(Topic, topic, source).post_stream.posts, root="")


def live_posts(entries: list[Entry], root: str) -> tuple[Post, ...]:
    rules = load_profile("discourse").posts
    return tuple(
        Post(
            id=entry.id,
            author=entry.username or "",
            author_id=entry.user_id or "",
            text=own_words(parse_document(f"<div>{entry.cooked or ''}</div>".encode()).root, rules),
            posted=entry.created_at,
            edited=entry.updated_at if entry.version > 1 else None,
            url=root and f"{root}p/{entry.id}",
            origin_known=False,
        )
        for entry in entries
        if entry.post_type != _WHISPER and not entry.deleted_at
    )


def embedded_topic(document: Document) -> object:
    """The topic that a saved Discourse page carries for its scripts, or None."""
    holder = document.root.find(".//*[@id='data-preloaded']") if "data-preloaded" in document.html else None
    if holder is None:
        return None
    try:
        preloaded = json.loads(holder.get("data-preloaded") or holder.text or "")
        topics = (
            json.loads(value) for key, value in preloaded.items() if key.removeprefix("topic_").isdigit()
        )
        return next(topics, None)
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
