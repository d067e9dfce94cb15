"""The thin shell that runs a `Link` over pyserial, on a thread, and reconnects by itself."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from queue import SimpleQueue
from random import SystemRandom

import serial

from slaptable.clock import now_us
from slaptable.inputs.events import Health, Listener, Lost, Status, Tone, UnitEvent
from slaptable.inputs.serial_unit import holders, ports
from slaptable.inputs.serial_unit.known_boards import KnownBoards
from slaptable.inputs.serial_unit.link import Link
from slaptable.inputs.serial_unit.search import Search
from slaptable.inputs.serial_unit.usb_ports import Port
from slaptable.inputs.serial_unit.wiretap import Sender

_RETRY_S = 0.25  # how often to look for a named port
_SCAN_S = 1.0
_GIVING_WAY_S = 0.001

_log = logging.getLogger(__name__)


class SerialUnit:
    """The unit on `port` (a device, a pty or a `sim://` URL), or wherever it is found."""

    def __init__(
        self,
        port: str | None = None,
        known: KnownBoards | None = None,
        overhear: Callable[[Sender, bytes], None] | None = None,
    ) -> None:
        """`overhear` is given every byte that crosses the line, on the unit's thread."""
        self._named_port = port
        self._search = Search(port, known or KnownBoards())
        self._answers: SimpleQueue[tuple[str, bool]] = SimpleQueue()
        self._overhear = overhear
        self._link = Link(SystemRandom())
        self._lock = threading.Condition()  # It guards `_link`, `_port` and `_woken`.
        self._port: serial.Serial | None = None
        self._woken = False
        self._stopping = threading.Event()
        self._stirred = threading.Event()  # cuts short the wait between two scans
        self._thread: threading.Thread | None = None
        self._listener: Listener = lambda events: None
        self._status: Status | None = None

    def start(self, listener: Listener) -> None:
        self._listener = listener
        self._status = None
        self._search.start_afresh()
        self._stopping.clear()
        self._thread = threading.Thread(target=self._run, name="unit", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._stirred.set()
        with self._lock:
            self._wake()
        if self._thread and self._thread is not threading.current_thread():
            self._thread.join()

    def light(self, paddles: frozenset[int]) -> None:
        """Gives way to the unit's thread, so that the lamp is lit before the caller works on."""
        with self._lock:
            self._link.light(paddles)
            self._send_soon()
            self._lock.wait_for(lambda: not self._woken, _GIVING_WAY_S)

    def play(self, tune: Sequence[Tone]) -> None:
        with self._lock:
            self._link.play(tune)
            self._send_soon()

    def hurry(self) -> None:
        with self._lock:
            self._link.hurry()
            self._send_soon()

    def health(self) -> Health:
        with self._lock:
            return self._link.health()

    def answer(self, port: str, is_unit: bool) -> None:
        """Says whether one of the status's `boards` is the unit. If so, it is tried once."""
        self._answers.put((port, is_unit))
        self._stirred.set()

    def show_question(self, shown: bool) -> None:
        """Plugging a board in answers the status's `question` only while it is on a screen."""
        self._search.question_is_shown = shown

    def _send_soon(self) -> None:
        if not self._link.awaits_an_answer:  # Otherwise that answer wakes the unit's thread.
            self._wake()

    def _wake(self) -> None:
        if self._port and not self._woken:
            self._woken = True
            with suppress(AttributeError, *ports.PORT_ERRORS):  # Otherwise the next tick wakes it.
                self._port.cancel_read()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._stirred.clear()
            while not self._answers.empty():
                self._search.answer(*self._answers.get())
            for found in self._search.look(now_us()):
                if not self._stopping.is_set() and self._try(found):
                    break  # The ports may have changed while that one was open.
            else:
                self._tell([self._search.status()])
            is_awaited = self._named_port and self._status and self._status.state == "searching"
            if not self._stopping.is_set():
                self._stirred.wait(_RETRY_S if is_awaited else _SCAN_S)

    def _try(self, found: Port) -> bool:
        """Uses the port until it ends. Returns whether it could be opened."""
        try:
            port = ports.open_port(found.name)
        except (ValueError, *ports.PORT_ERRORS) as error:
            self._search.refused(found, error)
            return False
        with port:
            self._use(found, port)
        return True

    def _use(self, found: Port, port: serial.Serial) -> None:
        with self._lock:
            self._port, self._woken = port, False
            opening = self._link.open(found.name, now_us(), found.board)
        if not self._search.keeps_failing(found):  # A retry must not hide the failure on screen.
            self._tell(opening)
        try:
            while not self._stopping.is_set() and self._link.phase != "failed":
                self._exchange(found, port)
            self._put_out_lamps(port)
            lost, status = Lost("unplugged"), self._search.status()
        except ports.PORT_ERRORS as error:
            lost, status = self._broken_off(found, port, error)
        with self._lock:
            self._port = None
            was_ready = bool(self._link.close())
        self._tell([lost, status] if was_ready else [status])

    def _broken_off(
        self, found: Port, port: serial.Serial, error: Exception
    ) -> tuple[Lost, Status]:
        if held := ports.intrusion(found.name, port, error):
            self._search.refused(found, held)
            return Lost("taken"), self._search.status()
        if isinstance(error, serial.SerialTimeoutException) and self._link.phase != "ready":
            self._search.failed(found, ports.explain(found.name, error), now_us())
            return Lost("unplugged"), self._search.status()
        self._search.lost(found)
        unplugged = Status("searching", "The unit was unplugged. Plug it in again.", found.name)
        return Lost("unplugged"), unplugged

    def _exchange(self, found: Port, port: serial.Serial) -> None:
        data = port.read(port.in_waiting or 1)
        if len(data) == 1:
            data += port.read(port.in_waiting)  # More may have come with that first byte.
        if data and self._overhear:
            self._overhear("unit", data)
        with self._lock:
            phase = self._link.phase
            events = self._link.receive(data, now_us())
        if self._link.phase == phase:
            self._tell(events)
        else:
            self._tell_of_a_change(found, events)
        with self._lock:
            self._woken = False
            reply = self._link.to_send()
            self._lock.notify_all()
        self._write(port, reply)

    def _tell_of_a_change(self, found: Port, events: Sequence[UnitEvent]) -> None:
        """Checks for another program reading the port, which the link takes for a dead cable."""
        was_lost = any(isinstance(event, Lost) for event in events)
        if (was_lost or self._link.phase == "failed") and (held := holders.other(found.name)):
            heard = takewhile(lambda event: not isinstance(event, Lost | Status), events)
            self._tell([*heard, Lost("taken")] if was_lost else [])
            raise held
        for event in events:
            if isinstance(event, Status) and event.state == "ready":
                self._search.answered(found)
            elif isinstance(event, Status) and event.state == "failed":
                self._search.failed(found, event, now_us())
        self._tell(events)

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
        fresh = []
        for event in events:
            if isinstance(event, Status):
                if event == self._status:
                    continue
                self._status = event
            fresh.append(event)
        if fresh and not self._stopping.is_set():
            try:
                self._listener(fresh)
            except Exception:  # noqa: BLE001 (the link must outlive a faulty listener)
                _log.exception("The unit's listener failed")
