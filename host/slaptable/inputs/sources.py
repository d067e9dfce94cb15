"""Sources of presses, as the table's thread sees them: on its clock, and each with a horizon."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from slaptable.inputs.events import UNIT, Edge, Horizon
from slaptable_engine.referee import Timing
from slaptable_engine.referee.gestures import Closing, Gesture, Gestures

OLDEST_TAP_US = 300_000  # the time that a phone has to deliver a press
# A unit's clock is placed by its quickest reports, and even they spend some of this on the way.
PLACING_DOUBT_US = 5_000


class TapSource:
    """Phones, keys and bots. They report no horizon, so they get a fixed time to deliver."""

    def __init__(self) -> None:
        self.delay_us: int | None = None  # None while no seat presses this way
        self.doubt_us = 0  # the largest uncertainty of any tap
        self._touched_us: dict[int, float] = {}

    def touch(self, seat: int, time_us: int, uncertainty_us: int) -> Closing:
        open_before_us = time_us - self._touched_us.get(seat, -math.inf)
        self._touched_us[seat] = time_us
        self.doubt_us = max(self.doubt_us, uncertainty_us)
        return Closing(time_us, uncertainty_us, open_before_us)


class UnitSource:
    """Anything that speaks as a `Unit`, with a clock and horizons of its own.

    Its stamps are moved to the table's clock by an offset that stands still while the referee is
    timing anything, which keeps its gaps exact.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        self.seats: Mapping[int, int] = {}  # by paddle
        self.down: set[int] = set()  # paddles, as last heard
        self.heard_until_us: int | None = None  # None while it is away
        self._gestures = Gestures(source=name)
        self._offset_us = 0
        self.ahead_us = 0  # how much too late the offset placed the gestures that were last read
        self.slip_us = 0  # the most by which the offset has been wrong since it last moved
        self.doubt_us = 0  # the largest uncertainty that it has stated
        self._hurried = False  # True if it has been asked for a report since its last horizon

    @property
    def missed(self) -> bool:
        return bool(self.seats) and self.heard_until_us is None

    @property
    def seats_down(self) -> list[int]:
        return [seat for paddle, seat in self.seats.items() if paddle in self.down]

    def table_us(self, stamp_us: int) -> int:
        return stamp_us + self._offset_us

    def hear(self, edge: Edge) -> None:
        if edge.down:
            self.down.add(edge.paddle)
        else:
            self.down.discard(edge.paddle)
        if edge.uncertainty_us > self.doubt_us:
            self.doubt_us = edge.uncertainty_us
        self._gestures.edge(edge.paddle, edge.down, edge.time_us, edge.uncertainty_us)

    def read(self, horizon: Horizon, timing: Timing) -> list[Gesture]:
        """Returns new gestures on the table's clock. Each one's closing keeps the unit's stamp."""
        self._gestures.timing = timing if self._name == UNIT else _without_jolts(timing)
        self.ahead_us = self.table_us(horizon.time_us) - horizon.table_us
        gestures = self._gestures.advance(horizon.time_us)
        for gesture in gestures:
            gesture.time_us += self._offset_us
        return gestures

    def follow(self, horizon: Horizon, judged_us: int, timing: bool, kept_us: int | None) -> None:
        """`kept_us` is the time of its first gesture that may be part of a chord."""
        may_move = self.heard_until_us is None or not (timing or kept_us is not None)
        if may_move and not horizon.same_clock:
            self._offset_us = max(horizon.table_us, judged_us) - horizon.time_us
            self.slip_us = 0
        reached_us = self.table_us(horizon.time_us)
        self.slip_us = max(self.slip_us, abs(reached_us - horizon.table_us))
        self.heard_until_us = reached_us if kept_us is None else kept_us
        self._hurried = kept_us is not None  # No report ends a chord's wait before NEXT does.

    def hurry_for(self, horizon_us: int) -> bool:
        """Whether to ask it for a report: it is behind, and has not been asked since its last."""
        behind = self.heard_until_us is not None and self.heard_until_us < horizon_us
        ask, self._hurried = behind and not self._hurried, behind or self._hurried
        return ask

    def lose(self) -> None:
        self.heard_until_us = None
        self.down.clear()
        self._gestures.forget()


class Units(dict[str, UnitSource]):
    """The units by name. Each is added when it is first named."""

    def __missing__(self, name: str) -> UnitSource:
        return self.setdefault(name, UnitSource(name))


@lru_cache(maxsize=1)
def _without_jolts(timing: Timing) -> Timing:
    """A USB device's reports do not tell how briefly a contact closed."""
    return replace(timing, jolt_us=0)
