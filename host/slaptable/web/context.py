"""What routes depend on: the table, and who is asking."""

import asyncio
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from fastapi import Depends, Request
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, ConfigDict
from starlette.requests import HTTPConnection

from slaptable.errors import Forbidden
from slaptable.store.store import reading
from slaptable.table.runner import Runner
from slaptable.table.table import Table
from slaptable.table.viewer import Viewer
from slaptable.web.access import Access
from slaptable.web.hub import Hub

if TYPE_CHECKING:
    from slaptable.sim import SimulatedUnit

T = TypeVar("T")


@dataclass(frozen=True)
class Context:
    runner: Runner
    hub: Hub
    access: Access
    data_folder: Path
    sim: "SimulatedUnit | None" = None
    open_sockets: Counter[str] = field(default_factory=Counter)  # by phone's address

    async def call(self, job: Callable[[Table], T]) -> T:
        """Run `job` on the table's thread, the only one that may touch the table or its store."""
        return await asyncio.wrap_future(self.runner.submit(job))

    async def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        """Run `query` on a thread and a connection of its own, so that no verdict waits for it."""

        def run() -> T:
            with reading(self.data_folder) as database, database.read() as sql:
                return query(sql)

        return await asyncio.to_thread(run)

    def simulator(self) -> "SimulatedUnit":
        if self.sim is None:
            raise Forbidden("This needs the simulated unit: start the table with --sim.")
        return self.sim


class Body(BaseModel):
    """A request's JSON: no unknown keys, and no guessing at types."""

    model_config = ConfigDict(extra="forbid", strict=True)


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


Here = Annotated[Context, Depends(_context)]
_token = HTTPBearer(auto_error=False, description="A seat's token, from /api/join")
_code = APIKeyHeader(name="X-Table-Code", auto_error=False, description="The table's code")


async def _anyone(
    request: Request,
    here: Here,
    token: Annotated[HTTPAuthorizationCredentials | None, Depends(_token)],
    code: Annotated[str | None, Depends(_code)],
) -> Viewer:
    viewer = here.access.viewer(request, token.credentials if token else None, code)
    if viewer.role == "seat":
        await here.call(lambda table: viewer.seat_in(table.setup.seating))
    return viewer


Caller = Annotated[Viewer, Depends(_anyone)]


async def _screen(viewer: Caller) -> None:
    if viewer.role != "screen":
        raise Forbidden("Only the table's own screen can do that.")


ANYONE_AT_THE_TABLE = [Depends(_anyone)]
SCREEN_ONLY = [Depends(_screen)]
