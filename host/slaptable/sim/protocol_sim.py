"""pyserial's handler for `sim://` URLs. pyserial finds it by the names of module and class.

Besides the URL of a `SimulatedUnit`, there are two that make their own: `sim://` is a unit that
nobody touches, and at `sim://slaps` four people slap every two seconds.
"""

import errno
from random import Random
from typing import TYPE_CHECKING

from serial import SerialBase, SerialException

from slaptable.clock import now_us
from slaptable.sim.live import BY_URL, SimulatedUnit

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_FOR_EVER_S = 1e6
_UNTOUCHED, _SLAPPED = "sim://", "sim://slaps"


class Serial(SerialBase):
    def open(self) -> None:
        unit = (
            SimulatedUnit() if self.port in (_UNTOUCHED, _SLAPPED) else BY_URL.get(self.port or "")
        )
        if not unit:
            raise SerialException(errno.ENOENT, f"no simulated unit at {self.port}")
        unit.attach(self)
        self._unit, self._unread, self.is_open = unit, b"", True
        self._slap_us, self._chance = now_us() + 500_000, Random(0)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._unit.detach(self)

    @property
    def in_waiting(self) -> int:
        return len(self._unread)

    def read(self, size: int = 1) -> bytes:
        if self.port == _SLAPPED and now_us() >= self._slap_us:
            self._slap_us = now_us() + 2_000_000
            self._unit.slap({1: 0} | {n: self._chance.randint(150_000, 400_000) for n in (2, 3, 4)})
        if size and not self._unread:
            wait_s = _FOR_EVER_S if self.timeout is None else self.timeout
            self._unread = self._unit.fetch(self, round(wait_s * 1e6))
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def cancel_read(self) -> None:
        self._unit.interrupt()

    def write(self, data: "ReadableBuffer") -> int:
        self._unit.send(self, bytes(data))
        return len(bytes(data))

    def _reconfigure_port(self) -> None:
        """There are no settings to apply."""
