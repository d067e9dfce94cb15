"""The computer's USB serial ports, made up, for this process or a command that it starts."""

import ctypes
import json
import os
import struct
import subprocess
import sys
import termios
from contextlib import contextmanager, suppress
from pathlib import Path

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from tests.support.scripted_unit import Line

UNO, CH340, CP2102 = (0x2341, 0x0043), (0x1A86, 0x7523), (0x10C4, 0xEA60)
PICO = (0x2E8A, 0x000A)
_IN_OPEN, _IN_CLOSE = 0x20, 0x18


class UsbBus:
    def __init__(self, folder):
        self._folder = Path(folder)
        self._file = self._folder / "usb.json"
        self._devices = {}

    def plug(self, port, ids, socket="1-1", serial_number=None, product=None):
        """Returns the name that the port is listed by."""
        name = port if "://" in str(port) else os.path.realpath(port)
        described = {"serial_number": serial_number, "location": socket, "product": product}
        self._devices[name] = {"vid": ids[0], "pid": ids[1], **described}
        self._save()
        return name

    def unplug(self, name):
        del self._devices[name]
        self._save()

    def comports(self):
        devices = json.loads(self._file.read_text()) if self._file.exists() else {}
        listed = []
        for name, facts in devices.items():
            listed.append(ListPortInfo(name, skip_link_detection=True))
            vars(listed[-1]).update(facts)
        return listed

    def environment(self):
        """For a command that sees this bus, and keeps its data in this folder."""
        (self._folder / "sitecustomize.py").write_text(
            f"from {__name__} import UsbBus\nUsbBus({str(self._folder)!r}).take_over()\n"
        )
        path = os.pathsep.join(map(str, (self._folder, Path(__file__).parents[2])))
        return os.environ | {"PYTHONPATH": path, "XDG_DATA_HOME": str(self._folder)}

    def take_over(self, setattr=setattr):
        setattr(list_ports, "comports", self.comports)
        return self

    def _save(self):
        (draft := self._folder / "usb.draft").write_text(json.dumps(self._devices))
        draft.replace(self._file)


class Printer(Line):
    """Somebody else's device, which notices whatever is done to its port."""

    def __init__(self):
        super().__init__()
        libc = ctypes.CDLL(None)
        self._watch = libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC)
        # The kernel would merge two openings with no closing between them.
        assert libc.inotify_add_watch(self._watch, self.port.encode(), _IN_OPEN | _IN_CLOSE) > 0
        self._settings, self._opens, self._heard = termios.tcgetattr(self.near), 0, b""

    def __exit__(self, *_):
        os.close(self._watch)
        super().__exit__()

    @property
    def opens(self):
        with suppress(BlockingIOError):
            events = struct.iter_unpack("iIII", os.read(self._watch, 65536))
            self._opens += sum(mask == _IN_OPEN for _, mask, _, _ in events)
        return self._opens

    @property
    def heard(self):
        with suppress(BlockingIOError):
            self._heard += os.read(self.near, 4096)
        return self._heard

    @property
    def is_untouched(self):
        return (self.opens, self.heard, termios.tcgetattr(self.near)) == (0, b"", self._settings)


@contextmanager
def program_with(port, then="sys.stdin.read()"):
    """Like a serial monitor, it takes no lock."""
    script = f"import os, sys; port = os.open(sys.argv[1], os.O_RDWR); print(flush=True)\n{then}"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, port], **pipes) as program:
        try:
            program.stdout.readline()
            yield program
        finally:
            program.kill()
