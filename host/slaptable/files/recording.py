"""Writing down what a unit reports, as a trace."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from slaptable.errors import Fault
from slaptable.files import trace
from slaptable.files.trace import Row
from slaptable.inputs.events import NEXT, Edge, Held, Horizon, Lost, UnitEvent
from slaptable_engine import BadInput

_HEADER = trace.csv_line(trace.COLUMNS).encode()
_PAUSE_US = 10_000_000  # between two runs of a table, so that the first's last contest can end


class EdgesInOrder:
    """Holds each edge until a horizon has passed it, or the unit is lost."""

    def __init__(self) -> None:
        self._waiting: list[Edge] = []

    def hear(self, event: UnitEvent) -> list[Edge]:
        if isinstance(event, Edge):
            self._waiting.append(event)
        elif isinstance(event, Horizon):
            return self.take(event.time_us)
        return self.take() if isinstance(event, Lost) else []

    def take(self, before_us: float = math.inf) -> list[Edge]:
        due = [edge for edge in self._waiting if edge.time_us < before_us]
        self._waiting = [edge for edge in self._waiting if edge.time_us >= before_us]
        return sorted(due, key=lambda edge: edge.time_us)


class Transcript:
    """Turns a unit's events into the rows of a trace."""

    def __init__(self, start_us: int = 0, is_away: bool = False) -> None:
        self._start_us = start_us
        self._edges = EdgesInOrder()
        self._horizon_us: int | None = None
        self._is_away = is_away
        self._back_us: int | None = None  # when the unit last came back

    def hear(self, event: UnitEvent) -> Iterator[Row]:
        if isinstance(event, Lost) and self._horizon_us is not None and not self._is_away:
            self._is_away = True
            yield Row(self._horizon_us, NEXT, "lost")
        yield from map(self._row, self._edges.hear(event))
        if isinstance(event, Horizon):
            self._horizon_us = self._start_us + event.time_us
            if self._is_away:
                self._is_away, self._back_us = False, self._horizon_us
                yield Row(self._back_us, NEXT, "lost")
        elif isinstance(event, Held) and self._back_us is not None:
            # The referee is resting, and must wait for these.
            yield from (Row(self._back_us, paddle, "down") for paddle in sorted(event.paddles))

    def finish(self) -> Iterator[Row]:
        return map(self._row, self._edges.take())

    def _row(self, edge: Edge) -> Row:
        return Row(self._start_us + edge.time_us, edge.paddle, edge.direction, edge.uncertainty_us)


class Recording:
    """The file is left as it is until the unit has answered. Then it is replaced or added to."""

    def __init__(self, path: Path, add: bool = False) -> None:
        self._path = path
        try:
            self._file = path.open("ab", buffering=0)  # so that being killed loses no row
        except OSError as error:
            raise BadInput(f"{path}: cannot record there: {error.strerror}.") from error
        try:
            earlier = _recorded_rows(path) if add else []
        except BadInput:
            self._file.close()
            raise
        self.adds = bool(earlier)
        self._end_us = earlier[-1].time_us + _PAUSE_US if earlier else 0
        self._transcript = Transcript(self._end_us + 1 if earlier else 0, is_away=self.adds)
        self._has_begun = False

    def hear(self, events: Iterable[UnitEvent]) -> None:
        for event in events:
            if isinstance(event, Horizon) and not self._has_begun:
                self._has_begun = True
                self._write([Row(self._end_us, NEXT, "lost") if self.adds else trace.COLUMNS])
            self._write(self._transcript.hear(event))

    def close(self) -> None:
        with self._file:
            self._write(self._transcript.finish())

    def _write(self, rows: Iterable[Iterable[object]]) -> None:
        try:
            for row in rows:
                if row == trace.COLUMNS and self._path.is_file():
                    self._file.truncate(0)
                self._file.write(trace.csv_line(row).encode())
        except OSError as error:
            raise Fault(f"{self._path}: the recording stopped: {error.strerror}.") from error


def _recorded_rows(path: Path) -> list[Row]:
    """Only a file that is just as a recorder left it can be added to."""
    data = trace.read_bytes(path) if path.is_file() else b""
    if data and not (data.startswith(_HEADER) and data.endswith(b"\n")):
        raise BadInput(f"{path} exists, and is no recording to add to. Choose another name.")
    return trace.parse(data, str(path)) if data else []
