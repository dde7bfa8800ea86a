"""Who plays whom: matching forum members to actors, renaming an actor, passing one on."""

from collections.abc import Mapping, Sequence

from resolver.draft import private
from resolver.text import Catalogue
from resolver.turn import State
from resolver.views import Form
from scraper.posts import Post
from turnwright.errors import TurnwrightError
from turnwright.forms.entries import Edit, forms_of
from turnwright.game import Game

say = Catalogue(__file__)

_MOST_POSTS = 8


def actor_forms(state: State) -> list[Form]:
    return [form for form in forms_of(state) if form.player]


def strangers(game: Game) -> list[str]:
    """Members who have posted, but write for nobody and are not the GM."""
    known = game.player_names | game.config.own_names
    return [name for name in game.posts.members() if name.casefold() not in known]


def newcomers_posts(game: Game) -> list[Post]:
    """The latest of this turn's posts by members who play nobody yet."""
    names, turn = set(strangers(game)), game.turns.standing().gathering
    latest = {version.post.id: version.post for version in game.posts.versions_in(turn)}
    return [post for post in latest.values() if post.author in names and post.text][-_MOST_POSTS:]


def handover(form: Form, actor: str, player: str) -> Edit:
    if not player.strip():
        raise TurnwrightError(say("player_needed"))
    values = {**form.handover, form.player: player.strip()}
    return Edit(form.key, actor, tuple(((key,), value) for key, value in values.items()))


def renamings(game: Game, edits: Sequence[Edit]) -> Mapping[str, str]:
    """The actors' new names by their old ones. Rulings, dice and published turns hold a name for good."""
    identities = {form.key: (form.identity,) for form in actor_forms(game.state)}
    renamed = {
        edit.entry: name
        for edit in edits
        if edit.entry and edit.form in identities and (name := dict(edit.values).get(identities[edit.form]))
    }
    turn = game.turns.standing().turn
    fixed = {ruling.subject for ruling in game.rulings.in_force(turn)} | set(game.dice.promised(turn))
    if renamed and turn - 1 in game.drafts.approved_turns():
        fixed |= {actor.name for actor in game.system.actors(game.turns.state(turn - 1).state)}
    for old in renamed:
        if {old, private(old)} & fixed:
            raise TurnwrightError(say("name_is_fixed", name=old))
    return renamed
