"""pyserial's handler for `sim://` URLs. pyserial finds it by the names of module and class."""

import errno
from typing import TYPE_CHECKING

from serial import SerialBase, SerialException

from slaptable.sim.live import BY_URL

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

_FOR_EVER_S = 1e6


class Serial(SerialBase):
    def open(self) -> None:
        if not (unit := BY_URL.get(self.port or "")):
            raise SerialException(errno.ENOENT, f"no simulated unit at {self.port}")
        unit.attach(self)
        self._unit, self._unread, self.is_open = unit, b"", True

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self._unit.detach(self)

    @property
    def in_waiting(self) -> int:
        return len(self._unread)

    def read(self, size: int = 1) -> bytes:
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
