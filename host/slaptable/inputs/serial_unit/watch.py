"""Listening to a unit from a command, which unlike the table can afford to wait."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Self

from slaptable.inputs.events import Status, Unit, UnitEvent
from slaptable.inputs.serial_unit.connection import SerialUnit
from slaptable.inputs.serial_unit.known_boards import KnownBoards

_PATIENCE_S = 30  # The link gives up on a silent device long before this.


class Watch:
    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.status = Status("connecting", "The unit has not answered yet.")
        self._events: SimpleQueue[UnitEvent] = SimpleQueue()

    def __enter__(self) -> Self:
        self.unit.start(self._hear)
        return self

    def __exit__(self, *_: object) -> None:
        self.unit.stop()

    def events(self, seconds: float) -> Iterator[UnitEvent]:
        """Yields the events that have come already, and those that come within that time."""
        deadline_s = time.monotonic() + seconds
        with suppress(Empty):
            while True:
                event = self._events.get(timeout=max(0, deadline_s - time.monotonic()))
                if isinstance(event, Status):
                    self.status = event
                yield event

    def settle(self) -> Status:
        """Wait until the unit is ready, or it is clear why not."""
        for _ in self.events(_PATIENCE_S):
            if self.status.state != "connecting":
                break
        return self.status

    def _hear(self, events: Sequence[UnitEvent]) -> None:
        for event in events:
            self._events.put(event)


def greet(port: str, known: KnownBoards | None = None) -> Status:
    """Tries one handshake. The status has a `firmware` if the board is a unit, usable or not."""
    with Watch(SerialUnit(port, known)) as watch:
        return watch.settle()
