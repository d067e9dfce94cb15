"""What the benchmarks of long histories share."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.many_games import NEWEST

BASELINES = Path(__file__).with_name("baselines")
PEOPLE = {"the same people": False, "different people": True}
# A process starts with its parent's peak memory, so a small one stands between them.
_MEASURING = """
import json, os, sys, time
started_s, quiet = time.monotonic(), [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
process = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, used = os.wait4(process, 0)
print(json.dumps([status, time.monotonic() - started_s, used.ru_maxrss / 1024]))
"""


class Cost(NamedTuple):
    seconds: float
    peak_mib: float

    def __str__(self):
        return f"{self.seconds:7.2f} s {self.peak_mib:4.0f} MiB"


def sizes(quick):
    return (100, 1000) if quick else (1000, 10_000)


def cost_of(*command):
    """Runs a whole process, with bytecode as once it is installed."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", _MEASURING, *map(str, command)],
        capture_output=True,
        text=True,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},
    )
    status, *cost = json.loads(done.stdout)
    assert status == 0, done.stderr
    return Cost(*cost)


def timed_ms(daemon, method, path, body=None):
    started_s = time.perf_counter()
    daemon.api.request(method, path, json=body, timeout=None).raise_for_status()
    return (time.perf_counter() - started_s) * 1000


def move_ms(daemon):
    """Makes or takes back a move in the fixture's unfinished game of Hands Down."""
    game = daemon.view()["game"]
    action = {"type": "undo"} if game["version"] % 2 else {"type": "take", "from": 4}
    body = {"game": game["id"], "after": game["version"], "action": action}
    return timed_ms(daemon, "POST", "/api/game/actions", body)


def resume_ms(daemon, kind):
    """Puts the fixture's first unfinished game of that kind on the table."""
    games = json.loads(NEWEST.with_suffix(".json").read_text())["games"]
    game_id = next(game["id"] for game in games if game["kind"] == kind and not game["over"])
    return timed_ms(daemon, "POST", f"/api/games/{game_id}/resume")


def peak_mib(daemon):
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024
