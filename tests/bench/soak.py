"""Memory over twelve simulated hours of play, and over a long day's traffic at the real daemon.

The hours pass on a virtual clock, through the simulated unit, the link, the table, its store and
the views. The web server cannot run on that clock, so it gets its day's work without the pauses.
"""

import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.audience import Audience
from tests.support.daemon import Daemon, bearer
from tests.support.trials.soak import simulated_hours

MOST_GROWTH_MIB = 3  # SQLite's page caches are still filling after the first hour


def resident_mib(pid=None):
    return psutil.Process(pid).memory_info().rss / 2**20


def traffic(hours, visits_an_hour):
    """The daemon's resident MiB after each. In a visit six phones wake, look, and vanish."""
    with TemporaryDirectory() as folder, Daemon(Path(folder), "--sim", "--lan") as daemon:
        tokens = [daemon.join(f"Phone {number}") for number in range(6)]
        kinds = cycle(["free-referee", "hand-and-foot", "hands-down-dealt", "hand-and-foot-dealt"])
        for _ in range(hours):
            for _ in range(visits_an_hour):
                with Audience(daemon.port, [{"token": token} for token in tokens]) as phones:
                    daemon.begin(next(kinds))
                    game_id = daemon.view()["game"]["id"]
                    phones.wait_for(
                        lambda view, id=game_id: view["game"] and view["game"]["id"] == id
                    )
                    for path in ("/play", "/api/view", "/api/games", "/api/players"):
                        daemon.api.get(path, headers=bearer(tokens[0])).raise_for_status()
                    assert daemon.act({"type": "nonsense"}, tokens[0]).is_client_error
            yield resident_mib(daemon.process.pid)


def main(quick):
    hours, minutes, visits = (3, 10, 8) if quick else (12, 60, 60)
    played = [(resident_mib(), *counts) for counts in simulated_hours(hours, minutes)]
    served = list(traffic(hours, visits))
    print(f"{'':6}{f'{minutes} minutes of play each':^40}{f'{6 * visits} sockets each':>20}")
    print(f"{'hour':6}{'games':>10}{'moves':>10}{'blocks':>10}{'MiB':>10}{'MiB':>20}")
    for hour, (mib, blocks, games, moves) in enumerate(played):
        print(f"{hour + 1:<6}{games:10,}{moves:10,}{blocks:10,}{mib:10.1f}{served[hour]:20.1f}")
    growth = (played[-1][0] - played[0][0], served[-1] - served[0])
    print("Growth after the first hour: {:.1f} MiB and {:.1f} MiB".format(*growth))
    sys.exit(max(growth) > MOST_GROWTH_MIB)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
