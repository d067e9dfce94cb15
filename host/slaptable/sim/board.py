"""A board in virtual time, as seen from its pins."""

import heapq
from itertools import count
from typing import Protocol

from slaptable.inputs.events import NEXT
from slaptable.inputs.serial_unit.frames import BAUD
from slaptable.sim.firmware import UNO_PADDLES, Firmware

BYTE_US = 10 * 1_000_000 // BAUD
_LONGEST_HOLD_US = 4_000_000  # For this long, a host may need heartbeats to see that NEXT is held.


class Board(Protocol):
    """What the simulated board and the emulated ones have in common."""

    @property
    def paddles(self) -> int: ...

    @property
    def now_us(self) -> int: ...

    @property
    def due_us(self) -> int:
        """The time by which `run` must be called, or the board's output will be late."""

    @property
    def lamps(self) -> frozenset[int]: ...

    @property
    def pitch_hz(self) -> int: ...

    def switch(self, paddle: int, closed: bool, time_us: float) -> None:
        """Close or open a contact, now or later."""

    def write(self, data: bytes) -> None: ...

    def run(self, until_us: int) -> bytes:
        """Runs the board until that time, and returns the bytes that it has sent."""

    def reset(self) -> None: ...

    def close(self) -> None: ...


class SimulatedBoard:
    def __init__(
        self, drift: float = 0.0, boot_us: int = 20_000, paddles: int = UNO_PADDLES
    ) -> None:
        """`drift` is how fast the board's clock runs: 0.005 gains 0.5%.

        The board calls itself an Uno or, with more than six paddles, a Pico.
        """
        self.paddles = paddles
        self.now_us = 0
        self._rate = 1 + drift
        self._boot_us = boot_us
        self._switchings: list[tuple[int, int, int, bool, int]] = []
        self._order = count()
        self._closed: set[int] = set()
        self.reset()

    def reset(self) -> None:
        self._firmware: Firmware | None = None
        self._booted_us = self.now_us + self._boot_us
        self._sending = b""
        self._sent_us = 0
        self._plan()

    def close(self) -> None:
        """There is nothing to free."""

    @property
    def lamps(self) -> frozenset[int]:
        return self._firmware.lamps if self._firmware else frozenset()

    @property
    def pitch_hz(self) -> int:
        return self._firmware.pitch_hz(self._own_us()) if self._firmware else 0

    @property
    def due_us(self) -> int:
        return min(self._work_us, self._switchings[0][0]) if self._switchings else self._work_us

    def switch(self, paddle: int, closed: bool, time_us: float, late_us: int = 0) -> None:
        """A press with `late_us` is stamped exactly, but reported as that much in doubt."""
        switching = (max(round(time_us), self.now_us), next(self._order), paddle, closed, late_us)
        heapq.heappush(self._switchings, switching)

    def skip(self, until_us: int) -> None:
        """An idle board jumps to that time, or to a contact's next move, with no heartbeats."""
        if not (firmware := self._firmware) or self._sending or firmware.debounce_due_us():
            return
        next_down_us = self._own_us() - firmware.contacts[NEXT].first_us
        if NEXT not in self._closed or next_down_us > _LONGEST_HOLD_US:
            next_us = self._switchings[0][0] if self._switchings else until_us
            self.now_us = max(self.now_us, min(until_us, next_us))
            self._plan()

    def write(self, data: bytes) -> None:
        if self._firmware:
            self._firmware.hear(data, self._own_us())
            self._plan()

    def run(self, until_us: int) -> bytes:
        sent = b""
        while (due_us := self.due_us) <= until_us:
            self.now_us = due_us
            if due_us == self._work_us:
                sent += self._work()
            else:
                self._move_contact()
            self._plan()
        self.now_us = max(self.now_us, until_us)
        return sent

    def _move_contact(self) -> None:
        _, _, paddle, closed, late_us = heapq.heappop(self._switchings)
        (self._closed.add if closed else self._closed.discard)(paddle)
        if self._firmware:
            self._firmware.contacts[paddle].change(closed, self._own_us())
            self._firmware.late_us[paddle] = late_us

    def _work(self) -> bytes:
        firmware = self._firmware = self._firmware or Firmware(self._closed, self.paddles)
        own_us, sent = self._own_us(), b""
        firmware.debounce(own_us)
        if self._sending and self.now_us >= self._sent_us:
            sent, self._sending = self._sending, b""
        if not self._sending and firmware.speech_due_us(own_us) <= own_us:
            self._sending = firmware.speak(own_us)
            self._sent_us = self.now_us + BYTE_US * len(self._sending)
        return sent

    def _plan(self) -> None:
        if not (firmware := self._firmware):
            self._work_us = self._booted_us
            return
        if self._sending:
            self._work_us = self._sent_us
        else:
            self._work_us = self._true_us(firmware.speech_due_us(self._own_us()))
        if (debounce_us := firmware.debounce_due_us()) is not None:
            self._work_us = min(self._work_us, self._true_us(debounce_us))

    def _own_us(self) -> int:
        return int((self.now_us - self._booted_us) * self._rate)

    def _true_us(self, own_us: int) -> int:
        if own_us <= self._own_us():
            return self.now_us
        return max(self.now_us + 1, self._booted_us + int(own_us / self._rate))
