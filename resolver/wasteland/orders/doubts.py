"""What is wrong with, or unclear about, the way something was declared."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from grammar.wasteland.context import word_entry
from grammar.wasteland.declarations import Declaration
from grammar.wasteland.reader import Context, read_comment, read_post
from resolver.audit.findings import brief, finding
from resolver.draft import Option, Question
from resolver.rulings import Docket, fingerprint
from resolver.text import Catalogue, Text
from resolver.wasteland.orders.items import TASKS, Item, essence
from resolver.wasteland.orders.titles import title_of
from resolver.wasteland.state.names import fold
from resolver.wasteland.state.rulebook import UNCOVERED, Rulebook

say = Catalogue(__file__)


@dataclass(frozen=True)
class Doubts:
    """Settles one faction's doubtful items from the docket, or leaves them held."""

    faction: str
    items: Sequence[Item]
    book: Rulebook
    docket: Docket

    def changed_after_roll(self, item: Item) -> None:
        if not item.change:
            return
        first, later = title_of(item.said, self.book), item.change.said
        message = (
            say("changed_after_roll", first=first, later=title_of(later, self.book))
            if later
            else say("cancelled_after_roll", first=first)
        )
        evidence = item.change.words
        fault = finding(
            "edited_after_roll",
            # To allow one edit is not to allow the next.
            f"{item.id}:order:{fingerprint(later and later.to_json() | {'span': None})[:6]}",
            item.change.post,
            message,
            order=item.id,
            before=item.words,
            evidence=evidence,
        )
        if self.docket.report(fault):
            item.note(say("first_version_counts"))
        elif later:
            item.said = later
        else:
            item.withdraw(say("cancelled"), "ruling")

    def afterthought(self, item: Item) -> None:
        # The ledger asks about a late roll, and its answer settles the order too.
        when = min((text.afterthought for text in item.texts.values()), default="")
        if not when or (when == "late" and item.roll):
            return
        text = say(f"afterthought_{when}", faction=self.faction, post=item.post.id, words=brief(item.words))
        options = (Option("count", say("count_now")), Option("ignore", say("do_not_count")))
        answer = self.docket.ask(self._question("afterthought", item, text, options))
        item.held |= answer is None
        if answer == "ignore":
            item.withdraw(say(f"written_{when}"), "ruling")

    def uncommented(self, item: Item) -> None:
        if item.said.kind != "uncommented" or not item.roll:
            return
        line = brief(item.roll.entry.excerpt.words)
        if self.docket.report(item.fault("uncommented", say("uncommented", line=line))):
            item.withdraw(say("uncommented_ignored"))
        else:
            item.said = replace(item.said, kind="unclear")

    def lessons(self) -> Iterator[tuple[str, str]]:
        """The (meaning, word) of each answer that the GM wants remembered."""
        for item in self.items:
            if item.said.kind == "unclear" and item.said.word and item.stands:
                question, readings = self._unclear_question(item)
                answer = self.docket.answer_to(question)
                if answer and answer.values.get("remember"):
                    entry = word_entry(item.said.word, readings.get(answer.values["choice"]))
                    yield from [entry] if entry and entry[0] != UNCOVERED else []

    def unclear(self, item: Item, taught: Context, lessons: Iterable[tuple[str, str]]) -> None:
        if item.said.kind != "unclear":
            return
        question, readings = self._unclear_question(item)
        is_taught = any(fold(word) == fold(item.said.word or "") for _, word in lessons)
        if is_taught and not self.docket.answer_to(question):
            again = read_post(item.words, taught).declarations if item.texts else ()
            again = again if item.texts else (read_comment(item.words, taught),)
            if not again:
                item.withdraw(say("not_an_order"), "ruling")
                return
            if len(again) == 1 and again[0].kind not in ("unclear", "uncommented"):
                item.said, item.corrected = again[0], True
                return
        answer = self.docket.ask(question)
        if answer in readings:
            item.said, item.corrected = readings[answer], True
        elif answer:
            item.withdraw(say("not_an_order"), "ruling")
        else:
            item.held = True

    def _unclear_question(self, item: Item) -> tuple[Question, dict[str, Declaration]]:
        said = item.said
        likely = list(said.readings)
        if item.roll:
            waiting = (other for other in self.items if not other.roll and other.texts and other.stands)
            likely += [other.said for other in waiting if other.said.kind in TASKS]
        if said.doubt == "unknown_word" and not said.readings:
            actions = [action for action in self.book.actions if action.name != UNCOVERED]
            likely += [
                Declaration("order", said.span, action.group, action.name, said.target) for action in actions
            ]
        readings: dict[str, Declaration] = {}
        for reading in likely:
            if all(essence(reading) != essence(known) for known in readings.values()):
                what = reading.action if reading.kind == "order" else reading.kind
                key = "-".join(filter(None, (what, reading.target))).replace(" ", "_")
                readings[key if key not in readings else f"{key}-{len(readings) + 1}"] = reading
        options = [Option(key, title_of(reading, self.book)) for key, reading in readings.items()]
        options.append(Option("ignore", say("ignore_roll" if item.roll else "ignore_words")))
        words = item.words or (item.roll.entry.excerpt.words if item.roll else "")
        text = say("unclear", faction=self.faction, words=brief(words), why=_why_unclear(said))
        question = self._question("unclear", item, text, tuple(options))
        return replace(question, word=said.word or "", fingerprint=fingerprint(fold(words))), readings

    def _question(self, topic: str, item: Item, text: Text, options: tuple[Option, ...]) -> Question:
        return Question(
            f"{topic}:{item.id}",
            text,
            options,
            actor=self.faction,
            order=item.id,
            post=item.post.id,
            fingerprint=item.fingerprint,
        )


def _why_unclear(said: Declaration) -> Text:
    if said.doubt in ("unknown_name", "ambiguous_name") and not said.word:
        return say("doubt_whom")
    known = f"doubt_{said.doubt}" in say and (said.word or said.doubt != "unknown_word")
    return say(f"doubt_{said.doubt}" if known else "doubt_other", word=said.word)
