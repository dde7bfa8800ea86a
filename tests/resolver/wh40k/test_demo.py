"""The scripted game on the practice forum, on Turnwright's own dice."""

import re

import pytest
from click.testing import CliRunner

from resolver.dice.own import face_of
from resolver.dice.proof import Secret, Throw, read_marks
from tests.turnwright.tables import eventually, run
from turnwright.cli import cli
from turnwright.play.approving import approve
from turnwright.play.drafting import current_draft
from turnwright.workspace import Workspace


@pytest.mark.parametrize(
    ("language", "accepted", "round_"), [("ru", "Анкета принята", "Раунд"), ("en", "Accepted", "Round")]
)
def test_the_demo_plays_creation_and_three_rounds(language, accepted, round_):
    result = CliRunner().invoke(cli, ["--lang", language, "demo", "--rules", "wh40k", "--auto"])
    assert result.exit_code == 0, result.output
    assert result.output.count(accepted) == 2
    assert re.findall(rf"(?m)^\s*{round_} (\d)$", result.output) == ["1", "2", "3"]
    marks = list(read_marks(result.output))
    secrets = {mark.turn: mark.secret for mark in marks if isinstance(mark, Secret)}
    throws = [mark for mark in marks if isinstance(mark, Throw)]
    assert len(throws) > 20
    assert all(face_of(secrets[one.turn], one.purpose, one.sides) == one.face for one in throws)


def test_handed_over_the_demos_players_answer_each_turn(tmp_path, monkeypatch):
    def newcomer():
        game = Workspace(tmp_path / "config.toml").game()
        approve(game, current_draft(game).number)
        eventually(lambda: current_draft(game).draft.questions)
        seen.append(current_draft(game).draft)

    seen = []
    monkeypatch.setattr("turnwright.demo.show.wait_for_stop", newcomer)
    printed = run("demo", "--rules", "wh40k", "--folder", tmp_path, "--no-open")
    assert [question.id.partition(":")[0] for question in seen[0].questions] == ["opening"]
    assert any(line.by_gm for line in seen[0].lines)
    assert "The players have posted again" in printed
    assert "rule answer" not in printed
