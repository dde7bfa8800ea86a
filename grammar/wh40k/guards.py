"""What the grammar itself can see is a question, however sure the networks are."""

from collections.abc import Sequence

from grammar.language.sentences import Clause
from grammar.language.words import Word
from grammar.wh40k.declarations import Doubt
from grammar.wh40k.deeds import Deed
from grammar.wh40k.hearing import Hearing
from grammar.wh40k.naming import Named

ATTACKS = ("shoot", "melee", "throw")


def doubt_about(deed: Deed, cues: Sequence[int], hearing: Hearing) -> tuple[Doubt, Named | None] | None:
    """With the word that causes it, if one does."""
    target, weapon = (hearing.named(deed, cues, pointer) for pointer in ("target", "weapon"))
    if deed.kind in (*ATTACKS, "aim") and target and target.friendly:
        return "conflict", None
    if deed.kind == "shoot" and weapon and weapon.use not in (None, "shoot"):
        return "conflict", None
    clauses = [clause for cue in cues if (clause := hearing.clause_at(cue))]
    if deed.kind == "shoot" and not deed.weapon and (strange := _strange_gun(clauses)):
        return "unknown_weapon", Named(strange.typed, ())
    first = next(one.word for one in hearing.words if one.may_declare)
    if deed.kind != "wait" and clauses and all(_is_not_now(clause, first) for clause in clauses):
        return "vague", None
    return None


def is_repeated(deed: Deed, cues: Sequence[int], hearing: Hearing) -> bool:
    """ "Стреляю. Стреляю ещё раз" may be more than one shot told twice."""
    if deed.kind != "shoot" or deed.shots:
        return False
    first = hearing.words[cues[0]].clause
    later = {one.clause for one in hearing.words[cues[0] :] if one.clause and one.clause is not first}
    return any(
        clause.has("again") and any("shoot" in word.values("verb") for word in clause.words)
        for clause in later
    )


def _strange_gun(clauses: Sequence[Clause]) -> Word | None:
    """What he fires from, if no list knows it: "стреляю из аркебузы"."""
    nouns = (
        one for clause in clauses for one in clause.phrases if one.role == "noun" and not one.head.senses
    )
    return next((one.head for one in nouns if [word.typed.lower() for word in one.lead] == ["из"]), None)


def _is_not_now(clause: Clause, first_of_post: Word) -> bool:
    """It is denied, or dated to another round. A post that opens with "потом" has no deed to follow."""
    verbs = [phrase for phrase in clause.phrases if phrase.role == "verb"]
    if verbs and all(verb.led_by("not") for verb in verbs):
        return True
    if first_of_post in clause.joint and first_of_post.has("then"):
        return any(verb.head.is_("future") for verb in verbs)
    return clause.has("later", "earlier") and not clause.has("now")
