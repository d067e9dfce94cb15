"""The USB buttons that are plugged in."""

import os
from collections.abc import Iterator

from slaptable.doctor.findings import Finding
from slaptable.inputs.usb_buttons import sysfs
from slaptable.inputs.usb_buttons.kernel import UNLIT, UNREADABLE

BUTTONS = "USB buttons"

_STEPS = {
    "buzz": "Slap a red button to sit. Yellow is NEXT.",
    "gamepad": "On the table screen, open a seat and choose Learn a button.",
    "keyboard": "It is not listened to until a seat learns one of its keys.",
}


def examine_buttons(as_service: bool) -> Iterator[Finding]:
    """Opens none of them. The service has leave of its own, whatever this user's is."""
    for entry in sysfs.plugged_in():
        device = entry.device
        polled = (
            f"polled every {device.interval_us / 1000:g} ms"
            if device.interval_us
            else "polled at an unknown rate"
        )
        text = f"{device.name} ({device.usb_id}), {polled}: ±{device.uncertainty_us / 1000:g} ms."
        text += f" {device.note}" if device.note else ""
        topic = "Keyboard" if device.kind == "keyboard" else BUTTONS
        problem = None if as_service else _problem(entry)
        if problem and device.kind != "keyboard":
            yield Finding(topic, "warn", text, problem)
        else:  # most keyboards are not meant to be paddles, so they get no warning
            needs = " That needs the group `input`." if problem else ""
            yield Finding(topic, "ok", f"{text} {_STEPS[device.kind]}{needs}")


def _problem(entry: sysfs.Entry) -> str | None:
    if not os.access(entry.node, os.R_OK):
        return UNREADABLE
    return None if all(os.access(lamp, os.W_OK) for lamp in entry.lamps().values()) else UNLIT
