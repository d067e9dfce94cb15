"""One viewer's WebSocket: views go out, and the presses that cannot wait for HTTP come in."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import Field, TypeAdapter

from slaptable.clock import now_us
from slaptable.errors import Forbidden, TooFast, TooLarge
from slaptable.table.seating import PLACES
from slaptable.table.table import Table
from slaptable.table.viewer import Viewer
from slaptable.unit.events import NEXT, PADDLES
from slaptable.web.access import is_local, peer
from slaptable.web.context import Body, Context, Here
from slaptable.web.device_clock import DeviceClock, ping_interval_s
from slaptable.web.hub import Mailbox
from slaptable.web.rate import Allowance, Rate
from slaptable.web.refusals import REFUSALS, explain
from slaptable_engine import BadInput

LARGEST_MESSAGE = 1024
MESSAGES = Rate(per_second=40, burst=120)
SOCKETS_PER_ADDRESS = 16
SOCKETS = 64
_SILENCE_S = 20  # a locked phone's socket dies without closing
_GOODBYE_S = 1

router = APIRouter()
DeviceTime = Annotated[float, Field(ge=0, le=1e13)]


class Hello(Body):
    type: Literal["hello"]
    token: str | None = None
    code: str | None = None


class Pong(Body):
    type: Literal["pong"]
    id: int
    time_ms: DeviceTime


class Press(Body):
    type: Literal["press"]
    time_ms: DeviceTime
    place: Annotated[int, Field(ge=1, le=PLACES)] | None = None


class Switch(Body):
    type: Literal["switch"]
    paddle: Annotated[int, Field(ge=NEXT, le=PADDLES)]
    down: bool


_MESSAGE: TypeAdapter[Pong | Press | Switch] = TypeAdapter(
    Annotated[Pong | Press | Switch, Field(discriminator="type")]
)


@router.websocket("/api/socket")
async def socket(websocket: WebSocket, here: Here) -> None:
    await websocket.accept()
    try:
        with _counted(websocket, here):
            hello = Hello.model_validate_json(await _receive(websocket))
            viewer = here.access.viewer(websocket, hello.token, hello.code)
            await _Conversation(websocket, here, viewer).run()
    except REFUSALS as refusal:
        with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
            async with asyncio.timeout(_GOODBYE_S):
                await websocket.send_json({"type": "refusal", **explain(refusal)[1].model_dump()})
                await websocket.close(1008)
    except (WebSocketDisconnect, TimeoutError):
        pass


class _Conversation:
    def __init__(self, websocket: WebSocket, here: Context, viewer: Viewer) -> None:
        self._websocket = websocket
        self._here = here
        self._viewer = viewer
        self._clock = DeviceClock()
        self._pings: deque[tuple[int, int]] = deque(maxlen=32)  # (id, when it was sent)
        self._switches_down: set[int] = set()
        self._refused: asyncio.Future[None] = asyncio.Future()  # fails if the table refuses a press

    async def run(self) -> None:
        mailbox = Mailbox(self._viewer)
        self._here.hub.mailboxes.add(mailbox)
        self._report_viewers()
        jobs = (self._send_views(mailbox), self._listen())
        tasks = [*map(asyncio.create_task, jobs), self._refused]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            errors = [error for task in done if (error := task.exception())]
            if errors:
                raise errors[0]
        finally:
            for task in tasks:
                task.cancel()
            self._here.hub.mailboxes.discard(mailbox)
            self._report_viewers()
            for paddle in self._switches_down:
                self._here.simulator().release(paddle)

    def _report_viewers(self) -> None:
        self._here.runner.post(partial(Table.watch, viewers=self._here.hub.viewers))

    async def _send_views(self, mailbox: Mailbox) -> None:
        await self._send(await mailbox.take())  # a view always comes first
        pinging = asyncio.create_task(self._ping())
        try:
            while True:
                await self._send(await mailbox.take())
        finally:
            pinging.cancel()

    async def _ping(self) -> None:
        with suppress(WebSocketDisconnect):
            for number in count():
                self._pings.append((number, now_us()))
                await self._send(f'{{"type":"ping","id":{number}}}')
                await asyncio.sleep(ping_interval_s(number))

    async def _send(self, text: str) -> None:
        try:
            await self._websocket.send_text(text)
        except RuntimeError as closed:
            raise WebSocketDisconnect from closed

    async def _listen(self) -> None:
        allowance = Allowance(MESSAGES)
        while True:
            text = await _receive(self._websocket)
            arrived_us = now_us()
            if not allowance.spend(arrived_us):
                raise TooFast("Too many messages.")
            match _MESSAGE.validate_json(text):
                case Pong(id=number, time_ms=time_ms):
                    if sent_us := dict(self._pings).get(number):
                        self._clock.learn(sent_us, time_ms, arrived_us)
                case Press() as press:
                    self._press(press, arrived_us)
                case Switch() as switch:
                    self._work(switch)

    def _press(self, press: Press, arrived_us: int) -> None:
        """Never waits for the table: the next key would be read late, and so stamped late."""
        stamp = self._clock.stamp(press.time_ms, arrived_us)
        tap = self._here.runner.submit(lambda table: table.tap(self._viewer, press.place, *stamp))
        asyncio.wrap_future(tap).add_done_callback(self._note_refusal)

    def _note_refusal(self, tap: asyncio.Future[None]) -> None:
        if (error := tap.exception()) and not self._refused.done():
            self._refused.set_exception(error)

    def _work(self, switch: Switch) -> None:
        if self._viewer.role != "screen":
            raise Forbidden("Only the table's own screen can work the simulated switches.")
        sim = self._here.simulator()
        (sim.press if switch.down else sim.release)(switch.paddle)
        (self._switches_down.add if switch.down else self._switches_down.discard)(switch.paddle)


async def _receive(websocket: WebSocket) -> str:
    async with asyncio.timeout(_SILENCE_S):
        message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    text: str | None = message.get("text")
    if text is None:
        raise BadInput("Messages are JSON text.")
    if len(text.encode()) > LARGEST_MESSAGE:
        raise TooLarge(f"A message may hold {LARGEST_MESSAGE} bytes at most.")
    return text


@contextmanager
def _counted(websocket: WebSocket, here: Context) -> Iterator[None]:
    """The table's own screen is never counted, so phones cannot crowd it out."""
    sockets, address = here.open_sockets, peer(websocket)
    if is_local(websocket):
        yield
        return
    if sockets[address] >= SOCKETS_PER_ADDRESS or sockets.total() >= SOCKETS:
        raise TooFast("Too many pages are open on this table. Close some.")
    sockets[address] += 1
    try:
        yield
    finally:
        sockets[address] -= 1
        if not sockets[address]:
            del sockets[address]
