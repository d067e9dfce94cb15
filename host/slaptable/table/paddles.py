"""Puts presses from every source in order on one clock, and hands them to the referee.

Each source promises a horizon, before which it has nothing more to report: the unit says its own,
and phones have a fixed time to deliver, which ends early once every seat has been heard. The
referee advances to the earliest horizon, so lateness delays a verdict and cannot change it. Unit
stamps are moved to the table's clock by an offset that stands still while the referee is timing
anything, which keeps the unit's gaps exact.
"""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from slaptable.unit.events import NEXT, Edge, Held, Horizon, Lost, UnitEvent
from slaptable_engine.referee import Lineup, Referee, Timing, Verdict

OLDEST_TAP_US = 300_000  # the time that a phone has to deliver a press
STUCK_US = 2_000_000
_CLOCK_DOUBT_US = 100_000  # a drifting unit on a bad line is placed this well on the table's clock


@dataclass(frozen=True)
class Wiring:
    """How presses reach the table, and how they are judged."""

    lineup: Lineup | None = None
    seats_by_paddle: Mapping[int, int] = field(default_factory=dict)
    # How late a press from a phone, key or bot may be. None if only the unit's paddles play.
    tap_delay_us: int | None = None
    timing: Timing = field(default_factory=Timing)
    handicaps_us: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Void:
    """Presses may have been lost, so nothing is judged until the paddles have been quiet."""

    reason: str
    in_contest: bool


@dataclass(frozen=True)
class Button:
    """A press while there is no lineup: an answer, not a slap."""

    seat: int


Outcome = Verdict | Void | Button


class _Step(NamedTuple):
    time_us: int
    arrival: int  # keeps a seat's down before its up when their stamps are equal
    kind: Literal["down", "up", "tap", "held", "rest"]
    seat: int
    uncertainty_us: int


