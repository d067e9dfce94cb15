"""What the referee is told, and what it answers."""

from dataclasses import dataclass
from typing import Literal, get_args

from typing_extensions import TypedDict

from slaptable_engine.errors import BadInput
from slaptable_engine.fields import Fields, choice, seat_set, whole_number

VerdictKind = Literal["slap", "fake", "burst"]
_LONGEST_US = 3_600_000_000


@dataclass(frozen=True)
class Timing:
    slap_window_us: int = 400_000  # how late after the first press the current player may land
    slap_timeout_us: int = 3_000_000  # how long the others have, from the current player's press
    fake_window_us: int = 1_000_000  # how long after the first press a fake still catches
    rearm_us: int = 1_000_000  # how long every paddle must be up after a verdict
    # Paddles differ mechanically by about half a millisecond, so closer than this is a tie.
    tie_us: int = 1_000
    longest_delay_us: int = 3_000_000  # by how much a restless paddle can put off re-arming
    jolt_us: int = 3_000  # a contact that closes for less than this is a jolt, if
    jolt_window_us: int = 30_000  # another closes within this of it
    repeat_us: int = 400_000  # how long a contact must have been open to act again
    hold_us: int = 800_000  # how long NEXT must stay down for a hold
    lockout_us: int = 250_000  # what a false start costs in a race


@dataclass(frozen=True)
class Lineup:
    """Who takes part. With nobody on turn, each burst of presses is simply put in order.

    In a `race` the first press wins at once, with no handicap and no rest before it. A press
    before the race began, or while locked out, locks its seat out for `Timing.lockout_us`.
    """

    seats: frozenset[int]  # includes `current`
    current: int | None = None
    race: bool = False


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


class LandingView(TypedDict):
    seat: int
    offset_us: int
    handicap_us: int
    uncertainty_us: int


class VerdictView(TypedDict):
    """A verdict as pages, programs and the store have it."""

    kind: VerdictKind
    current: int | None
    landings: list[LandingView]
    last: list[int]
    caught: list[int]
    absent: list[int]
    first: list[int]
    margin_us: int | None


@dataclass(frozen=True)
class Verdict:
    """With nobody on turn, a contest is a burst. Otherwise it is a slap, or a fake if the seat on
    turn stayed up. Jolts, double taps and worn switches never reach a game.

    `first` and `last` are reckoned after handicaps, and whoever never pressed is last.
    """

    kind: VerdictKind
    current: int | None  # the seat on turn
    landings: tuple[Landing, ...]  # earliest first, before handicaps
    last: tuple[int, ...] = ()  # slap and burst; several in a tie
    caught: tuple[int, ...] = ()  # fake
    absent: tuple[int, ...] = ()  # took part, never pressed
    first: tuple[int, ...] = ()  # burst; several in a tie
    margin_us: int | None = None  # by how much `last` trailed the next seat, if both pressed

    @property
    def order(self) -> tuple[int, ...]:
        """The seats that pressed, earliest first."""
        return tuple(landing.seat for landing in self.landings)

    def to_json(self) -> VerdictView:
        """For a game's state. A page draws it as a photo finish."""
        return {
            "kind": self.kind,
            "current": self.current,
            "landings": [
                {
                    "seat": landing.seat,
                    "offset_us": landing.offset_us,
                    "handicap_us": landing.handicap_us,
                    "uncertainty_us": landing.uncertainty_us,
                }
                for landing in self.landings
            ],
            "last": list(self.last),
            "caught": list(self.caught),
            "absent": list(self.absent),
            "first": list(self.first),
            "margin_us": self.margin_us,
        }

    @classmethod
    def from_json(cls, fields: Fields, players: int) -> "Verdict":
        """Raises BadInput unless it is a verdict for a table of that many."""
        landings = fields.get("landings")
        kind = choice(fields, "kind", get_args(VerdictKind))
        if not isinstance(landings, list) or not all(isinstance(each, dict) for each in landings):
            raise BadInput("'landings' must be a list of presses.")
        return cls(
            kind,
            _number_or_none(fields, "current", 1, players),
            tuple(_landing(landing, players) for landing in landings),
            last=seat_set(fields, "last", players),
            caught=seat_set(fields, "caught", players),
            absent=seat_set(fields, "absent", players),
            first=seat_set(fields, "first", players),
            margin_us=_number_or_none(fields, "margin_us", 0, _LONGEST_US),
        )


def _landing(fields: Fields, players: int) -> Landing:
    keys = ("offset_us", "handicap_us", "uncertainty_us")
    times_us = (whole_number(fields, key, 0, _LONGEST_US) for key in keys)
    return Landing(whole_number(fields, "seat", 1, players), *times_us)


def _number_or_none(fields: Fields, key: str, low: int, high: int) -> int | None:
    return None if fields.get(key) is None else whole_number(fields, key, low, high)
