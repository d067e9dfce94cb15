"""Since when each gesture has meant what it does now."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from slaptable.inputs.outcomes import Signal


class _Change(NamedTuple):
    identity: object  # None for a gesture that does nothing
    time_us: float
    number: int


_NEVER = _Change(None, -math.inf, 0)


class Changes:
    def __init__(self) -> None:
        self._latest: dict[Signal, _Change] = {}
        self.revision = -1  # the table's, when the meanings were last looked at
        self.by_program = False  # True while the test kit presses, which reads no screen

    def note(self, identities: Mapping[Signal, object], time_us: float) -> None:
        for signal in {*identities, *self._latest}:
            latest, identity = self._latest.get(signal, _NEVER), identities.get(signal)
            if identity != latest.identity:
                self._latest[signal] = _Change(identity, time_us, latest.number + 1)

    def number(self, signal: Signal) -> int:
        """It rises with each change, so that a page can say which meaning it showed."""
        return self._latest.get(signal, _NEVER).number

    def changed_after(self, signal: Signal, time_us: int) -> bool:
        return not self.by_program and self._latest.get(signal, _NEVER).time_us > time_us

    def renumber(self) -> None:
        """Makes stale whatever pages have sent so far."""
        for signal, latest in self._latest.items():
            self._latest[signal] = latest._replace(number=latest.number + 1)

    def take_as_read(self) -> None:
        """For a table that has just begun, where no hand is on its way."""
        for signal, latest in self._latest.items():
            self._latest[signal] = latest._replace(time_us=-math.inf)
