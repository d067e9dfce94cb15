"""What each gesture means now, and since when."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from slaptable.inputs.occurrences import Signal


@dataclass(frozen=True)
class Meaning:
    words: str  # The screen shows them as a hint.
    identity: object  # It stays equal for as long as the gesture means the same.
    do: Callable[[], object]
    expected: bool = False  # True if play has led up to it, so that it needs no time to be read.


class _Change(NamedTuple):
    identity: object  # None for a gesture that does nothing.
    time_us: float
    number: int


_NEVER = _Change(None, -math.inf, 0)


class Meanings:
    def __init__(self) -> None:
        self.words: Mapping[Signal, str] = {}
        self.by_program = False  # True while the test kit presses, since it reads no screen.
        self._latest: dict[Signal, _Change] = {}

    def note(self, meanings: Mapping[Signal, Meaning], since_us: float) -> None:
        self.words = {signal: meaning.words for signal, meaning in meanings.items()}
        for signal in {*meanings, *self._latest}:
            latest = self._latest.get(signal, _NEVER)
            identity = meanings[signal].identity if signal in meanings else None
            if identity != latest.identity:
                self._latest[signal] = _Change(identity, since_us, latest.number + 1)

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
        """Treats every meaning as long since read, for a table that has just begun."""
        for signal, latest in self._latest.items():
            self._latest[signal] = latest._replace(time_us=-math.inf)
