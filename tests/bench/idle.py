"""Processor time of a table at which nothing happens, with a game on and its screen connected."""

import sys
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.audience import Audience
from tests.support.daemon import Daemon
from tests.support.scripted_unit import ScriptedUnit


def processor_s(daemon):
    return sum(psutil.Process(daemon.process.pid).cpu_times()[:2])


def idle_percent(flags, phones, seconds):
    with TemporaryDirectory() as folder, Daemon(Path(folder), "--lan", *flags) as daemon:
        daemon.seat("Ana", "Ben")
        tokens = [daemon.join(f"Phone {number}") for number in range(phones)]
        daemon.begin("free-referee")
        with Audience(daemon.port, [{}, *({"token": token} for token in tokens)]) as audience:
            audience.wait_for(lambda view: not flags or view["unit"]["state"] == "ready")
            audience.settle()
            started_s, used_s = time.monotonic(), processor_s(daemon)
            audience.listen(seconds)
            return 100 * (processor_s(daemon) - used_s) / (time.monotonic() - started_s)


def main(quick):
    seconds = 3 if quick else 20
    print(f"Share of one core over {seconds} s (target: under 1%)")
    with ExitStack() as stack:
        unit = stack.enter_context(ScriptedUnit())
        for name, flags, phones in (
            ("no unit, looking for one", [], 0),
            ("--sim", ["--sim"], 0),
            ("a unit on a pty", ["--port", unit.port], 0),
            ("a unit on a pty, and 6 phones", ["--port", unit.port], 6),
        ):
            print(f"{name:32}{idle_percent(flags, phones, seconds):5.2f}%")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
