"""A draft laid out for reading: each actor's posts beside its orders, findings and sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from resolver.dice.proof import commitment_lines, disclosure_lines
from resolver.draft import GM, PUBLIC, ActorTurn, Basis, Finding, Line, Order, Question, private
from resolver.system import Actor, Field
from resolver.text import Text
from resolver.turn import Turn
from resolver.views import views_of
from scraper.posts import Post
from turnwright.game import Game
from turnwright.gamefile import system_of
from turnwright.play.grounds.inputs import gather
from turnwright.reports.marked_posts import MarkedPost, mark_posts
from turnwright.store.drafts import SavedDraft
from turnwright.store.rulings import SavedRuling


@dataclass(frozen=True, slots=True)
class OrderReview:
    order: Order
    number: int  # among its actor's orders, as on the marks in the posts
    is_main: bool
    basis: Basis  # of its result
    questions: Sequence[Question]
    findings: Sequence[Finding]
    notes: Sequence[Line]  # for the GM alone
    rulings: Sequence[SavedRuling]


@dataclass(frozen=True, slots=True)
class SheetLine:
    label: Text
    before: Text | None
    after: Text | None


@dataclass(frozen=True, slots=True)
class ActorReview:
    actor: Actor
    turn: ActorTurn
    posts: Sequence[MarkedPost]
    orders: Sequence[OrderReview]
    questions: Sequence[Question]
    findings: Sequence[Finding]  # all of its own, with those that stand beside an order
    rulings: Sequence[SavedRuling]  # those that concern no single order
    sheet: Sequence[SheetLine]
    report: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Review:
    saved: SavedDraft
    actors: Sequence[ActorReview]
    posts: Mapping[str, MarkedPost]
    # What belongs to no actor.
    other_posts: Sequence[MarkedPost]
    findings: Sequence[Finding]
    notes: Sequence[Line]
    rulings: Sequence[SavedRuling]  # every one in force
    fields: Sequence[Field]


def review(game: Game, saved: SavedDraft) -> Review:
    approved = game.drafts.is_approved(saved.number)
    inputs = game.drafts.inputs(saved.number) if approved else gather(game, saved.turn)
    counted = {ruling.id for ruling in inputs.rulings}
    rulings = [one for one in game.rulings.history(saved.turn) if one.ruling.id in counted]
    return _Reviewer(saved, inputs, rulings).review()


class _Reviewer:
    def __init__(self, saved: SavedDraft, inputs: Turn, rulings: Sequence[SavedRuling]) -> None:
        self.saved, self.draft, self.inputs, self.rulings = saved, saved.draft, inputs, rulings
        self.system = system_of(inputs.state)
        known = {actor.name: actor for actor in self.system.actors(inputs.state)}
        self.actors = [known.get(name, Actor(name, (name,), has_secrets=False)) for name in self.draft.actors]
        self.orders = {name: turn.orders + turn.other_orders for name, turn in self.draft.actors.items()}
        self.owners = {order.id: name for name, orders in self.orders.items() for order in orders}
        self.posts = mark_posts(inputs.posts, self.orders.values())
        self.writers = {key: self._writer(marked.post) for key, marked in self.posts.items()}
        self.notes = [line for line in self.draft.lines if line.audience == GM and not line.by_gm]
        self.bases = {line.order: line.basis for line in self.draft.lines if line.basis != "book"}
        # One state after the other: a system keeps only the last that it has loaded.
        views = views_of(self.system)
        self.sheets = [
            {name: {row.label: row.value for row in views.sheet_rows(state, name)} for name in self.orders}
            for state in (inputs.state, self.draft.next_state)
        ]
        self.proof = {
            *disclosure_lines(saved.turn, inputs.secrets, self.draft.rolled),
            *commitment_lines(saved.turn + 1, inputs.next_secrets),
        }

    def review(self) -> Review:
        return Review(
            saved=self.saved,
            actors=[self._actor(actor) for actor in self.actors],
            posts=self.posts,
            other_posts=[marked for key, marked in self.posts.items() if not self.writers[key]],
            findings=[finding for finding in self.draft.findings if not self._concerns(finding)],
            notes=[line for line in self.notes if line.order not in self.owners],
            rulings=self.rulings,
            fields=self.system.order_fields(self.inputs.state),
        )

    def _writer(self, post: Post) -> str:
        """The actor that the rules took its words for, else the one that its author plays."""
        for name, orders in self.orders.items():
            if any(excerpt.post == post.id for order in orders for excerpt in order.excerpts):
                return name
        names = {post.author.casefold(), post.author_id.casefold()} - {""}
        return next((a.name for a in self.actors if names & {one.casefold() for one in a.authors}), "")

    def _concerns(self, doubt: Finding | Question) -> str:
        named = doubt.actor if isinstance(doubt, Question) else ""
        return named or self.owners.get(doubt.order) or self.writers.get(doubt.post, "")

    def _actor(self, actor: Actor) -> ActorReview:
        name, turn = actor.name, self.draft.actors[actor.name]
        return ActorReview(
            actor=actor,
            turn=turn,
            posts=[marked for key, marked in self.posts.items() if self.writers[key] == name],
            orders=[
                self._order(order, number, number <= len(turn.orders))
                for number, order in enumerate(self.orders[name], 1)
            ],
            questions=[question for question in self.draft.questions if self._concerns(question) == name],
            findings=[finding for finding in self.draft.findings if self._concerns(finding) == name],
            rulings=[
                one
                for one in self.rulings
                if (one.ruling.kind, one.ruling.subject) in (("add", name), ("story", private(name)))
                and one.ruling.values.get("after") not in self.owners
            ],
            sheet=list(self._sheet(name)),
            report=[line for line in self._report(name) if line not in self.proof],
        )

    def _order(self, order: Order, number: int, is_main: bool) -> OrderReview:
        return OrderReview(
            order=order,
            number=number,
            is_main=is_main,
            basis=self.bases.get(order.id, "book"),
            questions=[question for question in self.draft.questions if question.order == order.id],
            findings=[finding for finding in self.draft.findings if finding.order == order.id],
            notes=[line for line in self.notes if line.order == order.id],
            rulings=[r for r in self.rulings if order.id in (r.ruling.subject, r.ruling.values.get("after"))],
        )

    def _sheet(self, name: str) -> Iterator[SheetLine]:
        before, after = (sheets[name] for sheets in self.sheets)
        return (SheetLine(label, before.get(label), after.get(label)) for label in before | after)

    def _report(self, name: str) -> list[Line]:
        """Its own lines; at an open table, the public ones under its name."""
        own = [line for line in self.draft.lines if line.audience == private(name)]
        if not all(line.by_gm for line in own):
            return own
        public = [line for line in self.draft.lines if line.audience == PUBLIC]
        heading = Line(Text.same(name), PUBLIC, "heading")
        following = public[public.index(heading) + 1 :] if heading in public else []
        return list(takewhile(lambda line: line.style != "heading", following))
