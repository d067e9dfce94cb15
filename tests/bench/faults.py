"""Contests over a bad line, through the real link, the table's presses and the referee.

The line drops, flips and repeats up to 1% of bytes each, and stalls. 15% of contests also meet a
reset, an unplugging, a dead line or an overflow. Slaps jolt their neighbours, one switch in four is
worn, and a player who is out may drum. After every fourth contest somebody taps or holds NEXT or
answers a question, which must act exactly once. Every gap must be right to 5 µs. A contest that
comes closer than that to a limit has no one right verdict, and is not dealt.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests.support.trials.faults import fault_run


def main(quick):
    for kind, contests in (("simulated", 100_000), ("emulated", 1_000)):
        contests //= 100 if quick else 1
        with ProcessPoolExecutor() as pool:
            tally = fault_run(kind, contests, pool.map)
        print(
            f"{kind}: {contests:,} contests, {tally['right']:,} judged rightly "
            f"({tally['wrapped']:,} across the clock's wrap), "
            f"{tally['void']:,} void and announced\n"
            f"  {tally['acted']:,} taps, holds and answers acted once, and "
            f"{tally['act lost']:,} were lost with the unit\n"
            f"  wrong results {tally['wrong']}, unannounced voids {tally['unannounced']} "
            "(target 0 and 0)\n"
            f"  through {tally['damaged']:,} damaged and {tally['resent']:,} resent frames, "
            f"{tally['reset']:,} resets, {tally['unplugged']:,} unpluggings or silences and "
            f"{tally['overflow']:,} overflows",
            flush=True,
        )
        if tally["wrong"] or tally["unannounced"]:
            sys.exit(1)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
