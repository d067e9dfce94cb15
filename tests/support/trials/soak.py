"""Hours of play on a virtual clock, through the simulated unit, link, table, store and views."""

import gc
import sys
from random import Random
from tempfile import TemporaryDirectory

from slaptable.testing import VirtualTable
from tests.support.catalog import KINDS, game_type
from tests.support.table import inside

SEATS = (1, 2, 3, 4)
MINUTE_US = 60_000_000


class LongEvening:
    """Bots play the dealt games. In the others, somebody slaps every few seconds."""

    def __init__(self, table):
        self.moves = self.games = 0
        self._chance = Random(1)
        self._table = table

    def play_every_game(self, minutes):
        """Ends between games, so that memory is compared at like moments."""
        table = self._table
        for kind in KINDS:
            dealt = game_type(kind).dealt
            for place in SEATS:
                seat = {"bot": "casual"} if dealt else {"bot": None, "paddle": place}
                table.change_place(place, **seat)
            table.start(kind)
            self._play(minutes * MINUTE_US / len(KINDS), slapping=not dealt)
            self._count_game()
            table.put_aside()
        table.unplug()
        table.plug()

    def _play(self, duration_us, slapping):
        table = self._table
        end_us = table.now_us + duration_us
        while table.now_us < end_us:
            if slapping:
                table.slap({paddle: self._chance.randrange(300) for paddle in SEATS})
            table.wait(4000)
            table.events.clear()
            if table.view()["game"]["over"]:
                self._count_game()
                table.rematch()

    def _count_game(self):
        self.games += 1
        self.moves += self._table.view()["game"]["version"]


def simulated_hours(hours, minutes_an_hour=60):
    """After each: Python's live blocks, and the games and moves so far."""
    with TemporaryDirectory() as folder, VirtualTable(folder) as table:
        with inside(table).store.database.read() as sql:
            sql.execute("PRAGMA synchronous = OFF")  # virtual time need not wait for the disk
        evening = LongEvening(table)
        for _ in range(hours):
            evening.play_every_game(minutes_an_hour)
            gc.collect()
            yield sys.getallocatedblocks(), evening.games, evening.moves
