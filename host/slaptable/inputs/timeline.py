"""Gestures from every source, waiting in the order of their stamps on the table's clock."""

import heapq
from collections.abc import Callable, Iterator
from itertools import count
from typing import Literal, NamedTuple

from slaptable_engine.referee.gestures import Closing

MomentKind = Literal[
    "down",  # a seat's paddle
    "up",
    "touch",  # a seat's phone or key, or a bot: down and up at once
    "found down",  # on connecting: no press, but its release will follow
    "back",  # a unit has returned, and a contest may have begun while it was away
    "tap",  # NEXT
    "hold",
    "chord",
    "spare",  # a paddle that is nobody's
    "overdue",  # any of those four, made while the table was held up
    "cut short",  # a contest that was open when the table was held up
]


class Moment(NamedTuple):
    time_us: int
    arrival: int  # keeps a seat's down before its up when their stamps are equal
    kind: MomentKind
    number: int  # the seat, or the spare paddle
    closing: Closing
    source: str


class Timeline:
    def __init__(self) -> None:
        self.judged_us = 0  # nothing earlier can still be judged
        self._heap: list[Moment] = []
        self._arrivals = count()

    def __iter__(self) -> Iterator[Moment]:
        return iter(sorted(self._heap))

    @property
    def first(self) -> Moment | None:
        return self._heap[0] if self._heap else None

    def add(
        self,
        time_us: int,
        kind: MomentKind,
        number: int = 0,
        closing: Closing | None = None,
        source: str = "",
    ) -> None:
        time_us, closing = max(time_us, self.judged_us), closing or Closing(time_us)
        heapq.heappush(
            self._heap, Moment(time_us, next(self._arrivals), kind, number, closing, source)
        )

    def drop_first(self) -> None:
        heapq.heappop(self._heap)

    def keep(self, wanted: Callable[[Moment], bool]) -> None:
        self._heap = list(filter(wanted, self))
