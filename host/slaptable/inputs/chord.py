"""A chord is a hold of NEXT with one paddle slapped during it. It opens the menu of a game.

It must be neither a slap nor a hold. So while NEXT is down, presses are kept back until NEXT
proves to be a tap or a hold. If there is no chord they go on with their stamps, and nothing is
changed but when they are judged. A paddle that was being drummed on already has no part in it.
NEXT and the paddle may be of different sources, so every time here is on the table's clock.
"""

import heapq
from collections.abc import Callable, Iterable
from itertools import count
from typing import NamedTuple

from slaptable.inputs.events import NEXT
from slaptable_engine.referee.gestures import Gesture

_LEAD_US = 500_000  # A paddle that is kept down may have come this much before NEXT.
_STILL_US = 800_000  # Presses with less than this between them are one spell of drumming.

_Paddle = tuple[str, int]  # a source, and one of its contacts


class Chorded(NamedTuple):
    time_us: int
    began_us: int  # when NEXT went down


class Chords:
    def __init__(self) -> None:
        self._down: set[_Paddle] = set()
        self._stirred_us: dict[_Paddle, int] = {}  # each paddle's first press since it was still
        self._next: Gesture | None = None  # the press of NEXT, until it is a tap or a hold
        self._kept: dict[str, list[tuple[int, Gesture]]] = {}  # by source, with their arrivals
        self._arrivals = count()

    def kept_since_us(self, source: str) -> int | None:
        if source not in self._kept:
            return None
        _, first = self._kept[source][0]
        return first.time_us

    def read(
        self, gestures: Iterable[Gesture], wanted: bool, landed: Callable[[], int]
    ) -> list[Gesture | Chorded]:
        """`landed` counts the seats in the open contest, which a chord must not cut short."""
        passed: list[Gesture | Chorded] = []
        for gesture in gestures:
            kind, paddle = gesture.kind, (gesture.source, gesture.contact)
            if kind == "release":
                self._down.discard(paddle)
            elif kind == "press" and gesture.contact != NEXT:
                self._down.add(paddle)
                if gesture.closing.open_before_us >= _STILL_US or paddle not in self._stirred_us:
                    self._stirred_us[paddle] = gesture.time_us
            elif kind == "press" and wanted:
                self._next = self._next or gesture
            if not self._next:
                passed.append(gesture)
            elif paddle == _paddle(self._next) and kind != "press":
                passed += self._settle(gesture, self._next.time_us, landed())
            elif self._kept or self._down & self._stirred_around(self._next.time_us):
                self._kept.setdefault(gesture.source, []).append((next(self._arrivals), gesture))
            else:
                passed.append(gesture)
        return passed

    def lose(self, source: str) -> list[Gesture]:
        """Returns the other sources' gestures that were waiting for this one's NEXT."""
        self._down = {paddle for paddle in self._down if paddle[0] != source}
        self._stirred_us = {at: us for at, us in self._stirred_us.items() if at[0] != source}
        self._kept.pop(source, None)
        return self._stop_keeping() if self._next and self._next.source == source else []

    def _stirred_around(self, began_us: int) -> set[_Paddle]:
        return {paddle for paddle, us in self._stirred_us.items() if us >= began_us - _LEAD_US}

    def _stop_keeping(self) -> list[Gesture]:
        kept = [gesture for _, gesture in heapq.merge(*self._kept.values())]
        self._kept, self._next = {}, None
        return kept

    def _settle(self, ending: Gesture, began_us: int, landed: int) -> list[Gesture | Chorded]:
        kept, stirred = self._stop_keeping(), self._stirred_around(began_us)
        presses = (each for each in kept if each.kind == "press" and not each.closing.jolt)
        during = stirred.intersection(map(_paddle, presses))
        early = (self._down & stirred) - during
        if ending.kind == "hold" and len(early) + len(during) == 1 and landed <= len(early):
            chord = Chorded(min(each.time_us for each in (*kept, ending)), began_us)
            releases = (each for each in kept if each.kind == "release" and each.contact != NEXT)
            return [chord, *releases]
        return [*kept, ending]


def _paddle(gesture: Gesture) -> _Paddle:
    return gesture.source, gesture.contact
