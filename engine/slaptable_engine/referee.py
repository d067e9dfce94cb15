"""Timed presses in, verdicts out.

The referee is resting, armed, or in a contest:

    armed    --first press of a seat in the lineup-->  contest
    contest  --verdict, or void-->                     resting
    resting  --every paddle up for `rearm_us`-->       armed

It has no clock. Edges arrive in the order of their own stamps, and `advance` promises that no
earlier one is still to come, so a slow link can delay a verdict but never change it.
"""

from collections.abc import Mapping
from typing import Literal

from slaptable_engine.errors import BadInput
from slaptable_engine.verdict import Landing, Lineup, Timing, Verdict

__all__ = ["Landing", "Lineup", "Referee", "Timing", "Verdict"]


class Referee:
    """Judges one table. `lineup`, `timing` and `handicaps_us` may change between contests."""

    def __init__(
        self,
        lineup: Lineup | None,
        timing: Timing | None = None,
        handicaps_us: Mapping[int, int] | None = None,
    ) -> None:
        self.lineup = lineup
        self.timing = timing or Timing()
        self.handicaps_us = handicaps_us or {}
        self._now_us: int | None = None
        self._down_since_us: dict[int, int] = {}
        self._quiet_since_us: int | None = None  # set while resting
        self._contest: _Contest | None = None

    @property
    def state(self) -> Literal["armed", "contest", "resting"]:
        if self._contest:
            return "contest"
        return "armed" if self._quiet_since_us is None else "resting"

    @property
    def down_since_us(self) -> Mapping[int, int]:
        """The seats whose paddles are down."""
        return self._down_since_us

    @property
    def deadline_us(self) -> int | None:
        """The time at which `advance` will change the state, if no edge comes first."""
        if self._contest:
            return self._contest.closes_us + 1
        if self._quiet_since_us is None or self._down_since_us:
            return None
        return self._quiet_since_us + self.timing.rearm_us

    def press(self, seat: int, time_us: int, uncertainty_us: int = 0) -> Verdict | None:
        timed_out = self.advance(time_us)
        if seat in self._down_since_us:
            return timed_out
        self._down_since_us[seat] = time_us
        if self.state == "armed" and self.lineup and seat in self.lineup.seats:
            self._contest = _Contest(self.lineup, self.timing, time_us)
        if self._contest:
            self._contest.land(seat, time_us, self.handicaps_us.get(seat, 0), uncertainty_us)
            if self._contest.everyone_landed:
                return self._decide(self._contest, time_us)
        return timed_out

    def release(self, seat: int, time_us: int) -> Verdict | None:
        timed_out = self.advance(time_us)
        if self._down_since_us.pop(seat, None) is not None and self.state == "resting":
            self._quiet_since_us = time_us
        return timed_out

    def advance(self, time_us: int) -> Verdict | None:
        """Learn that nothing more happened before `time_us`."""
        if self._now_us is not None and time_us < self._now_us:
            raise BadInput(f"Time went back, from {self._now_us} to {time_us} µs.")
        self._now_us = time_us
        verdict = None
        if self._contest and time_us > self._contest.closes_us:
            verdict = self._decide(self._contest, self._contest.closes_us)
        if not self._contest and (rearm_us := self.deadline_us) is not None and time_us >= rearm_us:
            self._quiet_since_us = None
        return verdict

    def rest(self) -> None:
        """Drop any open contest unjudged, and wait for quiet as after a verdict."""
        self._contest = None
        self._quiet_since_us = self._now_us or 0

    def _decide(self, contest: "_Contest", time_us: int) -> Verdict:
        self._contest = None
        # Not from the last release: after a timeout, the hand that came just too late would find
        # the table armed again, and be caught by a fake that nobody made.
        self._quiet_since_us = time_us
        return contest.verdict()


class _Contest:
    def __init__(self, lineup: Lineup, timing: Timing, opened_us: int) -> None:
        self._lineup = lineup
        self._timing = timing
        self._opened_us = opened_us
        self._landings: dict[int, Landing] = {}

    def land(self, seat: int, time_us: int, handicap_us: int, uncertainty_us: int) -> None:
        if seat in self._lineup.seats and seat not in self._landings:
            offset_us = time_us - self._opened_us
            self._landings[seat] = Landing(seat, offset_us, handicap_us, uncertainty_us)

    @property
    def _slap_offset_us(self) -> int | None:
        """When the slap landed, or None while this is a fake. A burst counts as a slap."""
        if self._lineup.current is None:
            return 0
        own = self._landings.get(self._lineup.current)
        return own.offset_us if own and own.offset_us <= self._timing.slap_window_us else None

    @property
    def everyone_landed(self) -> bool:
        return self._slap_offset_us is not None and len(self._landings) == len(self._lineup.seats)

    @property
    def closes_us(self) -> int:
        """The last moment at which a press counts."""
        if (slap_us := self._slap_offset_us) is not None:
            return self._opened_us + slap_us + self._timing.slap_timeout_us
        return self._opened_us + max(self._timing.fake_window_us, self._timing.slap_window_us)

    def verdict(self) -> Verdict:
        current = self._lineup.current
        landings = tuple(sorted(self._landings.values(), key=lambda at: (at.offset_us, at.seat)))
        others = [landing for landing in landings if landing.seat != current]
        if self._slap_offset_us is None:
            caught = (at.seat for at in others if at.offset_us <= self._timing.fake_window_us)
            return Verdict("fake", current, landings, caught=tuple(sorted(caught)))

        others.sort(key=lambda landing: landing.ranked_us)
        absent = tuple(sorted(self._lineup.seats - self._landings.keys()))
        last = absent or self._level_with(others[-1:], others)
        ahead = [landing for landing in others if landing.seat not in last]
        margin_us = others[-1].ranked_us - ahead[-1].ranked_us if ahead and not absent else None
        if current is None:
            first = self._level_with(others[:1], others)
            return Verdict("burst", None, landings, last, (), absent, first, margin_us)
        return Verdict("slap", current, landings, last, absent=absent, margin_us=margin_us)

    def _level_with(self, marks: list[Landing], field: list[Landing]) -> tuple[int, ...]:
        """The seats that cannot be told apart from a mark, its own seat among them."""
        return tuple(
            sorted(
                other.seat
                for mark in marks
                for other in field
                if abs(mark.ranked_us - other.ranked_us)
                <= max(self._timing.tie_us, mark.uncertainty_us + other.uncertainty_us)
            )
        )
