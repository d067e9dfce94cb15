"""The README's chain, pasted into a shell that has an installed wheel and no source."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest
from websockets.sync.client import connect

from slaptable.errors import Fault
from slaptable.paths import DEFAULT_HTTP_PORT
from slaptable.web.network import listen
from tests.support.daemon import PATIENCE_S
from tests.support.units import emulated_board, wait_until
from tests.support.wheels import CHECKOUT, built, install

CHAIN = (CHECKOUT / "README.md").read_text().partition("## The chain")[2].partition("\n## ")[0]
ACTIVATE, SERVE, REPLAY, FRAMES, WRITE_A_TEST = re.findall(r"```sh\n(.*?)```", CHAIN, re.DOTALL)

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """All that it has of a clone is the example trace."""
    emulated_board().close()  # which says so if the emulator is missing
    folder = tmp_path_factory.mktemp("readme")
    install(folder / ".venv", *built(folder / "dist", CHECKOUT), "pytest")
    (folder / "docs/examples").mkdir(parents=True)
    shutil.copy(CHECKOUT / "docs/examples/hands-down.csv", folder / "docs/examples")
    return folder


@contextmanager
def pasted(folder, block):
    """With no display, so that no browser opens."""
    environment = {"PATH": os.defpath, "HOME": str(folder)}
    with subprocess.Popen(
        ["bash", "-ec", ACTIVATE + block],
        cwd=folder,
        env=environment,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as shell:
        try:
            yield shell
        finally:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)


def printed(folder, block):
    with pasted(folder, block) as shell:
        text = shell.communicate(timeout=PATIENCE_S)[0]
    assert shell.returncode == 0, text
    return text


def beside_any_running_table():
    try:
        listen(DEFAULT_HTTP_PORT, lan=False).close()
    except Fault:
        return " --http-port 0"
    return ""


def play_as_it_says(url):
    def wait_for(predicate):
        wait_until(lambda: predicate(httpx.get(f"{url}/api/view", trust_env=False).json()))

    def switch(paddle, down):
        socket.send(json.dumps({"type": "switch", "paddle": paddle, "down": down}))

    def tap(*paddles):
        for paddle in paddles:
            switch(paddle, True)
            time.sleep(0.06)
            switch(paddle, False)

    wait_for(lambda view: view["unit"]["state"] == "ready" and view["unit"]["emulated"])
    with connect(f"{url.replace('http', 'ws')}/api/socket", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello"}))
        tap(1, 2, 3)
        switch(0, True)
        wait_for(lambda view: view["game"])
        switch(0, False)
        wait_for(lambda view: view["referee"]["state"] == "armed")
        tap(1, 3, 2)
        wait_for(lambda view: view["game"]["state"]["contest"])


def test_the_real_firmware_is_slapped_and_both_games_replay(folder):
    with pasted(folder, SERVE.rstrip() + beside_any_running_table()) as shell:
        play_as_it_says(re.search(r"http://localhost:\d+", shell.stdout.readline())[0])
        os.killpg(shell.pid, signal.SIGINT)
        assert "The table has stopped" in shell.stdout.read()
    _, own, example = printed(folder, REPLAY).split("No game is being played.\n")
    assert "Slap: Player 2 last.\n" in own
    assert example.endswith("Game over: Player 4 won.\n")


def test_the_real_firmwares_frames_are_shown(folder):
    shown = printed(folder, FRAMES)
    assert shown.startswith("An emulated unit")
    for frame in ("unit  hello", "host  connect", r"unit  report .* \[1 down at", "host  ack"):
        assert re.search(frame, shown)
    assert not os.path.lexists(folder / "unit")


def test_its_test_passes(folder):
    assert "1 passed" in printed(folder, WRITE_A_TEST)
