"""A virtual table with USB buttons: the real reader, before a made-up /sys and /dev/input."""

import errno
import shutil
from itertools import count

from slaptable.inputs.events import NEXT
from slaptable.inputs.usb_buttons.evdev import EV_KEY, EV_SYN, EVENT, SYN_DROPPED
from slaptable.inputs.usb_buttons.kernel import KernelButtons
from slaptable.table.actions import button_actions
from slaptable.table.loop import ButtonsHeard, Loop
from slaptable.testing import VirtualTable

BUZZ = {"name": "Logitech Buzz(tm) Controller V1", "id/vendor": "054c", "id/product": "0002"}
BUZZ["capabilities/key"] = "fffff 0 0 0 0 0 0 0 0 0 0 0"
WIRELESS_BUZZ = {**BUZZ, "id/product": "1000"}
ENCODER = {"name": "DragonRise  Joystick ", "id/vendor": "0079", "id/product": "0006"}
ENCODER["capabilities/key"] = "fff00000000 0 0 0 0"
KEYBOARD = {"name": "Keyboard", "id/vendor": "0627", "id/product": "0001"}
KEYBOARD["capabilities/key"] = "fffffffffffffffe"
IPAC = {**KEYBOARD, "name": "Ultimarc I-PAC", "id/vendor": "d209", "id/product": "0420"}
LAPTOP_KEYBOARD = {**KEYBOARD, "id/bustype": "0011"}
REDS, YELLOW = (1, 6, 11, 16), 2
_FIRST_CODES = {"054c": 0x2C0, "0079": 0x120, "0627": 1, "d209": 1}
_numbers = count(1)


class FakeDevice:
    """Also its own event file. It reports at each poll, as a USB device does.

    `desktop` has the keys that other programs take to be down, and `typed` all that they heard.
    """

    def __init__(self, table, facts, port, interval_ms):
        self._table, self._interval_us = table, (interval_ms or 1) * 1000
        self._first_code = _FIRST_CODES[facts["id/vendor"]]
        self._events, self._down = [], set()
        self.plugged, self.is_open, self.readable = True, False, True
        self.grabbed = self.grabbed_by_another = False
        self.desktop, self.typed, self._unread = set(), [], []
        number = next(_numbers)
        self.node = f"event{number}"
        self._interface = table.root / f"sys/devices/usb{number}"
        folder = self._interface / f"hid/input/input{number}"
        files = {"id/bustype": "0003", "phys": port, "uniq": "", **facts}
        files = {folder / name: text for name, text in files.items()}
        if interval_ms:
            usb = {"bInterfaceNumber": "00", "ep_81/type": "Interrupt"}
            usb["ep_81/interval"] = f"{interval_ms}ms"
            files |= {self._interface / name: text for name, text in usb.items()}
        if facts["id/vendor"] == "054c":
            files |= {self._lamp(lamp): "0" for lamp in (1, 2, 3, 4)}
        for file, text in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(f"{text}\n")
        (folder / "device").symlink_to(self._interface / "hid")
        (folder / self.node).mkdir()
        self._link = table.root / "sys/class/input" / self.node
        self._link.parent.mkdir(parents=True, exist_ok=True)
        self._link.symlink_to(folder / self.node)

    @property
    def lamps(self):
        return {lamp for lamp in (1, 2, 3, 4) if self._lamp(lamp).read_text().strip() == "1"}

    def plan(self, number, after_ms=0, held_ms=100):
        for value, ms in ((1, after_ms), (0, after_ms + held_ms)):
            time_us = self._table.now_us + round(ms * 1000)
            polled_us = time_us + -time_us % self._interval_us
            self.emit(polled_us, EV_KEY, self._first_code + number - 1, value)

    def press(self, number, held_ms=100):
        self.plan(number, 0, held_ms)
        self._table.wait(held_ms + 500)

    def overflow(self):
        self.emit(self._table.now_us, EV_SYN, SYN_DROPPED, 0)

    def emit(self, *event):
        self._events = sorted([*self._events, event], key=lambda each: each[:3])

    def unplug(self):
        self.plugged = False
        self._link.unlink()
        shutil.rmtree(self._interface)

    def open(self):
        if not self.readable:
            raise PermissionError
        self.read()
        self.is_open = True
        return self

    def read(self):
        if not self.plugged:
            raise OSError(errno.ENODEV, "No such device")
        self.catch_up()
        due, self._unread = self._unread, []
        return b"".join(EVENT.pack(*divmod(us, 1_000_000), *rest) for us, *rest in due)

    def held(self):
        return set(self._down)

    def grab(self, grabbed):
        if self.grabbed_by_another:
            raise OSError(errno.EBUSY, "Device or resource busy")
        assert grabbed != self.grabbed, "the kernel refuses that"
        self.catch_up()
        self.grabbed = grabbed

    def close(self):
        self.is_open = self.grabbed = False

    def catch_up(self):
        """The kernel hands on each event as it comes, whether or not the table is reading."""
        while self._events and self._events[0][0] <= self._table.now_us:
            self._unread.append(event := self._events.pop(0))
            _, kind, code, value = event
            for down in (self._down,) if self.grabbed else (self._down, self.desktop):
                if kind == EV_KEY:
                    (down.add if value else down.discard)(code)
            if kind == EV_KEY and value and not self.grabbed:
                self.typed.append(code)

    def _lamp(self, lamp):
        return self._interface / f"hid/leds/0003:054C:0002.0001::buzz{lamp}/brightness"


class ButtonTable(VirtualTable):
    """It has no unit unless it is `plugged`. `heard` is all that the reader passed on."""

    def __init__(self, folder, plugged=False, **options):
        self.root, self.heard = folder / "root", []
        self._devices, self._read_for = {}, None
        super().__init__(folder, plugged=plugged, **options)

    def add(self, facts, port="usb-1", interval_ms=10, wait_ms=1000):
        device = FakeDevice(self, facts, port, interval_ms)
        self._devices[device.node] = device
        self.wait(wait_ms)
        return device

    def unplug_buttons(self):
        for device in self._devices.values():
            if device.plugged:
                device.unplug()
        self.wait(1000)

    def say_use(self, device, use):
        self._request(button_actions.say_use, device, use)
        self.wait(100)

    def ask_for_button(self, place):
        self._request(button_actions.ask, place)

    def learn(self, place, device, number):
        self.ask_for_button(place)
        self.wait(600)
        device.press(number, held_ms=1000 if place == NEXT else 100)

    def wait(self, ms):
        end_us = self.now_us + round(ms * 1000)
        while self.now_us < end_us:
            super().wait(min(50, (end_us - self.now_us) / 1000))

    def _run(self, heard, *jobs):
        if self._read_for is not self._table:
            self._read_for = self._table
            for device in self._devices.values():
                device.close()  # as the table's process has ended
            self._reader = KernelButtons(self.root, lambda node: self._devices[node.name].open())
            self._loop = Loop(self._table, self._cable.link, self._reader)
        for device in self._devices.values():
            device.catch_up()
        if events := self._reader.poll(self.now_us):
            self.heard += events
            output = self._loop.run_once([ButtonsHeard(events)], self.now_us)
            self.events += output.outbox.events
        super()._run(heard, *jobs)
