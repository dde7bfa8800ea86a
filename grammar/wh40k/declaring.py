"""A passage's deeds become declarations, and its doubts questions with their likely answers."""

from collections.abc import Sequence
from dataclasses import replace

from grammar.network.scheme import UNKNOWN
from grammar.span import Span
from grammar.wh40k.declarations import Cancellation, Declaration, Doubt, Statement
from grammar.wh40k.deeds import UNCLEAR, Deed
from grammar.wh40k.guards import ATTACKS, doubt_about, is_repeated
from grammar.wh40k.hearing import Hearing
from grammar.wh40k.mentions import Mention
from grammar.wh40k.naming import Named
from grammar.wh40k.vocabulary import Vocabulary
from grammar.wh40k.weighing import Point, points_of

_HEDGES: dict[str, Doubt] = {"if": "condition", "or": "choice", "maybe": "vague", "would": "vague"}
_MOST_READINGS = 12


def statement_of(text: str, hearing: Hearing, vocabulary: Vocabulary, sure: float) -> Statement:
    points = points_of(hearing.readings, hearing.passage.sentences, sure)
    acting = [point for point in points if point.options != [Deed("wait")]]
    points = acting or points  # whoever does anything does not merely wait
    declarations: list[Declaration] = []
    for point in points:
        others = [cue for other in points if other is not point for cue in other.cues]
        found = _Declaring(text, hearing, vocabulary, point, others).declaration()
        if declarations and _is_asked_again(declarations[-1], found):
            last = declarations.pop()
            found = replace(last, readings=tuple(dict.fromkeys((*last.readings, *found.readings))))
        declarations.append(found)
    chance, cue = hearing.cancelling
    span = hearing.clause_span(cue)
    if 1 - sure < chance < sure:
        declarations.insert(0, Declaration("unclear", span, words=span.of(text), doubt="cancellation"))
    return Statement(tuple(declarations), (Cancellation(span),) if chance >= sure else ())


def _is_asked_again(last: Declaration, found: Declaration) -> bool:
    return last.kind == found.kind == "unclear" and last.span == found.span


