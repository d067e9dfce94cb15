"""A table that has lost one of its threads or tasks stops whole, so that it can be restarted."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager

from slaptable.errors import Fault

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, stop: Callable[[], None]) -> None:
        self._stop = stop
        self._failure: str | None = None

    @contextmanager
    def watching_threads(self) -> Iterator[None]:
        """Any thread, whoever starts it. Raises Fault at the end if one failed, or a task did."""
        usual_hook, threading.excepthook = threading.excepthook, self._thread_failed
        try:
            yield
        finally:
            threading.excepthook = usual_hook
        if self._failure:
            raise Fault(
                f"The table stopped, because {self._failure}. Every move is saved: start it again."
            )

    def start(self, name: str, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name=name)
        task.add_done_callback(self._task_ended)
        return task

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        name = failure.thread.name if failure.thread else "unnamed"
        self._fail(f"thread {name!r}", failure.exc_value)

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._fail(f"task {task.get_name()!r}", error)

    def _fail(self, part: str, error: BaseException | None) -> None:
        log.error("The %s failed.", part, exc_info=error)
        self._failure = self._failure or f"its {part} failed ({error!r:.200})"
        self._stop()
