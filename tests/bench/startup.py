"""Start to first page, and memory, beside a bare FastAPI app started in turn with it.

The clock runs from starting the process until it has served the page and the first view on the
socket, without which the page is empty. Memory is the resident set at that moment.

The table makes all its imports at the start, every game's too.
"""

import os
import socket
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from slaptable.testing import VirtualTable
from tests.support.audience import Audience
from tests.support.cli import SLAPTABLE
from tests.support.daemon import PATIENCE_S
from tests.support.processes import AS_INSTALLED, print_beside_the_first

BARE_APP = Path(__file__).with_name("baselines") / "app.py"
COLUMNS = ("first page, ms", "processor, ms", "memory, MiB")


def fetch(port, path):
    deadline_s = time.monotonic() + PATIENCE_S
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_S)
    while True:
        try:
            connection.connect()
            break
        except ConnectionRefusedError:
            assert time.monotonic() < deadline_s, "it never listened"
            time.sleep(0.005)
    connection.request("GET", path)
    response = connection.getresponse()
    assert response.status == 200
    assert response.read()
    connection.close()


def start(command):
    """A figure for each of COLUMNS. The command's last word will be the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    started_s = time.monotonic()
    with psutil.Popen(
        [*command, str(port)], stdout=subprocess.DEVNULL, env=os.environ | AS_INSTALLED
    ) as process:
        try:
            fetch(port, "/")
            with Audience(port, [{}]) as screen:
                screen.wait_for(lambda view: view["type"] == "view")
                page_s, cpu_s = time.monotonic() - started_s, sum(process.cpu_times()[:2])
                return page_s * 1000, cpu_s * 1000, process.memory_info().rss / 2**20
        finally:
            process.kill()


def leave_a_game(folder, kind, minutes, bot=None):
    with VirtualTable(folder) as table:
        for place in range(1, 5):
            table.change_place(place, bot=bot)
        table.start(kind)
        table.wait(minutes * 60_000)
        return table.view()["game"]["version"]


def main(quick):
    with TemporaryDirectory() as folders:

        def serve(name, *flags):
            data = Path(folders, name)
            return [*SLAPTABLE, "serve", "--no-browser", "--data", data, *flags, "--http-port"]

        moves = leave_a_game(Path(folders, "game"), "hand-and-foot-dealt", 30, bot="casual")
        commands = {
            "bare FastAPI app": [sys.executable, BARE_APP],
            "serve --lan": serve("lan", "--lan"),
            "serve --sim": serve("sim", "--sim"),
            f"resuming {moves:,} dealt moves": serve("game"),
        }
        print_beside_the_first(commands, start, COLUMNS, starts=3 if quick else 21)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
