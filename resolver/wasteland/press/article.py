"""A submitted text as the state keeps it, since the answer may come turns later."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from resolver.validation import Table, folded
from resolver.wasteland.state.values import Name, Positive, Words

Status = Literal["asked", "agreed", "changes", "refused"]


class Article(Table):
    """One faction's say over one text. A text about two factions is two of these."""

    post: Name  # the media player's post
    press: Name
    faction: Name
    text: Words
    turn: Positive = 1  # of the last thing that happened to it
    status: Annotated[Status, BeforeValidator(folded)] = "asked"
    amended: Words = ""  # the faction's own wording, which is cleared in place of `text`
    reply: Words = ""  # the post that answered
    answer: Words = ""  # and its words
    published: bool = False

    @property
    def cleared(self) -> str:
        return (self.amended or self.text) if self.status == "agreed" else ""
