"""An action in a few words. Names stay in the nominative, as nothing can decline them."""

from resolver.text import Catalogue, Text
from resolver.wh40k.book.tables import ACTIONS, BASES, name_of
from resolver.wh40k.state.action import Action

say = Catalogue(__file__)


def title_of(action: Action) -> Text:
    kind = action.action
    name = (
        say("burst") if kind == "shoot" and (action.burst or (action.shots or 1) > 1) else ACTIONS[kind].name
    )
    if action.words and kind in ("check", "move", "cover"):
        name = say("quoted", words=action.words)
    if weapons := " + ".join(filter(None, (action.weapon, action.second_weapon))):
        name = Text.join([name, f"({weapons})"], " ")
    parts = [name]
    if action.target:
        parts.append(
            say(f"target_{action.way or ('rival' if kind == 'check' else 'plain')}", name=action.target)
        )
    if action.part:
        parts.append(say(f"at_{action.part}"))
    if action.aimed:
        parts.append(say("aimed"))
    if action.aspect:
        # The id of a game's own skill is its name, with underscores for spaces.
        own = Text.same(action.aspect.replace("_", " "))
        parts.append(name_of(BASES[action.aspect]) if action.aspect in BASES else own)
    if action.days:
        parts.append(say("days", n=action.days))
    return Text.join(parts)
