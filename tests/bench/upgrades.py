"""The first start on 1,000 and 10,000 games of an earlier release, beside the start after it.

Each time runs to the first page. An upgrade plays a game again only where its release did not store
the result, as for a fifth of the first fixture's games. From format 4 it only builds indexes.
"""

import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.startup import start
from tests.bench.stores import PEOPLE, sizes
from tests.support.cli import SLAPTABLE
from tests.support.many_games import many_games
from tests.support.old_folders import EVENING, FIRST, FIXTURES

RELEASES = {
    "format 1, by a25db01": FIRST,
    "format 1, by 1.4.0": EVENING,
    "format 4, by 1.5.0": FIXTURES / "games-4.db",
}


def main(quick):
    print(f"{'':50}{'first start':>18}{'next start':>20}")
    with TemporaryDirectory() as scratch:
        for release, people, count in product(RELEASES, PEOPLE, sizes(quick)):
            folder = many_games(Path(scratch, "data"), count, PEOPLE[people], 0, RELEASES[release])
            serve = [*SLAPTABLE, "serve", "--no-browser", "--data", folder, "--http-port"]
            starts = (start(serve) for _ in range(2))
            costs = "  ".join(f"{ms / 1000:7.2f} s {mib:4.0f} MiB" for ms, _, mib in starts)
            print(f"{f'{release}: {count:,} of {people}':50}{costs}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
