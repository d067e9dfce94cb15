"""An answer that writes a file, sends it and deletes it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from fastapi import Request, Response
from fastapi.responses import FileResponse
from starlette.types import Receive, Scope, Send

from slaptable.errors import Fault
from slaptable.progress import Track
from slaptable.web.context import Context
from slaptable.web.wanted import while_wanted

T = TypeVar("T")

MEDIA_TYPES = {"csv": "text/csv", "json": "application/json", "db": "application/vnd.sqlite3"}


class Download(Response):
    """The whole file is written before it is sent, so that a failure never gives half a file."""

    def __init__(self, context: Context, write: Callable[[Path, Track], Path]) -> None:
        """`write` is given an empty folder, and returns the file that it has made there."""
        super().__init__()
        self._context, self._write = context, write

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, context = Request(scope, receive), self._context
        try:
            drafts = TemporaryDirectory(prefix="slaptable-")
        except OSError as error:
            raise Fault(f"There is nowhere to prepare the file ({error.strerror}).") from error
        try:
            writing = context.downloads.start(partial(self._write, Path(drafts.name)))
            file = await self._while_wanted(request, writing)
            answer = FileResponse(file, media_type=MEDIA_TYPES[file.suffix[1:]], filename=file.name)
            sending = asyncio.create_task(answer(scope, receive, send))
            with suppress(Fault):  # Once an answer has begun, it is too late to give a reason.
                await self._while_wanted(request, sending)
        finally:
            await asyncio.to_thread(drafts.cleanup)

    async def _while_wanted(self, request: Request, task: asyncio.Task[T]) -> T:
        """Also waits for a cancelled task to end, so that it has closed its files."""
        try:
            return await while_wanted(request, self._context, task)
        finally:
            await asyncio.wait([task])