class _Declaring:
    def __init__(
        self, text: str, hearing: Hearing, vocabulary: Vocabulary, point: Point, others: Sequence[int]
    ) -> None:
        self._text, self._hearing, self._point = text, hearing, point
        self._one_enemy = sum(figure.side == "enemy" for figure in vocabulary.figures) <= 1
        self._stretch = hearing.stretch(point.cues, others)
        self._whole = hearing.span(UNCLEAR, point.cues, self._stretch)

    def declaration(self) -> Declaration:
        first = self._point.options[0]
        if not self._point.asked:
            if is_repeated(first, self._point.cues, self._hearing):
                return self._question("unsure", [first._replace(shots=2), first])
            if question := self._guarded([first]):
                return question
            return self._plain(first, self._hearing.span(first, self._point.cues, self._stretch))
        meanings = self._hearing.meanings(self._whole) if UNCLEAR in self._point.options else []
        options = [
            one for option in self._point.options for one in (meanings if option == UNCLEAR else [option])
        ]
        return self._unclear(options) if first == UNCLEAR else self._unsure(options)

    def _guarded(self, options: Sequence[Deed]) -> Declaration | None:
        found = doubt_about(options[0], self._point.cues, self._hearing)
        return found and self._question(found[0], options, found[1])

    def _unclear(self, options: Sequence[Deed]) -> Declaration:
        """The networks say that a GM would have to ask. This finds out why."""
        hedge = next(
            (why for tag, why in _HEDGES.items() if any(one.word.has(tag) for one in self._stretch)), None
        )
        if hedge or not options:
            return self._question(hedge, options) if hedge else self._unsure(options)
        first = options[0]
        if named := self._unknown_weapon(first):
            return self._question("ambiguous_weapon" if named.fits else "unknown_weapon", options, named)
        if first.target == UNKNOWN and (named := self._named(first, "target")):
            return self._question("ambiguous_target" if named.fits else "unknown_target", options, named)
        if first.kind in ATTACKS and first.target in (None, UNKNOWN) and (ally := self._ally()):
            return self._question("conflict", [first._replace(target=ally.name)])
        if first.kind in ATTACKS and first.target in (None, UNKNOWN) and not self._unknown_verb():
            obvious = (
                self._one_enemy
                and len({one.kind for one in options}) == 1
                and self._is_bare()
                and not self._guarded(options)
            )
            if obvious:
                return self._plain(first._replace(target=None), self._whole)
            return self._question("no_target", options)
        return self._guarded(options) or self._unsure(options)

    def _unknown_weapon(self, deed: Deed) -> Named | None:
        if deed.weapon == UNKNOWN:
            return self._named(deed, "weapon")
        named = (one.weapon for one in self._mentions() if one.weapon and not one.target)
        return None if deed.weapon else next((one for one in named if not one.fits), None)

    def _ally(self) -> Named | None:
        return next((one.target for one in self._mentions() if one.target and one.target.friendly), None)

    def _mentions(self) -> list[Mention]:
        told = zip(self._hearing.words, self._hearing.mentions, strict=True)
        return [mention for word, mention in told if word in self._stretch]

    def _is_bare(self) -> bool:
        """One clause of listed words leaves no room for another doubt than the missing target."""
        clauses = {one.clause for one in self._stretch if one.clause}
        return len(clauses) == 1 and not any(one.voice or not one.word.senses for one in self._stretch)

    def _unsure(self, options: Sequence[Deed]) -> Declaration:
        if verb := self._unknown_verb():
            return self._question("unknown_word", options, Named(verb, ()))
        return self._question("unsure" if len(options) > 1 else "vague", options)

    def _unknown_verb(self) -> str | None:
        clause = self._hearing.clause_at(self._point.cues[0])
        verbs = [phrase.head for phrase in clause.phrases if phrase.role == "verb"] if clause else []
        return verbs[-1].typed if verbs and (verbs[-1].mended or not verbs[-1].senses) else None

    def _question(self, doubt: Doubt, options: Sequence[Deed], cause: Named | None = None) -> Declaration:
        readings = dict.fromkeys(
            self._plain(one, self._whole) for option in options for one in self._each_way(option)
        )
        return Declaration(
            "unclear",
            self._whole,
            words=self._whole.of(self._text),
            doubt=doubt,
            readings=tuple(readings)[:_MOST_READINGS],
            word=cause.word if cause else None,
            candidates=cause.fits if cause else (),
        )

    def _each_way(self, deed: Deed) -> list[Deed]:
        """The deed with each name that fits in place of an unknown one. With none, the GM is asked later."""

        def names(pointer: str) -> Sequence[str | None]:
            if getattr(deed, pointer) != UNKNOWN:
                return [getattr(deed, pointer)]
            named = self._named(deed, pointer)
            return named.fits if named and named.fits else [None]

        return [
            deed._replace(target=target, weapon=weapon)
            for target in names("target")
            for weapon in names("weapon")
        ]

    def _named(self, deed: Deed, pointer: str) -> Named | None:
        return self._hearing.named(deed, self._point.cues, pointer)

    def _plain(self, deed: Deed, span: Span) -> Declaration:
        if deed.kind == "other":
            return Declaration("other", span, words=span.of(self._text))
        place = self._hearing.place(span) if deed.kind in ("move", "cover", "throw") else None
        found = Declaration(span=span, place=place.of(self._text) if place else None, **deed._asdict())
        if not deed.both_hands:
            return found
        named = (one.weapon for one in self._hearing.mentions if one.weapon and one.weapon.use == "shoot")
        guns = list(dict.fromkeys(gun.name for gun in named if gun.name))
        return replace(found, weapon=guns[0], second_weapon=guns[1]) if len(guns) == 2 else found
