"""One declared action, and what became of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from resolver.draft import GM, PUBLIC, Die, Excerpt, Modifier, Option, Order, Outcome, Question, private
from resolver.orders.verdicts import Ruled
from resolver.rulings import fingerprint
from resolver.text import Catalogue, Text
from resolver.wh40k.orders.titles import title_of
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.stage import Figure
from scraper.posts import Post

say = Catalogue(__file__)

# The fingerprint of an order that the GM added: no player can change it.
ADDED = "added"


def mark_of(action: Action) -> str:
    """The fingerprint that ties a ruling to the action as the GM saw it."""
    return fingerprint(action.model_dump(exclude_defaults=True))


@dataclass(eq=False)
class Deed:
    id: str
    figure: Figure
    action: Action
    fingerprint: str
    post: Post | None = None  # None: the GM gave it, or the game file
    excerpts: tuple[Excerpt, ...] = ()
    moment: int = 0  # when it last changed, among all that was seen
    room_owner: str = ""  # of the private room in which it was posted
    witnessed: bool = False  # other characters cannot help seeing it
    unread: bool = False  # it stands for a whole post in which no action was found
    ruled: Ruled = field(default_factory=Ruled)
    held: bool = False  # a question about it is open
    withdrawn: bool = False  # it is no action at all, and the players are told nothing
    outcome: Outcome = "pending"
    dice: list[Die] = field(default_factory=list)
    modifiers: tuple[Modifier, ...] = ()
    total: int | None = None
    difficulty: int | None = None
    effects: list[Text] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.action.action

    @property
    def stands(self) -> bool:
        return self.outcome != "void"

    @property
    def title(self) -> Text:
        return title_of(self.action)

    @property
    def audience(self) -> str:
        if not (
            self.action.secret or (self.action.secret is None and self.room_owner and not self.witnessed)
        ):
            return PUBLIC
        if self.room_owner or self.figure.now.authors:
            return private(self.room_owner or self.figure.name)
        return GM

    @property
    def as_seen(self) -> Action:
        """Those who only see it done are not told the words of a private post."""
        exposed = self.room_owner and self.witnessed and self.action.secret is None
        return self.action.but(words="") if exposed else self.action

    def question(self, topic: str, text: Text, options: Mapping[str, Text]) -> Question:
        return Question(
            id=f"{topic}:{self.id}",
            text=say("about", name=self.figure.name, text=text),
            options=tuple(Option(key, label) for key, label in options.items()),
            actor=self.figure.name,
            order=self.id,
            post=self.post.id if self.post else "",
            fingerprint=self.fingerprint,
        )

    def withdraw(self, why: Text) -> None:
        self.withdrawn, self.outcome = True, "void"
        self.effects.append(why)

    def as_order(self) -> Order:
        return Order(
            id=self.id,
            title=self.title,
            reading={"action": self.kind} | self.action.model_dump(mode="json", exclude_defaults=True),
            fingerprint=self.fingerprint,
            outcome="pending" if self.held and self.stands else self.outcome,
            excerpts=self.excerpts,
            dice=tuple(self.dice),
            modifiers=self.modifiers or tuple(self.ruled.modifiers),
            total=self.total,
            difficulty=self.difficulty,
            effects=tuple(self.effects),
        )
