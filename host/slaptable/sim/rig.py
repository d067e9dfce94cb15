"""A board with bouncing switches at one end and a cable at the other, in virtual time."""

from random import Random

from slaptable.inputs.events import NEXT
from slaptable.inputs.serial_unit.messages import CLOCK_RANGE_US
from slaptable.sim.board import Board, SimulatedBoard
from slaptable.sim.line import Line, Noise

_SHORTEST_PULSE_US = 10
_LONGEST_SKIP_US = CLOCK_RANGE_US // 4  # or the host would lose track of the board's clock


def rattle(chance: Random, bounce_us: int) -> list[float]:
    """When a contact changes over, from 0 to at most `bounce_us`: an odd number of times."""
    length_us = chance.uniform(0, bounce_us)
    changes = [0.0]
    for moment_us in sorted(chance.uniform(0, length_us) for _ in range(2 * chance.randint(1, 6))):
        if moment_us - changes[-1] >= _SHORTEST_PULSE_US:
            changes.append(moment_us)
    return changes if len(changes) % 2 else changes[:-1]


class Rig:
    def __init__(
        self, board: Board, seed: int = 0, noise: Noise | None = None, bounce_us: int = 3_000
    ) -> None:
        self.board = board
        self.plugged = True
        self.bounce_us = bounce_us
        self._chance = Random(seed)
        self.to_host = Line(noise or Noise(), Random(self._chance.random()))
        self.to_board = Line(noise or Noise(), Random(self._chance.random()))
        self._still_us = dict.fromkeys(range(NEXT, board.paddles + 1), 0.0)
        self._down: set[int] = set()

    @property
    def now_us(self) -> int:
        return self.board.now_us

    @property
    def due_us(self) -> int:
        """The next moment at which anything can happen."""
        arrivals = (self.to_host.due_us, self.to_board.due_us)
        return min([self.board.due_us, *(at_us for at_us in arrivals if at_us is not None)])

    def still_us(self, paddle: int) -> float:
        """When the paddle's last planned movement ends."""
        if paddle not in self._still_us:
            most = self.board.paddles
            raise ValueError(f"There is no paddle {paddle}: use 1 to {most}, or 0 for NEXT.")
        return self._still_us[paddle]

    def move(self, paddle: int, down: bool, time_us: float) -> None:
        """Press or release with bounce, starting then, or once the paddle is still."""
        time_us = max(time_us, self.still_us(paddle), self.now_us)
        if down == (paddle in self._down):
            return
        self._down ^= {paddle}
        for index, offset_us in enumerate(rattle(self._chance, self.bounce_us)):
            self.board.switch(paddle, down == (index % 2 == 0), time_us + offset_us)
            self._still_us[paddle] = time_us + offset_us

    def move_cleanly(self, paddle: int, down: bool, time_us: int, late_us: int = 0) -> None:
        """With no bounce. Only a simulated board can report that a press may be late."""
        moved_us = self._still_us[paddle] = max(time_us, self.still_us(paddle), self.now_us)
        (self._down.add if down else self._down.discard)(paddle)
        if isinstance(self.board, SimulatedBoard):
            self.board.switch(paddle, down, moved_us, late_us)
        else:
            self.board.switch(paddle, down, moved_us)

    def skip(self, until_us: int) -> None:
        """Jump through a silence, as far as nothing but heartbeats would be missed."""
        is_silent = self.to_host.due_us is None and self.to_board.due_us is None
        if is_silent and isinstance(self.board, SimulatedBoard):
            self.board.skip(min(until_us, self.now_us + _LONGEST_SKIP_US))

    def write(self, data: bytes) -> None:
        if data and self.plugged:
            self.to_board.put(data, self.now_us)

    def run(self, until_us: int, stop_at_bytes: bool = False) -> bytes:
        """Run until then, and return the bytes that have reached the host."""
        arrived = b""
        while True:
            sent = self.board.run(min(max(self.due_us, self.now_us), until_us))
            now_us = self.now_us
            if sent and self.plugged:
                self.to_host.put(sent, now_us)
            if heard := self.to_board.take(now_us):
                self.board.write(heard)
            arrived += self.to_host.take(now_us)
            if now_us >= until_us or (arrived and stop_at_bytes):
                return arrived

    def unplug(self) -> None:
        self.plugged = False
        self.to_host.clear()
        self.to_board.clear()
        self.board.reset()

    def plug(self) -> None:
        if not self.plugged:
            self.plugged = True
            self.board.reset()
