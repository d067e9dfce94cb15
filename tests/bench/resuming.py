"""Time and memory to resume one game with ten times the entries.

The score pad's game has eight players, and 10 rounds or 100, with turns, corrections and undos.
Each game is resumed in a new process. Its time is the least of three, in processor time, and its
memory is what the resumed game holds.

On the pad, a correction has the later rounds added up again, of which there are 99 at most.
"""

import sys
import time
import tracemalloc
from multiprocessing import get_context
from random import Random
from tempfile import TemporaryDirectory

from slaptable.testing import VirtualTable
from tests.support.long_games import KINDS, store_long_game


def resume(folder):
    """The seconds and the bytes."""
    times_s = []
    with VirtualTable(folder, plugged=False) as table:
        for _ in range(3):
            started_s = time.process_time()
            table.resume(1)
            times_s.append(time.process_time() - started_s)
            table.put_aside()
        tracemalloc.start()
        table.resume(1)
        held, _peak = tracemalloc.get_traced_memory()
    return min(times_s), held


def measure(kind, entries):
    with TemporaryDirectory() as folder:
        with VirtualTable(folder) as table:
            _, stored = store_long_game(table, kind, entries, Random(0))
        with get_context("spawn").Pool(1) as process:
            return stored, *process.apply(resume, [folder])


def main(quick):
    fewer = 50 if quick else 500
    print(f"{'kind':15}{'entries':>22}{'ms':>22}{'MB':>22}")
    for kind in KINDS:
        short, long = (measure(kind, entries) for entries in (fewer, 10 * fewer))
        figures = zip(short, long, (1, 1e3, 1e-6), (0, 0, 1), strict=True)
        cells = (
            f"{a * unit:,.{places}f} to {b * unit:,.{places}f} ({b / a:.1f}x)"
            for a, b, unit, places in figures
        )
        print(f"{kind:15}" + "".join(f"{cell:>22}" for cell in cells))


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
