"""The scheduler: each game is polled on its own thread and at its own pace."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Self

from apscheduler.executors.debug import DebugExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from resolver.text import Catalogue, Text
from turnwright.errors import EXPECTED, wording
from turnwright.play.polling import cause_of, poll
from turnwright.reports.status import headlines
from turnwright.store.backups import back_up_daily
from turnwright.store.database import StoreError
from turnwright.telling.gm import notify_of_store
from turnwright.workspace import Workspace, only_service

say = Catalogue(__file__)
log = logging.getLogger(__name__)

_WATCH_SECONDS = 2
_STORE_CHECK_SECONDS = 3600
# A poll that takes longer to end is left behind: whatever a kill can interrupt is safe to abandon.
_STOP_SECONDS = 3
_CONFIG = "config"
_BACKUP = "backup"


class Service:
    """Runs for the length of a `with` block. `tell` hears each piece of news once."""

    def __init__(self, workspace: Workspace, tell: Callable[[Text], None] = lambda news: None) -> None:
        self._workspace = workspace
        self._tell = tell
        self._told: dict[str, list[Text]] = {}
        self._telling = threading.Lock()
        self._running = ExitStack()
        self._stopping = threading.Event()
        self._config_stamp = self._stamp()
        self._intervals: dict[str, float] = {}
        self._polls: dict[str, threading.Thread] = {}
        self._warned_of_store: set[str] = set()
        self._watcher = threading.Thread(target=self._watch, name="watch", daemon=True)
        self._scheduler = BackgroundScheduler(
            # A job only starts a thread. A pool's threads would keep the process alive while a forum hangs.
            executors={"default": DebugExecutor()},
            # A poll that is late, as after the laptop slept, runs once and is never dropped.
            job_defaults={"misfire_grace_time": None, "coalesce": True},
            timezone=UTC,
        )

    def __enter__(self) -> Self:
        with ExitStack() as starting:
            starting.enter_context(only_service(self._workspace.data))
            self._workspace.db.check()
            self._running = starting.pop_all()
        self._scheduler.start()
        self._schedule_games()
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._running:
            self._stopping.set()
            give_up = time.monotonic() + _STOP_SECONDS
            self._watcher.join(_STOP_SECONDS)
            self._scheduler.shutdown(wait=False)
            for thread in self._polls.values():
                thread.join(max(0, give_up - time.monotonic()))

    def _schedule_games(self) -> None:
        wanted = {name: game.config.poll_seconds for name, game in self._workspace.games.items()}
        for name in self._intervals.keys() - wanted.keys():
            self._scheduler.remove_job(name)
        for name, seconds in wanted.items():
            self._scheduler.add_job(
                self._start_poll,
                "interval",
                [name],
                id=name,
                seconds=seconds,
                next_run_time=datetime.now(UTC),
                replace_existing=True,
            )
        self._intervals = wanted

    def _start_poll(self, name: str) -> None:
        if not (name in self._polls and self._polls[name].is_alive()):
            self._polls[name] = threading.Thread(target=self._poll, args=[name], name="poll", daemon=True)
            self._polls[name].start()

    def _poll(self, name: str) -> None:
        with self._reporting(name), closing(self._workspace.db):
            game = self._workspace.game(name)
            due = poll(game).due
            self._warned_of_store.discard(name)
            self._announce(f"game:{name}", headlines(game))
            if due and (wait := due - game.clock()) < timedelta(seconds=game.config.poll_seconds):
                self._poll_in(name, wait)  # the forum's flood pause is shorter than the time between polls

    def _poll_in(self, name: str, wait: timedelta) -> None:
        with suppress(JobLookupError):
            soon = datetime.now(UTC) + max(wait, timedelta(seconds=1))
            self._scheduler.modify_job(name, next_run_time=soon)

    @contextmanager
    def _reporting(self, name: str) -> Iterator[None]:
        """What stops a whole poll cannot be left in the store for the GM to find."""
        try:
            yield
        except Exception as error:
            cause = cause_of(error)
            self._announce(f"game:{name}", [Text.join([name, cause], ": ")])
            game = self._workspace.games.get(name)
            if game and isinstance(error, StoreError) and name not in self._warned_of_store:
                with suppress(*EXPECTED):
                    notify_of_store(game, cause)
                    self._warned_of_store.add(name)

    def _watch(self) -> None:
        """Not a job of the scheduler's, whose jobs all stall when the clock is set back."""
        checked = time.monotonic()
        with self._reporting("Turnwright"), closing(self._workspace.db):
            self._back_up()
        while not self._stopping.wait(_WATCH_SECONDS):
            with self._reporting("Turnwright"), closing(self._workspace.db):
                self._follow_clock()
                self._follow_config()
                if time.monotonic() - checked > _STORE_CHECK_SECONDS:
                    checked = time.monotonic()
                    self._workspace.db.check()
                    self._back_up()

    def _back_up(self) -> None:
        """The games go on without it."""
        try:
            back_up_daily(self._workspace.db, self._workspace.clock().date())
        except StoreError as error:
            self._announce(_BACKUP, [say("no_daily_backup", problem=error.text)])
        else:
            self._announce(_BACKUP, [])

    def _follow_clock(self) -> None:
        for job in self._scheduler.get_jobs():
            if job.next_run_time - datetime.now(UTC) > job.trigger.interval + timedelta(seconds=1):
                self._poll_in(job.id, timedelta())
        # The scheduler's own wait does not count the time for which the computer slept.
        self._scheduler.wakeup()

    def _follow_config(self) -> None:
        if (stamp := self._stamp()) == self._config_stamp:
            return
        self._config_stamp = stamp
        try:
            self._workspace.reload()
        except EXPECTED as error:
            self._announce(_CONFIG, [say("config_kept", problem=wording(error))])
        else:
            self._announce(_CONFIG, [])
            self._schedule_games()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            stat = self._workspace.config_path.stat()
        except OSError:
            return None
        return stat.st_mtime_ns, stat.st_size

    def _announce(self, topic: str, news: list[Text]) -> None:
        with self._telling:
            for item in news:
                if item not in self._told.get(topic, ()):
                    log.info("%r", item.en)
                    self._tell(item)
            self._told[topic] = news


def wait_for_stop() -> None:
    """Until Ctrl-C, or the signal with which a system ends its services."""
    # SIGINT too: a process started in the background inherits it as ignored.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(1)  # on Windows, Ctrl-C interrupts a sleep but not a wait on a lock
