"""Writing a .hex to an Uno or Nano, through its bootloader."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from slaptable.errors import Fault
from slaptable.inputs.serial_unit.usb_boards import UPLOAD_SKETCH

_BOOTLOADERS = {115_200: "Optiboot", 57_600: "the old Nano bootloader"}
_CHIPS = {"1e950f": "m328p", "1e9516": "m328pb", "1e9514": "m328"}  # all run the same .hex
_SIGNATURE = re.compile(r"signature = (?:0x)?(1e ?\w\w ?\w\w)", re.IGNORECASE)
_PATIENCE_S = 120


def find() -> str:
    if avrdude := shutil.which("avrdude"):
        return avrdude
    commands = {"darwin": "brew install avrdude", "win32": "winget install avrdude"}
    install = commands.get(sys.platform, "sudo apt install avrdude")
    raise Fault(f"avrdude, which writes the firmware, is not installed. Run `{install}`.")


def write(firmware: Path, port: str, say: Callable[[str], None]) -> None:
    for baud, bootloader in _BOOTLOADERS.items():
        say(f"Writing through {bootloader}, at {baud} baud.")
        written, output = _run(firmware, port, baud, "m328p")
        if written:
            return
        if not (found := _SIGNATURE.search(output)):
            continue  # this bootloader is not the one
        signature = found[1].replace(" ", "").lower()
        if signature not in _CHIPS:
            raise Fault(
                f"The chip on {port} (signature {signature}) is not an ATmega328, and was left as "
                f"it is. {UPLOAD_SKETCH}"
            )
        # A clone's chip, or else a write that broke off and deserves a second go.
        written, output = _run(firmware, port, baud, _CHIPS[signature])
        if written:
            return
        raise Fault(
            "Writing broke off. The bootloader is unharmed: try again with a shorter cable and "
            f"no hub. avrdude said: {_last_words(output)}"
        )
    raise Fault(
        f"No answer from a bootloader on {port}. Check that it is an Uno R3 or a classic Nano with "
        "nothing on pins D0 and D1, then try again, pressing its reset button as writing starts. "
        f"Any other board, such as a Mega or an ESP32, takes the library that `--library` saves. "
        f"avrdude said: {_last_words(output)}"
    )


def _run(firmware: Path, port: str, baud: int, chip: str) -> tuple[bool, str]:
    avrdude = find()
    board = ["-p", chip, "-c", "arduino", "-P", port, "-b", str(baud), "-x", "attempts=3"]
    try:
        done = subprocess.run(
            # Without -v, avrdude 8 prints the signature only if it is the wrong one.
            [avrdude, *board, "-v", "-D", "-U", f"flash:w:{firmware}:i"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_PATIENCE_S,
        )
    except subprocess.TimeoutExpired as late:
        said = (late.stdout or b"").decode(errors="replace")
        return False, f"{said}\nerror: no end after {_PATIENCE_S} s"
    except OSError as error:
        raise Fault(f"Cannot run {avrdude} ({error.strerror}). Install it again.") from error
    return done.returncode == 0, done.stdout.decode(errors="replace")


def _last_words(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if "error" in line.lower() and "TIOCM" not in line]
    return (errors or lines or ["nothing"])[-1].removeprefix("avrdude").lstrip(": ")
