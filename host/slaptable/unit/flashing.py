"""Putting the shipped firmware on a board, through its bootloader, with avrdude."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import serial

from slaptable.errors import Trouble
from slaptable.unit import ports
from slaptable.unit.holders import FREE_THE_PORT, holders, is_busy
from slaptable.unit.watch import greet
from slaptable_engine import BadInput

_BOOTLOADERS = {115_200: "Optiboot", 57_600: "the old Nano bootloader"}
_CHIPS = {"1e950f": "m328p", "1e9516": "m328pb", "1e9514": "m328"}  # all run the same .hex
_SIGNATURE = re.compile(r"signature = (?:0x)?(1e ?\w\w ?\w\w)", re.IGNORECASE)
_PATIENCE_S = 120


def shipped_hex() -> Path:
    package = Path(__file__).resolve().parents[1]
    for home in (package, package.parents[1]):  # a wheel, then a checkout
        if (path := home / "firmware" / "slaptable.hex").is_file():
            return path
    raise Trouble("This copy of Slaptable has lost its firmware. Install it again.")


def flash_board(
    port: str | None, may_overwrite: Callable[[str], bool], say: Callable[[str], None]
) -> None:
    """Asks `may_overwrite(port)` unless the board already has some Slaptable firmware."""
    firmware = shipped_hex()
    avrdude = _find_avrdude()
    port = port or _find_board()
    _open(port).close()  # so that a busy or forbidden port is not taken for a foreign board
    say(f"Asking the board on {port} what it is.")
    if version := greet(port).firmware:
        say(f"It is a Slaptable unit, with firmware {version}.")
    elif not may_overwrite(port):
        raise Trouble("The board was left as it is. `--yes` overwrites it without asking.")

    with _kept_from_the_table(port):
        _write(avrdude, firmware, port, say)
    hello = greet(port)
    if hello.state != "ready":
        raise Trouble(
            "The firmware was written, but the board does not say hello. Plug it in afresh and "
            "run `slaptable doctor`. It must be a 16 MHz board."
        )
    say(f"Done. The unit on {port} says hello, with firmware {hello.firmware}.")


def _find_avrdude() -> str:
    if avrdude := shutil.which("avrdude"):
        return avrdude
    commands = {"darwin": "brew install avrdude", "win32": "winget install avrdude"}
    install = commands.get(sys.platform, "sudo apt install avrdude")
    raise Trouble(f"avrdude, which writes the firmware, is not installed. Run `{install}`.")


def _find_board() -> str:
    boards = ports.shortlist()
    if not boards:
        raise Trouble(
            "No board found. Plug in the Uno or Nano; if it is plugged in, try another cable, as "
            "some only charge. `slaptable doctor` looks further, and `--port` names a port."
        )
    if len(boards) > 1:
        raise BadInput(
            f"Several boards could be the unit: {', '.join(boards)}. "
            "Choose one with `--port`, or unplug the others."
        )
    return boards[0]


def _open(port: str) -> serial.Serial:
    try:
        return ports.open_port(port)
    except (ValueError, *ports.PORT_ERRORS) as error:
        if is_busy(error):
            who = ", ".join(map(str, holders(port))) or "another program"
            raise Trouble(f"{port} is held by {who}. {FREE_THE_PORT}") from error
        raise Trouble(ports.explain(port, error).message) from error


@contextmanager
def _kept_from_the_table(port: str) -> Iterator[None]:
    """A running table keeps trying a new board, and would cut in: avrdude takes no lock."""
    with _open(port) as held:
        if sys.platform == "win32":  # where only one program at a time can open a port anyway
            held.close()
        yield


def _write(avrdude: str, firmware: Path, port: str, say: Callable[[str], None]) -> None:
    for baud, bootloader in _BOOTLOADERS.items():
        say(f"Writing through {bootloader}, at {baud} baud.")
        written, output = _run(avrdude, firmware, port, baud, "m328p")
        if written:
            return
        if not (found := _SIGNATURE.search(output)):
            continue  # this bootloader is not the one
        signature = found[1].replace(" ", "").lower()
        if signature not in _CHIPS:
            raise Trouble(
                f"The chip on {port} (signature {signature}) is not an ATmega328, and was left as "
                "it is. Use an Uno R3 or a classic Nano."
            )
        # A clone's chip, or else a write that broke off and deserves a second go.
        written, output = _run(avrdude, firmware, port, baud, _CHIPS[signature])
        if written:
            return
        raise Trouble(
            "Writing broke off. The bootloader is unharmed: try again with a shorter cable and "
            f"no hub. avrdude said: {_last_words(output)}"
        )
    raise Trouble(
        f"No answer from a bootloader on {port}. Check that it is an Uno R3 or a classic Nano with "
        "nothing on pins D0 and D1, then try again, pressing its reset button as writing starts. "
        f"avrdude said: {_last_words(output)}"
    )


def _run(avrdude: str, firmware: Path, port: str, baud: int, chip: str) -> tuple[bool, str]:
    board = ["-p", chip, "-c", "arduino", "-P", port, "-b", str(baud), "-x", "attempts=3"]
    try:
        done = subprocess.run(
            [avrdude, *board, "-D", "-U", f"flash:w:{firmware}:i"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_PATIENCE_S,
        )
    except subprocess.TimeoutExpired:
        return False, f"nothing, for {_PATIENCE_S} s"
    except OSError as error:
        raise Trouble(f"Cannot run {avrdude} ({error.strerror}). Install it again.") from error
    return done.returncode == 0, done.stdout.decode(errors="replace")


def _last_words(output: str) -> str:
    lines = [line.strip() for line in output.splitlines() if line.strip()]
    errors = [line for line in lines if "error" in line.lower() and "TIOCM" not in line]
    return (errors or lines or ["nothing"])[-1].removeprefix("avrdude").lstrip(": ")
