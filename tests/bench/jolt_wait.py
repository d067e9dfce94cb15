"""What telling jolts from presses adds to a verdict: clean contests, in virtual time."""

import sys
from collections import defaultdict
from random import Random
from statistics import median

from slaptable.sim.board import SimulatedBoard
from tests.support.trials.faults import TIMING, Judged, invent_contest


def ending_of(verdict, lineup, offsets_us):
    """Returns what ended the contest, and when."""
    *earlier_us, last_us = sorted(offsets_us.values())
    if verdict.kind == "fake":
        return "time ran out", TIMING.fake_window_us
    if verdict.absent:
        return "time ran out", offsets_us[lineup.current] + TIMING.slap_timeout_us
    if last_us - earlier_us[-1] <= TIMING.jolt_window_us:
        return "a press that could be a jolt", last_us
    return "a lone press", last_us


def delays_us(contests):
    """Measures the time from the deciding moment to the verdict, by what ended the contest."""
    chance, found = Random(1), defaultdict(list)
    table = Judged(SimulatedBoard())
    cable = table.cable
    table.wait_until_armed(0)
    for _ in range(contests):
        lineup, offsets_us = invent_contest(chance, 1)
        table.seat(lineup)
        table.outcomes.clear()
        start_us = cable.now_us + chance.randrange(1_000, 51_000)  # any phase of the heartbeat
        for seat, offset_us in offsets_us.items():
            cable.tap(seat, start_us + offset_us - cable.now_us)
        table.wait_until_armed(start_us + 1_000_000)
        ((told_us, verdict),) = table.outcomes
        ending, due_us = ending_of(verdict, lineup, offsets_us)
        found[ending].append(told_us - start_us - due_us)
    return found


def main(quick):
    contests = 200 if quick else 3000
    print(f"Delay in ms, over {contests:,} contests. Target: a possible jolt adds 40 ms at most")
    print(f"{'ended by':32}{'median':>8}{'worst':>8}")
    for ending, each_us in sorted(delays_us(contests).items()):
        print(f"{ending:32}{median(each_us) / 1000:8.1f}{max(each_us) / 1000:8.1f}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
