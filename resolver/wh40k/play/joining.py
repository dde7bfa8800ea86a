"""Sheets posted this turn: each gets a reply, and a sound one joins the game."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from grammar.span import Span
from resolver.audit.findings import finding
from resolver.audit.records import PostRecord
from resolver.draft import PUBLIC, Basis, Excerpt, Line, Option, Order, Outcome, Question, private
from resolver.orders.verdicts import ruled_on, with_reason
from resolver.rulings import fingerprint
from resolver.text import Catalogue, Text
from resolver.turn import Turn
from resolver.wh40k.book.entries import Trait
from resolver.wh40k.book.index import fold
from resolver.wh40k.book.tables import TRAITS
from resolver.wh40k.orders.gather import room_owner
from resolver.wh40k.play.sums import plain
from resolver.wh40k.play.table import Table, Unanswered
from resolver.wh40k.sheet.appraisal import Fault, appraise, awaiting_gm, left_open, unusable
from resolver.wh40k.sheet.model import MOST_ENTRIES, MOST_LETTERS, MOST_SHIFT, Build
from resolver.wh40k.sheet.post import LONGEST_NAME, Written, read_sheet
from resolver.wh40k.state.game import MOST_FIGURES, Character

say = Catalogue(__file__, "joining.messages.toml")

_USUAL_PRICES = (1, 2, 3, 0, -1, -2)


def hear_sheets(table: Table, records: list[PostRecord], turn: Turn) -> dict[str, Order]:
    """By the character's name. Of one author's sheets only the last counts."""
    latest = {}
    for record in records:
        written = read_sheet(record.post.text, table.stage.book)
        if not record.settled or read_sheet(record.settled.text, table.stage.book) != written:
            latest[record.post.author.casefold() or record.id] = record, written
    orders = {}
    for record, written in latest.values():
        owner = room_owner(turn, record.post)
        application = _Application(table, record, written, private(owner) if owner else PUBLIC)
        order = application.hear()
        orders[application.sheet.name] = order
    return orders


class _Application:
    def __init__(self, table: Table, record: PostRecord, written: Written, audience: str) -> None:
        self.table, self.record, self.written, self.audience = table, record, written, audience
        self.post, self.id, self.sheet = record.post, f"{record.id}.sheet", written.sheet()
        self.fingerprint = fingerprint(self.sheet.model_dump())
        self.said: list[Text] = []
        self._call(self.sheet.name or self._given_name() or self.post.author or self.post.id)

    def hear(self) -> Order:
        name, author = self.sheet.name, self.post.author
        title = say("sheet_of", name=f"{name} ({author})" if author and author not in name else name)
        self.table.heading(title, self.audience)
        outcome: Outcome = "pending"
        with suppress(Unanswered):
            outcome = self._decide(title)
        excerpt = Excerpt(self.post.id, self.post.text, Span(0, len(self.post.text)))
        return Order(
            self.id,
            title,
            {"action": "sheet"},
            self.fingerprint,
            outcome,
            (excerpt,),
            effects=tuple(self.said),
        )

    def _call(self, name: str) -> None:
        """Nobody takes over another's character by its name."""
        taken = self.table.stage.find(name)
        if taken and not self._plays(taken.now):
            name = f"{name} ({self.post.author or self.post.id})"
        self.sheet = self.sheet.model_copy(update={"name": name})

    def _name_question(self) -> Question:
        author = self.post.author or self.post.id
        options = {"author": say("call_as_author", author=author)}
        return replace(self._question("name", say("ask_name", author=author), options), free="text")

    def _given_name(self) -> str:
        answer = self.table.docket.answer_to(self._name_question())
        return " ".join(str(answer.values.get("text", "")).split())[:LONGEST_NAME] if answer else ""

    def _plays(self, character: Character) -> bool:
        return self.post.author.casefold() in map(str.casefold, character.authors)

    def _tell(self, text: Text, basis: Basis = "book", *, item: bool = False) -> None:
        self.table.lines.append(Line(text, self.audience, "item" if item else "text", basis, self.id))
        self.said.append(text)

    def _question(self, topic: str, text: Text, options: dict[str, Text], mark: str = "") -> Question:
        choices = tuple(Option(*pair) for pair in options.items())
        return Question(
            f"{topic}:{self.id}",
            text,
            choices,
            actor=self.sheet.name,
            order=self.id,
            post=self.post.id,
            fingerprint=mark,
        )

    def _decide(self, title: Text) -> Outcome:
        table, settings = self.table, self.table.stage.game.settings
        verdict = ruled_on(self.id, self.fingerprint, title, table.docket).verdict
        if verdict and verdict.outcome != "success":
            self._tell(with_reason(say("refused"), verdict.reason), "ruling")
            return "void"
        if table.docket.about("reading", self.id) or table.docket.about("modifier", self.id):
            table.note(say("no_such_ruling", name=self.sheet.name))
        refusals = self._price()
        build = Build(self.sheet, self.table.stage.book)
        appraisal = appraise(build, settings.points, settings.flaws)
        for cost in appraisal.costs:
            self.table.lines.append(
                Line(cost.text, self.audience, "item", "ruling" if cost.by_gm else "book", self.id)
            )
        if appraisal.costs:
            self.said.append(say("costs", costs=Text.join([cost.text for cost in appraisal.costs], "; ")))
        for text in appraisal.summary:
            self._tell(text)
        for words in self.written.unread:
            self._tell(say("unread", words=words))
        faults = [
            *(one for one in appraisal.faults if not (refusals and one.code == "needs_ruling")),
            *refusals,
            *left_open(build),
        ]
        standing = [one for one in faults if self._stands(one) and not verdict]
        standing += [one for one in unusable(build) if one.code == "incomplete" and one not in standing]
        if standing:
            self._tell(say("faults"))
            # The desk shows the faults as findings.
            self.table.lines += [Line(one.message, self.audience, "item", order=self.id) for one in standing]
            return "failure"
        if self.record.held:
            raise Unanswered
        if not verdict and not self._stands_without_the_unread():
            self._tell(say("rewrite"), "ruling")
            return "failure"
        if not self.written.sheet().name:
            table.answer(self._name_question())
        return self._admit(build, "ruling" if faults else "book")

    def _stands_without_the_unread(self) -> bool:
        if not self.written.unread:
            return True
        pieces = Text.join((say("quoted", words=words) for words in self.written.unread), "; ")
        options = {"accept": say("accept_as_read"), "return": say("send_back")}
        text = say("ask_unread", name=self.sheet.name, pieces=pieces)
        asked = self._question("unread", text, options, fingerprint(self.written.unread))
        return self.table.answer(asked) == "accept"

    def _stands(self, fault: Fault) -> bool:
        subject = f"{self.id}:{fault.about}" if fault.about else self.id
        message = say("fault", name=self.sheet.name, problem=fault.message)
        return self.table.docket.report(finding(fault.code, subject, self.post, message, order=self.id))

    def _price(self) -> list[Fault]:
        """Takes the GM's word on all that the book leaves to it. Gives what the GM refused."""
        build = Build(self.sheet, self.table.stage.book)
        merit = TRAITS["special_merit"]
        if build.has("howl") and not build.has(merit.id):
            self.sheet = self.sheet.model_copy(update={"traits": (*self.sheet.traits, merit.ru)})
        prices, refusals, waiting = {}, [], awaiting_gm(Build(self.sheet, self.table.stage.book))
        settings = self.table.stage.game.settings
        so_far = appraise(build, settings.points, settings.flaws).points
        for pick in waiting:
            lowest = 0 if not isinstance(pick.entry, Trait) or pick.entry.always_merit else -MOST_SHIFT
            options = {str(n): say("price", n=plain(n)) for n in _USUAL_PRICES if n >= lowest}
            text = say("ask_price", name=self.sheet.name, feature=pick.name, n=so_far, limit=settings.points)
            asked = self._question(f"price:{fold(pick.name.en)}", text, options | {"refuse": say("refuse")})
            with suppress(Unanswered):
                if (answer := self.table.number(asked, lowest, MOST_SHIFT)) == "refuse":
                    refusals.append(
                        Fault("refused", fold(pick.name.en), say("not_allowed", feature=pick.name))
                    )
                else:
                    prices[f"{pick.entry.ru} {pick.subject}".strip()[:MOST_LETTERS]] = int(answer)
        if len(prices) + len(refusals) < len(waiting):
            raise Unanswered
        self.sheet = self.sheet.model_copy(update={"prices": prices})
        return refusals

    def _admit(self, build: Build, basis: Basis) -> Outcome:
        stage, author = self.table.stage, self.post.author
        if not author:
            asked = self._question("player", say("ask_player", name=self.sheet.name), {})
            author = self.table.answer(replace(asked, free="text"))[:MOST_LETTERS]
        old = stage.find(self.sheet.name) or next((one for one in stage.active if self._plays(one.now)), None)
        answer = "add"
        if old:
            keys = (
                ("replace", "ignore") if old is stage.find(self.sheet.name) else ("replace", "add", "ignore")
            )
            text = say("ask_second", author=author, old=old.name, name=self.sheet.name)
            answer = self.table.answer(
                self._question("second", text, {key: say(f"second_{key}") for key in keys}, self.fingerprint)
            )
        if answer == "ignore" or len(stage.figures) >= MOST_FIGURES:
            self._tell(with_reason(say("refused"), ""), "ruling")
            return "void"
        sheet = self._usable(build)
        if old and answer == "replace":
            sheet = (
                old.now.model_dump(exclude_defaults=True)
                | sheet
                | {"weapons": sheet["weapons"] or old.now.weapons}
            )
            stage.figures.remove(old)
        stage.add(Character.model_validate({"player": author} | sheet))
        if sheet["weapons"]:
            self._tell(say("armed", weapons=", ".join(sheet["weapons"])))
        self._tell(say("admitted", name=self.sheet.name), basis)
        if self.audience != PUBLIC and answer == "add":
            self.table.tell(say("joins", name=self.sheet.name), item=False)
        return "success"

    def _usable(self, build: Build) -> dict[str, Any]:
        """The sheet in the book's own words, less any unknown name that the GM let pass."""
        stage, weapons = self.table.stage, []
        for words in self.sheet.weapons:
            if found := stage.armoury.listed(words):
                weapons += [weapon.name for weapon in found]
            else:
                self._tell(say("unknown_gear", words=words))
        language = stage.game.language
        known = [
            one for one in build.skills if one.entry.id != "mastery" or not one.subject or build.mastered(one)
        ]
        return self.sheet.model_dump() | {
            "race": build.race.id if build.race else "",
            "education": {
                f"{one.entry.id} ({one.subject})" if one.subject else one.entry.id: one.level
                for one in build.educations
            },
            "skills": [pick.name.say(language)[:MOST_LETTERS] for pick in known],
            "traits": [pick.name.say(language)[:MOST_LETTERS] for pick in build.traits],
            "weapons": weapons[:MOST_ENTRIES],
        }
