"""A bare FastAPI app that answers with so many bytes, and may first commit a row.

Usage: python -m tests.bench.baselines.any_route FOLDER. It prints its port.
"""

import socket
import sqlite3
import sys
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket

from tests.support.meter import let_measure

app = FastAPI()
folder = Path(sys.argv[1])
sql = sqlite3.connect(folder / "bare.db", isolation_level=None)
sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (body)")


@app.api_route("/{size}", methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
async def answer(request: Request, size: int, commits: bool) -> Response:
    body = await request.body()
    if commits:
        sql.execute("INSERT INTO rows VALUES (?)", [body])
    return Response(b" " * size)


@app.websocket("/{size}")
async def greet(websocket: WebSocket, size: int) -> None:
    await websocket.accept()
    await websocket.send_text('{"type":"view"}'.ljust(size))
    async for _ in websocket.iter_text():
        pass


let_measure(str(folder / "meter"))
listener = socket.create_server(("127.0.0.1", 0))
listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
print(listener.getsockname()[1], flush=True)
uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
