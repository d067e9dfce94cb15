"""Every command, route and public Python name, on a usual input and one ten times as large.

    python -m tests.bench.width [--quick] [--seed N] [WORD ...]

A WORD is `commands`, `routes` or `python`, or keeps the rows whose names hold it. Without one, the
doors are found by asking the program, and one that has no trial in tests/support/doors is an error.
Inputs come from the seed, which is new in each run unless it is given. `--quick` tries each
usual input once, and no large one.

Times are the processor's, and the least of several. The baseline is the plainest program that is
like each door:

- A command is timed from its start to its exit, or to its first line if it has no end. Its memory
  is the whole process's. Its baseline imports Typer, and reads the same file if there is one.
- A route is timed within a running table, without the programs that it starts. Its memory is what
  Python allocates meanwhile. Its baseline is a bare FastAPI route that takes the same body, answers
  with as many bytes, and commits a row if ours wrote anything.
- A Python name is measured as a route is. Its baseline reads the same results from JSON, unless
  its trial names a closer one: `tomllib`, or committing as many rows.

Rows that grow faster than their input come first, and then those furthest from their baselines.
"""

import argparse
import secrets
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from slaptable.progress import on_a_terminal
from tests.support.doors import costs, door_of
from tests.support.doors.calls import CALLS
from tests.support.doors.commands import RUNS, commands
from tests.support.doors.engine_uses import ENGINE_USES
from tests.support.doors.host_uses import HOST_USES
from tests.support.doors.names import working_names
from tests.support.doors.routes import routes
from tests.support.doors.scene import ENTRIES, GAMES, SAVED_RULES

USES = [*ENGINE_USES, *HOST_USES]
SCALE = 10
LEEWAY = 1.2  # A row may grow by this much more than its input, since times vary.
SECOND_LOOKS = 2
# In a ratio, a divisor counts as at least this much, since nobody would notice less.
LEAST_MS, LEAST_MIB = 0.2, 0.05


class Row:
    def __init__(self, trial, pairs):
        """`pairs` has our cost and the baseline's, for the usual input and for any larger one."""
        self.name, self.grows, self.pairs = trial.name, trial.grows or "nothing", pairs
        (usual, _), (large, _) = pairs[0], pairs[-1]
        self.time_growth = large.ms / max(usual.ms, LEAST_MS)
        self.memory_growth = large.mib / max(usual.mib, LEAST_MIB)
        self.distance = max(ours.ms / max(bare.ms, LEAST_MS) for ours, bare in pairs)
        self.outgrows = max(self.time_growth, self.memory_growth) > LEEWAY * SCALE

    def __str__(self):
        times = [f"{ours.ms:8.1f}{bare.ms:7.1f}" for ours, bare in self.pairs]
        memory = [f"{ours.mib:7.2f}" for ours, _ in self.pairs]
        if self.pairs[1:]:
            times.append(f"{self.time_growth:6.1f}x")
            memory.append(f"{self.memory_growth:6.1f}x")
        figures = f"{''.join(times):37}{''.join(memory):21}"
        return f"{self.name:50}{self.distance:7.1f}x{figures}  {self.grows}"


def measured(trial, cost, scales):
    """Measures a row again if it seems to outgrow its input, and keeps the least of each figure."""
    row = Row(trial, [cost(scale) for scale in scales])
    for _ in range(SECOND_LOOKS):
        if row.outgrows:
            both = zip(row.pairs, map(cost, scales), strict=True)
            row = Row(trial, [[*map(min, old, new)] for old, new in both])
    return row


def check_that_none_is_left_out():
    for found, trials in ((commands(), RUNS), (routes(), CALLS), (working_names(), USES)):
        if missing := set(found) - set(map(door_of, trials)):
            sys.exit(f"Add a trial to tests/support/doors for: {', '.join(sorted(missing))}.")


def rows(words, scales, bench, failed):
    """Yields the rows that are wanted. A trial that fails is added to `failed`."""
    families = {
        "python": (USES, bench.cost_of_use),
        "commands": (RUNS, bench.cost_of_run),
        "routes": ([*costs.FIRST_CALLS, *CALLS], bench.cost_of_call),
    }
    for family, (trials, cost) in families.items():
        if words and family not in words:
            trials = [each for each in trials if any(word in each.name for word in words)]
        for trial in on_a_terminal(trials, family.title()):
            try:
                yield measured(trial, partial(cost, trial), scales if trial.grows else scales[:1])
            except AssertionError as error:
                failed.append(f"{trial.name} failed. {error}")


def main(quick, seed, words):
    scales, tries = ((1,), 1) if quick else ((1, SCALE), 9)
    print(f"Seed {seed}. Each row ends with what grows {SCALE} times, and its usual size.")
    print(
        f"The usual table has {GAMES} stored games of different people, a game of {ENTRIES} "
        f"entries in play, and {SAVED_RULES} saved house rules."
    )
    if not words:
        check_that_none_is_left_out()
    failed = []
    with TemporaryDirectory() as folder, ExitStack() as stack:
        found = list(rows(words, scales, costs.Bench(Path(folder), seed, tries, stack), failed))
    found.sort(key=lambda row: (row.outgrows, row.distance), reverse=True)
    print(f"{'':50}{'times':>8}{'usual, ms':>15}{'large, ms':>15}{'':7}{'peak, MiB':>14}")
    print(f"{'':50}{'bare':>8}{'    ours   bare' * 2}  grows  usual  large  grows  what")
    print(*found, sep="\n")
    if not quick:
        outgrowing = sum(row.outgrows for row in found)
        print(f"{outgrowing} of {len(found)} rows grow by more than {LEEWAY * SCALE:g} times.")
    if failed:
        sys.exit("\n".join(failed))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("words", nargs="*", metavar="WORD")
    main(**vars(parser.parse_args()))
