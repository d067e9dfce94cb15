"""Giving up a request's work once nobody waits for its answer."""

import asyncio
from typing import TypeVar

from fastapi import Request

from slaptable.errors import Fault
from slaptable.web.context import Context

T = TypeVar("T")

_CHECK_S = 0.1


async def while_wanted(request: Request, context: Context, work: asyncio.Future[T]) -> T:
    """Awaits `work`, and cancels it if the caller hangs up or the table is stopping."""
    try:
        while not work.done():
            if context.stopping():
                raise Fault("The table is stopping. Try again once it is back.")
            if await request.is_disconnected():
                raise Fault("The connection was lost. Try again.")
            await asyncio.wait([work], timeout=_CHECK_S)
        return work.result()
    finally:
        work.cancel()
