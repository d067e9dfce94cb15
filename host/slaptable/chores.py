"""Long work, such as playing a stored game again, done a slice at a time.

The table's loop hears presses and requests between the slices. On a virtual clock no time passes,
so there one slice does it all.
"""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

Chore = Generator[None, None, T]  # It yields wherever it may pause, and returns a T.

_SLICE_US = 10_000


class Chores:
    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self.waiting: deque[Chore[None]] = deque()

    def start(self, chore: Chore[None]) -> None:
        """Chores are done in order. If no other is waiting, the first slice is done now."""
        self.waiting.append(chore)
        if len(self.waiting) == 1:
            self.do_a_slice()

    def do_a_slice(self) -> None:
        until_us = self._clock() + _SLICE_US
        while self.waiting:
            try:
                for _ in self.waiting[0]:
                    if self._clock() >= until_us:
                        return
            except Exception:
                self.waiting.popleft()
                raise
            self.waiting.popleft()

    def answer(self, request: Callable[[], T], future: Future[T]) -> None:
        """Gives `future` the request's answer or error, once any chore that it starts is done."""
        others = len(self.waiting)
        try:
            answer = request()
        except Exception as error:  # noqa: BLE001 (the caller gets it)
            future.set_exception(error)
            return
        if len(self.waiting) == others:
            future.set_result(answer)
        else:
            self.waiting[-1] = _then_answering(self.waiting[-1], answer, future)


def _then_answering(chore: Chore[None], answer: T, future: Future[T]) -> Chore[None]:
    try:
        yield from chore
    except Exception as error:  # noqa: BLE001 (the caller gets it)
        future.set_exception(error)
    else:
        future.set_result(answer)


def at_once(chore: Chore[T]) -> T:
    """Does the whole chore, with no pause."""
    while True:
        try:
            next(chore)
        except StopIteration as end:
            result: T = end.value
            return result
