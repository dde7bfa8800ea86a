"""All that was declared this turn, with the GM's rulings applied."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from grammar.wh40k.context import word_entry
from grammar.wh40k.declarations import Declaration, Statement
from grammar.wh40k.reader import read_post
from resolver.audit.findings import brief
from resolver.audit.identity import carry_ids
from resolver.audit.lateness import deadline_for, past
from resolver.audit.ledger import build_ledger
from resolver.audit.records import Ledger, PostRecord
from resolver.draft import Excerpt
from resolver.orders.authors import attribute
from resolver.orders.verdicts import ruled_on, try_ruling
from resolver.rulings import Docket
from resolver.system import Actor
from resolver.text import Catalogue
from resolver.turn import Ruling, Turn
from resolver.wh40k.orders.deed import ADDED, Deed, mark_of
from resolver.wh40k.orders.fields import corrected
from resolver.wh40k.orders.reading import action_of, context_for
from resolver.wh40k.orders.titles import title_of
from resolver.wh40k.sheet.post import read_sheet, without_sheet
from resolver.wh40k.state.action import Action
from resolver.wh40k.state.stage import Figure, Stage
from scraper.posts import Post

say = Catalogue(__file__)


@dataclass
class Declared:
    ledger: Ledger
    owners: dict[str, str]  # by post
    onlookers: set[str]
    sheets: list[PostRecord]
    deeds: list[Deed] = field(default_factory=list)  # in the order posted, then the GM's
    unread: list[Deed] = field(default_factory=list)  # one for each post that declared nothing
    lessons: list[tuple[str, str]] = field(default_factory=list)  # (meaning, word), for `[words]`


def gather(turn: Turn, stage: Stage, docket: Docket) -> Declared:
    news = {room.name for room in turn.rooms if room.kind == "news"}
    latest = {post.id: post for post in turn.posts if not post.deleted and post.room not in news}
    sheets = {key for key, post in latest.items() if read_sheet(post.text, stage.book).is_sheet}
    onlooker = context_for(stage, None)

    def declares(post: Post) -> bool:
        return post.id in sheets or bool(read_post(post.text, onlooker).declarations)

    # One who has a character on their feet writes for that one, and not for their fallen.
    standing = {author for figure in stage.active for author in figure.now.authors}
    members = [
        Actor(figure.name, figure.now.authors)
        for figure in stage.figures
        if figure.now.authors and (figure.active or not standing & set(figure.now.authors))
    ]
    authors = attribute(turn, members, docket, lambda post: post.id not in sheets and declares(post))
    heard = {*authors.actors, *sheets}
    ledger = build_ledger(turn, docket, lambda post: post.id in heard, declares=declares)
    records = [record for record in ledger.posts if not record.deleted]
    declared = Declared(
        ledger, authors.actors, authors.onlookers, [one for one in records if one.id in sheets]
    )
    gathering = _Gathering(turn, stage, docket, declared)
    for record in records:
        if figure := stage.find(authors.actors.get(record.id, "")):
            gathering.read(record, figure)
    for figure in stage.figures:
        gathering.add_the_gms(figure)
    return declared


def apply_rulings(deed: Deed, stage: Stage, docket: Docket) -> bool:
    """True if the GM said how it reads."""

    def correct(ruling: Ruling) -> None:
        deed.action = corrected(deed.action, ruling.values, stage)

    readings = docket.on_order("reading", deed.id, deed.fingerprint, deed.title)
    used = [try_ruling(ruling, partial(correct, ruling), docket) for ruling in readings]
    deed.ruled = ruled_on(deed.id, deed.fingerprint, deed.title, docket)
    return any(used)


def room_owner(turn: Turn, post: Post) -> str:
    """Empty for a post in the open."""
    return next((room.actor for room in turn.rooms if (room.name, room.kind) == (post.room, "private")), "")


@dataclass
class _Gathering:
    turn: Turn
    stage: Stage
    docket: Docket
    declared: Declared

    def read(self, record: PostRecord, figure: Figure) -> None:
        """A post counts as it stands now: no die is thrown before the turn closes."""
        context = context_for(self.stage, figure)
        if record in self.declared.sheets:
            record = replace(record, prose=tuple(without_sheet(one, self.stage.book) for one in record.prose))
        statements = [read_post(prose, context) for prose in record.prose]
        spans = [[said.span for said in one.declarations] for one in statements]
        ids = carry_ids(record.id, list(zip(record.prose, spans, strict=True)))
        versions = [
            [action_of(said, prose) for said in one.declarations]
            for one, prose in zip(statements, record.prose, strict=True)
        ]
        if not record.held:
            self._cancel(figure, statements[-1], statements[0] if record.settled else None)
        found = zip(ids[-1], statements[-1].declarations, versions[-1], strict=True)
        for key, said, action in found:
            since = min(n for n in range(len(versions)) if all(action in one for one in versions[n:]))
            if since or not record.settled:
                excerpt = Excerpt(record.id, said.span.of(record.post.text), said.span)
                self._add(key, figure, said, action, record, excerpt, since)
        if not statements[-1].declarations:
            if not (record.settled or statements[-1].cancellations) and record.prose[-1].strip():
                self._keep_unread(record, figure)
            for entry in record.entries:
                for number, said in enumerate(read_post(entry.roll.comment, context).declarations, 1):
                    action = action_of(said, entry.roll.comment)
                    self._add(
                        f"{entry.id}.{number}", figure, said, action, record, entry.comment, entry.version
                    )

    def _keep_unread(self, record: PostRecord, figure: Figure) -> None:
        if record not in self.declared.sheets:
            action = Action(words=brief(record.prose[-1]).rstrip("."))
            deed = self._deed(f"{record.id}.post", figure, action, record)
            deed.unread = True
            self.declared.unread.append(deed)

    def _deed(self, key: str, figure: Figure, action: Action, record: PostRecord) -> Deed:
        owner = room_owner(self.turn, record.post)
        return Deed(key, figure, action, mark_of(action), record.post, room_owner=owner, held=record.held)

    def add_the_gms(self, figure: Figure) -> None:
        for ruling in self.docket.about("add", figure.name):
            deed = Deed(f"gm.{ruling.id}", figure, Action(), ADDED)
            if try_ruling(ruling, partial(self._fill, deed, ruling), self.docket):
                apply_rulings(deed, self.stage, self.docket)
                self.declared.deeds.append(deed)

    def _fill(self, deed: Deed, ruling: Ruling) -> None:
        deed.action = corrected(deed.action, ruling.values, self.stage)
        if not ruling.values.get("action") and (weapon := self.stage.armoury.find(deed.action.weapon)):
            deed.action = deed.action.but(action=weapon.action)

    def _cancel(self, figure: Figure, statement: Statement, settled: Statement | None) -> None:
        for cancellation in statement.cancellations[len(settled.cancellations) if settled else 0 :]:
            kind = "check" if cancellation.kind in ("other", "unclear") else cancellation.kind
            for deed in self.declared.deeds:
                if deed.figure is figure and deed.stands and kind in (None, deed.kind):
                    deed.withdraw(say("cancelled"))
            if kind is None:
                figure.set(carried=())

    def _add(
        self,
        key: str,
        figure: Figure,
        said: Declaration,
        action: Action,
        record: PostRecord,
        excerpt: Excerpt,
        since: int,
    ) -> None:
        """`since` is the version from which it has stood unchanged."""
        version = record.versions[since]
        moment = next((n for n, post in enumerate(self.turn.posts) if post == version), 0)
        deed = self._deed(key, figure, action, record)
        deed.excerpts, deed.moment = (excerpt,), moment
        self.declared.deeds.append(deed)
        explained = apply_rulings(deed, self.stage, self.docket)
        if deed.ruled.verdict and deed.ruled.verdict.outcome == "void":
            return
        deadline = deadline_for(self.turn, version.author)
        if since and (record.settled or (not record.late and past(version.seen or version.edited, deadline))):
            self._afterthought(deed, "edited_old_post" if record.settled else "edited_late")
        if (
            said.kind == "unclear"
            and not explained
            and deed.stands
            and figure.active
            and not figure.now.skips
        ):
            self._clear_up(deed, said, record.prose[-1])

    def _afterthought(self, deed: Deed, why: str) -> None:
        options = {"count": say("count_it"), "ignore": say("ignore_it")}
        answer = self.docket.ask(deed.question("edited", say(why, action=deed.title), options))
        deed.held |= answer is None
        if answer == "ignore":
            deed.withdraw(say("ignored"))

    def _clear_up(self, deed: Deed, said: Declaration, text: str) -> None:
        # An answer names its reading and not its place, since the scene or an upgrade may reorder them.
        offered = [one for one in said.readings if one.kind != "other"]  # "check" stands for that
        readings = {f"{one.kind}-{mark_of(action_of(one, text))[:6]}": one for one in offered}
        options = {key: title_of(action_of(one, text)) for key, one in readings.items()}
        options |= {"check": say("as_check"), "ignore": say("no_action")}
        doubt = say(f"doubt_{said.doubt or 'vague'}", word=said.word or "")
        asked = deed.question("unclear", say("unclear", words=deed.action.words, doubt=doubt), options)
        asked = replace(asked, word=(said.word or "") if said.doubt == "unknown_word" else "")
        answer = self.docket.ask(asked)
        deed.held |= answer is None
        if answer == "ignore":
            deed.withdraw(say("ignored"))
        elif answer in readings:
            deed.action = action_of(readings[answer], text)
        if asked.word and (ruling := self.docket.answer_to(asked)) and ruling.values.get("remember"):
            meant = Declaration("other", said.span) if answer == "check" else readings.get(answer or "")
            self.declared.lessons += filter(None, [word_entry(asked.word, meant)])


def kept_deeds(figure: Figure, stage: Stage, docket: Docket) -> Iterator[Deed]:
    """What the state declares for one who has declared nothing this round."""
    for number, action in enumerate(figure.now.carried or filter(None, [figure.now.order]), 1):
        deed = Deed(f"{figure.key}.{number}", figure, action, mark_of(action))
        apply_rulings(deed, stage, docket)
        yield deed
