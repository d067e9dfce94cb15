"""Gives the loop a thread, so that neither a disk write nor a bot's thinking holds up the web."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from slaptable.clock import asleep_us
from slaptable.errors import Stale
from slaptable.table.loop import Input, Job, Look, Loop, Output
from slaptable.table.table import Table

T = TypeVar("T")

_LONGEST_NAP_US = 1_000_000
_SHORT_NAP_US = 10_000
_SUSPENDED_US = 5_000_000
_WAKING_US = 2_000_000  # what was sent during a suspension may go on arriving for this long
_HUNG_US = 15_000_000
_HELD_UP = "The table was held up, so that tap did nothing. Try again."


def answering(request: Callable[[Table], T]) -> tuple[Future[T], Job]:
    """A job for the loop, and the future that gets the request's answer or its refusal."""
    future: Future[T] = Future()

    def job(table: Table) -> None:
        if future.set_running_or_notify_cancel():
            table.chores.answer(partial(request, table), future)

    return future, job


class Runner:
    def __init__(
        self, loop: Loop, publish: Callable[[Output], None], posted_until_us: Callable[[], float]
    ) -> None:
        """`posted_until_us` tells how far the web's thread has posted all that phones have sent."""
        self._posted_until_us = posted_until_us
        self._loop = loop
        self._clock = loop.table.clock
        self._publish = publish
        self._inputs: SimpleQueue[Input | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._ran_us = self._clock()
        self._resumed_us = -math.inf  # when the table had woken from its latest suspension

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._inputs.put(None)
        self._thread.join()

    def alive(self) -> bool:
        return self._thread.is_alive() and self._clock() - self._ran_us < _HUNG_US

    def post(self, item: Input) -> None:
        self._inputs.put(item)

    def submit(self, request: Callable[[Table], T]) -> Future[T]:
        future, job = answering(request)
        self.post(job)
        return future

    def submit_look(self, query: Callable[[Table], T]) -> Future[T]:
        """Submits a query that changes nothing, and so needs no new views."""
        future, job = answering(query)
        self.post(Look(job))
        return future

    def submit_tap(self, request: Callable[[Table], T]) -> Future[T]:
        """Submits a move or a key, which is refused if it has waited through a suspension."""
        sent_us = min(self._clock(), self._posted_until_us())

        def unless_held_up(table: Table) -> T:
            if sent_us < self._resumed_us:
                table.notices.tell_of_ignored_press(_HELD_UP)
                raise Stale(_HELD_UP)
            return request(table)

        return self.submit(unless_held_up)

    def _run(self) -> None:
        nap_us, looked_us = 0, self._clock() + asleep_us()
        arrived: list[Input | None] = []
        while None not in arrived:
            arrived = []
            with suppress(Empty):
                arrived.append(self._inputs.get(timeout=nap_us / 1e6))
            woke_us = self._clock()
            heard_until_us = int(min(woke_us, self._posted_until_us()))
            while not self._inputs.empty():
                arrived.append(self._inputs.get())
            before_us, looked_us = looked_us, self._clock() + asleep_us()
            if looked_us - before_us > _SUSPENDED_US:
                self._resumed_us = awake_us = self._clock() + _WAKING_US
                arrived.insert(0, partial(Table.wake, until_us=awake_us))
            output = self._loop.run_once(filter(None, arrived), heard_until_us)
            self._publish(output)
            self._ran_us = self._clock()
            nap_us = _LONGEST_NAP_US if output.wake_us is None else output.wake_us - self._ran_us
            nap_us = max(0, min(nap_us, _LONGEST_NAP_US))
            if heard_until_us < woke_us:
                nap_us = _SHORT_NAP_US  # Look again soon, as the web's thread is behind.
