"""Each kind of export of 1,000 and 10,000 games, beside a script that writes the stored columns.

Both are whole processes, run once. The target is 4 times the script.
"""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.stores import BASELINES, PEOPLE, cost_of, sizes
from tests.support.cli import SLAPTABLE
from tests.support.many_games import many_games

FLAGS = {rows: ["--rows", rows] for rows in ("games", "rounds", "slaps")} | {"json": ["--json"]}


def main(quick):
    cost_of(*SLAPTABLE, "export", "--help")  # This writes the bytecode.
    print(f"{'':40}{'export':>18}{'bare script':>20}")
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "exported")
        for people, count in product(PEOPLE, sizes(quick)):
            folder = many_games(Path(scratch, "data"), count, PEOPLE[people])
            for name, flags in FLAGS.items():
                ours = cost_of(*SLAPTABLE, "export", file, "--force", "--data", folder, *flags)
                script = (BASELINES / "export.py", folder / "slaptable.db", name, file)
                bare = cost_of(sys.executable, *script)
                label = f"{name}: {count:,} of {people}"
                print(f"{label:40}{ours}  {bare}{ours.seconds / bare.seconds:7.1f}x")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
