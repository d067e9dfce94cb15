"""The real link and a board, joined in virtual time. It stands where SerialUnit does."""

from collections.abc import Sequence
from random import Random

from slaptable.inputs.events import UnitEvent
from slaptable.inputs.serial_unit.link import TICK_US, Link
from slaptable.sim.rig import Rig


class Cable:
    """Each method returns what the link has heard."""

    def __init__(self, rig: Rig, seed: int = 0) -> None:
        self.rig = rig
        self.link = Link(Random(seed))

    def open(self) -> list[UnitEvent]:
        return [*self.link.open("the cable", self.rig.now_us)]

    def step(self, longest_us: int = TICK_US) -> list[UnitEvent]:
        """Run until bytes reach the host, or for that long."""
        self.send(self.link.to_send())
        data = self.rig.run(self.rig.now_us + min(longest_us, TICK_US), stop_at_bytes=True)
        events = [*self.receive(data)]
        if self.link.phase == "failed":
            events += self.reopen()
        return events

    def skip(self, until_us: int) -> None:
        """Jump through a silence, unless the link has something to say."""
        self.send(self.link.to_send())
        self.rig.skip(until_us)

    def send(self, data: bytes) -> None:
        self.rig.write(data)

    def receive(self, data: bytes) -> Sequence[UnitEvent]:
        return self.link.receive(data, self.rig.now_us)

    def reopen(self) -> list[UnitEvent]:
        """Opening a port resets its board."""
        events = [*self.link.close()]
        self.reset()
        return events + self.open()

    def reset(self) -> None:
        self.rig.board.reset()
