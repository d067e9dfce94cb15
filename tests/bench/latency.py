"""From the deciding press on the serial line to the verdict at the last of 7 WebSocket clients.

Beside it, contest by contest, a bare script gets the same frame on a pty of its own, commits one
row to the same disk and sends as many bytes to as many clients.

The script has no referee, rules or views. It has one thread, where the table has three so that a
slow disk holds up neither the link nor a phone. A seated phone has a view of its own. The shares in
docs/benchmarks.md come from timestamps at each hand-over, which this module does not take.
"""

import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.support.audience import Audience
from tests.support.scripted_unit import Line
from tests.support.slaps import PAUSE_S, VIEWERS, mark, print_side_by_side, slaps

RELAY = Path(__file__).with_name("baselines") / "relay.py"


@contextmanager
def bare_relay(table):
    """Its line and its port. The table has played a contest, which gives the verdict's size."""
    with ExitStack() as stack:
        line = stack.enter_context(Line())
        database = table.daemon.data_dir / "bare.db"
        command = [sys.executable, RELAY, line.port, database, str(table.verdict_bytes)]
        relay = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(relay.kill)
        yield line, int(relay.stdout.readline())


def side_by_side(contests, phones):
    ours, bare = [], []
    with slaps(phones) as table:
        table.audience.settle()
        table.contest_us()
        with bare_relay(table) as (line, port), Audience(port, [None] * VIEWERS) as audience:
            for row in range(1, contests + 1):
                ours.append(table.contest_us())
                table.audience.listen(PAUSE_S)
                pressed_us = line.write(table.deciding_frame)
                bare.append(audience.arrival_us(mark(row)) - pressed_us)
    who = "seated phones, each with its own view" if phones else "guests"
    title = f"{contests:,} contests; the screen and 6 {who}; {table.verdict_bytes:,} bytes a view"
    print_side_by_side(title, {"Slaptable": ours, "bare script": bare})


def main(quick):
    print("Six paddles. Target: p50 within 2 times the bare script's")
    side_by_side(100 if quick else 1000, phones=False)
    # Fewer, as the paddles then take a third of a second to arm again.
    side_by_side(10 if quick else 150, phones=True)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