class Paddles:
    def __init__(self) -> None:
        self._wiring = Wiring()
        self._referee = Referee(None)
        self._queue: list[_Step] = []
        self._arrivals = 0
        self._judged_us = 0
        self._offset_us = 0
        self._unit_us: int | None = None  # the unit's horizon, or None while it is away
        self._down: set[int] = set()  # paddles, as last heard
        self._landed: list[int] = []
        self._lineup_since_us = 0
        self._button_us: int | None = None

    @property
    def state(self) -> Literal["off", "waiting", "armed", "contest", "resting"]:
        if self._wiring.lineup and self._unit_is_missed:
            return "waiting"
        if self._resting:
            return "resting"
        if self.pressed:
            return "contest"
        return "armed" if self._lineup else "off"

    @property
    def pressed(self) -> tuple[int, ...]:
        """The seats heard in the open contest, including those not yet judged."""
        if not self._lineup or self._resting:
            return ()
        queued = (step.seat for step in sorted(self._queue) if step.kind in ("down", "tap"))
        return tuple(s for s in dict.fromkeys([*self._landed, *queued]) if s in self._lineup.seats)

    @property
    def stuck(self) -> tuple[int, ...]:
        down = self._referee.down_since_us.items()
        return tuple(sorted(seat for seat, since in down if self._judged_us - since >= STUCK_US))

    def wire(self, wiring: Wiring, now_us: int) -> None:
        """Take effect from the next contest. Moving a seat to another paddle drops the open one."""
        before, self._wiring = self._wiring, wiring
        if wiring.seats_by_paddle != before.seats_by_paddle:
            self.start_afresh()
        if wiring.lineup != before.lineup:
            self._lineup_since_us = now_us
            if wiring.lineup and not before.lineup and self._answer_still_echoes:
                self._referee.rest()
        self._referee.timing = wiring.timing
        self._referee.handicaps_us = wiring.handicaps_us

    def start_afresh(self) -> None:
        """Forget every press, and rest if there could be a contest under way."""
        unsettled = self._referee.state != "armed" or self._queue or self._down
        self._queue.clear()
        self._landed.clear()
        self._referee = Referee(None, self._wiring.timing, self._wiring.handicaps_us)
        self._referee.advance(self._judged_us)
        for paddle in self._down & self._wiring.seats_by_paddle.keys():
            self._referee.press(self._wiring.seats_by_paddle[paddle], self._judged_us)
        if unsettled and self._wiring.lineup:
            self._referee.rest()

    def tap(self, seat: int, time_us: int, uncertainty_us: int = 0) -> None:
        """A press and release from a phone, a key or a bot, on the table's clock."""
        if time_us >= self._lineup_since_us:  # else it was meant for a turn that has ended
            self._push(time_us, "tap", seat, uncertainty_us)

    def hear(self, event: UnitEvent, now_us: int) -> Iterator[Outcome]:
        match event:
            case Edge(paddle, down, time_us) if paddle != NEXT:
                (self._down.add if down else self._down.discard)(paddle)
                self._push_paddle(time_us + self._offset_us, "down" if down else "up", paddle)
            case Held(paddles):
                for paddle in paddles - {NEXT}:
                    self._down.add(paddle)
                    self._push_paddle(self._unit_us or self._judged_us, "held", paddle)
            case Horizon():
                self._follow(event)
            case Lost(reason):
                yield from self.settle(now_us)
                void = Void(reason, bool(self.pressed)) if self._lineup else None
                self._unit_us = None
                self._down.clear()
                if self._wiring.seats_by_paddle:
                    self.start_afresh()
                    if void:
                        yield void

    def settle(self, now_us: int) -> Iterator[Outcome]:
        """Judge all that is certain. The caller may rewire between one outcome and the next."""
        horizon_us = self._horizon_us(now_us)
        while self._queue and self._queue[0].time_us < horizon_us:
            yield from self._advance(self._queue[0].time_us)
            if self._queue:
                yield from self._judge(heapq.heappop(self._queue))
        yield from self._advance(horizon_us)

    def wake_us(self, now_us: int) -> int | None:
        """When the table's own clock will next let `settle` do something."""
        times = [step.time_us for step in self._queue[:1]]
        if (deadline_us := self._referee.deadline_us) is not None:
            times.append(deadline_us)
        if not times or self._on_unit_clock_alone:
            return None
        wake_us = min(times) + self._tap_delay_us
        return wake_us if wake_us > now_us else None  # else it is the unit that is awaited

    @property
    def _resting(self) -> bool:
        return self._referee.state == "resting" or any(step.kind == "rest" for step in self._queue)

    @property
    def _unit_is_missed(self) -> bool:
        return bool(self._wiring.seats_by_paddle) and self._unit_us is None

    @property
    def _lineup(self) -> Lineup | None:
        return None if self._unit_is_missed else self._wiring.lineup

    @property
    def _on_unit_clock_alone(self) -> bool:
        heard = bool(self._wiring.seats_by_paddle) and self._unit_us is not None
        return heard and self._wiring.tap_delay_us is None

    @property
    def _tap_delay_us(self) -> int:
        delay_us, lineup = self._wiring.tap_delay_us, self._lineup
        if not delay_us or (lineup and len(self.pressed) == len(lineup.seats)):
            return 0
        return delay_us

    @property
    def _answer_still_echoes(self) -> bool:
        if self._referee.down_since_us:
            return True
        quiet_us = self._wiring.timing.rearm_us
        return self._button_us is not None and self._judged_us - self._button_us < quiet_us

    def _was_for_an_ended_turn(self, step: _Step) -> bool:
        """While a stalled link held this press back, somebody may have passed on the screen."""
        lineup = self._lineup
        plays = lineup is not None and step.seat in lineup.seats
        return plays and step.time_us < self._lineup_since_us - _CLOCK_DOUBT_US

    def _horizon_us(self, now_us: int) -> int:
        own_us = now_us + 1 - self._tap_delay_us
        if self._unit_us is None or not self._wiring.seats_by_paddle:
            return own_us
        return self._unit_us if self._on_unit_clock_alone else min(own_us, self._unit_us)

    def _follow(self, horizon: Horizon) -> None:
        returning = self._unit_us is None
        if returning or not (self._queue or self._referee.deadline_us):
            self._offset_us = max(horizon.table_us, self._judged_us) - horizon.time_us
        self._unit_us = horizon.time_us + self._offset_us
        if returning and self._wiring.lineup and self._wiring.seats_by_paddle:
            self._push(self._unit_us, "rest", 0)  # a contest may have begun while it was away

    def _push_paddle(self, time_us: int, kind: Literal["down", "up", "held"], paddle: int) -> None:
        if seat := self._wiring.seats_by_paddle.get(paddle):
            self._push(time_us, kind, seat)

    def _push(
        self,
        time_us: int,
        kind: Literal["down", "up", "tap", "held", "rest"],
        seat: int,
        uncertainty_us: int = 0,
    ) -> None:
        self._arrivals += 1
        step = _Step(max(time_us, self._judged_us), self._arrivals, kind, seat, uncertainty_us)
        heapq.heappush(self._queue, step)

    def _advance(self, time_us: int) -> Iterator[Verdict]:
        self._judged_us = max(self._judged_us, time_us)
        yield from self._announce(self._referee.advance(self._judged_us))

    def _judge(self, step: _Step) -> Iterator[Outcome]:
        referee = self._referee
        if step.kind == "up":
            referee.release(step.seat, self._judged_us)
        elif step.kind == "rest":
            referee.rest()
        elif step.kind == "held":
            referee.lineup = None
            referee.press(step.seat, self._judged_us)
            if self._lineup:
                referee.rest()
        elif step.seat not in referee.down_since_us:
            yield from self._press(step)

    def _press(self, step: _Step) -> Iterator[Outcome]:
        referee = self._referee
        referee.lineup = self._lineup
        if referee.state == "armed" and self._was_for_an_ended_turn(step):
            referee.rest()
            yield Void("late", in_contest=True)
        is_answer = referee.state == "armed" and not self._wiring.lineup
        verdict = referee.press(step.seat, self._judged_us, step.uncertainty_us)
        if step.kind == "tap":
            referee.release(step.seat, self._judged_us)
        if referee.state == "contest":
            self._landed.append(step.seat)
        yield from self._announce(verdict)
        if is_answer:
            self._button_us = self._judged_us
            yield Button(step.seat)

    def _announce(self, verdict: Verdict | None) -> Iterator[Verdict]:
        if verdict:
            self._landed.clear()
            yield verdict
