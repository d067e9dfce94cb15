"""Gives the table a thread, so that neither a disk write nor a bot's thinking holds up the web."""

import logging
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from pydantic_core import to_json

from slaptable.errors import Unknown
from slaptable.table.table import Table
from slaptable.table.viewer import Viewer
from slaptable.table.views import Views

log = logging.getLogger(__name__)

T = TypeVar("T")
Publish = Callable[[Mapping[Viewer, str | Unknown]], None]

_LONGEST_NAP_US = 1_000_000
_HUNG_US = 15_000_000


class Runner:
    def __init__(self, table: Table, publish: Publish) -> None:
        self._table = table
        self._publish = publish
        self._jobs: SimpleQueue[Callable[[Table], object] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._published = -1
        self._ticked_us = table.clock()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._jobs.put(None)
        self._thread.join()

    def alive(self) -> bool:
        return self._thread.is_alive() and self._table.clock() - self._ticked_us < _HUNG_US

    def post(self, job: Callable[[Table], object]) -> None:
        self._jobs.put(job)

    def submit(self, job: Callable[[Table], T]) -> Future[T]:
        future: Future[T] = Future()

        def answer(table: Table) -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job(table))
                except Exception as error:  # noqa: BLE001 (the caller gets it)
                    future.set_exception(error)

        self.post(answer)
        return future

    def _run(self) -> None:
        nap_us = 0
        while True:
            # Everything that has arrived is heard before the clock is allowed to close a contest.
            jobs = []
            with suppress(Empty):
                jobs.append(self._jobs.get(timeout=nap_us / 1e6))
            heard_until_us = self._table.clock()
            while not self._jobs.empty():
                jobs.append(self._jobs.get())
            for job in jobs:
                if job is None:
                    return
                self._guarded(job)
            wake_us = self._guarded(partial(Table.tick, now=heard_until_us))
            self._guarded(self._publish_changes)
            self._ticked_us = self._table.clock()
            nap_us = _LONGEST_NAP_US if wake_us is None else wake_us - self._ticked_us
            nap_us = max(0, min(nap_us, _LONGEST_NAP_US))

    def _guarded(self, job: Callable[[Table], T]) -> T | None:
        try:
            return job(self._table)
        except Exception:  # a bug in one game must not end the evening
            log.exception("The table hit a bug, and is carrying on.")
            return None

    def _publish_changes(self, table: Table) -> None:
        if table.revision != self._published:
            self._published = table.revision
            views = Views(table)
            self._publish({viewer: _view_text(views, viewer) for viewer in table.watching})


def _view_text(views: Views, viewer: Viewer) -> str | Unknown:
    try:
        return to_json(views.of(viewer)).decode()  # several times faster than `json`
    except Unknown as refusal:
        return refusal
