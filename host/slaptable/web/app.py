"""The web application: pages, routes and the socket, behind the gate."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from slaptable import VERSION
from slaptable.web import socket
from slaptable.web.context import Context
from slaptable.web.gate import Gate
from slaptable.web.refusals import answer_refusals, document_refusals

STATIC = Path(__file__).with_name("static")
# FastAPI's own docs page loads its code from the internet, which a table may not have.
PAGES = {"/": "index.html", "/play": "play.html", "/api/docs": "api.html"}


class App(FastAPI):
    """The pages and the socket need not wait for the JSON routes, which are a fifth of a start."""

    _has_routes = False

    def load_routes(self) -> None:
        if not self._has_routes:
            self._has_routes = True
            from slaptable.web.routes import (
                games,
                history,
                house_rules,
                players,
                seats,
                table,
                unit,
            )

            for routes in (table, seats, games, unit, house_rules, history, players):
                self.include_router(routes.router, prefix="/api")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"].startswith("/api/"):
            self.load_routes()
        await super().__call__(scope, receive, send)

    def openapi(self) -> dict[str, Any]:
        self.load_routes()
        description = super().openapi()
        document_refusals(description)
        return description


def create_app(context: Context) -> App:
    app = App(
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
    return app


def _page(name: str) -> Callable[[object], Awaitable[FileResponse]]:
    async def send_page(_request: object) -> FileResponse:
        return FileResponse(STATIC / name)

    return send_page
