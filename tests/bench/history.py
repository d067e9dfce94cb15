"""Starting, playing, naming and looking back with 10,000 stored games, beside the same with 1,000.

The games are copies of the newest fixture's. They have the same four people, whose pasts grow
tenfold, or else different people in every game. Both tables run at once and are asked in turn.
"""

import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.bench.startup import start
from tests.bench.stores import PEOPLE, move_ms, peak_mib, resume_ms, sizes, timed_ms
from tests.support.cli import SLAPTABLE
from tests.support.daemon import Daemon
from tests.support.many_games import many_games

# These are ids in the fixture.
ANA, GRANDPA, GRANDPA_JOE = 2, 3, 6
FINISHED_GAME, DEALT_GAME = 5, 20


def visit(daemon, number):
    """Returns the milliseconds for each thing that a family does with its past."""

    def get(path):
        return timed_ms(daemon, "GET", path)

    def patch(path, **body):
        return timed_ms(daemon, "PATCH", path, body)

    merge = f"/api/players/{GRANDPA}/merge"
    return {
        "resume a dealt game": resume_ms(daemon, "hand-and-foot-dealt"),
        "resume with real cards": resume_ms(daemon, "hands-down"),
        "a move": move_ms(daemon),
        "players, after that move": get("/api/players"),
        "suggested handicaps": get("/api/handicaps"),
        "list: newest page": get("/api/games"),
        "list: an old page": get("/api/games?before=50"),
        "list: unfinished": get("/api/games?over=false"),
        "list: the bin": get("/api/games?removed=true"),
        "one game, with its slaps": get(f"/api/games/{FINISHED_GAME}"),
        "one unfinished dealt game": get(f"/api/games/{DEALT_GAME}"),
        "remove a game": patch(f"/api/games/{FINISHED_GAME}", removed=True),
        "bring it back": patch(f"/api/games/{FINISHED_GAME}", removed=False),
        "rename a player": patch(f"/api/players/{ANA}", name=f"Ana {number}"),
        "take a merge back": timed_ms(daemon, "DELETE", merge),
        "merge": timed_ms(daemon, "POST", merge, {"into": GRANDPA_JOE}),
        "put the game aside": timed_ms(daemon, "DELETE", "/api/game"),
        "name a seat": patch("/api/places/8", name=f"Guest {number}"),
        "empty it": timed_ms(daemon, "DELETE", "/api/places/8"),
    }


def compare(people, counts, starts, visits):
    with TemporaryDirectory() as scratch, ExitStack() as running:
        folders = [many_games(Path(scratch, str(n)), n, PEOPLE[people]) for n in counts]
        file_mib = [(folder / "slaptable.db").stat().st_size / 2**20 for folder in folders]
        serve = [[*SLAPTABLE, "serve", "--no-browser", "--data", f, "--http-port"] for f in folders]
        # The first round of each warms the caches, and is not counted.
        _, *started = ([start(command)[0] for command in serve] for _ in range(starts + 1))
        daemons = [running.enter_context(Daemon(folder)) for folder in folders]
        _, *visited = ([visit(daemon, n) for daemon in daemons] for n in range(visits + 1))
        memory_mib = [peak_mib(daemon) for daemon in daemons]

    rows = {"start to first page": started}
    rows |= {name: [[each[name] for each in pair] for pair in visited] for name in visited[0][0]}
    rows |= {"file, MiB": [file_mib], "peak memory, MiB": [memory_mib]}
    print(f"\n{f'games of {people}':28}{counts[0]:>10,}{counts[1]:>10,}")
    for name, pairs in rows.items():
        few, many = map(median, zip(*pairs, strict=True))
        print(f"{name:28}{few:>10.1f}{many:>10.1f}{many / few:>8.2f}x")


def main(quick):
    starts, visits = (1, 5) if quick else (5, 41)
    print(f"Medians of {starts} starts and {visits} requests, in ms; target: within 1.5 times")
    for people in PEOPLE:
        compare(people, sizes(quick), starts, visits)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
