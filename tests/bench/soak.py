"""Memory over twelve simulated hours of play, and over a long day's traffic at the real daemon.

The hours pass on a virtual clock, through the simulated unit, the link, the table, its store and
the views. The web server cannot run on that clock, so it gets its day's work without the pauses.
"""

import gc
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from slaptable.sim.board import SimulatedBoard
from slaptable.store.store import Store
from slaptable.table.table import Table
from slaptable.table.viewer import SCREEN
from slaptable.table.views import view_for
from slaptable_engine.catalog import KINDS, game_type
from tests.support.audience import Audience
from tests.support.daemon import Daemon, bearer
from tests.support.virtual_link import VirtualLink

SEATS = (1, 2, 3, 4)
MINUTE_US = 60_000_000
MOST_GROWTH_MIB = 3  # SQLite's page cache alone may grow to 2


class LongEvening:
    """Bots play the dealt games. In the others, somebody slaps every few seconds."""

    def __init__(self, store):
        self.moves = self.games = 0
        self._chance = Random(1)
        self._heard = []
        self._cable = VirtualLink(SimulatedBoard(), listener=self._heard.extend)
        self._table = Table(store, self._cable.link, lambda: self._cable.now_us, Random(1))

    def play_every_game(self, minutes):
        """Ends between games, so that memory is compared at like moments."""
        for kind in KINDS:
            self._put_aside()
            for place in SEATS:
                seat = (
                    {"bot": "casual"} if game_type(kind).dealt else {"bot": None, "paddle": place}
                )
                self._table.change_place(place, seat)
            self._table.start(kind, {})
            self._play(minutes * MINUTE_US / len(KINDS))
        self._put_aside()
        self._cable.unplug()
        self._cable.plug()

    def _play(self, duration_us):
        table, cable = self._table, self._cable
        end_us, slap_us, shown = cable.now_us + duration_us, 0, None
        while cable.now_us < end_us:
            if cable.now_us > slap_us and not table.play.match.type.dealt:
                slap_us = cable.now_us + 6_000_000
                for paddle in SEATS:
                    cable.tap(paddle, self._chance.randrange(300_000))
            cable.step()
            table.hear(self._heard)
            self._heard.clear()
            table.tick(cable.now_us)
            if table.revision != shown:
                shown = table.revision
                if view_for(table, SCREEN)["game"]["over"]:
                    self._count_game()
                    table.rematch(SCREEN)

    def _put_aside(self):
        if self._table.play:
            self._count_game()
        self._table.put_aside()

    def _count_game(self):
        self.games += 1
        self.moves += self._table.play.match.version


def resident_mib(pid=None):
    return psutil.Process(pid).memory_info().rss / 2**20


def simulated_hours(hours, minutes_an_hour=60):
    """After each: resident MiB, Python's live blocks, and the games and moves so far."""
    with TemporaryDirectory() as folder, Store(Path(folder)) as store:
        with store.database.read() as sql:
            sql.execute("PRAGMA synchronous = OFF")  # virtual time need not wait for the disk
        evening = LongEvening(store)
        for _ in range(hours):
            evening.play_every_game(minutes_an_hour)
            gc.collect()
            yield resident_mib(), sys.getallocatedblocks(), evening.games, evening.moves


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
    played, served = list(simulated_hours(hours, minutes)), list(traffic(hours, visits))
    print(f"{'':6}{f'{minutes} minutes of play each':^40}{f'{6 * visits} sockets each':>20}")
    print(f"{'hour':6}{'games':>10}{'moves':>10}{'blocks':>10}{'MiB':>10}{'MiB':>20}")
    for hour, (mib, blocks, games, moves) in enumerate(played):
        print(f"{hour + 1:<6}{games:10,}{moves:10,}{blocks:10,}{mib:10.1f}{served[hour]:20.1f}")
    growth = (played[-1][0] - played[0][0], served[-1] - served[0])
    print("Growth after the first hour: {:.1f} MiB and {:.1f} MiB".format(*growth))
    sys.exit(max(growth) > MOST_GROWTH_MIB)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
