"""Start, resume and history with 10,000 stored games, beside the same with 1,000.

Both stores are copies of the fixture's games over and over, with the same four people in them, so
that every player's past grows tenfold. Both tables run at once and are asked in turn, over HTTP.

An export spends most of its time playing unfinished games of Hand and Foot again to find their
rounds, and a third of these games need that.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from slaptable.store.store import Store
from slaptable.upgrades import restore
from tests.bench.startup import start
from tests.support.cli import SLAPTABLE
from tests.support.daemon import Daemon
from tests.support.past import player_records

FIXTURE = Path(__file__).parents[1] / "fixtures" / "games-1.db"
GAMES = json.loads(FIXTURE.with_suffix(".json").read_text())["games"]
COPIED = (
    "kind, started_at, demo, over, bot_seats, standing, seats, names, settings, luck, final_view,"
    " rules_version, view_so_far"
)


def game_id(kind, over):
    return next(game["id"] for game in GAMES if (game["kind"], game["over"]) == (kind, over))


def fill(folder, count):
    restore(FIXTURE, folder)
    with Store(folder) as store, store.database.write() as sql:
        for game in islice(cycle(GAMES), count - len(GAMES)):
            copy = sql.execute(
                f"INSERT INTO games ({COPIED}) SELECT {COPIED} FROM games WHERE id = ?",
                (game["id"],),
            ).lastrowid
            sql.execute(
                "INSERT INTO entries SELECT ?, number, actor, action, luck, result FROM entries"
                " WHERE game_id = ?",
                (copy, game["id"]),
            )
    with Store(folder) as store:
        player_records(store)
    return folder


def timed_ms(daemon, method, path, body=None):
    started_s = time.perf_counter()
    daemon.api.request(method, path, json=body, timeout=None).raise_for_status()
    return (time.perf_counter() - started_s) * 1000


def move_ms(daemon):
    game = daemon.view()["game"]
    action = {"type": "undo"} if game["version"] % 2 else {"type": "take", "from": 4}
    body = {"game": game["id"], "after": game["version"], "action": action}
    return timed_ms(daemon, "POST", "/api/game/actions", body)


def visit(daemon):
    """Milliseconds for each thing that a family does with its past."""

    def get(path):
        return timed_ms(daemon, "GET", path)

    def resume(kind, over):
        return timed_ms(daemon, "POST", f"/api/games/{game_id(kind, over)}/resume")

    return {
        "resume a dealt game": resume("hand-and-foot-dealt", False),
        "resume with real cards": resume("hands-down", False),
        "a move": move_ms(daemon),
        "players, after that move": get("/api/players"),
        "suggested handicaps": get("/api/handicaps"),
        "list: newest page": get("/api/games"),
        "list: an old page": get("/api/games?before=50"),
        "list: unfinished": get("/api/games?over=false"),
        "one game, with its slaps": get(f"/api/games/{game_id('hands-down', True)}"),
    }


def copying(daemon, path):
    """How long the whole history takes to copy, and the moves that are made meanwhile."""
    with ThreadPoolExecutor() as pool:
        copy, moves_ms = pool.submit(timed_ms, daemon, "GET", path), [move_ms(daemon)]
        while not copy.done():
            time.sleep(0.05)
            moves_ms.append(move_ms(daemon))
    return (
        f"{copy.result() / 1000:.1f} s; a move meanwhile takes {median(moves_ms):.0f} ms, "
        f"at worst {max(moves_ms):.0f}"
    )


def main(quick):
    counts, starts, visits = ((100, 1000), 1, 5) if quick else ((1000, 10_000), 9, 101)
    with TemporaryDirectory() as scratch, ExitStack() as running:
        folders = [fill(Path(scratch, str(count)), count) for count in counts]
        sizes = [(folder / "slaptable.db").stat().st_size / 2**20 for folder in folders]
        serve = [[*SLAPTABLE, "serve", "--no-browser", "--data", f, "--http-port"] for f in folders]
        # The first round of each warms the caches, and is not counted.
        _, *started = ([start(command)[0] for command in serve] for _ in range(starts + 1))
        daemons = [running.enter_context(Daemon(folder)) for folder in folders]
        _, *visited = ([visit(daemon) for daemon in daemons] for _ in range(visits + 1))
        copies = {path: copying(daemons[1], path) for path in ("/api/backup", "/api/export")}

    rows = {"start to first page": started}
    rows |= {name: [[each[name] for each in pair] for pair in visited] for name in visited[0][0]}
    print(f"Medians of {starts} starts and {visits} requests, in ms; target: within 1.5 times")
    print(f"{'games stored':28}{counts[0]:>10,}{counts[1]:>10,}")
    print(f"{'file, MiB':28}{sizes[0]:>10.0f}{sizes[1]:>10.0f}")
    for name, pairs in rows.items():
        few, many = map(median, zip(*pairs, strict=True))
        print(f"{name:28}{few:>10.1f}{many:>10.1f}{many / few:>8.2f}x")
    for path, figures in copies.items():
        print(f"{path} of {counts[1]:,} games: {figures}")


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
