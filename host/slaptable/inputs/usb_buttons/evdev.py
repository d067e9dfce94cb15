"""One of Linux's /dev/input/event* files.

It takes one struct and three ioctls. The package `evdev` has no wheel for a Pi.
"""

import os
import struct
import sys
import time
from pathlib import Path
from typing import NamedTuple

if sys.platform != "win32":
    import fcntl

EVENT = struct.Struct("LLHHi")  # seconds, microseconds, type, code, value
EV_SYN, EV_KEY = 0, 1
SYN_DROPPED = 3
REPEAT = 2  # the value of a key that is kept down

_KEY_BYTES = 96
_EVIOCSCLOCKID = 0x400445A0
_EVIOCGRAB = 0x40044590
_EVIOCGKEY = 0x80004518 | _KEY_BYTES << 16


class InputEvent(NamedTuple):
    time_us: int
    type: int
    code: int
    value: int


def parse(data: bytes) -> list[InputEvent]:
    return [InputEvent(s * 1_000_000 + us, *rest) for s, us, *rest in EVENT.iter_unpack(data)]


class EventFile:
    """Every call raises OSError once the device is unplugged."""

    def __init__(self, path: Path) -> None:
        self._fd = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            # The table's clock. Otherwise the stamps are the wall clock's, which jumps.
            fcntl.ioctl(self._fd, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        except OSError:
            self.close()
            raise

    def fileno(self) -> int:
        return self._fd

    def read(self) -> bytes:
        """All that is waiting."""
        data = b""
        try:
            while chunk := os.read(self._fd, 256 * EVENT.size):
                data += chunk
        except BlockingIOError:
            pass
        return data

    def held(self) -> set[int]:
        """The kernel drops the key events that are waiting, as this answer includes them."""
        bits = int.from_bytes(fcntl.ioctl(self._fd, _EVIOCGKEY, bytes(_KEY_BYTES)), "little")
        return {code for code in range(8 * _KEY_BYTES) if bits >> code & 1}

    def grab(self, grabbed: bool) -> None:
        """No other program hears a grabbed device. Closing the file, or dying, gives it back."""
        fcntl.ioctl(self._fd, _EVIOCGRAB, int(grabbed))

    def close(self) -> None:
        os.close(self._fd)
