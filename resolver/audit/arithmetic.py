"""Whether a roll's dice could have given its result."""

from collections.abc import Sequence
from math import gcd, inf

from grammar.rolls.model import Face, Roll, Term
from resolver.text import Catalogue, Text

say = Catalogue(__file__)

_BEYOND_FLOATS = 10**18  # a count that would overflow the bounds below


def impossibility(roll: Roll) -> Text | None:
    """Why the roll cannot have happened. None also where that cannot be told."""
    if any(term.special for term in roll.terms):
        return None
    shown = roll.shown or ((tuple(map(Face, roll.faces)),) if roll.faces else ())
    if not shown:
        return _out_of_reach(roll)
    for term, faces in zip(roll.terms, shown, strict=True):
        if fault := _wrong_faces(term, faces):
            return fault
    if roll.shown_modifier not in (None, roll.modifier):
        return say("other_constants", shown=roll.shown_modifier, modifier=roll.modifier)
    if any(term.keep and len(faces) > term.count for term, faces in zip(roll.terms, shown, strict=True)):
        return None  # rollers differ on whether an explosion is kept with its die
    right = sum(map(_value, roll.terms, shown)) + roll.modifier
    return say("wrong_sum", right=right, total=roll.total) if right != roll.total else None


def _value(term: Term, faces: Sequence[Face]) -> int:
    values = [face.value for face in faces]
    if term.keep:
        values = sorted(values, reverse=term.keep.highest)[: term.keep.count]
    return term.sign * sum(values)


def _wrong_faces(term: Term, faces: Sequence[Face]) -> Text | None:
    each_throw_listed = term.explodes and len(faces) > term.count
    finished = sum(face.value != term.sides for face in faces) if each_throw_listed else len(faces)
    cut_short = each_throw_listed and term.most_explosions is not None and finished < term.count
    if finished != term.count and not cut_short:
        return say("wrong_count", dice=term.name, shown=finished, count=term.count)
    for face in faces:
        if term.explodes and not each_throw_listed and face.value > 0:
            if not _can_explode_to(term, face):
                return say("wrong_explosion", sides=term.sides, face="*" * face.stars + str(face.value))
        elif not term.lowest <= face.value <= term.highest:
            return say("no_such_face", face=face.value, lowest=term.lowest, highest=term.highest)
    return None


def _can_explode_to(term: Term, face: Face) -> bool:
    """Some rollers give one star however often the die exploded, so only too many stars are a fault."""
    explosions = (face.value - 1) // term.sides
    most = inf if term.most_explosions is None else term.most_explosions
    stops_on_top = face.value % term.sides == 0
    return face.stars <= explosions <= most and (not stops_on_top or explosions == most)


def _out_of_reach(roll: Roll) -> Text | None:
    bounds = [_bounds(term) for term in roll.terms]
    least, most = sum(low for low, _ in bounds), sum(high for _, high in bounds)
    step = gcd(*(term.times for term in roll.terms)) or 1
    if least <= roll.natural <= most and roll.natural % step == 0:
        return None
    return say("out_of_reach", dice=roll.dice, natural=roll.natural)


def _bounds(term: Term) -> tuple[float, float]:
    count = (term.keep.count if term.keep else term.count) * term.times
    if max(count, term.most_explosions or 0) > _BEYOND_FLOATS:
        return -inf, inf
    low, high = count * term.lowest, float(count * term.highest)
    if term.explodes and count:
        high = inf if term.most_explosions is None else high * (term.most_explosions + 1)
    return (low, high) if term.sign > 0 else (-high, -low)
