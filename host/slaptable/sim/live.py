"""A rig kept in step with the real clock.

It has no thread: whoever touches it brings it up to date, and a reader sleeps until the next
moment at which the rig has something to do.
"""

import errno
import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from slaptable.clock import now_us
from slaptable.inputs.debounce import RELEASE_US
from slaptable.inputs.serial_unit.frames import Decoder
from slaptable.inputs.serial_unit.messages import Report
from slaptable.inputs.serial_unit.shipped import shipped
from slaptable.sim.board import Board, SimulatedBoard
from slaptable.sim.emulator import EmulatedBoard
from slaptable.sim.line import Noise
from slaptable.sim.rig import Rig

if TYPE_CHECKING:
    from slaptable.sim.terminal import Terminal

BY_URL: "WeakValueDictionary[str, SimulatedUnit]" = WeakValueDictionary()

_HOLD_US = 60_000  # how long a tap lasts
_SHORTEST_HOLD_US = 5_000
_LONGEST_STEP_US = 200_000  # a board that has fallen behind still speaks while it catches up
_BUFFER_BYTES = 4096  # A serial driver's buffer holds this much.
_numbers = count(1)


class SimulatedUnit:
    """A paddle unit with no hardware. Any thread may call it. Paddle 0 is NEXT."""

    def __init__(
        self,
        seed: int = 0,
        noise: Noise | None = None,
        bounce_us: int = 3_000,
        board: Board | None = None,
        resets_on_open: bool = True,
        emulated: bool = False,
    ) -> None:
        board = board or (EmulatedBoard(shipped("slaptable.hex")) if emulated else SimulatedBoard())
        self.url = f"sim://{next(_numbers)}"
        self._rig = Rig(board, seed, noise, bounce_us)
        self._resets_on_open = resets_on_open
        self._changed = threading.Condition()
        self._origin_us = now_us()
        self._arrived = b""
        self._holder: object | None = None
        self._overheard = Decoder()
        self._reporting = False
        self._interrupted = False
        self._closed = False
        self._terminal: Terminal | None = None
        BY_URL[self.url] = self

    def press(self, paddle: int) -> None:
        with self._now() as rig:
            rig.move(paddle, True, self._ready_us(paddle))

    def release(self, paddle: int) -> None:
        with self._now() as rig:
            rig.move(paddle, False, rig.still_us(paddle) + _SHORTEST_HOLD_US)

    def tap(self, paddle: int) -> None:
        self.slap({paddle: 0})

    def slap(self, offsets_us: Mapping[int, int], hold_us: int = _HOLD_US) -> None:
        """Tap each paddle, exactly so long after now. Returns at once."""
        with self._now() as rig:
            start_us = max(map(self._ready_us, offsets_us), default=0)
            for paddle, offset_us in offsets_us.items():
                rig.move(paddle, True, start_us + offset_us)
                rig.move(paddle, False, start_us + offset_us + hold_us)

    def switch(self, paddle: int, down: bool, time_us: int) -> None:
        """Close or open a contact when `now_us` reaches that time. Returns at once."""
        with self._now() as rig:
            rig.move(paddle, down, time_us)

    def reset(self) -> None:
        with self._now() as rig:
            rig.board.reset()
            self._reporting = False

    def unplug(self) -> None:
        with self._now() as rig:
            rig.unplug()
            self._holder, self._reporting = None, False
        if self._terminal:
            self._terminal.stop()

    def plug(self) -> None:
        with self._now() as rig:
            rig.plug()
        if self._terminal:
            self._terminal.start()

    def wait_for_host(self, seconds: float | None = None) -> bool:
        """Waits for a host's handshake, after which presses reach it. False on a timeout."""
        with self._changed:
            return self._changed.wait_for(lambda: self._reporting, seconds)

    @property
    def now_us(self) -> int:
        with self._now() as rig:
            return rig.now_us

    @property
    def plugged(self) -> bool:
        return self._rig.plugged

    @property
    def lamps(self) -> frozenset[int]:
        with self._now() as rig:
            return rig.board.lamps

    @property
    def pitch_hz(self) -> int:
        with self._now() as rig:
            return rig.board.pitch_hz

    def on_pty(self, path: str | os.PathLike[str]) -> str:
        """Move to a pty, for other processes. `path` links to it whenever it is plugged in."""
        from slaptable.sim.terminal import Terminal  # Windows has no ptys

        terminal = Terminal(self, path)
        terminal.start()
        self._terminal = terminal
        return os.fspath(path)

    def close(self) -> None:
        if not self._closed:
            self.unplug()
            BY_URL.pop(self.url, None)
            with self._changed:
                self._closed, self._terminal = True, None
                self._rig.board.close()

    # `protocol_sim` and `terminal` use the methods below to act as this unit's port.

    def attach(self, holder: object) -> None:
        with self._now() as rig:
            if not rig.plugged:
                raise OSError(errno.ENOENT, "unplugged")
            if self._holder not in (None, holder):
                raise OSError(errno.EAGAIN, "in use")
            self._holder, self._arrived, self._reporting = holder, b"", False
            self._origin_us = now_us() - rig.now_us  # The rig skips the time it stood still.
            if self._resets_on_open:
                rig.to_host.clear()
                rig.board.reset()

    def detach(self, holder: object) -> None:
        with self._changed:
            if self._holder is holder:
                self._holder, self._reporting = None, False

    def send(self, holder: object, data: bytes) -> None:
        with self._now() as rig:
            self._check(holder)
            rig.write(data)

    def fetch(self, holder: object, wait_us: int) -> bytes:
        """Waits until any bytes have arrived, and returns them all."""
        until_us = now_us() + wait_us
        with self._changed:
            while True:
                self._check(holder)
                self._catch_up()
                if self._arrived or self._interrupted or now_us() >= until_us:
                    arrived, self._arrived, self._interrupted = self._arrived, b"", False
                    return arrived
                wake_us = min(until_us, self._origin_us + self._rig.due_us)
                self._changed.wait(max(0, wake_us - now_us()) / 1e6)

    def interrupt(self) -> None:
        with self._changed:
            self._interrupted = True
            self._changed.notify_all()

    def _check(self, holder: object) -> None:
        if self._holder is not holder:
            raise OSError(errno.EIO, "unplugged")

    def _ready_us(self, paddle: int) -> float:
        """The earliest time for this paddle's next press that the unit sees as a new one."""
        return max(self._rig.now_us, self._rig.still_us(paddle) + RELEASE_US + _SHORTEST_HOLD_US)

    @contextmanager
    def _now(self) -> Iterator[Rig]:
        with self._changed:
            self._catch_up()
            yield self._rig
            self._changed.notify_all()

    def _catch_up(self) -> None:
        if not self._closed:
            until_us = min(now_us() - self._origin_us, self._rig.now_us + _LONGEST_STEP_US)
            sent = self._rig.run(until_us)
            self._arrived = (self._arrived + sent)[:_BUFFER_BYTES]
            # A unit reports only within a session, which only a host can open.
            if self._holder and not self._reporting:
                messages = list(self._overheard.feed(sent))
                if any(isinstance(message, Report) for message in messages):
                    self._reporting = True
                    self._changed.notify_all()
