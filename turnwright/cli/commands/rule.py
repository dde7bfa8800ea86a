"""`turnwright rule`: the GM's decisions, by the numbers and ids that `draft` last showed."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from resolver.text import Catalogue
from turnwright.cli.games import amend_option, with_game
from turnwright.cli.output import show
from turnwright.errors import TurnwrightError
from turnwright.store import LARGEST_ID

if TYPE_CHECKING:
    from resolver.draft import Finding, Question
    from turnwright.game import Game
    from turnwright.play.ruling import Bench

say = Catalogue(__file__, "rule.messages.toml")

reason_option = click.option("--reason", default="", help="Kept with the ruling.")


@click.group()
def rule() -> None:
    """Answer a question, change or void an order, add a modifier or a paragraph of story."""


def _ruling(decide: Callable[..., int | None]) -> click.Command:
    """A subcommand that gets the bench first, and returns the number of the ruling that it made."""

    # Unknown options are arguments here, so that `modifier 101.r1 -2` needs no `--`.
    @rule.command(context_settings={"ignore_unknown_options": True})
    @amend_option
    @with_game
    @wraps(decide)
    def run(game: "Game", amend: bool, **options: Any) -> None:
        from turnwright.play.drafting import current_draft
        from turnwright.play.ruling import Bench

        current, shown = current_draft(game, amend=amend), game.drafts.last_shown()
        same = shown and (shown.turn, shown.proposal.kind) == (current.turn, current.proposal.kind)
        # A number means something only in a list that the GM has seen.
        if not same and (options.get("question") or options.get("finding") or "").isdecimal():
            raise TurnwrightError(say("look_first", flag=" --amend" if amend else ""))
        number = decide(Bench(game, shown if shown and same else current), **options)
        for saved in game.rulings.history(current.turn):
            if saved.ruling.id == number:
                show(say("kept", number=number, about=saved.about))
        questions = current_draft(game, amend=amend).draft.questions
        show(say("next", n=len(questions), flag=" --amend" if amend else ""))

    return run


def _id_of(name: str, listed: "Sequence[Question | Finding]") -> str:
    return {str(number): one.id for number, one in enumerate(listed, 1)}.get(name, name)


def _fields(pairs: Sequence[str]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise TurnwrightError(say("not_a_pair", pair=pair))
    return {name.strip().lower(): value for name, _, value in (pair.partition("=") for pair in pairs)}


@_ruling
@click.argument("question")
@click.argument("reply")
@click.option("--remember", is_flag=True, help="Teach the game the word that was not understood.")
def answer(bench: "Bench", question: str, reply: str, remember: bool) -> int:
    """Answer QUESTION (its number) with an option's letter, or with your own number or words."""
    from turnwright.cli.draftview import option_letter

    question_id = _id_of(question, bench.draft.questions)
    options = next((asked.options for asked in bench.draft.questions if asked.id == question_id), ())
    # The Cyrillic letters that look like the options' Latin ones.
    letter = reply.strip().lower().translate(str.maketrans("асе", "ace"))
    by_letter = {option_letter(index): option.id for index, option in enumerate(options)}
    return bench.answer(question_id, by_letter.get(letter, reply), remember=remember)


@_ruling
@click.argument("order")
@click.argument("fields", nargs=-1, metavar="FIELD=VALUE...")
def change(bench: "Bench", order: str, fields: tuple[str, ...]) -> int:
    """Correct how ORDER was read, as in: change 101.r1 target=K19"""
    return bench.change(order, _fields(fields))


@_ruling
@click.argument("actor")
@click.argument("fields", nargs=-1, metavar="FIELD=VALUE...")
def add(bench: "Bench", actor: str, fields: tuple[str, ...]) -> int:
    """Add an order of ACTOR's that was missed, as in: add Oasis action=explore target=K19"""
    return bench.add(actor, _fields(fields))


@_ruling
@click.argument("order")
@reason_option
def void(bench: "Bench", order: str, reason: str) -> int:
    """Say that ORDER does not stand."""
    return bench.void(order, reason)


@_ruling
@click.argument("order")
@click.argument("value")
@reason_option
def modifier(bench: "Bench", order: str, value: str, reason: str) -> int:
    """Give ORDER a bonus or a penalty."""
    return bench.modifier(order, value, reason)


@_ruling
@click.argument("order")
@click.argument("result", type=click.Choice(["success", "failure", "critical_failure"], case_sensitive=False))
@click.option("--raises", type=click.IntRange(0), default=0)
@reason_option
def outcome(bench: "Bench", order: str, result: str, raises: int, reason: str) -> int:
    """Set the outcome of ORDER, whatever the dice say."""
    return bench.outcome(order, result, raises, reason)


@_ruling
@click.argument("finding")
@reason_option
def overrule(bench: "Bench", finding: str, reason: str) -> int:
    """Overrule FINDING (its number)."""
    return bench.overrule(_id_of(finding, bench.draft.findings), reason)


@_ruling
@click.argument("text")
@click.option("--to", default="", help="A faction or character, or gm. Default: everybody.")
@click.option("--after", default="", metavar="ORDER", help="Put it after this order, for those who see that.")
def story(bench: "Bench", text: str, to: str, after: str) -> int:
    """Add a paragraph of story to the result."""
    return bench.story(text, to=to, after=after)


@_ruling
@click.argument("number", type=click.IntRange(1, LARGEST_ID))
def withdraw(bench: "Bench", number: int) -> None:
    """Take ruling NUMBER back."""
    bench.withdraw(number)


@rule.command("list")
@amend_option
@with_game
def list_rulings(game: "Game", amend: bool) -> None:
    """List this turn's rulings."""
    history = game.rulings.history(game.turns.standing().turn - amend)
    for saved in history:
        show(say("withdrawn" if saved.withdrawn else "kept", number=saved.ruling.id, about=saved.about))
    if not history:
        show(say("none"))


COMMANDS = [rule]
