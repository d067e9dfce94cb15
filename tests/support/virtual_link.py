"""The real link and a board, joined in virtual time. It stands where SerialUnit does."""

from random import Random

from slaptable.sim.rig import Rig
from slaptable.unit.events import Edge
from slaptable.unit.link import TICK_US, Link


class VirtualLink:
    def __init__(self, board, seed=0, listener=None, **rig_options):
        self.board = board
        self.rig = Rig(board, seed, **rig_options)
        self.link = Link(Random(seed))
        self.events = []
        self.bytes_in = self.bytes_out = 0
        self.reset_us = 0  # when the board last started
        self.read_bytes = None  # the most that the link gets at a time
        self._tell = listener or self.events.extend
        self._open()

    @property
    def now_us(self):
        return self.rig.now_us

    def of(self, *kinds):
        return [event for event in self.events if isinstance(event, kinds)]

    @property
    def presses(self):
        return [edge for edge in self.of(Edge) if edge.down]

    def step(self, longest_us=TICK_US):
        self.send(self.link.to_send())
        data = self.rig.run(self.now_us + min(longest_us, TICK_US), stop_at_bytes=True)
        self.bytes_in += len(data)
        size = self.read_bytes or len(data) + 1
        for at in range(0, len(data) or 1, size):
            self._tell(self.link.receive(data[at : at + size], self.now_us))
        if self.link.phase == "failed":
            self._tell(self.link.close())
            self.reset()
            self._open()

    def send(self, data):
        self.bytes_out += len(data)
        self.rig.write(data)

    def run(self, for_us):
        until_us = self.now_us + round(for_us)
        while self.now_us < until_us:
            self.step(until_us - self.now_us)

    def run_until(self, condition, within_us=30_000_000):
        until_us = self.now_us + within_us
        while not condition():
            assert self.now_us < until_us, "waited in vain"
            self.step()

    def connect(self):
        self.run_until(lambda: self.link.phase == "ready")
        return self

    def pulse(self, paddle, after_us, length_us):
        """One clean closure."""
        self.board.switch(paddle, True, self.now_us + after_us)
        self.board.switch(paddle, False, self.now_us + after_us + length_us)

    def tap(self, paddle, after_us=0, hold_us=60_000):
        """A press and a release, both bouncing."""
        self.rig.move(paddle, True, self.now_us + after_us)
        self.rig.move(paddle, False, self.now_us + after_us + hold_us)

    def reset(self):
        self.board.reset()
        self.reset_us = self.now_us

    def unplug(self):
        self.rig.unplug()
        self._tell(self.link.close())

    def plug(self):
        self.rig.plug()
        self.reset_us = self.now_us
        self._open()

    def _open(self):
        self._tell(self.link.open("the cable", self.now_us))
