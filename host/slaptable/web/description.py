"""The API's OpenAPI description. Building it is slow, so a worker does it, once, when asked."""

import asyncio
from functools import cached_property

from fastapi import FastAPI, Request, Response
from pydantic_core import to_json

from slaptable.catalog import Catalog
from slaptable.web.messages import Messages
from slaptable.web.schemas import installed_schemas, schemas_of


class Description:
    def __init__(self, app: FastAPI, catalog: Catalog) -> None:
        self._app = app
        self._catalog = catalog

    async def send(self, _request: Request) -> Response:
        return Response(await asyncio.shield(self._building), media_type="application/json")

    @cached_property
    def _building(self) -> asyncio.Task[bytes]:
        return asyncio.create_task(asyncio.to_thread(self._build))

    def _build(self) -> bytes:
        """Adds the types that no route declares: the socket's messages, and each game's."""
        description = self._app.openapi()
        schemas = description["components"]["schemas"]
        schemas |= schemas_of([Messages], "socket.") | installed_schemas(self._catalog)
        return to_json(description)
