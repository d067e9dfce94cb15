"""`slaptable judge` on a long trace, and both it and `replay` on traces of awkward shapes.

Each command is a whole process, with its output discarded. On the long trace, the target is 15
times a script that reads the rows and sorts them.

For each shape, ten times the rows may take about ten times the processor's time. That is timed
within this process, so that no start hides it, and is the least of three runs. Memory is the peak
of what Python has allocated, in one more run. It is never under the 5 MB set aside for the file.
"""

import os
import sys
import time
import tracemalloc
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

from slaptable.cli.judge import judge
from slaptable.cli.replay import replay
from slaptable.traces import trace
from tests.support.cli import SLAPTABLE
from tests.support.processes import cost_of, print_beside_the_first
from tests.support.recording import written
from tests.support.trace_shapes import SHAPES, shaped

BARE = """import csv, sys
rows = csv.reader(open(sys.argv[1]))
next(rows)
sorted((int(time_us), int(paddle), edge) for time_us, paddle, edge, _ in rows)"""
COLUMNS = ("time, ms", "processor, ms", "peak, MiB")


def long_trace(folder, rows, starts):
    path = written(folder, shaped("slaps", rows))
    commands = {
        "read and sort": [sys.executable, "-c", BARE, path],
        "judge": [*SLAPTABLE, "judge", path, "--players", 6, "--current", 1, "--json"],
    }
    print(f"{len(trace.read(path)):,} rows")
    print_beside_the_first(commands, cost_of, COLUMNS, starts)


def cost(command, path):
    """Returns the milliseconds and the megabytes."""
    times_s = []
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        for _ in range(3):
            started_s = time.process_time()
            command(path)
            times_s.append(time.process_time() - started_s)
        tracemalloc.start()
        command(path)
        _held, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    return min(times_s) * 1e3, peak / 1e6


def shapes(folder, name, command, rows):
    title = f"{name}, {rows:,} to {10 * rows:,} rows"
    print(f"\n{title:30}{'ms':>26}{'MB':>26}")
    for shape in SHAPES:
        few, many = (cost(command, written(folder, shaped(shape, n))) for n in (rows, 10 * rows))
        cells = (f"{a:,.1f} to {b:,.1f} ({b / a:.1f}x)" for a, b in zip(few, many, strict=True))
        print(f"{shape:30}" + "".join(f"{cell:>26}" for cell in cells))


def main(quick):
    share = 10 if quick else 1
    with TemporaryDirectory() as name:
        folder = Path(name)
        long_trace(folder, 240_000 // share, starts=1 if quick else 5)
        shapes(folder, "judge", lambda path: judge(path, 6, 1), 2_400 // share)
        shapes(folder, "replay", lambda path: replay(path, 6), 120 // share)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
