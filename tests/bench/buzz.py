"""From a quiz's first buzz on the serial line to the command that lights its lamp.

Beside it, buzz by buzz, a bare script gets the same frame on a pty of its own, commits one row to
the same disk and writes a command back. The table's screen is watching.

The commit comes first, so that a lamp never shows a buzz that a power cut would lose.
"""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from select import select
from tempfile import TemporaryDirectory

from slaptable.clock import now_us
from tests.support.audience import Audience
from tests.support.daemon import PATIENCE_S, Daemon
from tests.support.scripted_unit import Line, ScriptedUnit
from tests.support.slaps import NAMES, PAUSE_S, print_side_by_side

LAMP = Path(__file__).with_name("baselines") / "lamp.py"


def buzz_us(daemon, unit, screen, paddle):
    daemon.act({"type": "open"}).raise_for_status()
    screen.wait_for(lambda view: view["referee"]["state"] == "armed")
    for _ in (1, 2):  # the unit answers the last command, and its horizon passes the opening
        screen.listen(PAUSE_S)
        unit.beat()
    screen.listen(PAUSE_S)
    taken_us = unit.press_until_lit_us(paddle)
    frame = unit.last_frame
    unit.switch([paddle], False)
    daemon.act({"type": "right"}).raise_for_status()
    return taken_us, frame


def bare_us(line, frame):
    written_us = line.write(frame)
    assert select([line.near], [], [], PATIENCE_S)[0]
    taken_us = now_us() - written_us
    os.read(line.near, 4096)
    return taken_us


def main(quick):
    buzzes, ours, bare = 50 if quick else 1000, [], []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        unit, line = stack.enter_context(ScriptedUnit()), stack.enter_context(Line())
        daemon = stack.enter_context(Daemon(folder, "--port", unit.port))
        command = [sys.executable, LAMP, line.port, folder / "bare.db"]
        script = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(script.kill)
        script.stdout.readline()
        daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
        daemon.seat(*NAMES)
        daemon.begin("quiz", target=0)
        screen = stack.enter_context(Audience(daemon.port, [{}]))
        screen.settle()
        for count in range(buzzes):
            taken_us, frame = buzz_us(daemon, unit, screen, count % len(NAMES) + 1)
            ours.append(taken_us)
            screen.listen(PAUSE_S)
            bare.append(bare_us(line, frame))
    print("Target: p99 within 20 ms, and p50 within 2 times the bare script's")
    print_side_by_side(f"{buzzes:,} buzzes", {"Slaptable": ours, "bare script": bare})


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
