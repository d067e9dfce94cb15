"""What a process costs from its start to its exit, for the benchmarks."""

import os
import subprocess
import sys
from statistics import median
from typing import NamedTuple

AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": ""}  # Python then has its bytecode, after one start.
# Linux starts a child's peak memory at its parent's, so this small parent does the measuring.
_STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
started_s = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(child, 0)
wall_s, processor_s = time.perf_counter() - started_s, used.ru_utime + used.ru_stime
print(wall_s * 1000, processor_s * 1000, used.ru_maxrss / 1024)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Cost(NamedTuple):
    wall_ms: float
    processor_ms: float
    peak_mib: float


def cost_of(command):
    """Runs a command, which must succeed, and drops its output."""
    timed = [sys.executable, "-S", "-c", _STOPWATCH, *map(str, command)]
    return Cost(*map(float, subprocess.check_output(timed, env=os.environ | AS_INSTALLED).split()))


def print_beside_the_first(commands, measure, columns, starts):
    """Prints the medians of what `measure` gives for each named command, all started in turn."""
    # The first round warms the disk's cache and Python's, and is not counted.
    _, *rounds = ([measure(command) for command in commands.values()] for _ in range(starts + 1))
    figures = [
        [median(one) for one in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)
    ]
    print(f"Medians of {starts} starts")
    print(" " * 30 + "".join(f"{column:>16}" for column in columns))
    for name, row in zip(commands, figures, strict=True):
        cells = (
            f"{own:.0f} ({own / bare:.2f}x)" for own, bare in zip(row, figures[0], strict=True)
        )
        print(f"{name:30}" + "".join(f"{cell:>16}" for cell in cells))
