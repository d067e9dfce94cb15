"""The web application: pages, routes and the socket, behind the gate."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from slaptable import VERSION
from slaptable.web import socket
from slaptable.web.context import Context
from slaptable.web.gate import Gate
from slaptable.web.refusals import answer_refusals, document_refusals
from slaptable.web.routes import games, history, house_rules, players, seats, table, unit

STATIC = Path(__file__).with_name("static")
# FastAPI's own docs page loads its code from the internet, which a table may not have.
PAGES = {"/": "index.html", "/play": "play.html", "/api/docs": "api.html"}


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        document_refusals(description)
        return description


def create_app(context: Context) -> FastAPI:
    app = _App(
        title="Slaptable",
        version=VERSION,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
    )
    app.state.context = context
    app.add_middleware(Gate, access=context.access)
    answer_refusals(app)
    app.include_router(socket.router)
    for path, name in PAGES.items():
        app.add_route(path, _page(name), include_in_schema=False)
    app.mount("/static", StaticFiles(directory=STATIC))
    # Last, since FastAPI prepares a router when a request first gets as far as it.
    for routes in (table, seats, games, unit, house_rules, history, players):
        app.include_router(routes.router, prefix="/api")
    return app


def _page(name: str) -> Callable[[object], Awaitable[FileResponse]]:
    async def send_page(_request: object) -> FileResponse:
        return FileResponse(STATIC / name)

    return send_page
