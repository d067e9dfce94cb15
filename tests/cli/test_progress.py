"""A progress bar leaves the terminal as it found it, and never garbles a command's output."""

import os
import shlex
import subprocess
import sys

import pytest

from tests.support.cli import SLAPTABLE
from tests.support.daemon import PATIENCE_S
from tests.support.many_games import NEWEST, many_games
from tests.support.recording import EXAMPLE
from tests.support.terminal import all_of

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="it needs a pty")]

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
STOPPED_WHILE_CHECKING = """
import signal
from slaptable import progress
from slaptable.cli.main import main
from slaptable.store import stepwise

def stopping(steps, doing, shown=progress.on_a_terminal):
    steps = shown(steps, doing)
    stop = lambda _step: signal.raise_signal(signal.SIGTERM)
    return map(stop, steps) if doing == "Checking the file" else steps

progress.on_a_terminal, stepwise._PAGES_A_STEP = stopping, 1
main()
"""


def shown_by(command, folder, redirection=""):
    """Returns all that a terminal is sent when the command is typed at it."""
    line = f"{shlex.join(map(str, command))} {redirection}"
    near, far = os.openpty()
    env = os.environ | {"TERM": "xterm"}
    run = subprocess.Popen(line, shell=True, stdout=far, stderr=far, cwd=folder, env=env)
    os.close(far)
    with os.fdopen(near, "rb") as terminal:
        shown = all_of(terminal)
    run.wait(PATIENCE_S)
    return shown


@pytest.mark.parametrize("command", [["backup"], ["restore", NEWEST]], ids=["backup", "restore"])
def test_a_command_that_is_stopped_under_its_bar_gives_the_cursor_back(tmp_path, command):
    data = many_games(tmp_path / "data", 0)
    program = [sys.executable, "-c", STOPPED_WHILE_CHECKING, *command, "--data", data]
    last_bar = shown_by(program, tmp_path).rpartition(HIDE_CURSOR)[2]
    assert "Checking the file" in last_bar
    assert SHOW_CURSOR in last_bar


@pytest.mark.parametrize("command", [["replay", EXAMPLE], ["export", "--data", "data"]])
def test_a_command_that_streams_shows_a_bar_only_if_its_output_is_a_file(tmp_path, command):
    many_games(tmp_path / "data", 0)
    assert HIDE_CURSOR in shown_by([*SLAPTABLE, *command], tmp_path, "> output")
    output = (tmp_path / "output").read_bytes().decode().replace("\n", "\r\n")
    for redirection in ("", "| cat"):
        assert shown_by([*SLAPTABLE, *command], tmp_path, redirection) == output
