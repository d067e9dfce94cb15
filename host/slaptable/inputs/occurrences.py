"""What the table is told about presses, once they are in order."""

from dataclasses import dataclass
from typing import Literal

from slaptable_engine.referee import Verdict

RefereeState = Literal["off", "waiting", "armed", "contest", "resting"]

# What a hand does outside a contest: a tap or a hold of NEXT, a hold with a slap during it, or a
# press of the paddle of the seat with that number.
Signal = Literal["tap", "hold", "chord"] | int


@dataclass(slots=True)
class Press:
    """A seat's paddle went down, whatever comes of it."""

    seat: int


@dataclass(slots=True)
class Signalled:
    """A gesture. The table gives it the meaning that the screen showed when its contact closed."""

    signal: Signal
    began_us: int
    ended_us: int  # when its contact opened, for a tap


@dataclass(slots=True)
class Spare:
    """A press on a paddle that is nobody's."""

    source: str
    paddle: int


@dataclass(slots=True)
class Void:
    """Presses may have been lost, so nothing is judged until the paddles have been quiet."""

    reason: Literal["unplugged", "reset", "overflow", "taken", "late", "held up"]
    in_contest: bool
    source: str


Occurrence = Press | Signalled | Spare | Void | Verdict


@dataclass(slots=True)
class Instant:
    """The time of a step. For a press it is the press's stamp, even if later ones are waiting."""

    time_us: int
    referee: RefereeState


@dataclass(slots=True)
class Settled:
    at: Instant
    occurrences: list[Occurrence]
