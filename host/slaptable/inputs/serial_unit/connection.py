"""The thin shell that runs a `Link` over pyserial, on a thread, and reconnects by itself."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import SystemRandom

import serial

from slaptable.clock import now_us
from slaptable.inputs.events import Health, Listener, Status, Tone, UnitEvent
from slaptable.inputs.serial_unit import ports
from slaptable.inputs.serial_unit.link import Link
from slaptable.inputs.serial_unit.wiretap import Sender

_RETRY_S = 0.25
_SCAN_S = 1.0
# Each try resets the device, which may be somebody's printer: the pause doubles up to a limit.
_FIRST_PAUSE_US = 2_000_000
_LONGEST_PAUSE_US = 60_000_000

_log = logging.getLogger(__name__)


class SerialUnit:
    """The unit on `port` (a device, a pty or a `sim://` URL), or wherever it is found."""

    def __init__(
        self, port: str | None = None, overhear: Callable[[Sender, bytes], None] | None = None
    ) -> None:
        """`overhear` is given every byte that crosses the line, on the unit's thread."""
        self._named_port = port
        self._overhear = overhear
        self._link = Link(SystemRandom())
        self._lock = threading.Lock()  # over `_link`, `_port` and `_woken`
        self._port: serial.Serial | None = None
        self._woken = False
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._listener: Listener = lambda events: None
        self._status: Status | None = None
        self._shunned: dict[str, tuple[int, int]] = {}  # port: until when, and for how long

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._status = None
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, name="unit", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        with self._lock:
            self._wake()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join()

    def light(self, paddles: frozenset[int]) -> None:
        with self._lock:
            self._link.light(paddles)
            self._wake()

    def play(self, tune: Sequence[Tone]) -> None:
        with self._lock:
            self._link.play(tune)
            self._wake()

    def hurry(self) -> None:
        with self._lock:
            self._link.hurry()
            self._wake()

    def health(self) -> Health:
        with self._lock:
            return self._link.health()

    def _wake(self) -> None:
        if self._port and not self._woken:
            self._woken = True
            with suppress(AttributeError, *ports.PORT_ERRORS):  # then the next tick will do
                self._port.cancel_read()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._try_every_port()
            self._stopping.wait(_RETRY_S if self._named_port else _SCAN_S)

    def _try_every_port(self) -> None:
        names = [self._named_port] if self._named_port else ports.shortlist()
        self._shunned = {name: self._shunned[name] for name in names if name in self._shunned}
        refusals = []
        for name in names:
            until_us, _ = self._shunned.get(name, (0, 0))
            if now_us() < until_us or self._stopping.is_set():
                continue
            try:
                port = ports.open_port(name)
            except (ValueError, *ports.PORT_ERRORS) as error:
                refusals.append(ports.explain(name, error))
                continue
            with port:
                self._use(name, port)
            refusals.clear()  # they are old news by now
        if refusals or not names:
            self._tell(refusals[:1] or [ports.nothing_to_try()])

    def _use(self, name: str, port: serial.Serial) -> None:
        board = ports.board_on(name)
        with self._lock:
            self._port, self._woken = port, False
            opening = self._link.open(name, now_us(), board)
        if name not in self._shunned:  # or its failure would flicker off the screen
            self._tell(opening)
        try:
            while not self._stopping.is_set() and self._link.phase != "failed":
                self._exchange(port)
                if self._link.phase == "ready":
                    self._shunned.pop(name, None)
            self._put_out_lamps(port)
        except ports.PORT_ERRORS:
            farewell = [Status("searching", "The unit was unplugged. Plug it in again.", name)]
        else:
            farewell = []
        if self._link.phase == "failed":
            _, pause_us = self._shunned.get(name, (0, 0))
            pause_us = min(max(2 * pause_us, _FIRST_PAUSE_US), _LONGEST_PAUSE_US)
            self._shunned[name] = (now_us() + pause_us, pause_us)
        with self._lock:
            self._port = None
            lost = self._link.close()
        self._tell([*lost, *farewell])

    def _exchange(self, port: serial.Serial) -> None:
        data = port.read(port.in_waiting or 1)
        if len(data) == 1:
            data += port.read(port.in_waiting)  # the rest of what woke us
        if data and self._overhear:
            self._overhear("unit", data)
        with self._lock:
            events = self._link.receive(data, now_us())
        self._tell(events)
        with self._lock:
            self._woken = False
            reply = self._link.to_send()
        self._write(port, reply)

    def _write(self, port: serial.Serial, data: bytes) -> None:
        if data:
            if self._overhear:
                self._overhear("host", data)
            port.write(data)

    def _put_out_lamps(self, port: serial.Serial) -> None:
        if self._stopping.is_set():
            with self._lock:
                last_words = self._link.last_words()
            self._write(port, last_words)

    def _tell(self, events: Sequence[UnitEvent]) -> None:
        news = []
        for event in events:
            if isinstance(event, Status):
                if event == self._status:
                    continue
                self._status = event
            news.append(event)
        if news and not self._stopping.is_set():
            try:
                self._listener(news)
            except Exception:  # noqa: BLE001 (the link must outlive a faulty listener)
                _log.exception("The unit's listener failed")
