"""What Linux says of its input devices. None is opened to find out."""

import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from slaptable.inputs.usb_buttons.buttons import ESCAPE
from slaptable.inputs.usb_buttons.devices import BUZZ_IDS, Device, DeviceKind

_USB, _BLUETOOTH, _BUILT_IN = 0x03, 0x05, 0x11  # buses; a laptop's own keyboard is on the last
_TYPING_KEYS = {28, 30, 57}  # Enter, A, Space
_GAME_BUTTONS = {*range(0x100, 0x10A), *range(0x120, 0x140), *range(0x2C0, 0x2E8)}
_DIRECTION_BUTTONS = set(range(0x220, 0x224))
# Some encoders and gamepads are a keyboard as well.
_KEYBOARD_KEYS = {*range(ESCAPE + 1, 0x100), *_GAME_BUTTONS, *_DIRECTION_BUTTONS}
_WORD_BITS = 8 * struct.calcsize("L")
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Entry:
    device: Device
    node: Path
    numbers: Mapping[int, int]  # by key code
    folder: Path

    def lamps(self) -> dict[int, Path]:
        """The driver adds these a moment after the device."""
        found = self.folder.glob("device/leds/*:buzz[1-4]")
        return {int(lamp.name[-1]): lamp / "brightness" for lamp in found}


class Inputs:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._described: dict[Path, Entry | None] = {}

    def scan(self) -> list[Entry]:
        """A folder's number is never used twice, so each is described once."""
        before, self._described = self._described, {}
        for link in (self._root / "sys/class/input").glob("event*"):
            with suppress(OSError):  # unplugged just now
                folder, node = (
                    link.resolve(strict=True).parent,
                    self._root / "dev/input" / link.name,
                )
                self._described[folder] = (
                    before[folder] if folder in before else _describe(folder, node)
                )
        entries = filter(None, self._described.values())
        return sorted(entries, key=lambda entry: int(entry.folder.name.removeprefix("input")))


def plugged_in() -> list[Entry]:
    return Inputs(Path("/")).scan()


def _describe(folder: Path, node: Path) -> Entry | None:
    codes = set(_bits(_text(folder / "capabilities/key")))
    usb_id = f"{_text(folder / 'id/vendor')}:{_text(folder / 'id/product')}"
    kind: DeviceKind
    if (bus := int(_text(folder / "id/bustype"), 16)) not in (_USB, _BLUETOOTH, _BUILT_IN):
        return None
    if codes & _TYPING_KEYS:
        kind, numbers = "keyboard", {code: code for code in codes & _KEYBOARD_KEYS}
    elif codes & _GAME_BUTTONS:
        buttons = sorted(codes & _GAME_BUTTONS) + sorted(codes & _DIRECTION_BUTTONS)
        kind = "buzz" if usb_id in BUZZ_IDS else "gamepad"
        numbers = {code: number for number, code in enumerate(buttons, 1)}
    else:
        return None
    name = " ".join(_text(folder / "name").split())[:_LONGEST_NAME]
    port, serial = _text(folder / "phys"), _text(folder / "uniq")
    interval_us = _interval_us(folder) if bus == _USB else None
    device = Device(
        folder.name, kind, usb_id, name, port, serial, interval_us, built_in=bus == _BUILT_IN
    )
    return Entry(device, node, numbers, folder)


def _interval_us(folder: Path) -> int | None:
    """Of the USB interface's interrupt endpoint. A Bluetooth adapter's says nothing of its pads."""
    interface = next((up for up in folder.parents if (up / "bInterfaceNumber").exists()), None)
    intervals = (
        _text(endpoint / "interval")  # such as "10ms" or "125us"
        for endpoint in (interface.glob("ep_8*") if interface else ())
        if _text(endpoint / "type") == "Interrupt"
    )
    intervals_us = (int(text[:-2]) * (1000 if text.endswith("ms") else 1) for text in intervals)
    return max(intervals_us, default=0) or None


def _bits(words: str) -> Iterator[int]:
    for index, word in enumerate(reversed(words.split())):
        yield from (index * _WORD_BITS + n for n in range(_WORD_BITS) if int(word, 16) >> n & 1)


def _text(file: Path) -> str:
    return file.read_text(errors="replace").strip()
