"""Records a running table's unit, on a thread of its own, so that no verdict waits for the file."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from slaptable.errors import Fault
from slaptable.inputs.events import UnitEvent
from slaptable.table.table import Table
from slaptable.traces.recording import Recording

log = logging.getLogger(__name__)


class Recorder:
    """Make this before the table runs, and close it after. If recording fails, the game goes on."""

    def __init__(
        self, path: Path, table: Table, lan: bool, complain: Callable[[str], None]
    ) -> None:
        self._recording = Recording(path, add=True, lan=lan)
        self._table, self._complain = table, complain
        self._writer = ThreadPoolExecutor(1, "recorder")
        self._has_missed = False
        if self._recording.adds:
            log.warning("%s holds a recording already, so this one is added to it.", path)
        elif table.setup.seating:
            log.warning(
                "A replay starts from an empty table, and this one has players. "
                "For a trace that replays as it was played, give --data a new folder."
            )

    def hear(self, events: Sequence[UnitEvent]) -> None:
        self._writer.submit(self._write, events)

    def miss_a_move(self) -> None:
        if not self._has_missed:
            self._has_missed = True
            log.warning(
                "Something was done on a screen, a phone or a USB button. A trace holds only the "
                "unit's presses, so this one may replay as another game."
            )

    def close(self) -> None:
        self._writer.shutdown()
        with suppress(Fault):
            self._recording.close(mid_contest=self._table.presses.state == "contest")

    def _write(self, events: Sequence[UnitEvent]) -> None:
        try:
            self._recording.hear(events)
        except Fault as fault:
            log.error("%s", fault)
            self._complain(
                "The recording has stopped, since its file cannot be written. Play goes on."
            )
