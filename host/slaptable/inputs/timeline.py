"""Gestures from every source, waiting in the order of their stamps on the table's clock.

Any number may be waiting, so no question about them reads them all. Each press also waits in a
lane with those that are like it, and a lane's first press answers for the rest.
"""

import heapq
from bisect import bisect_left, insort
from collections import defaultdict, deque
from dataclasses import dataclass
from typing import Literal

from slaptable_engine.referee.gestures import Closing

MomentKind = Literal[
    "down",  # a seat's paddle
    "up",
    "touch",  # a seat's phone or key, or a bot: down and up at once
    "found down",  # a paddle that was down on connecting: no press, but its release will follow
    "back",  # a unit has returned, and a contest may have begun while it was away
    "tap",  # NEXT
    "hold",
    "chord",
    "spare",  # a paddle that is nobody's
    "overdue",  # a tap, hold, chord or spare that was made while the table was held up
    "cut short",  # a contest that was open when the table was held up
]
NOBODYS = ("tap", "hold", "chord", "spare", "overdue")

# A lane's presses have the same seat and source, and either all were mashed or none was.
Lane = tuple[int, str, bool]


@dataclass(slots=True)
class Moment:
    time_us: int
    kind: MomentKind
    number: int  # the seat, or the spare paddle
    closing: Closing
    source: str
    lane: Lane | None  # Only a press has a lane.


# Entries sort by time and then by arrival, so a seat's down stays before its up at an equal stamp.
Entry = tuple[int, int, Moment]


class Timeline:
    def __init__(self) -> None:
        self.judged_us = 0  # Nothing earlier than this can still be judged.
        self.first: Moment | None = None
        self.returns = 0  # how many moments of the kind "back" are waiting
        self.lanes: defaultdict[Lane, deque[Entry]] = defaultdict(deque)
        self._heap: list[Entry] = []
        self._arrivals = 0
        self._forgotten = 0  # The arrivals up to this one are forgotten, unless they are nobody's.

    def add(
        self,
        time_us: int,
        kind: MomentKind,
        number: int = 0,
        closing: Closing | None = None,
        source: str = "",
        lane: Lane | None = None,
    ) -> None:
        if time_us < self.judged_us:
            time_us = self.judged_us
        self._arrivals += 1
        moment = Moment(time_us, kind, number, closing or Closing(time_us), source, lane)
        entry = (time_us, self._arrivals, moment)
        heapq.heappush(self._heap, entry)
        self.first = self._heap[0][2]
        if lane:
            insort(self.lanes[lane], entry)
        elif kind == "back":
            self.returns += 1

    def drop_first(self) -> None:
        _, _, moment = entry = heapq.heappop(self._heap)
        if moment.lane:
            presses = self.lanes[moment.lane]
            if presses and presses[0] is entry:  # A jolt may have left its lane already.
                presses.popleft()
            if not presses:
                del self.lanes[moment.lane]
        elif moment.kind == "back":
            self.returns -= 1
        self._find_first()

    def keep_only_nobodys(self) -> None:
        self._forgotten, self.returns = self._arrivals, 0
        self.lanes.clear()
        self._find_first()

    def first_press(self, lane: Lane, since_us: int) -> Entry | None:
        """Returns the lane's first press from that time on that is not known to be a jolt."""
        presses = self.lanes[lane]
        index = bisect_left(presses, (since_us,))
        while index < len(presses) and presses[index][2].closing.jolt:
            del presses[index]
        return presses[index] if index < len(presses) else None

    def _find_first(self) -> None:
        while self._heap:
            _, arrival, self.first = self._heap[0]
            if arrival > self._forgotten or self.first.kind in NOBODYS:
                return
            heapq.heappop(self._heap)
        self.first = None
