"""Puts a simulated or emulated unit on a pty, where any program can open it."""

import ctypes
import os
import select
import sys
import threading
import tty
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Protocol

_STEP_S = 0.004  # An Uno's USB bridge holds bytes for this long too.
_IN_OPEN = 0x20


class Unit(Protocol):
    """The part of a `SimulatedUnit` that a port uses."""

    @property
    def plugged(self) -> bool: ...
    def attach(self, port: object, /) -> None: ...
    def detach(self, port: object, /) -> None: ...
    def send(self, port: object, data: bytes, /) -> None: ...
    def fetch(self, port: object, wait_us: int, /) -> bytes: ...


class Terminal:
    def __init__(self, unit: Unit, path: str | os.PathLike[str]) -> None:
        self._unit = unit
        self._path = Path(path)
        self._thread: threading.Thread | None = None

    def start(self) -> None:
        """Makes a new pty each time, as a board gets a new device when it is plugged in."""
        if self._thread:
            return
        with ExitStack() as undo:
            self._unit.attach(self)
            undo.callback(self._unit.detach, self)
            near, far = os.openpty()  # `far` stays open, or the pty would hang up between users
            tty.setraw(far)
            os.set_blocking(near, False)
            openings = _watch_openings(os.ttyname(far))
            for descriptor in (near, far, *openings):
                undo.callback(os.close, descriptor)
            self._path.symlink_to(os.ttyname(far))
            undo.callback(self._path.unlink, missing_ok=True)
            self._undo = undo.pop_all()
        self._thread = threading.Thread(target=self._carry, args=(near, openings), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Clear up after the unit has been unplugged."""
        if self._thread:
            self._thread.join()
            self._thread = None
            self._undo.close()

    def _carry(self, near: int, openings: list[int]) -> None:
        with suppress(OSError):  # unplugged
            while True:
                ready, _, _ = select.select([*openings, near], [], [], _STEP_S)
                for descriptor in ready:
                    data = os.read(descriptor, 4096)
                    if descriptor == near:
                        self._unit.send(self, data)
                    elif self._unit.plugged:
                        self._unit.attach(self)
                if data := self._unit.fetch(self, 0):
                    with suppress(BlockingIOError):  # nobody is reading
                        os.write(near, data)


def _watch_openings(device: str) -> list[int]:
    """A pty has no DTR line to reset the board with, so on Linux inotify stands in for it."""
    if sys.platform != "linux":
        return []
    libc = ctypes.CDLL(None, use_errno=True)
    watch: int = libc.inotify_init1(os.O_CLOEXEC)
    if watch < 0 or libc.inotify_add_watch(watch, os.fsencode(device), _IN_OPEN) < 0:
        raise OSError(ctypes.get_errno(), f"Cannot watch {device}")
    return [watch]
