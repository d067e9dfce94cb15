"""A bare FastAPI app: one page and one socket. Usage: app.py PORT"""

import sys

import uvicorn
from fastapi import FastAPI, WebSocket
from fastapi.responses import HTMLResponse

app = FastAPI()


@app.get("/")
async def page() -> HTMLResponse:
    return HTMLResponse("<!doctype html><title>Bare</title>")


@app.websocket("/api/socket")
async def socket(websocket: WebSocket) -> None:
    await websocket.accept()
    async for _ in websocket.iter_text():
        await websocket.send_json({"type": "view"})


uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
