"""Finding and opening serial ports, and saying what to do when that fails."""

import errno
import sys
from contextlib import suppress

import serial

from slaptable.unit.events import Status
from slaptable.unit.frames import BAUD
from slaptable.unit.holders import is_busy
from slaptable.unit.link import TICK_US

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)

# These only shortlist: the same bridges sit in printers and meters. The handshake decides.
USB_IDS = {
    (0x2341, 0x0043): "Arduino Uno",
    (0x2341, 0x0001): "Arduino Uno",
    (0x2341, 0x0243): "Arduino Uno",
    (0x2341, 0x006A): "Arduino Uno",
    (0x2A03, 0x0043): "Arduino Uno",
    (0x1A86, 0x7523): "CH340",
    (0x0403, 0x6001): "FTDI",
    (0x10C4, 0xEA60): "CP2102",
}

NO_UNIT = Status(
    "searching",
    "No paddle unit found. Plug it in; if it is plugged in, try another cable: some only charge.",
)

_WRITE_TIMEOUT_S = 1.0

serial.protocol_handler_packages.append("slaptable.sim")  # its protocol_sim opens sim://


def shortlist() -> list[str]:
    """The ports whose USB ids a unit might have."""
    from serial.tools.list_ports import comports

    return sorted(port.device for port in comports() if (port.vid, port.pid) in USB_IDS)


def open_port(name: str) -> serial.Serial:
    """Raises one of `PORT_ERRORS`, or ValueError for a URL that makes no sense."""
    port: serial.Serial = serial.serial_for_url(
        name, BAUD, timeout=TICK_US / 1e6, write_timeout=_WRITE_TIMEOUT_S, exclusive=True
    )
    # FTDI bridges otherwise hold bytes for 16 ms. Most other ports lack the setting.
    with suppress(ValueError, NotImplementedError, AttributeError):
        port.set_low_latency_mode(True)
    return port


def explain(name: str, error: Exception) -> Status:
    """Why `open_port` failed, with the remedy."""
    code = getattr(error, "errno", None)
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO):
        return Status("searching", f"Nothing is on {name}. Plug the unit in.", name)
    if code in (errno.EACCES, errno.EPERM):
        message = (
            f"You may not open {name}. Run `sudo usermod -aG dialout $USER`, "
            "then log out and in again."
        )
    elif is_busy(error):
        message = (
            f"Another program is using {name}. Close the other Slaptable or serial monitor; "
            "`slaptable doctor` names the usual culprits."
        )
    else:
        message = f"Cannot use {name} as a serial port ({error}). Check its name and the cable."
    return Status("failed", message, name)
