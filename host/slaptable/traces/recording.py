"""A trace that is being written. Whatever stops it, it ends with a whole row."""

import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from slaptable.errors import Fault
from slaptable.inputs.events import Horizon, UnitEvent
from slaptable.traces import trace
from slaptable.traces.trace import Mark, Row
from slaptable.traces.transcript import Transcript
from slaptable_engine import BadInput

_HEADER = trace.csv_line(trace.COLUMNS).encode()
_PAUSE_US = 10_000_000  # This gap between two runs of a table lets the first's last contest end.


class Recording:
    """The file is left as it is until the unit has answered. Then it is replaced or added to."""

    def __init__(self, path: Path, add: bool = False, lan: bool = False) -> None:
        self._path = path
        kept = _recorded(path) if add and path.is_file() else b""
        earlier = trace.parse(kept, str(path)) if kept else []
        try:
            self._file = path.open("ab", buffering=0)  # so that being killed loses no row
        except OSError as error:
            raise BadInput(f"{path}: cannot record there: {error.strerror}.") from error
        self._is_regular = path.is_file()
        self._size: int | None = None  # The file's size after our last write, if any.
        self.adds = bool(earlier)
        self._preface = _HEADER if not self.adds else b"" if kept.endswith(b"\n") else b"\n"
        opening: dict[Mark, bool] = {"restart": self.adds, "lan": lan}
        marks = [mark for mark, applies in opening.items() if applies]
        self._transcript = Transcript(_start_after(earlier[-1]) if earlier else 0, marks)

    def hear(self, events: Iterable[UnitEvent]) -> None:
        for event in events:
            if isinstance(event, Horizon) and self._size is None:
                self._write(self._preface)
            self._write_rows(self._transcript.hear(event))

    def close(self, mid_contest: bool = False) -> None:
        with closing(self._file):
            self._write_rows(self._transcript.finish(mid_contest))

    def _write_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            self._write(trace.csv_line(row).encode())

    def _write(self, line: bytes) -> None:
        if self._file.closed:
            return
        try:
            size = self._measure()
            if self._size is None and size and not self.adds:
                size = self._file.truncate(0)
            if self._size not in (None, size):
                raise self._give_up("something else has written to the file")
            if self._file.write(line) < len(line):
                self._file.truncate(size)
                raise self._give_up("the disk is full")
            self._size = self._measure()
        except OSError as error:
            raise self._give_up(error.strerror) from error

    def _measure(self) -> int:
        return os.fstat(self._file.fileno()).st_size if self._is_regular else 0

    def _give_up(self, cause: str | None) -> Fault:
        """Stops recording for good, since a trace with a gap would replay as another game."""
        self._file.close()
        return Fault(f"{self._path}: the recording stopped: {cause}.")


def _start_after(last: Row) -> int:
    """A run that was stopped in a contest has marked its own end."""
    return last.time_us + (0 if last.edge == "restart" else _PAUSE_US)


def _recorded(path: Path) -> bytes:
    data = trace.read_bytes(path)
    if data and not data.startswith(_HEADER):
        raise BadInput(f"{path} exists, and `serve --record` did not write it. Name another file.")
    return data
