"""Records a running table's unit, on a thread of its own, so that no verdict waits for the file."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from slaptable.errors import Fault
from slaptable.files.recording import Recording
from slaptable.inputs.events import UnitEvent

log = logging.getLogger(__name__)


class Recorder:
    """A recording that fails is given up, and the game goes on."""

    def __init__(self, path: Path) -> None:
        self._recording = Recording(path, add=True)
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._has_failed = False
        if self._recording.adds:
            log.warning("%s holds a recording already, so this one is added to it.", path)

    def hear(self, events: Sequence[UnitEvent], complain: Callable[[str], None]) -> None:
        self._writer.submit(self._write, events, complain)

    def close(self) -> None:
        self._writer.shutdown()
        with suppress(Fault):
            self._recording.close()

    def _write(self, events: Sequence[UnitEvent], complain: Callable[[str], None]) -> None:
        if self._has_failed:
            return
        try:
            self._recording.hear(events)
        except Fault as fault:
            self._has_failed = True
            log.error("%s", fault)
            complain("The recording has stopped, since its file cannot be written. Play goes on.")
