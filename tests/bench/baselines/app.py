"""A bare FastAPI app: a page, a route and a socket. Usage: app.py PORT"""

import sys

import uvicorn
from fastapi import FastAPI, WebSocket
from fastapi.responses import HTMLResponse, JSONResponse

app = FastAPI()


@app.get("/")
async def page() -> HTMLResponse:
    return HTMLResponse("<!doctype html><title>Bare</title>")


@app.get("/api/health")
async def health() -> JSONResponse:
    return JSONResponse({"status": "ok"})


@app.websocket("/api/socket")
async def socket(websocket: WebSocket) -> None:
    await websocket.accept()
    async for _ in websocket.iter_text():
        await websocket.send_json({"type": "view"})


uvicorn.run(app, port=int(sys.argv[1]), log_level="warning")
