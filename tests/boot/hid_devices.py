"""Runs in the guest, as root: a Buzz! set and two arcade encoders, made with uhid.

The kernel's own drivers take them. Each line written to /run/hid/orders is an order:

    plug buzz
    unplug buzz
    press 0.2 buzz:1 encoder:3 buzz:6+11   # so many seconds apart; 6 and 11 share a report
    hold ipac:1                            # until the end of the next press, even one of nothing
    mark                                   # notes the time in the recording
    save                                   # what the kernel made of it all, to /run/hid/recording

/run/hid/lamps has the Buzz! set's last output report. /run/hid/heard has a line for each key that
the kernel let another program hear, such as "ipac 29 1".
"""

import fcntl
import json
import os
import struct
import threading
import time
from contextlib import suppress
from pathlib import Path

FOLDER = Path("/run/hid")
_DESTROY, _OUTPUT, _CREATE, _INPUT, _SET_REPORT, _SET_REPORT_REPLY = 1, 6, 11, 12, 13, 14
_FACTS = ("name", "phys", "uniq", "id/bustype", "id/vendor", "id/product", "capabilities/key")
_EVIOCSCLOCKID = 0x400445A0
_EV_KEY, _REPEAT = 1, 2
_HELD_S = 0.1

# The Buzz! set's descriptor is as PCSX2's emulation has it. The encoder is DragonRise's.
MAKES = {
    "buzz": {
        "name": "Logitech Logitech Buzz(tm) Controller V1",
        "ids": (0x054C, 0x0002),
        "descriptor": "05010904a101a10275089502150026ff00350046ff000930093181027501951425014501"
        "05091901291481020600ff750195042501450109018102c0a1027508950726ff0046ff0009029102c0c0",
        "idle": "7f7f0000f0",
        "first_bit": 16,
    },
    "encoder": {
        "name": "DragonRise Inc.   Generic   USB  Joystick  ",
        "ids": (0x0079, 0x0006),
        "descriptor": "05010904a101a10275089505150026ff00350046ff0009300931093209320935810275049501"
        "2507463b0165140939814265007501950c2501450105091901290c81020600ff7501950825014501090181"
        "02c0a1027508950746ff0026ff0009029102c0c0",
        "idle": "7f7f7f7f7f0f00c0",
        "first_bit": 44,
    },
    # Only the ids are an I-PAC's. Its buttons 1 to 4 are Left Ctrl, Left Alt, Space and Q.
    "ipac": {
        "name": "Ultimarc I-PAC",
        "ids": (0xD209, 0x0420),
        "descriptor": "05010906a101050709e009e2092c09141500250175019504810295048101c0",
        "idle": "00",
        "first_bit": 0,
    },
}

recording = []


class Device:
    def __init__(self, make):
        self.make, self.facts, self.down = make, MAKES[make], set()
        self.fd = os.open("/dev/uhid", os.O_RDWR)
        descriptor, port = bytes.fromhex(self.facts["descriptor"]), f"usb-test-{make}/input0"
        names = (self.facts["name"].encode(), port.encode(), b"")
        numbers = (len(descriptor), 3, *self.facts["ids"], 0, 0)
        os.write(self.fd, struct.pack("=I128s64s64sHHIIII", _CREATE, *names, *numbers) + descriptor)
        threading.Thread(target=self.answer, daemon=True).start()
        threading.Thread(target=self.record, args=[port], daemon=True).start()

    def answer(self):
        while event := os.read(self.fd, 8192):
            (kind,) = struct.unpack_from("=I", event)
            if kind == _SET_REPORT:
                os.write(self.fd, struct.pack("=I4sH", _SET_REPORT_REPLY, event[4:8], 0))
            if kind in (_SET_REPORT, _OUTPUT) and self.make == "buzz":
                size = struct.unpack_from("=H", event, 10 if kind == _SET_REPORT else 4100)[0]
                report = event[12 if kind == _SET_REPORT else 4 :][:size]
                (FOLDER / "lamps").write_text(report[-7:].hex())

    def record(self, port):
        while not (found := [e for e in Path("/dev/input").glob("event*") if _port(e) == port]):
            time.sleep(0.1)
        node = os.open(found[0], os.O_RDONLY)
        fcntl.ioctl(node, _EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
        folder = Path("/sys/class/input", found[0].name, "device")
        self.note("plug", {fact: (folder / fact).read_text().rstrip("\n") for fact in _FACTS})
        with suppress(OSError):
            while data := os.read(node, 2400):
                for seconds, us, *event in struct.iter_unpack("LLHHi", data):
                    recording.append([seconds * 1_000_000 + us, self.make, "event", event])
                    if event[0] == _EV_KEY and event[2] != _REPEAT:
                        with (FOLDER / "heard").open("a") as heard:
                            print(self.make, *event[1:], file=heard)
        self.note("unplug", None)
        os.close(node)

    def note(self, what, detail):
        recording.append([time.monotonic_ns() // 1000, self.make, what, detail])

    def report(self):
        idle = bytes.fromhex(self.facts["idle"])
        bits = sum(1 << self.facts["first_bit"] + button - 1 for button in self.down)
        report = (int.from_bytes(idle, "little") | bits).to_bytes(len(idle), "little")
        os.write(self.fd, struct.pack("=IH", _INPUT, len(report)) + report)


def _port(node):
    with suppress(OSError):
        return Path("/sys/class/input", node.name, "device/phys").read_text().strip()


def hold(devices, word):
    make, buttons = word.split(":")
    devices[make].down |= set(map(int, buttons.split("+")))
    devices[make].report()


def press(devices, gap_s, *presses):
    for each in presses:
        hold(devices, each)
        time.sleep(float(gap_s))
    time.sleep(_HELD_S)
    for device in devices.values():
        device.down.clear()
        device.report()


def main():
    devices = {}
    with (FOLDER / "orders").open() as orders, (FOLDER / "orders").open("w"):
        for line in orders:
            match line.split():
                case ["plug", make]:
                    devices[make] = Device(make)
                case ["unplug", make]:
                    os.write(devices.pop(make).fd, struct.pack("=I", _DESTROY))
                case ["press", *words]:
                    press(devices, *words)
                case ["hold", word]:
                    hold(devices, word)
                case ["mark"]:
                    recording.append([time.monotonic_ns() // 1000, None, "mark", None])
                case ["save"]:
                    (FOLDER / "recording").write_text(json.dumps(recording))
                    return


if __name__ == "__main__":
    main()
