"""`slaptable replay` on traces of 1, 10 and 100 games, beside `judge` and a bare script.

A seeded sloppy family plays each game, and asks for the rematch, on the paddles. Each command is
timed from outside, with its output discarded. An empty trace shows what starting it costs, which is
taken off the time per row. The bare script only prints each row as JSON: it has no link, rules or
store.
"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from slaptable.traces import trace
from tests.support.cli import SLAPTABLE
from tests.support.recording import RecordingTable, play_sloppily

BARE = """import csv, json, sys
for row in csv.DictReader(open(sys.argv[1])): print(json.dumps(row), flush=True)"""
COMMANDS = {
    "replay": [*SLAPTABLE, "replay", "--json"],
    "judge": [*SLAPTABLE, "judge", "--json", "--players", "6", "--current", "1"],
    "bare script": [sys.executable, "-c", BARE],
}


def record(folder, games):
    path = folder / f"{games}.csv"
    with RecordingTable(folder / str(games), path) as table:
        for game in range(games):
            play_sloppily(table.view, table.switch, table.wait, seed=100 + game, players=4)
            table.wait(2_000)
            table.press_next()
            table.choose("Rematch")
    return path


def seconds(command):
    started_s = time.monotonic()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.monotonic() - started_s


def main(quick):
    sizes, runs = ((0, 1, 10), 1) if quick else ((0, 1, 10, 100), 5)
    print(f"Seconds, as medians of {runs}; and µs a row")
    print(f"{'games':>6}{'rows':>8}" + "".join(f"{name:>18}" for name in COMMANDS))
    with TemporaryDirectory() as folder:
        paths = [record(Path(folder), games) for games in sizes]
        rounds = [
            {
                (path, name): seconds([*each, path])
                for path in paths
                for name, each in COMMANDS.items()
            }
            for _ in range(runs)
        ]
        times_s = {key: median(each[key] for each in rounds) for key in rounds[0]}
        for games, path in zip(sizes, paths, strict=True):
            rows, line = len(trace.read(path)), ""
            for name in COMMANDS:
                own_s = times_s[path, name] - times_s[paths[0], name]
                line += f"{times_s[path, name]:11.2f}{own_s * 1e6 / max(rows, 1):7.0f}"
            print(f"{games:6}{rows:8}{line}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
