import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
import requests

from tests.turnwright.tables import run
from turnwright.cli import cli

MANUAL = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")


def commands(group=cli, prefix=""):
    for name, command in group.commands.items():
        yield prefix + name, command
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix}{name} ")


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=[name for name, _ in commands()])
def test_each_command_and_option_is_documented(name, command):
    assert command.help
    assert re.search(rf"`{name}[ `]", MANUAL)
    options = [param.opts[0] for param in command.params if isinstance(param, click.Option)]
    assert [option for option in options if option not in MANUAL] == []


def test_help_imports_no_heavy_library():
    heavy = {"requests", "bs4", "lark", "apscheduler", "sqlite_utils", "pydantic", "flask"}
    probe = f"import sys, turnwright.cli; print(sorted({heavy!r} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(("language", "faction"), [("en", "Rust Fleet"), ("ru", "Ржавый флот")])
def test_the_demo_plays_a_turn_unattended(language, faction):
    output = run("--lang", language, "demo", "--auto")
    assert faction in output
    assert len(re.findall("tw-[0-9a-f]+", output)) == 1


def test_the_demos_own_instructions_publish_the_turn_and_stopping_it_stops_the_forum(tmp_path):
    command = [sys.executable, "-u", "-m", "turnwright", "--lang", "en", "demo", "--folder", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            guide = "".join(iter(lambda: "" if "Ctrl-C" in (line := demo.stdout.readline()) else line, ""))
            thread = re.search(r"http://\S+/topic/\S+", guide)[0]
            for step in re.findall(
                r"^  \S.*turnwright\S* ((?:draft|rule|approve) .*?) ?--config", guide, re.M
            ):
                run(*shlex.split(step), "--config", tmp_path / "config.toml")
            assert "Rust Fleet" in requests.get(thread, timeout=30).text
            assert "turn 2 is open" in run("status", "--config", tmp_path / "config.toml")
        finally:
            demo.send_signal(signal.SIGTERM)
    with pytest.raises(requests.ConnectionError):
        requests.get(thread, timeout=30)
