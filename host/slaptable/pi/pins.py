"""The pins file: what is wired to which pin of the Pi's header."""

import difflib
import re
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from slaptable.unit.events import PADDLES
from slaptable_engine import BadInput

LARGEST_FILE_BYTES = 16_384
GPIOS = range(2, 28)  # 0 and 1 are kept for a HAT's memory
_ROWS = ("paddles", "lamps")


@dataclass(frozen=True)
class Pins:
    """GPIO (BCM) numbers. Paddle 1 and its lamp come first in their rows."""

    paddles: tuple[int, ...] = ()
    lamps: tuple[int, ...] = ()
    next: int | None = None
    buzzer: int | None = None
    shutdown: int | None = None


def read_pins(path: Path) -> Pins:
    try:
        return _pins(_table(path))
    except BadInput as refusal:
        raise BadInput(f"{path}: {refusal}") from None


def _table(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot be read ({error.strerror}).") from None
    if len(raw) > LARGEST_FILE_BYTES:
        raise BadInput(f"a pins file is at most {LARGEST_FILE_BYTES:,} bytes.")
    encoding = "utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    try:
        # Only comments hold anything but ASCII, so another code page does no harm.
        return tomllib.loads(raw.decode(encoding, errors="replace"))
    except ValueError as error:
        raise BadInput(f"this is not TOML: {error}.") from None
    except RecursionError:
        raise BadInput("lists are nested too deeply.") from None


def _pins(table: dict[str, object]) -> Pins:
    wired: dict[str, tuple[int, ...]] = {}
    owners: dict[int, str] = {}
    for typed, value in table.items():
        key = _key(typed)
        if key in wired:
            raise BadInput(f"'{key}' is given twice.")
        wired[key] = _row(key, value) if key in _ROWS else (_gpio(key, value),)
        for gpio in wired[key]:
            if gpio in owners:
                raise BadInput(f"'{key}': GPIO {gpio} is already used by '{owners[gpio]}'.")
            owners[gpio] = key
    if len(wired.get("paddles", ())) == 1:
        raise BadInput("'paddles': a contest needs at least two.")
    single = {key: gpios[0] for key, gpios in wired.items() if key not in _ROWS}
    return Pins(wired.get("paddles", ()), wired.get("lamps", ()), **single)


def _key(typed: str) -> str:
    keys = [field.name for field in fields(Pins)]
    if typed.lower() in keys:
        return typed.lower()
    near = difflib.get_close_matches(typed.lower(), keys, n=1)
    hint = f"Did you mean '{near[0]}'?" if near else f"The keys are {', '.join(keys)}."
    raise BadInput(f"{typed!r} is not a key. {hint}")


def _row(key: str, value: object) -> tuple[int, ...]:
    if not isinstance(value, list) or len(value) > PADDLES:
        raise BadInput(f"'{key}' must be a list of up to {PADDLES} GPIO numbers, like [17, 27].")
    return tuple(_gpio(key, item) for item in value)


def _gpio(key: str, value: object) -> int:
    named = isinstance(value, str) and re.fullmatch(r"(?i)\s*(?:GPIO|BCM)?\s*(\d\d?)\s*", value)
    number = int(named[1]) if named else value
    if type(number) is not int or number not in GPIOS:
        raise BadInput(
            f"'{key}': {value!r:.40} is not a GPIO number from {GPIOS[0]} to {GPIOS[-1]}. "
            "Use the GPIO (BCM) number, not the pin's place on the header; `pinout` shows both."
        )
    return number
