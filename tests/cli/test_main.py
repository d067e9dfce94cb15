import os
import sys

import pytest

from slaptable import VERSION
from slaptable.cli.main import main
from slaptable.commands import COMMANDS
from tests.support.cli import slaptable
from tests.support.plugins import environment_with


def test_the_version_is_printed():
    assert slaptable("--version").stdout == f"slaptable {VERSION}\n"


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(("option", "status"), [("--help", 0), ("--no-such-option", 2)])
def test_every_command_explains_itself(command, option, status, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["slaptable", command, option])
    with pytest.raises(SystemExit) as ended:
        main()
    assert ended.value.code == status
    assert f"Usage: slaptable {command}" in "".join(capsys.readouterr())


PLUG_IN = """
from dataclasses import replace
from pathlib import Path
from slaptable.games.quiz.manifest import MANIFEST as QUIZ

def cheer_up(name: str):
    "Say something kind."
    print("Well played,", name)

kinds = {"cheer": QUIZ.kinds["quiz"]}
MANIFEST = replace(QUIZ, kinds=kinds, menus={}, pages=Path(__file__).parent, commands=[cheer_up])
"""


def test_a_plug_ins_command_is_listed_and_runs_beside_a_broken_plug_in(tmp_path):
    env = environment_with(tmp_path, cheer="cheer_game:MANIFEST", broken="nowhere:MANIFEST")
    (tmp_path / "cheer").mkdir()
    (tmp_path / "cheer/page.js").touch()
    (tmp_path / "cheer_game.py").write_text(PLUG_IN)
    listed = slaptable("--help", env=env)
    rows = listed.stdout.partition("Commands:\n")[2].splitlines()
    summaries = dict(row.split(maxsplit=1) for row in rows)
    assert list(summaries) == [*COMMANDS, "score", "rules", "cheer-up"]
    assert (summaries["serve"], summaries["cheer-up"]) == ("Run the table.", "Say something kind.")
    assert "The game broken did not load" in listed.stderr
    assert slaptable("cheer-up", "Ana", env=env).stdout == "Well played, Ana\n"


def test_a_name_that_the_terminal_cannot_show_is_no_crash(tmp_path):
    file = tmp_path / "round.toml"
    file.write_text('[[team]]\nname = "Sharks 🦈"\nclosed = ["J*7"]\n', encoding="utf-8")
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = slaptable("score", file, "--rules", "ten-thousand", env=narrow)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Sharks ?" in result.stdout
