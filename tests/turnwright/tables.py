"""A small Wasteland game set up as a GM would, on the practice forum or by hand."""

import json
import time
from datetime import UTC, datetime, timedelta

import tomlkit
from click.testing import CliRunner

from resolver.adjudicate import adjudicate
from turnwright.cli import cli
from turnwright.play.approving import approve
from turnwright.play.drafting import current_draft
from turnwright.play.polling import poll
from turnwright.play.publishing import confirm_arrival
from turnwright.play.reading import take_by_hand
from turnwright.play.ruling import Bench
from turnwright.workspace import Workspace

DEAL = ("1D6", 3, "Dealer makes a deal, need ammo")
EXPLORE = ("1D6", 4, "Scout explores E9")


def faction(name, player, home, explored):
    return {
        "name": name,
        "player": player,
        "race": "survivors",
        "home": home,
        "bennies": 1,
        "attributes": dict.fromkeys(("strength", "agility", "vigor", "spirit", "smarts"), 6),
        "skills": {"war": 8, "notice": 6, "deals": 6},
        "specialists": {"lieutenant": 1, "scout": 2, "dealer": 1},
        "resources": {"trophies": 4, "ammo": 4, "chems": 4, "caps": 4},
        "explored": [explored],
    }


def game_file(north="Ann", south="Bob", *, secrets=False, **more):
    return {
        "rules": "wasteland",
        "language": "en",
        "turn": 1,
        "settings": {"secrets": secrets},
        "faction": [faction("North", north, "C3", "B2:D4"), faction("South", south, "C9", "B8:D10")],
        **more,
    }


class Clock:
    """The real time, which a test can push forward."""

    def __init__(self):
        self.ahead = timedelta()

    def __call__(self):
        return datetime.now(UTC) + self.ahead


def run(*arguments, code=0, stdin=None):
    result = CliRunner().invoke(cli, ["--lang", "en", *map(str, arguments)], stdin, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def eventually(condition, seconds=90):
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return value


class Table:
    def __init__(self, folder, game, rooms, *, password=None, **settings):
        self.folder, self.clock = folder, Clock()
        self.config = folder / "config.toml"
        self.settings = {"name": "test", "file": "game.toml", "pause_seconds": 0, **settings, "room": rooms}
        self.write("game.toml", game)
        if password:
            self.write("secrets.toml", {"test": {"password": password}})
        self.configure()
        self._pasted = 100

    def write(self, name, table):
        (self.folder / name).write_text(tomlkit.dumps(table), encoding="utf-8")

    def configure(self, **changes):
        self.settings |= changes
        self.write("config.toml", {"game": [self.settings]})
        self.restart()

    def restart(self):
        self.workspace = Workspace(self.config, self.clock)
        self.game = self.workspace.game()

    def cli(self, *arguments, **options):
        return run(*arguments, "--config", self.config, **options)

    def draft(self, **options):
        poll(self.game)
        return current_draft(self.game, **options)

    def bench(self, **options):
        return Bench(self.game, self.draft(**options))

    def orders(self, actor="North"):
        return self.draft().draft.actors[actor].orders

    def publish(self, **options):
        saved = self.draft(**options)
        assert approve(self.game, saved.number, early=True).verdict == "approved"
        for delivery in self.game.outbox.pending():
            if delivery.entry.status == "by_hand":
                confirm_arrival(self.game, delivery.entry.id)
        return saved

    def standing(self):
        standing = self.game.turns.standing()
        return standing.turn, standing.stage

    def stock(self, resource, actor="North"):
        own = next(entry for entry in self.game.state["faction"] if entry["name"] == actor)
        return own["resources"].get(resource, 0)

    def paste(self, author, text="", *rolls, post_id=None, room=None):
        """One post by hand. A roll is (dice, total, comment)."""
        self._pasted += 1
        lines = [f'Результат броска {dice}: {total} - "{comment}".' for dice, total, comment in rolls]
        post = {"id": post_id or str(self._pasted), "author": author, "text": text, "rolls": lines}
        post["posted"] = self.clock().isoformat()
        take_by_hand(self.game, self.game.room(room), json.dumps(post).encode(), "room.jsonl")
        return post["id"]


class LiveTable(Table):
    """Two players and a GM in a thread of the practice forum, which Turnwright sees through `url`."""

    def __init__(self, folder, forum, gm, players, thread, *, url=None, game=(), rooms=(), **settings):
        self.forum, self.gm, self.thread = forum, gm, thread
        self.ann, self.bob = players
        super().__init__(
            folder,
            game_file(self.ann.name, self.bob.name, **dict(game)),
            [{"name": "main", "url": url or thread}, *rooms],
            **{"username": gm.name, "password": gm.password} | settings,
        )

    def post(self, member, text, *faces, thread=None):
        self.forum.queue_faces(*faces)
        return member.post(thread or self.thread, text)

    def all_in(self):
        first = self.post(self.ann, "/roll 1D6 Dealer makes a deal, need ammo", 5)
        return first, self.post(self.bob, "/roll 1D6 Scout explores E9", 4)

    def results(self, thread=None):
        posts = self.forum.posts(thread or self.thread)
        return [post for post in posts if post.author == self.gm.name and "tw-" in post.text]


def replay(game):
    """Each approved turn as it was stored, and as this version resolves it from the same inputs."""
    for saved in map(game.drafts.approved, game.drafts.approved_turns()):
        yield saved.draft, adjudicate(game.drafts.inputs(saved.number))
