"""Sets Turnwright up on its first run, then opens the desk. `Turnwright.bat` runs this on a double click.

Given a file, it first restores that backup.
It uses the standard library alone, and syntax that an old Python can read far enough to say so.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

OLDEST_PYTHON = (3, 11)
TOO_OLD = """Turnwright needs Python 3.11 or newer: https://www.python.org/downloads/
Для Turnwright нужен Python 3.11 или новее: https://www.python.org/downloads/"""
SETTING_UP = """Setting Turnwright up. This takes a minute or two, and needs the internet.
Устанавливаю Turnwright. Это займёт пару минут, нужен интернет."""
NOT_SET_UP = """Turnwright could not be set up; the cause is above. Check the connection and start it again.
Не удалось установить Turnwright; причина указана выше. Проверьте подключение и запустите снова."""
GAMES_ARE_IN = "Your games are kept in / Ваши игры хранятся в: {}"

Run = Callable[[Sequence[str]], int]


def launch(project: Path, games: Path, arguments: Sequence[str] = (), run: Run = subprocess.call) -> int:
    """`games` lies outside the project, so that replacing the project with a newer one keeps them."""
    if sys.version_info[:2] < OLDEST_PYTHON:
        print(TOO_OLD)
        return 2
    environment = project / ".venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp, wanted = environment / "installed-by-launcher", _installation(project)
    if not (python.exists() and stamp.exists() and stamp.read_text() == wanted):
        print(SETTING_UP, flush=True)
        steps = (
            [sys.executable, "-m", "venv", str(environment)],
            [str(python), "-m", "pip", "install", "--quiet", "--editable", f"{project}[notify]"],
        )
        if any(run(step) for step in steps):
            print(NOT_SET_UP)
            return 2
        stamp.write_text(wanted)
    print(GAMES_ARE_IN.format(games), flush=True)
    turnwright, config = [str(python), "-m", "turnwright"], ["--config", str(games / "config.toml")]
    if len(arguments) == 1 and not arguments[0].startswith("-"):  # a backup, dropped onto the batch file
        if refused := run([*turnwright, "restore", *config, arguments[0]]):
            return refused
        arguments = ()
    return run([*turnwright, "run", "--open", *config, *arguments])


def _installation(project: Path) -> str:
    """Differs when the dependencies change, the folder moves or Python is replaced."""
    facts = (project / "pyproject.toml").read_bytes() + os.fsencode(f"{project} {sys.version}")
    return hashlib.sha256(facts).hexdigest()


if __name__ == "__main__":
    try:
        sys.exit(launch(Path(__file__).resolve().parent, Path.home() / "Turnwright", sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(0)
