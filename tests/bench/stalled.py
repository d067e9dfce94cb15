"""Verdicts at a table where phones have stopped reading, in turn with a table where none has.

The stalled phones go on sending, which is the worst case: a silent one is dropped after 20 s.
"""

import sys

import psutil

from tests.support.audience import Audience
from tests.support.slaps import print_side_by_side, slaps

STALLED = 6
TO_FILL_BUFFERS = 40  # contests


def stall(table):
    hello = {"code": table.daemon.view()["join"]["code"]}
    return Audience(table.daemon.port, [hello] * STALLED, small_buffers=True)


def wake(stalled, table):
    """The phones read again. Returns how many views one gets through to reach the newest."""
    newest = table.daemon.view()["game"]
    stalled.wait_for(lambda view: view["game"] == newest)
    return stalled.clients[0].views


def main(quick):
    contests = 100 if quick else 1000
    times_us = {f"{STALLED} phones stalled": [], "none stalled": []}
    with slaps() as held_up, slaps() as free, stall(held_up) as stalled:
        for number in range(-TO_FILL_BUFFERS, contests):
            for table, series in zip((held_up, free), times_us.values(), strict=True):
                taken_us = table.contest_us()
                if number >= 0:
                    series.append(taken_us)
            if number % 10 == 0:
                stalled.keep_alive()
        mib = [
            psutil.Process(t.daemon.process.pid).memory_info().rss / 2**20 for t in (held_up, free)
        ]
        published, caught_up_in = held_up.audience.clients[0].views, wake(stalled, held_up)
    print_side_by_side(f"{contests:,} contests: deciding press to the last of 7 readers", times_us)
    print(f"Memory at the end: {mib[0]:.1f} MiB, beside {mib[1]:.1f} MiB")
    print(f"Reading again, a phone reached the newest of {published:,} views in {caught_up_in}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
