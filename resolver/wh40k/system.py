"""al103's Warhammer 40,000 game as a rule system."""

from collections.abc import Mapping, Sequence
from typing import Any

from grammar.wh40k.reader import Context, read_post
from resolver.draft import Draft
from resolver.system import Actor, Field, ReadFile, SheetReport, Understood, no_files
from resolver.text import Catalogue, Language, Text
from resolver.turn import State, Turn
from resolver.wh40k.orders.fields import order_fields
from resolver.wh40k.orders.reading import action_of, context_for
from resolver.wh40k.orders.titles import title_of
from resolver.wh40k.resolve import resolve
from resolver.wh40k.sheet.check import check_character
from resolver.wh40k.state.armoury import Armoury
from resolver.wh40k.state.game import Game
from resolver.wh40k.state.loading import read_game, state_of, with_weapons
from resolver.wh40k.state.stage import Stage
from resolver.wh40k.views.views import CharacterViews

say = Catalogue(__file__)


class Warhammer:
    title = Text.same("Warhammer 40,000")
    views = CharacterViews()

    def starter(self, language: Language, authors: Sequence[str]) -> str:
        return say("starter").say(language)

    def load(self, game_file: Mapping[str, Any], read: ReadFile = no_files) -> State:
        return state_of(read_game(with_weapons(game_file, read)))

    def actors(self, state: State) -> Sequence[Actor]:
        """Nobody is awaited for a fight's first step, which only rolls initiative."""
        stage = Stage(read_game(state))
        awaited = stage.announced or not stage.scene.fight
        return [
            Actor(
                figure.name,
                figure.now.authors,
                gives_orders=awaited and bool(figure.now.authors) and figure.active and not figure.now.skips,
                has_secrets=stage.game.settings.private_dice and bool(figure.now.authors),
            )
            for figure in stage.figures
        ]

    def understand(self, text: str, *, comment: bool, state: State | None, author: str) -> list[Understood]:
        context = Context()
        if state:
            stage = Stage(read_game(state))
            theirs = (one for one in stage.active if author.casefold() in map(str.casefold, one.now.authors))
            context = context_for(stage, next(theirs, None))
        statement = read_post(text, context)
        understood = []
        for said in statement.declarations:
            title = title_of(action_of(said, text))
            understood.append(
                Understood(
                    said.to_json(),
                    say("unclear", action=title) if said.kind == "unclear" else title,
                    said.span,
                )
            )
        for taken in statement.cancellations:
            understood.append(Understood(taken.to_json(), say("takes_back"), taken.span, cancels=True))
        return understood

    def order_fields(self, state: State) -> Sequence[Field]:
        return order_fields(Stage(read_game(state)))

    def resolve(self, turn: Turn) -> Draft:
        return resolve(turn, read_game(turn.state))

    def check_sheet(self, sheet: Mapping[str, Any] | str, state: State | None = None) -> SheetReport:
        game = read_game(state) if state else Game()
        armoury = Armoury(game)

        def weapons_in(words: str) -> list[str]:
            return [weapon.name for weapon in armoury.listed(words) if state] or [words]

        return check_character(sheet, game.book, game.settings.points, game.settings.flaws, weapons_in)


SYSTEM = Warhammer()
