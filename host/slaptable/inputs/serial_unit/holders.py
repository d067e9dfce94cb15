"""Who else has a serial port open, as far as Linux lets this user see without opening it."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

FREE_THE_PORT = (
    "Stop the running table first: `sudo systemctl stop slaptable`, or Ctrl+C in its window. "
    "Close any serial monitor too."
)


@dataclass(frozen=True)
class Process:
    pid: int
    name: str

    def __str__(self) -> str:
        return f"{self.name} (process {self.pid})"


class PortHeld(OSError):
    """Another program has the port."""

    def __init__(self, port: str, by: Iterable[Process] = ()) -> None:
        self.by = ", ".join(map(str, by))  # empty if this user cannot see who
        super().__init__(f"{port} is held by {self.by or 'another program'}.")


def anybody(port: str, root: Path = Path("/")) -> PortHeld | None:
    """Finds any holder of a closed port. Another user's programs show only by their locks."""
    is_locked = sys.platform == "linux" and (
        _has_a_lock(port, root) or _has_a_lock_file(port, root)
    )
    return other(port, root) or (PortHeld(port) if is_locked else None)


def other(port: str, root: Path = Path("/")) -> PortHeld | None:
    """Finds another holder of a port that is open here. Its lock is ours, and so is ignored."""
    others = os.path.exists(port) and _holders(port, root / "proc")  # noqa: PTH110 (never raises)
    return PortHeld(port, others) if others else None


def is_pty(port: str) -> bool:
    return os.path.realpath(port).startswith(("/dev/pts/", "/dev/ttys"))


def processes(proc: Path = Path("/proc")) -> list[Process]:
    found = []
    for folder in proc.glob("[0-9]*"):
        with suppress(OSError):  # The process has just ended.
            name = os.fsdecode((folder / "comm").read_bytes()).strip()
            if b"-m\0slaptable\0" in (folder / "cmdline").read_bytes():
                name = "slaptable"
            found.append(Process(int(folder.name), name if name.isprintable() else ascii(name)))
    return found


def _holders(port: str, proc: Path) -> list[Process]:
    device, on_a_pty = Path(port).resolve(), is_pty(port)
    found = []
    for process in processes(proc):
        opened = _open_files(proc / str(process.pid) / "fd")
        # An emulated unit is on a pty, and the emulator has both its ends.
        is_the_unit = on_a_pty and any(path.name == "ptmx" for path in opened)
        if device in opened and not is_the_unit and process.pid != os.getpid():
            found.append(process)
    return found


def _has_a_lock(port: str, root: Path) -> bool:
    """Looks for the kind of lock that pyserial, OctoPrint and picocom take."""
    with suppress(OSError):
        node = Path(port).stat()
        locked = f"{os.major(node.st_dev):02x}:{os.minor(node.st_dev):02x}:{node.st_ino}"
        return locked in (root / "proc/locks").read_text().split()
    return False


def _has_a_lock_file(port: str, root: Path) -> bool:
    """Looks for a lock file such as minicom's, which names a living process."""
    with suppress(OSError, ValueError, OverflowError):
        pid = int((root / f"run/lock/LCK..{Path(port).resolve().name}").read_text())
        with suppress(PermissionError):  # The process is alive, but is another user's.
            os.kill(pid, 0)
        return True
    return False


def _open_files(descriptors: Path) -> set[Path]:
    opened = set()
    with suppress(OSError):  # Another user's process cannot be read.
        for descriptor in descriptors.iterdir():
            with suppress(OSError):
                opened.add(descriptor.readlink())
    return opened
