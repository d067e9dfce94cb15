"""Puts the parts together and runs them: a unit, the table with its store, and the web."""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING

import uvicorn

from slaptable.clock import now_us
from slaptable.pi import notify
from slaptable.store.store import Store
from slaptable.table.runner import Runner
from slaptable.table.table import Lan, Table
from slaptable.unit.events import Shutdown, Unit, UnitEvent
from slaptable.unit.serial_unit import SerialUnit
from slaptable.web import network
from slaptable.web.access import Access
from slaptable.web.app import create_app
from slaptable.web.context import Context
from slaptable.web.hub import Hub
from slaptable.web.socket import LARGEST_MESSAGE

if TYPE_CHECKING:
    from slaptable.sim import SimulatedUnit

_NETWORK_CHECK_S = 5
_FIRST_PAGE_S = 1  # then the rest is loaded, while the unit is still in its bootloader


@dataclass(frozen=True)
class Options:
    data_folder: Path
    http_port: int
    serial_port: str | None = None
    sim: bool = False
    lan: bool = False
    host_names: Sequence[str] = ()
    pins_file: Path | None = None
    pace: float = 1.0


def run(options: Options, on_ready: Callable[[str], None]) -> None:
    """Serve until stopped. `on_ready` gets the address of the table screen."""
    with ExitStack() as cleanup:
        store = cleanup.enter_context(Store(options.data_folder))
        listener = cleanup.enter_context(network.listen(options.http_port, options.lan))
        sim = _simulator(cleanup) if options.sim else None
        unit = _unit(sim.url if sim else options.serial_port, options.pins_file)
        table = Table(store, unit, pace=options.pace, tap_switch=sim.tap if sim else None)
        hub = Hub()
        names = [*options.host_names, *network.own_names()]
        access = Access(table.setup.code, options.lan, names, now_us)
        context = Context(Runner(table, hub.publish), hub, access, options.data_folder, sim)
        server = _Server(context, unit, listener.getsockname()[1], options.lan, on_ready)
        server.run([listener])
    if server.power_off_wanted:
        from slaptable.pi.power import power_off

        power_off()


def _simulator(cleanup: ExitStack) -> "SimulatedUnit":
    from slaptable.sim import SimulatedUnit

    sim = SimulatedUnit()
    cleanup.callback(sim.close)
    return sim


def _unit(port: str | None, pins_file: Path | None) -> Unit:
    if pins_file is None:
        return SerialUnit(port)
    from slaptable.pi.header import with_header

    return with_header(SerialUnit(port), pins_file)


class _Server(uvicorn.Server):
    """Starts the table and the unit with the web server, and stops them after it."""

    def __init__(
        self, context: Context, unit: Unit, port: int, lan: bool, on_ready: Callable[[str], None]
    ) -> None:
        self._app = create_app(context)
        config = uvicorn.Config(
            self._app,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,  # or a phone could claim to be this computer
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=4 * LARGEST_MESSAGE,  # up to here, the socket can still say why not
            ws_ping_interval=None,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.power_off_wanted = False
        self._context = context
        self._unit = unit
        self._port = port
        self._lan = lan
        self._on_ready = on_ready
        self._chores: list[asyncio.Task[None]] = []
        self._stopping = asyncio.Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        runner = self._context.runner
        self._context.hub.loop = loop = asyncio.get_running_loop()
        runner.start()
        self._unit.start(self._hear)
        if self._lan:
            self._chores.append(asyncio.create_task(self._follow_network()))
        await super().startup(sockets)
        self._chores.append(asyncio.create_task(notify.keep_watchdog(runner.alive)))
        loop.call_later(_FIRST_PAGE_S, self._app.load_routes)
        notify.ready()
        self._on_ready(f"http://localhost:{self._port}")

    async def main_loop(self) -> None:
        """uvicorn's own looks for a signal ten times a second: a third of an idle table's work."""
        while not await self.on_tick(0):
            with suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        if loop := self._context.hub.loop:
            loop.call_soon_threadsafe(self._stopping.set)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        notify.stopping()
        await self._drop_closing_connections()
        await super().shutdown(sockets)
        for chore in self._chores:
            chore.cancel()
        self._unit.stop()
        self._context.runner.stop()

    async def _drop_closing_connections(self) -> None:
        """uvicorn would raise on saying goodbye to a socket whose viewer has said it first."""
        connections = self.server_state.connections
        while closing := [each.transport for each in connections if each.transport.is_closing()]:
            for transport in closing:
                transport.abort()
            await asyncio.sleep(0)

    def _hear(self, events: Sequence[UnitEvent]) -> None:
        if Shutdown() in events:
            self.power_off_wanted = self.should_exit = True
        self._context.runner.post(partial(Table.hear, events=events))

    async def _follow_network(self) -> None:
        while True:
            address = network.lan_address()
            lan = Lan(address and f"http://{address}:{self._port}")
            self._context.runner.post(partial(Table.invite, lan=lan))
            await asyncio.sleep(_NETWORK_CHECK_S)
