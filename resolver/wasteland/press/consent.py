"""One turn of the press: texts are submitted, answered, edited and published."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz import fuzz

from grammar.language.masking import blank
from resolver.audit.findings import brief, finding
from resolver.audit.sightings import EARLIER, Moment, Sighted, sightings
from resolver.draft import Option, Question
from resolver.rulings import Docket, fingerprint
from resolver.text import Catalogue
from resolver.turn import Turn
from resolver.wasteland.press.article import Article, Status
from resolver.wasteland.press.replies import Reply, amended, find_reply
from resolver.wasteland.press.requests import asks, has_text, submitted_text
from resolver.wasteland.press.wording import bare_words, named_in
from resolver.wasteland.state.game import Member
from resolver.wasteland.state.names import fold
from resolver.wasteland.state.world import World
from scraper.posts import Post

say = Catalogue(__file__)

_SECOND_THOUGHTS = 2  # turns in which a faction can still change its answer to an unpublished text
_ALIKE = 60  # per cent, from which a published text is taken for a submitted one
_PART_ALIKE = 75  # the same for a part of it
_STATUS: dict[str, Status] = {"allow": "agreed", "changes": "changes", "refuse": "refused"}

Key = tuple[str, str]  # a submission's post, and the faction that it is about


class Hearing:
    def __init__(self, turn: Turn, world: World) -> None:
        self.world, self.docket = world, Docket(turn.rulings)
        self.articles: dict[Key, Article] = {(one.post, one.faction): one for one in world.game.article}
        self.voided: set[Key] = set()  # an edit undid their answer
        self.withdrawn: list[Article] = []
        self.unasked: list[tuple[Post, str, list[str]]] = []  # a media's public post, and whom it names
        self._submitted: dict[Key, tuple[Moment, Moment]] = {}  # when posted, and when last reworded
        self._unseen: set[Key] = set()  # in a room that the faction cannot read
        self._answers: dict[str, list[str]] = {}  # the posts that answer, with the names that they may use
        self._hear(list(sightings(turn)))

    def _hear(self, posts: Sequence[Sighted]) -> None:
        public = []
        for sighted in posts:
            if press := self._media_of(sighted):
                is_news = sighted.room.kind == "news" or not self._submit(sighted, press)
                if is_news and sighted.room.kind != "private" and not sighted.deleted:
                    public.append((sighted, press))
        for sighted in posts:
            if (faction := self._faction_of(sighted)) and sighted.room.kind != "news":
                self._answer(sighted, faction)
        for sighted, press in public:
            self._publish(sighted, press)

    def without_answers(self, post: Post) -> Post:
        """The post as the orders are read from it. Every other character keeps its place."""
        reply = find_reply(post.text, self._answers[post.id]) if post.id in self._answers else None
        return replace(post, text=blank(post.text, reply.spans)) if reply else post

    def _faction_of(self, sighted: Sighted) -> str:
        own = _written_by(sighted, list(self.world.factions.values()))
        return sighted.room.actor if sighted.room.actor in own else own[0] if len(own) == 1 else ""

    def _media_of(self, sighted: Sighted) -> str:
        """One who also plays a faction is the press only in the news and in rooms that are not its own."""
        media, faction = _written_by(sighted, self.world.game.press), self._faction_of(sighted)
        if not media or (faction and sighted.room.kind != "news" and sighted.room.actor in ("", faction)):
            return ""
        return sighted.room.actor if sighted.room.actor in media else media[0]

    def _submit(self, sighted: Sighted, press: str) -> bool:
        post, turn = sighted.post, self.world.game.turn
        text = submitted_text(post.text)
        known = {key: one for key, one in self.articles.items() if one.post == post.id}
        changed = sighted.since(lambda version: bare_words(submitted_text(version.text)), latest=True)
        if not sighted.deleted and (changed == EARLIER or _same(text, known)):
            return bool(known)
        factions = [] if sighted.deleted else self._concerned(sighted, press, [key[1] for key in known])
        for key in known:
            if key[1] not in factions:
                self.withdrawn.append(self.articles.pop(key))
        for faction in factions:
            key = (post.id, faction)
            if key in known and known[key].status != "asked":
                self.voided.add(key)
            self.articles[key] = Article(post=post.id, press=press, faction=faction, text=text, turn=turn)
            self._submitted[key] = sighted.posted, changed
            if sighted.room.kind == "private" and sighted.room.actor != faction and key not in known:
                self._unseen.add(key)
        return bool(factions)

    def _concerned(self, sighted: Sighted, press: str, already: list[str]) -> list[str]:
        """Showing a text to the wrong faction may give a secret away, so only one named faction is sure."""
        post, room = sighted.post, sighted.room
        host = [room.actor] if room.actor in self.world.factions else []
        named = list(dict.fromkeys((*host, *named_in(post.text, self.world.factions)))) or already
        if asks(post.text) or already:
            if len(named) == 1 or (already and set(named) == set(already)):
                return named
        elif not (named and room.kind == "private" and has_text(post.text)):
            return []
        choices = {f"faction-{fingerprint(name)}": [name] for name in named or self.world.factions}
        options = [Option(key, say("ask_faction", faction=names[0])) for key, names in choices.items()]
        if len(named) > 1:
            choices["all"] = named
            options.append(Option("all", say("ask_all", factions=", ".join(named))))
        question = Question(
            f"press:{post.id}",
            say("about_whom", press=press, post=post.id, words=brief(post.text)),
            (*options, Option("none", say("no_request"))),
            post=post.id,
            fingerprint=fingerprint(post.text),
        )
        return choices.get(self.docket.ask(question) or "", [])

    def _answer(self, sighted: Sighted, faction: str) -> None:
        post = sighted.post
        theirs = {key: one for key, one in self.articles.items() if one.faction == faction}
        if not theirs:
            return
        names = [faction, *dict.fromkeys(one.press for one in theirs.values())]

        def words(version: Post) -> str:
            found = find_reply(version.text, names)
            return found.words if found else ""

        present = "" if sighted.deleted else words(post)
        answered = [key for key, one in theirs.items() if one.reply == post.id]
        for key in answered:
            if theirs[key].answer != present:
                self._set(key, status="asked", amended="", reply="", answer="")
                self.voided.add(key)
        moment = sighted.since(words, latest=False)
        is_new = moment != EARLIER and all(theirs[key].answer != present for key in answered)
        reply = find_reply(post.text, names) if present and is_new else None
        if (reply and self._decide(post, reply, moment, faction)) or (answered and not reply):
            self._answers[post.id] = names

    def _decide(self, post: Post, reply: Reply, moment: Moment, faction: str) -> bool:
        """False if the words are no answer to the press after all."""
        keys = self._open_to(reply, moment, faction)
        if not keys:
            return False
        if len(keys) > 1:
            named = named_in(reply.words, {self.articles[key].press for key in keys})
            keys = [key for key in keys if self.articles[key].press in named] or keys
        if len(keys) > 1 and not (keys := self._ask_which(post, reply, keys)):
            return self._still_asking(f"press-text:{post.id}")
        verdict = reply.verdict if reply.verdict != "doubt" else self._ask_verdict(post, reply, keys[0])
        if verdict not in _STATUS:
            return verdict is None
        for key in keys:
            if moment.before(self._submitted.get(key, (EARLIER, EARLIER))[1]):
                self.voided.add(key)
                continue
            article = self.articles[key]
            wording = amended(article.text, reply.words) if verdict == "changes" else ""
            wording = article.amended if verdict == "allow" else wording
            status = "agreed" if wording else _STATUS[verdict]
            self._set(key, status=status, amended=wording, reply=post.id, answer=reply.words)
            self.voided.discard(key)
        return True

    def _open_to(self, reply: Reply, moment: Moment, faction: str) -> list[Key]:
        """The texts that the faction had seen when it wrote: those that wait, or else the latest answered."""
        seen = {
            key: one
            for key, one in self.articles.items()
            if one.faction == faction
            and key not in self._unseen
            and not one.published
            and not moment.before(self._submitted.get(key, (EARLIER, EARLIER))[0])
        }
        if waiting := [key for key, one in seen.items() if one.status == "asked"]:
            return waiting
        recent = [key for key, one in seen.items() if self.world.game.turn - one.turn <= _SECOND_THOUGHTS]
        return recent if reply.names_subject else []

    def _still_asking(self, question_id: str) -> bool:
        return any(question.id == question_id for question in self.docket.questions)

    def _ask_which(self, post: Post, reply: Reply, keys: list[Key]) -> list[Key]:
        texts = {f"text-{fingerprint(key)}": key for key in keys}
        options = [
            Option(
                name, say("this_text", press=self.articles[key].press, text=brief(self.articles[key].text))
            )
            for name, key in texts.items()
        ]
        question = Question(
            f"press-text:{post.id}",
            say("which_text", faction=keys[0][1], words=brief(reply.words)),
            (*options, Option("all", say("all_texts")), Option("none", say("no_answer"))),
            actor=keys[0][1],
            post=post.id,
            fingerprint=fingerprint(reply.words, [self.articles[key].text for key in keys]),
        )
        answer = self.docket.ask(question)
        return [key for name, key in texts.items() if answer in (name, "all")]

    def _ask_verdict(self, post: Post, reply: Reply, key: Key) -> str | None:
        article = self.articles[key]
        facts = {"faction": article.faction, "press": article.press, "text": brief(article.text)}
        options = [Option(verdict, say(f"verdict_{verdict}")) for verdict in _STATUS]
        question = Question(
            f"press-answer:{post.id}",
            say("which_verdict", words=brief(reply.words), **facts),
            (*options, Option("none", say("no_answer"))),
            actor=article.faction,
            post=post.id,
            fingerprint=fingerprint(reply.words, article.text),
        )
        return self.docket.ask(question)

    def _publish(self, sighted: Sighted, press: str) -> None:
        post, printed = sighted.post, bare_words(sighted.post.text)
        if sighted.since(lambda version: bare_words(version.text), latest=True) == EARLIER:
            return
        own = {key: one for key, one in self.articles.items() if one.press == press}
        rest, covered = f" {printed} ", set()
        for key, article in own.items():
            if article.cleared and f" {bare_words(article.cleared)} " in f" {printed} ":
                self._set(key, published=True)
                rest = rest.replace(f" {bare_words(article.cleared)} ", " ")
                covered.add(article.faction)
        for article in (one for one in own.values() if one.faction not in covered):
            texts = filter(None, map(bare_words, (article.text, article.amended)))
            if any(_resembles(text, printed) for text in texts):
                why = say(f"uncleared_{article.status}", faction=article.faction)
                message = say("not_cleared", press=press, post=post.id, why=why)
                subject = f"{post.id}:{fingerprint(article.faction)}"
                self.docket.report(
                    finding("press_not_cleared", subject, post, message, before=article.cleared)
                )
                covered.add(article.faction)
                rest = ""
        if named := named_in(rest, self.world.factions):
            self.unasked.append((post, press, named))

    def _set(self, key: Key, **changes: object) -> None:
        self.articles[key] = self.articles[key].model_copy(update=changes | {"turn": self.world.game.turn})


def _written_by(sighted: Sighted, members: Sequence[Member]) -> list[str]:
    authors = {fold(name) for _, post in sighted.versions for name in (post.author, post.author_id) if name}
    return [member.name for member in members if authors.intersection(map(fold, member.authors))]


def _same(text: str, known: dict[Key, Article]) -> bool:
    return bool(known) and all(bare_words(one.text) == bare_words(text) for one in known.values())


def _resembles(text: str, printed: str) -> bool:
    if len(printed) < len(text) / 2:
        return False
    return fuzz.ratio(text, printed) >= _ALIKE or fuzz.partial_ratio(text, printed) >= _PART_ALIKE
