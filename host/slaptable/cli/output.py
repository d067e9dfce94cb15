"""Standard output and error, when their reader has gone or has stopped reading."""

import atexit
import errno
import io
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import TextIO

from typing_extensions import Buffer

from slaptable.clock import now_us
from slaptable.errors import Fault
from slaptable.web.rate import Allowances, Rate

LOGGED = Rate(per_second=1 / 60, burst=20)  # from each place in the code

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # the second is Windows'
_MOST_UNREAD = 1000  # writes
_LAST_WORDS_S = 1
_UNSHOWABLE = "replace"  # not every terminal can show every name


@contextmanager
def outliving_the_reader(only_prints: bool) -> Iterator[None]:
    """Once its output is closed, a command finishes in silence, or stops if it only prints."""

    def output_failed(error: OSError) -> None:
        if error.errno not in _READER_GONE:
            raise Fault(f"The output cannot be written: {error.strerror}.")
        if only_prints:
            sys.exit(0)

    sys.stdout = _forgiving(sys.stdout, output_failed)
    sys.stderr = _forgiving(sys.stderr, lambda _error: None)
    try:
        yield
    finally:
        with suppress(SystemExit):  # the command has ended, with a status of its own
            sys.stdout.flush()


def never_wait_for_the_reader() -> None:
    """From now on, whatever is printed or logged is written by other threads, or else dropped."""
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(_Queued(stream), stream.encoding, _UNSHOWABLE, write_through=True)
        for stream in (sys.stdout, sys.stderr)
    )
    logging.basicConfig(
        level=logging.WARNING, format="slaptable: %(message)s", handlers=[SparingLog()]
    )


def _forgiving(stream: TextIO | None, on_failure: Callable[[OSError], None]) -> TextIO:
    stream = stream or Path(os.devnull).open("w")  # noqa: SIM115 (it was closed from the start)
    layer, by_line = _Forgiving(stream, on_failure), bool(stream.line_buffering)
    at_once = getattr(stream, "write_through", False)
    return io.TextIOWrapper(layer, stream.encoding, _UNSHOWABLE, None, by_line, at_once)


class _Layer(io.BufferedIOBase):
    """Stands in for a stream's bytes."""

    name = "output"

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._stream.fileno()

    def isatty(self) -> bool:
        return self._stream.isatty()


class _Forgiving(_Layer):
    """Reports its first failure, and then writes to nowhere."""

    def __init__(self, stream: TextIO, on_failure: Callable[[OSError], None]) -> None:
        super().__init__(stream)
        self._on_failure = on_failure

    def write(self, data: Buffer) -> int:
        try:
            self._stream.buffer.write(data)
            self._stream.flush()
        except OSError as error:
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), self.fileno())
            self._on_failure(error)
        return len(memoryview(data))


class _Queued(_Layer):
    """Only `flush` waits for the reader, and briefly."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__(stream)
        self._unread: SimpleQueue[bytes | threading.Event] = SimpleQueue()
        self._stuck = False
        threading.Thread(target=self._pass_on, name="output", daemon=True).start()
        atexit.register(self.flush)  # Python's own last flush comes after it has halted threads

    def write(self, data: Buffer) -> int:
        if self._unread.qsize() < _MOST_UNREAD:
            self._unread.put(bytes(data))
        return len(memoryview(data))

    def flush(self) -> None:
        if not (self._stuck or sys.is_finalizing()):
            self._unread.put(reached := threading.Event())
            self._stuck = not reached.wait(_LAST_WORDS_S)

    def _pass_on(self) -> None:
        # Past the stream's buffer, whose lock a stuck thread would hold as Python exits.
        with open(self.fileno(), "wb", buffering=0, closefd=False) as file:
            while True:
                if isinstance(data := self._unread.get(), threading.Event):
                    data.set()
                    continue
                with suppress(OSError):
                    while data and (written := file.write(data)):
                        data = data[written:]


class SparingLog(logging.Handler):
    """A message that callers can provoke fills no disk, and hides no other message."""

    def __init__(self) -> None:
        super().__init__()
        self._allowances = Allowances(LOGGED)

    def emit(self, record: logging.LogRecord) -> None:
        allowance = self._allowances[f"{record.pathname}:{record.lineno}"]
        if allowance.spend(now_us()):
            hint = "" if allowance.available(now_us()) else " (More like this are left out.)"
            sys.stderr.write(f"{self.format(record)}{hint}\n")
