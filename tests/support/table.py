"""The real table and store on a virtual clock, with a unit that a test can play by hand."""

from random import Random

from slaptable.store.store import Store
from slaptable.table.table import Table
from slaptable.table.viewer import SCREEN, Viewer
from slaptable.table.views import view_for
from slaptable.unit.events import NEXT, Edge, Health, Horizon, Lost, Status

HEARTBEAT_US = 50_000
UNIT_AHEAD_US = 7_654_321  # the two clocks have nothing in common


class HandUnit:
    def __init__(self):
        self.lamps = frozenset()
        self.tunes = []

    def light(self, paddles):
        self.lamps = paddles

    def play(self, tune):
        self.tunes.append(tune)

    def health(self):
        return Health()


class Evening:
    """Pass a `unit` of your own to feed `hear` yourself; otherwise `plug` the built-in one."""

    def __init__(self, folder, unit=None, seed=1, **table_options):
        self.now_us = 1_000_000_000
        self.folder = folder
        self.unit = unit or HandUnit()
        self.plugged = False
        self._options = {"rng": Random(seed), **table_options}
        self._open()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

    def restart(self):
        self.store.close()
        self._open()
        if self.plugged:
            self.plug()

    def view(self, token=None):
        return view_for(self.table, viewer(token))

    def state(self, token=None):
        return self.view(token)["game"]["state"]

    def seat(self, *names):
        for place, name in enumerate(names, 1):
            self.table.change_place(place, {"name": name})

    def join(self, name):
        return self.table.join(name, None)[0]

    def begin(self, kind, **options):
        self.table.start(kind, options)
        self.wait(1100)

    def act(self, action, token=None):
        match = self.table.play.match
        return self.table.act(viewer(token), match.id, match.version, action)

    def verdicts(self):
        entries = self.store.games.load(self.table.play.match.id).entries
        return [entry.action for entry in entries if entry.action["type"] == "verdict"]

    def hear(self, events):
        self.table.hear(events)
        self.table.tick(self.now_us)

    def wait(self, ms):
        end_us = self.now_us + round(ms * 1000)
        while True:
            if self.plugged:
                self.table.hear([self._horizon()])
            wake_us = self.table.tick(self.now_us)
            if self.now_us >= end_us:
                return
            beat_us = self.now_us + HEARTBEAT_US if self.plugged else end_us
            self.now_us = max(self.now_us, min(end_us, beat_us, wake_us or end_us))

    def plug(self):
        self.plugged = True
        self.hear([Status("ready", "Ready."), self._horizon()])

    def unplug(self):
        self.plugged = False
        self.hear([Lost("unplugged"), Status("searching", "No unit.")])

    def switch(self, paddle, down):
        edge = Edge(paddle, down, self.now_us + UNIT_AHEAD_US)
        self.now_us += 1
        self.hear([edge, self._horizon()])

    def slap(self, times_ms):
        """Press each paddle at its time from now, let go, and wait until the table is armed."""
        start_us = self.now_us
        for paddle, ms in sorted(times_ms.items(), key=lambda press: press[1]):
            self.wait(max(0, start_us + ms * 1000 - self.now_us) / 1000)
            self.switch(paddle, True)
        self.wait(80)
        for paddle in times_ms:
            self.switch(paddle, False)
        self.wait(4500)

    def next(self, held_ms=100):
        self.switch(NEXT, True)
        self.wait(held_ms)
        self.switch(NEXT, False)

    def _open(self):
        self.store = Store(self.folder)
        self.table = Table(self.store, self.unit, lambda: self.now_us, **self._options)

    def _horizon(self):
        return Horizon(self.now_us + UNIT_AHEAD_US, self.now_us)


def viewer(token):
    return Viewer.holding(token) if token else SCREEN
