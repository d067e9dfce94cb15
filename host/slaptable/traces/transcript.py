"""What a unit reports, as the rows of a trace."""

import math
from bisect import bisect_left, insort
from collections.abc import Iterator, Sequence
from operator import attrgetter

from slaptable.inputs.events import NEXT, Edge, Held, Horizon, Lost, UnitEvent
from slaptable.traces import trace
from slaptable.traces.trace import Mark, Row

_STAMP = attrgetter("time_us")


class EdgesInOrder:
    """Holds each edge until a horizon has passed it, or the unit is lost."""

    def __init__(self) -> None:
        self._waiting: list[Edge] = []

    def hear(self, event: UnitEvent) -> list[Edge]:
        if isinstance(event, Edge):
            insort(self._waiting, event, key=_STAMP)
        elif isinstance(event, Horizon):
            return self.take(event.time_us)
        return self.take() if isinstance(event, Lost) else []

    def take(self, before_us: float = math.inf) -> list[Edge]:
        due = self._waiting[: bisect_left(self._waiting, before_us, key=_STAMP)]
        del self._waiting[: len(due)]
        return due


class Transcript:
    """Turns a unit's events into the rows of a trace."""

    def __init__(self, start_us: int, opening: Sequence[Mark]) -> None:
        self._start_us = start_us
        self._edges = EdgesInOrder()
        self._horizon_us: int | None = None
        self._marks = opening  # These are written when the unit is next heard.
        self._back_us: int | None = None  # when the unit last came back

    def hear(self, event: UnitEvent) -> Iterator[Row]:
        if isinstance(event, Lost) and self._horizon_us is not None and not self._marks:
            self._marks = ["lost"]
            yield Row(self._horizon_us, NEXT, "lost")
        yield from map(self._row, self._edges.hear(event))
        if isinstance(event, Horizon):
            self._horizon_us = self._start_us + event.time_us
            marks, self._marks = self._marks, []
            for mark in marks:
                yield Row(self._horizon_us, NEXT, mark)
                if mark in trace.INTERRUPTIONS:
                    self._back_us = self._horizon_us
        elif isinstance(event, Held) and self._back_us is not None:
            # The referee is resting, and must wait for these paddles to be released.
            yield from (Row(self._back_us, paddle, "down") for paddle in sorted(event.paddles))

    def finish(self, mid_contest: bool) -> Iterator[Row]:
        if mid_contest and self._horizon_us is not None:  # Replay must not finish it.
            yield Row(self._horizon_us, NEXT, "restart")
        else:
            yield from map(self._row, self._edges.take())

    def _row(self, edge: Edge) -> Row:
        return Row(self._start_us + edge.time_us, edge.paddle, edge.direction, edge.uncertainty_us)
