"""Runs long jobs one at a time, so that a queue of them leaves the other workers free."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from threading import Event
from typing import TypeVar

from slaptable.progress import Track

T = TypeVar("T")
Step = TypeVar("Step")


class Lane:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    def start(self, job: Callable[[Track], T]) -> asyncio.Task[T]:
        """Cancelling the task ends the job at its next step. The task ends once the job has."""
        return asyncio.create_task(self._run(job))

    async def _run(self, job: Callable[[Track], T]) -> T:
        cancelled = Event()

        def track(steps: Sequence[Step], doing: str) -> Iterator[Step]:
            for step in steps:
                if cancelled.is_set():
                    raise CancelledError
                yield step

        async with self._turn:
            running = asyncio.get_running_loop().run_in_executor(None, lambda: job(track))
            try:
                return await asyncio.shield(running)
            finally:
                cancelled.set()
                await asyncio.gather(running, return_exceptions=True)
