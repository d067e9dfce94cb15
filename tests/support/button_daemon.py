"""The real `slaptable serve` and its kernel reader, before a made-up /sys and named pipes."""

import os
from types import SimpleNamespace

from slaptable.clock import now_us
from slaptable.inputs.usb_buttons.evdev import EV_KEY, EVENT
from tests.support.daemon import Daemon
from tests.support.units import wait_until
from tests.support.usb_buttons import FakeDevice

_AT_START = """
import os, pathlib
from slaptable.inputs.usb_buttons import evdev, kernel

class Pipe(evdev.EventFile):
    def __init__(self, path):
        self._fd, self._state = os.open(path, os.O_RDWR | os.O_NONBLOCK), path.with_suffix(".state")
        self.grab(False)
    def held(self):
        return set()
    def grab(self, grabbed):
        self._state.write_text("grabbed" if grabbed else "shared")

kernel.KernelButtons.__init__.__defaults__ = (pathlib.Path(__file__).parent, Pipe)
"""


class ButtonDaemon(Daemon):
    """With one device plugged in."""

    def __init__(self, folder, facts, *flags):
        self.device = FakeDevice(SimpleNamespace(root=folder), facts, "usb-1", 10)
        self._pipe = folder / "dev/input" / self.device.node
        self._pipe.parent.mkdir(parents=True)
        os.mkfifo(self._pipe)
        (folder / "sitecustomize.py").write_text(_AT_START)
        environment = os.environ | {"PYTHONPATH": str(folder)}
        super().__init__(folder / "data", "--sim", "--buttons", "kernel", *flags, env=environment)

    @property
    def is_grabbed(self):
        return self._pipe.with_suffix(".state").read_text() == "grabbed"

    def learn(self, place, code):
        self.api.put("/api/learning", json={"place": place}).raise_for_status()
        wait_until(self._pipe.with_suffix(".state").exists)
        now = divmod(now_us(), 1_000_000)
        self._pipe.write_bytes(b"".join(EVENT.pack(*now, EV_KEY, code, down) for down in (1, 0)))
        self.wait_for(lambda view: view["buttons"]["learning"] is None)
