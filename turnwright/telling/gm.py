"""News for the GM, each piece sent once, to Telegram, e-mail or whatever else apprise reaches."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from resolver.text import Catalogue, Text
from turnwright.errors import TurnwrightError
from turnwright.game import Game
from turnwright.play.deadlines import due_dates, has_closed
from turnwright.reports.status import describe_delivery, overview
from turnwright.store.rooms import NOTIFYING

say = Catalogue(__file__)

# A forum that is back within this time is not worth a message.
UNREACHABLE_FOR = timedelta(minutes=30)


def notify_gm(game: Game) -> None:
    """A piece that could not be sent is tried again at the next poll."""
    if not (addresses := game.secrets.notify):
        return
    for topic, text in _news(game):
        if not game.calendar.told(topic):
            send(game, addresses, text)
            game.calendar.note_told(topic)


def notify_of_store(game: Game, cause: Text) -> None:
    """The one piece of news that cannot be noted as told."""
    if addresses := game.secrets.notify:
        send(game, addresses, cause)


def _news(game: Game) -> Iterator[tuple[str, Text]]:
    view = overview(game)
    turn, due = view.standing.turn, due_dates(game, view.standing.turn).closes()
    if view.awaited and has_closed(game, due):
        yield f"deadline:{turn}:{due}", say("deadline_passed", turn=turn, names=", ".join(view.awaited))
    if view.standing.stage == "drafted" and view.draft:
        topic = f"draft:{turn}:{game.drafts.was_undone(turn)}"
        yield topic, say("draft_ready", turn=turn, n=len(view.draft.draft.questions))
    # Rooms fail together, and are one piece of news.
    troubles = (trouble for trouble in view.troubles if trouble.place != NOTIFYING)
    oldest = min(troubles, key=lambda trouble: trouble.since, default=None)
    if oldest and game.clock() - oldest.since >= UNREACHABLE_FOR:
        yield f"trouble:{oldest.since}", say("trouble", time=game.local_time(oldest.since), cause=oldest.text)
    for delivery in view.deliveries:
        if delivery.entry.status in ("unsure", "refused"):
            yield f"delivery:{delivery.entry.id}:{delivery.entry.status}", describe_delivery(delivery)


def send(game: Game, addresses: Sequence[str], text: Text) -> None:
    """An address holds a token, so errors name it only by its place in the list."""
    try:
        import apprise
    except ImportError:
        raise TurnwrightError(say("no_apprise")) from None
    notifier = apprise.Apprise()
    for number, address in enumerate(addresses, 1):
        if not notifier.add(address):
            raise TurnwrightError(say("bad_address", number=number))
    title, body = f"Turnwright: {game.name}", text.say(game.language)
    # One that arrived is enough: trying again for the others would repeat it.
    arrived = [server.notify(body, title, body_format=apprise.NotifyFormat.TEXT) for server in notifier]
    if not any(arrived):
        raise TurnwrightError(say("not_sent"))
