"""Commands given the wrong thing, faults of Turnwright's own, and help in Russian."""

import errno
import re
import socket
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from tests.turnwright.cli.test_commands import commands
from tests.turnwright.tables import run
from turnwright.cli import cli, main

COMMANDS = [
    "read {}",
    "parse {} --rules none",
    "audit {}",
    "resolve game.toml {}",
    "resolve {} thread.txt",
    "sheet {} --rules wasteland",
    "verify {}",
    "learn {}",
]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "empty.txt").touch()
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    (tmp_path / "game.toml").write_text('rules = "none"')
    (tmp_path / "thread.txt").write_text("Hello")
    return tmp_path


@pytest.mark.parametrize("wrong", ["folder", "empty.txt", "picture.png", "absent.txt"])
@pytest.mark.parametrize("command", COMMANDS)
def test_the_wrong_file_is_named_in_one_line(folder, command, wrong):
    (line,) = run(*command.format(wrong).split(), code=2).splitlines()
    assert wrong in line


@pytest.mark.parametrize("command", [c for c in COMMANDS if not c.startswith(("sheet", "resolve {}"))])
def test_a_closed_port(folder, command):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{ours.getsockname()[1]}/viewtopic.php?t=7"
        assert "Cannot reach" in run(*command.format(url).split(), code=2)


def test_swapped_arguments(folder):
    assert "The game file comes first" in run("resolve", "thread.txt", "game.toml", code=2)


def test_a_closed_pipe_ends_the_command_quietly(folder, monkeypatch):
    monkeypatch.delenv("TURNWRIGHT_DEBUG")
    (folder / "long.jsonl").write_text('{"id": 1, "text": "Some words."}\n' * 20_000)
    command = [sys.executable, "-m", "turnwright", "read", "long.jsonl"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stdout.readline().startswith(b"#1")
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.fixture
def failing(monkeypatch):
    def fail_with(error):
        def read_source(*arguments):
            raise error

        monkeypatch.setattr("scraper.sources.read_source", read_source)
        monkeypatch.setattr(sys, "argv", ["turnwright", "--lang", "en", "read", "thread.txt"])

    return fail_with


@pytest.mark.parametrize(
    ("error", "code", "words"),
    [(KeyError("hunter2"), 3, "TURNWRIGHT_DEBUG=1"), (OSError(errno.ENOSPC, "No space left"), 2, "No space")],
)
def test_an_unforeseen_fault_is_one_line(failing, monkeypatch, capsys, error, code, words):
    monkeypatch.delenv("TURNWRIGHT_DEBUG")
    failing(error)
    with pytest.raises(SystemExit) as stopped:
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert stopped.value.code == code and words in line and "hunter2" not in line


def test_debugging_and_callers_in_python_get_the_exception(failing, monkeypatch):
    failing(KeyError())
    with pytest.raises(KeyError):
        main()
    monkeypatch.delenv("TURNWRIGHT_DEBUG")
    with pytest.raises(KeyError):
        run("read", "thread.txt")


@pytest.mark.parametrize(("name", "command"), [("", cli), *commands()], ids=["turnwright", *dict(commands())])
def test_all_help_is_translated(name, command):
    shown = " ".join(CliRunner().invoke(cli, ["--lang", "ru", *name.split(), "--help"]).output.split())
    options = [param.help for param in command.params if isinstance(param, click.Option) and param.help]
    english = [
        *command.help.split("\n\n"),
        *options,
        "Usage:",
        "Options:",
        "Show this",
        "[default",
        "[required",
    ]
    assert [words for words in english if " ".join(words.split())[:40] in shown] == []
    assert re.search("[а-я]", shown)


def test_help_and_mistakes_follow_the_language_of_the_environment():
    runner = CliRunner(env={"TURNWRIGHT_LANG": "ru"})
    assert "Вывести посты." in runner.invoke(cli, ["--help"]).output
    assert "Не хватает 'SOURCE'" in runner.invoke(cli, ["read"]).output
    assert "Usage:" in runner.invoke(cli, ["--lang", "en", "--help"]).output
