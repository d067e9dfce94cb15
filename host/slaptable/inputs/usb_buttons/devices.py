"""What a reader of buttons tells the table, and what the table may ask of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

DeviceKind = Literal["buzz", "gamepad", "keyboard"]  # an arcade encoder is one of the last two

_WIRELESS_BUZZ_ID = "054c:1000"
BUZZ_IDS = ("054c:0002", _WIRELESS_BUZZ_ID)
_ENCODER_MAKER = "d209:"  # Ultimarc, whose I-PAC is no keyboard for typing
_SLEEPS = (
    "A wireless handset switches itself off after about 20 minutes without a press, "
    "and the table cannot tell. Switch it on again."
)
_ASSUMED_INTERVAL_US = 30_000  # where there is no endpoint to ask: a radio, or a browser
_STAMPING_US = 500  # from the end of a poll to its stamp


@dataclass(frozen=True)
class Device:
    handle: str  # its reader's name for it, which lasts until it is unplugged
    kind: DeviceKind
    usb_id: str
    name: str
    port: str = ""
    serial: str = ""
    interval_us: int | None = None  # between two polls
    problem: str | None = None  # why it cannot be read or lit, and the remedy
    built_in: bool = False  # a laptop's own keyboard

    @property
    def is_known_encoder(self) -> bool:
        return self.usb_id.startswith(_ENCODER_MAKER)

    @property
    def note(self) -> str | None:
        return _SLEEPS if self.usb_id == _WIRELESS_BUZZ_ID else None

    @property
    def delay_us(self) -> int:
        """A press waits for the next poll: half an interval on average, and a whole at most.

        A wireless Buzz! handset first waits for its turn on the radio, which USB does not show.
        """
        radio_us = _ASSUMED_INTERVAL_US if self.usb_id == _WIRELESS_BUZZ_ID else 0
        return (radio_us + (self.interval_us or _ASSUMED_INTERVAL_US)) // 2

    @property
    def uncertainty_us(self) -> int:
        return self.delay_us + _STAMPING_US


class Change(NamedTuple):
    number: int  # a keyboard's key code; otherwise the buttons count from 1
    down: bool
    time_us: int  # when it was reported, on the table's clock
    doubt_us: int = 0  # of that stamp


@dataclass(frozen=True)
class Found:
    """All that is plugged in. Sent when that changes."""

    devices: tuple[Device, ...]


@dataclass(frozen=True)
class Opened:
    """Reading begins; or begins again, because changes were dropped."""

    handle: str
    held: frozenset[int]
    time_us: int


@dataclass(frozen=True)
class Reading:
    """Every change before `until_us`. Sent at least ten times a second."""

    handle: str
    changes: tuple[Change, ...]
    until_us: int


@dataclass(frozen=True)
class Closed:
    handle: str


ButtonEvent = Found | Opened | Reading | Closed


@dataclass(frozen=True)
class Wishes:
    """By handle. A keyboard is opened only while `learning`, for its `keys`, or to be `taken`."""

    lamps: Mapping[str, frozenset[int]] = field(default_factory=dict)  # by their buttons' numbers
    keys: Mapping[str, frozenset[int]] = field(default_factory=dict)
    learning: bool = False
    taken: frozenset[str] = frozenset()  # from the desktop and every other program


class ButtonSignals(Protocol):
    def wish(self, wishes: Wishes) -> None: ...

    def hurry(self) -> None:
        """Send readings soon, rather than with the next heartbeat."""
