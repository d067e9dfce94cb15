"""Backup and restore of 1,000 and 10,000 games beside SQLite's bare backup; cancelled downloads.

The commands are whole processes, run once. Unlike the bare backup, they read every game to find
damage, and run SQLite's integrity check. The downloads are from a running table of 10,000 games.
"""

import os
import shutil
import sys
import time
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.stores import BASELINES, PEOPLE, cost_of, move_ms, resume_ms, sizes, timed_ms
from tests.support.cli import SLAPTABLE
from tests.support.daemon import Daemon
from tests.support.many_games import many_games
from tests.support.served import SCREEN, Caller, request

LONG_JOBS = ("/api/export?format=json", "/api/backup") * 3 + ("/api/players",)


def commands(folder, scratch):
    copy, restored = scratch / "copy.db", scratch / "restored"
    copy.unlink(missing_ok=True)
    shutil.rmtree(restored, ignore_errors=True)
    return (
        cost_of(sys.executable, BASELINES / "backup.py", folder / "slaptable.db", copy),
        cost_of(*SLAPTABLE, "backup", copy, "--force", "--data", folder),
        cost_of(*SLAPTABLE, "restore", copy, "--data", restored),
    )


def play_and_look_back(daemon):
    pairs = [(move_ms(daemon), timed_ms(daemon, "GET", "/api/games")) for _ in range(30)]
    moves, pages = (f"{median(ms):.1f} / {max(ms):.1f} ms" for ms in zip(*pairs, strict=True))
    return f"a move {moves}; a page of History {pages}"


def ms_until(condition):
    started_s = time.perf_counter()
    while not condition():
        time.sleep(0.002)
    return (time.perf_counter() - started_s) * 1000


def ask_for_long_jobs(caller):
    for path in LONG_JOBS:
        caller.connect(SCREEN, request(path, SCREEN))
    time.sleep(0.2)


def stop_ms(daemon):
    daemon.process.terminate()
    return ms_until(lambda: daemon.process.poll() is not None)


def downloads(folder, drafts):
    drafts.mkdir()
    with Daemon(folder, env=os.environ | {"TMPDIR": str(drafts)}) as daemon:
        resume_ms(daemon, "hands-down")
        print(f"Median / worst, idle: {play_and_look_back(daemon)}")
        with Caller(daemon.port) as caller:
            ask_for_long_jobs(caller)
            print(f"During six downloads and a count: {play_and_look_back(daemon)}")
        print(f"Once cancelled, they end in {ms_until(lambda: not any(drafts.iterdir())):.0f} ms")
        print(f"Then: {play_and_look_back(daemon)}")
        print(f"The idle table stops in {stop_ms(daemon):.0f} ms")
        daemon.restart()
        with Caller(daemon.port) as caller:
            ask_for_long_jobs(caller)
            took_ms = stop_ms(daemon)
        print(f"A busy one stops in {took_ms:.0f} ms, and leaves {len([*drafts.iterdir()])} drafts")


def main(quick):
    print(f"{'':30}{'bare backup':>18}{'backup':>20}{'restore':>20}")
    with TemporaryDirectory() as scratch:
        for people, count in product(PEOPLE, sizes(quick)):
            folder = many_games(Path(scratch, "data"), count, PEOPLE[people])
            costs = "  ".join(map(str, commands(folder, Path(scratch))))
            print(f"{f'{count:,} of {people}':30}{costs}")
        downloads(folder, Path(scratch, "drafts"))


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
