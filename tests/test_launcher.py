import pytest

import launcher


class Machine:
    """Stands in for the programs that the launcher starts. `.ci/install` runs the real ones."""

    def __init__(self, project):
        self.project, self.ran, self.failing = project, [], ""

    def launch(self, *arguments):
        self.ran, self.commands = [], []
        return launcher.launch(self.project, self.project / "games", arguments, run=self)

    def __call__(self, command):
        module = command[2]
        self.ran.append(module)
        if module == "turnwright":
            self.commands.append((command[3], command[-1]))
        if module == "venv":
            for python in ("bin/python", "Scripts/python.exe"):
                (self.project / ".venv" / python).parent.mkdir(parents=True, exist_ok=True)
                (self.project / ".venv" / python).touch()
        return int(module == self.failing)


@pytest.fixture
def machine(tmp_path):
    (tmp_path / "pyproject.toml").write_text("version = 1")
    return Machine(tmp_path)


def test_it_installs_on_the_first_run_and_after_an_update_only(machine):
    assert (machine.launch(), machine.ran) == (0, ["venv", "pip", "turnwright"])
    assert (machine.launch(), machine.ran) == (0, ["turnwright"])
    (machine.project / "pyproject.toml").write_text("version = 2")
    assert (machine.launch(), machine.ran) == (0, ["venv", "pip", "turnwright"])


def test_a_failed_install_is_explained_and_tried_again(machine, capsys):
    machine.failing = "pip"
    assert (machine.launch(), machine.ran) == (2, ["venv", "pip"])
    assert "Check the connection" in capsys.readouterr().out
    machine.failing = ""
    assert (machine.launch(), machine.ran) == (0, ["venv", "pip", "turnwright"])


def test_an_old_python_is_named(machine, monkeypatch, capsys):
    monkeypatch.setattr(launcher, "OLDEST_PYTHON", (99, 0))
    assert (machine.launch(), machine.ran) == (2, [])
    assert "or newer" in capsys.readouterr().out


def test_a_file_is_restored_before_the_desk_opens_and_an_option_is_passed_on(machine):
    config = str(machine.project / "games" / "config.toml")
    assert (machine.launch("copy.db"), machine.commands) == (0, [("restore", "copy.db"), ("run", config)])
    assert (machine.launch("--port=0"), machine.commands) == (0, [("run", "--port=0")])
    machine.failing = "turnwright"
    assert (machine.launch("photo.png"), machine.commands) == (1, [("restore", "photo.png")])
