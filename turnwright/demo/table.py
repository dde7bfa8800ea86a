"""The demo's table: a thread on the practice forum, its players, and a Turnwright set up for it."""

from pathlib import Path

import tomlkit

from turnwright.demo.scenario import Scenario
from turnwright.files import write_text
from turnwright.play.approving import approve
from turnwright.play.drafting import current_draft
from turnwright.play.polling import poll
from turnwright.play.ruling import Bench
from turnwright.practice.forum import PracticeForum
from turnwright.practice.member import Member
from turnwright.setting_up.settings import save_secrets
from turnwright.workspace import Workspace

# Printed for the newcomer to type. The forum listens on this computer alone and ends with the demo.
PASSWORD = "demo"
_GAME = "demo"


class DemoTable:
    def __init__(self, forum: PracticeForum, scenario: Scenario, folder: Path) -> None:
        self.forum, self.scenario = forum, scenario
        for name in (scenario.gm, *scenario.players):
            forum.add_member(name, PASSWORD)
        self._members = {name: Member(forum.url, name, PASSWORD) for name in scenario.players}
        self.thread = forum.start_thread(scenario.title, scenario.gm, scenario.opening)
        self.workspace = Workspace(self._write_files(scenario, folder))
        self.game = self.workspace.game()
        self._first_turn, self._played = self.game.turns.standing().turn, 0

    def _write_files(self, scenario: Scenario, folder: Path) -> Path:
        game = {
            "name": _GAME,
            "file": "game.toml",
            "username": scenario.gm,
            "poll_seconds": 2,
            "pause_seconds": 0,
            "own_dice": True,
            "room": [{"name": scenario.title, "url": self.thread}],
        }
        write_text(folder / "game.toml", scenario.game)
        save_secrets(folder / "secrets.toml", _GAME, {"password": PASSWORD})
        write_text(folder / "config.toml", tomlkit.dumps({"game": [game]}))
        return folder / "config.toml"

    def open_first_turn(self) -> None:
        """The fictional GM's part before the newcomer takes over: the post that fixes the dice."""
        poll(self.game)
        approve(self.game, current_draft(self.game).number)

    @property
    def has_more(self) -> bool:
        return self._played < len(self.scenario.turns)

    def catch_up(self) -> bool:
        """If the script's next turn is open, its players post and its story is put in the draft."""
        if not self.has_more or self.game.turns.standing().turn < self._first_turn + self._played:
            return False
        turn = self.scenario.turns[self._played]
        self._played += 1
        if turn.story:
            Bench(self.game, current_draft(self.game)).story(turn.story)
        for post in turn.posts:
            self.forum.queue_faces(*post.faces)
            self._members[post.author].post(self.thread, post.text)
        self.forum.queue_faces()
        return True
