"""The plain post types that every other package may know."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True, slots=True)
class Post:
    """One version of one post. The same `id` again is a later version."""

    id: str
    author: str = ""  # empty when the page does not show who wrote it
    text: str = ""  # the author's own words; struck-out words stand between [s] and [/s]
    rolls: tuple[str, ...] = ()  # lines printed by the forum's roller
    posted: datetime | None = None
    edited: datetime | None = None
    seen: datetime | None = None
    deleted: bool = False
    url: str = ""
    author_id: str = ""  # the forum's member id, which outlives a renaming
    room: str = ""  # the name of the game's thread that holds it
    # False for pasted text, and for a forum whose roll block its profile does not know:
    # a roll line may then have been printed or typed, wherever it stands.
    origin_known: bool = True
    folded: bool = False  # only the preview of a long list of rolls was copied
    # What a saved page showed beside the words: quotes, the signature, the profile. A later paste of the
    # same post has all that mixed in, and is told from an edit by it.
    margins: tuple[str, ...] = field(default=(), compare=False, repr=False)
