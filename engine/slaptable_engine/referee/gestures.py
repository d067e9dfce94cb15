"""Turns a contact's edges into gestures, in one way for every game and menu.

    press    the contact closed
    hold     it has stayed closed for `hold_us`
    release  it opened, which is a tap if there was no hold

Each gesture belongs to a `Closing`, which may turn out to be a jolt, or be a repeat. All of it is
worked out from one source's own stamps, so nothing depends on when an edge arrived.
"""

import heapq
import math
from collections import deque
from dataclasses import dataclass
from typing import Literal

from slaptable_engine.referee.verdict import Timing

RELEASE_LAG_US = 30_000  # a unit stamps a release once the contact has stayed open this long


@dataclass(eq=False, slots=True)
class Closing:
    time_us: int
    uncertainty_us: int = 0
    open_before_us: float = math.inf  # how long the contact had been open
    jolt: bool | None = False  # None while in doubt, until `known_us` at the latest
    known_us: int = 0
    follows_another: bool = False  # another contact closed just before, or at the same instant
    beside_another: bool = False  # another contact closed just before or just after
    closed_for_us: float = math.inf
    held: bool = False
    after_a_slap: bool = False  # its contact last closed in a contest, and so has not acted

    def is_repeat(self, timing: Timing) -> bool:
        """Whether this is a double tap or a worn switch's chatter, which may slap but not act."""
        return self.open_before_us < timing.repeat_us and not self.after_a_slap


@dataclass(slots=True)
class Gesture:
    kind: Literal["press", "hold", "release"]
    source: str
    contact: int
    time_us: int
    closing: Closing

    @property
    def is_tap(self) -> bool:
        return self.kind == "release" and not self.closing.held


class Gestures:
    """Reads one source. Between two horizons, edges of different contacts may come in any order."""

    def __init__(self, timing: Timing | None = None, source: str = "") -> None:
        self.timing = timing or Timing()
        self._source = source
        self._edges: list[tuple[int, int, int, bool, int]] = []
        self._count = 0  # keeps a contact's edges in order when their stamps are equal
        self._closed: dict[int, Closing] = {}  # earliest first
        self._opened_us: dict[int, float] = {}
        self._seen_since_us: float | None = -math.inf  # None from a loss until the next horizon
        # The streak is the latest contact's closings within the jolt window, since another's.
        self._streak: deque[Closing] = deque()
        self._streak_contact: int | None = None
        self._another_closed_us = -math.inf
        self._suspects: deque[Closing] = deque()  # closings beside another, which may be jolts

    def edge(self, contact: int, down: bool, time_us: int, uncertainty_us: int = 0) -> None:
        self._count += 1
        heapq.heappush(self._edges, (time_us, contact, self._count, down, uncertainty_us))

    def advance(self, horizon_us: int) -> list[Gesture]:
        """Learn that every edge before `horizon_us` has been given. Returns what is new."""
        gestures: list[Gesture] = []
        if self._seen_since_us is None:
            self._seen_since_us = horizon_us
        edges, no_hold_before_us = self._edges, -math.inf
        while edges and edges[0][0] < horizon_us:
            time_us, contact, _, down, uncertainty_us = heapq.heappop(edges)
            if time_us >= no_hold_before_us:
                no_hold_before_us = self._add_holds(gestures, time_us)
            if not down:
                gestures.append(self._open(contact, time_us))
            elif contact not in self._closed:
                gestures.append(self._close(contact, time_us, uncertainty_us))
        self._add_holds(gestures, horizon_us)
        self._end_doubts(horizon_us)
        return gestures

    def forget(self) -> None:
        """Edges were lost: no closing in doubt may count, and any contact may have just opened."""
        for closing in (*self._streak, *self._suspects):
            closing.jolt = True if closing.jolt is None else closing.jolt
        self._edges, self._closed, self._opened_us = [], {}, {}
        self._streak, self._suspects = deque(), deque()
        self._seen_since_us, self._another_closed_us = None, -math.inf

    def _close(self, contact: int, time_us: int, uncertainty_us: int) -> Gesture:
        timing = self.timing
        if contact != self._streak_contact:
            self._end_streak(time_us)
            self._streak_contact = contact
        open_before_us = time_us - self._opened_us.get(contact, self._seen_since_us or 0)
        jolt = None if timing.jolt_us else False
        known_us = time_us + max(timing.jolt_window_us + 1, timing.jolt_us + RELEASE_LAG_US)
        closing = Closing(time_us, uncertainty_us, open_before_us, jolt, known_us)
        if time_us - self._another_closed_us <= timing.jolt_window_us:
            closing.follows_another = closing.beside_another = True
            self._suspects.append(closing)
        self._closed[contact] = closing
        self._streak.append(closing)
        return Gesture("press", self._source, contact, time_us, closing)

    def _end_streak(self, time_us: int) -> None:
        """Another contact has closed at this time."""
        for earlier in self._streak:
            self._another_closed_us = earlier.time_us
            earlier.follows_another |= earlier.time_us == time_us
            if earlier.beside_another:
                continue
            if time_us - earlier.time_us <= self.timing.jolt_window_us:
                earlier.beside_another = True
                self._suspects.append(earlier)
            else:
                earlier.jolt = False
        self._streak.clear()

    def _open(self, contact: int, time_us: int) -> Gesture:
        closing = self._closed.pop(contact, None)
        if closing is None:  # The contact was found closed, so this is no tap.
            self._opened_us[contact] = time_us - RELEASE_LAG_US
            return Gesture("release", self._source, contact, time_us, Closing(time_us, held=True))
        # No unit reports a release sooner than its lag, so a sooner one was typed, and is exact.
        stamped_us = time_us - closing.time_us
        closing.closed_for_us = stamped_us - RELEASE_LAG_US * (stamped_us >= RELEASE_LAG_US)
        if not self._is_jolt(closing):
            self._opened_us[contact] = closing.time_us + closing.closed_for_us
        return Gesture("release", self._source, contact, time_us, closing)

    def _end_doubts(self, horizon_us: int) -> None:
        streak, suspects = self._streak, self._suspects
        while streak and horizon_us - streak[0].time_us > self.timing.jolt_window_us:
            if not (closing := streak.popleft()).beside_another:
                closing.jolt = False
        while suspects and suspects[0].known_us <= horizon_us:
            closing = suspects.popleft()
            closing.jolt = self._is_jolt(closing)

    def _add_holds(self, gestures: list[Gesture], time_us: int) -> int:
        """Adds the holds that are due by this time, and returns the earliest time of the next."""
        wait_us = self.timing.hold_us + RELEASE_LAG_US
        for contact, closing in self._closed.items():
            if (held_us := closing.time_us + wait_us) > time_us:
                return held_us
            if not closing.held:
                closing.held = True
                gestures.append(Gesture("hold", self._source, contact, held_us, closing))
        return time_us + wait_us

    def _is_jolt(self, closing: Closing) -> bool:
        return closing.beside_another and closing.closed_for_us < self.timing.jolt_us
