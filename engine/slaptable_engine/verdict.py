"""What the referee is told, and what it answers."""

from dataclasses import dataclass
from typing import Any, Literal


@dataclass(frozen=True)
class Timing:
    slap_window_us: int = 400_000  # how late after the first press the current player may land
    slap_timeout_us: int = 3_000_000  # how long the others have, from the current player's press
    fake_window_us: int = 1_000_000  # how long after the first press a fake still catches
    rearm_us: int = 1_000_000  # how long every paddle must be up after a verdict
    # Paddles differ mechanically by about half a millisecond, so closer than this is a tie.
    tie_us: int = 1_000


@dataclass(frozen=True)
class Lineup:
    """Who takes part. With nobody on turn, each burst of presses is simply put in order."""

    seats: frozenset[int]  # includes `current`
    current: int | None = None


@dataclass(frozen=True)
class Landing:
    """One seat's press, as the photo finish shows it."""

    seat: int
    offset_us: int  # after the contest's first press
    handicap_us: int = 0
    uncertainty_us: int = 0  # above 0 for a phone or a key, whose times are approximate

    @property
    def ranked_us(self) -> int:
        return self.offset_us - self.handicap_us


@dataclass(frozen=True)
class Verdict:
    kind: Literal["slap", "fake", "burst"]
    current: int | None
    landings: tuple[Landing, ...]  # earliest first, before handicaps
    last: tuple[int, ...] = ()  # slap and burst; several in a tie
    caught: tuple[int, ...] = ()  # fake
    absent: tuple[int, ...] = ()  # took part, never pressed
    first: tuple[int, ...] = ()  # burst; several in a tie
    margin_us: int | None = None  # by how much `last` trailed the next seat, if both pressed

    @property
    def order(self) -> tuple[int, ...]:
        return tuple(landing.seat for landing in self.landings)

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "current": self.current,
            "landings": [dict(vars(landing)) for landing in self.landings],
            **{key: list(getattr(self, key)) for key in ("last", "caught", "absent", "first")},
            "margin_us": self.margin_us,
        }
