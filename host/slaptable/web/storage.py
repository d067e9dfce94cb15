"""The table's documents, for a game's own routes."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from slaptable.store.documents import Documents
from slaptable.store.folder import reading
from slaptable.table.table import Table
from slaptable.web.context import ContextDep

T = TypeVar("T")


class Storage:
    """A route gets one by a parameter of the type `Annotated[Storage, Depends()]`."""

    def __init__(self, context: ContextDep) -> None:
        self._context = context

    async def read(self, job: Callable[[Documents], T]) -> T:
        def run() -> T:
            with reading(self._context.data_folder) as database:
                return job(Documents(database))

        return await asyncio.to_thread(run)

    async def write(self, job: Callable[[Documents], T]) -> T:
        """All or nothing. The table waits for `job`, so it must be brief."""

        def run(table: Table) -> T:
            with table.store.database.write():
                return job(table.store.documents)

        return await self._context.call(run)
