"""One thing that a character does: read from a post, given by the GM, or kept in the game file."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from resolver.validation import Table
from resolver.wh40k.book.tables import ACTIONS, PARTS, WAYS, Book
from resolver.wh40k.sheet.model import Name, Names, Shift, Words

ATTACKS = ("shoot", "melee", "throw")
HOSTILE = (*ATTACKS, "howl")
# These go along with a round's one action, and take no time of their own.
STANCES = ("move", "cover", "wait")
MOST_SHOTS = 100


class Action(Table):
    action: Annotated[str, BeforeValidator(ACTIONS.id_of)] = "check"
    target: Words = ""
    weapon: Words = ""
    second_weapon: Words = ""
    both_hands: bool = False
    burst: bool = False
    shots: int | None = Field(default=None, ge=1, le=MOST_SHOTS)
    aimed: bool = False
    part: Annotated[str, BeforeValidator(PARTS.id_of)] | None = None
    way: Annotated[str, BeforeValidator(WAYS.id_of)] | None = None
    aspect: Name | None = None  # of a check: an attribute, an aspect or a skill
    difficulty: Shift | None = None  # in place of what the rules give
    resist: Name | None = None  # makes a check a contest, in which the target rolls this
    helpers: Names = ()
    days: int | None = Field(default=None, ge=1, le=1000)
    words: Words = ""
    secret: bool | None = None  # the GM's word; else it depends on where it was posted and who would see it

    def but(self, **changes: object) -> "Action":
        return self.model_copy(update=changes)

    def checked_by(self, book: Book) -> "Action":
        """With the ids of what its check rests on, which may be a skill of the game's own."""
        named = {"aspect": self.aspect, "resist": self.resist}
        return self.but(**{key: book.bases.id_of(name) for key, name in named.items() if name})
