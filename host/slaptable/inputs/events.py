"""What the table hears from a unit, and what it may ask of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

NEXT = 0  # the NEXT button's number; paddles count from 1
PADDLES = 6  # unless a unit says otherwise
MOST_PADDLES = 8
UNIT = "unit"  # the name of the source that has the numbered paddles


@dataclass(frozen=True)
class Edge:
    """A debounced press or release, delivered exactly once.

    A release is stamped 30 ms after its contact opened, once it has stayed open.
    """

    paddle: int
    down: bool
    time_us: int  # on the unit's clock, which never wraps and never goes back
    uncertainty_us: int = 0  # how far the true time may lie to either side

    @property
    def direction(self) -> Literal["down", "up"]:
        return "down" if self.down else "up"


@dataclass(frozen=True)
class Horizon:
    """Every edge stamped before `time_us` has been delivered.

    Sent at least ten times a second, and straight after each edge. Between two horizons, edges
    of different paddles may come in any order. The first event after connecting is a horizon.
    """

    time_us: int
    table_us: int  # the same moment on the table's clock, as well as it is known
    same_clock: bool = False  # its stamps are the table's own, and need no moving


@dataclass(frozen=True)
class Bounce:
    """How long a paddle's latest press rattled. Only the paddle check cares."""

    paddle: int
    duration_us: int


@dataclass(frozen=True)
class Lost:
    """Edges since the last horizon may be missing, and the clock may have jumped ahead.

    Every paddle counts as up from here; one that is really held is reported by `Held`.
    """

    reason: Literal["unplugged", "reset", "overflow", "held up", "taken"]  # by another program


@dataclass(frozen=True)
class Held:
    """Paddles found down on connecting or after a loss: not presses, but their releases follow."""

    paddles: frozenset[int]


UnitState = Literal["searching", "connecting", "ready", "failed"]


@dataclass(frozen=True)
class Board:
    """A serial device that is left alone until somebody says that it is the unit."""

    port: str
    name: str
    in_question: bool  # the status's question is about it


@dataclass(frozen=True)
class Status:
    """Sent when it changes. Edges and horizons flow only while `state` is "ready"."""

    state: UnitState
    message: str  # for the screen; a failure names its remedy
    port: str | None = None
    firmware: str | None = None
    paddles: int = PADDLES
    board: str | None = None  # of a unit that is ready, such as "Raspberry Pi Pico"
    resolution_ns: int | None = None  # its worst error in the gap between two presses
    boards: tuple[Board, ...] = ()
    question: str | None = None  # asks which is the unit, or for it to be plugged in again


@dataclass(frozen=True)
class Shutdown:
    """Somebody held the safe-shutdown button."""


UnitEvent = Edge | Horizon | Bounce | Lost | Held | Status | Shutdown
Listener = Callable[[Sequence[UnitEvent]], None]


@dataclass(frozen=True)
class Tone:
    pitch_hz: int  # 0 is a rest
    duration_ms: int


@dataclass(frozen=True)
class Health:
    frames: int = 0
    damaged_frames: int = 0
    resent_frames: int = 0
    round_trip_us: int | None = None


class Signals(Protocol):
    """What the table asks of a unit."""

    def light(self, paddles: frozenset[int]) -> None:
        """Light just these lamps, now and after any reconnection."""

    def play(self, tune: Sequence[Tone]) -> None:
        """Play up to four tones, cutting short whatever is playing."""

    def hurry(self) -> None:
        """Send a horizon now, rather than with the next heartbeat."""


class Unit(Signals, Protocol):
    """Works on a thread of its own. Any thread may call it, and only `stop` takes over 1 ms."""

    def start(self, listener: Listener) -> None: ...

    def stop(self) -> None: ...

    def health(self) -> Health: ...
