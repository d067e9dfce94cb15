"""The unit's end of the protocol (firmware/core/link.c) in Python. Times count from its boot."""

from dataclasses import replace

from slaptable.inputs.debounce import Contact, RawEdge
from slaptable.inputs.events import Tone
from slaptable.inputs.serial_unit.frames import Decoder, encode
from slaptable.inputs.serial_unit.messages import (
    CLOCK_RANGE_US,
    COMMAND_NUMBERS,
    EDGE_NUMBERS,
    FIRMWARE,
    IDLE_PADDLES,
    MOST_EDGES,
    PROTOCOL,
    Ack,
    BoardKind,
    Command,
    Connect,
    Hardware,
    Hello,
    OtherConnect,
    Report,
)

QUEUE_EDGES = 64
HEARTBEAT_US = 77_000
RESEND_US = 40_000
HELLO_US = 500_000
FIRST_WRAP_US = 2_000_000
UNO_PADDLES = 6
_UNO, _PICO = Hardware(BoardKind.UNO, 4_000), Hardware(BoardKind.PICO, 1_200)
_PITCHES_HZ = range(31, 10_001)


class Firmware:
    def __init__(self, closed: set[int], paddles: int) -> None:
        self.lamps: frozenset[int] = frozenset()
        self.contacts = [Contact(paddle, paddle in closed) for paddle in range(paddles + 1)]
        self.late_us = [0] * (paddles + 1)  # the span to report with each paddle's latest press
        self._paddles = paddles
        self._idle = Hello(FIRMWARE, min(paddles, IDLE_PADDLES))
        self._decoder = Decoder()
        self._tune: tuple[Tone, ...] = ()
        self._tune_began_us = 0
        self._hello = self._idle
        self._owes_hello = True
        self._owes_report = False
        self._spoke_us = 0
        self._open_queue()

    def _open_queue(self) -> None:
        self._queue: list[RawEdge] = []
        self._oldest = 0  # the number of the queue's first edge
        self._sent = 0  # how many of the queue's edges have been sent
        self._resend_us = 0
        self._uncovered_us: int | None = None  # the latest stamp that no horizon has passed
        self._next_command = 0

    def pitch_hz(self, now_us: int) -> int:
        ends_us = self._tune_began_us
        for tone in self._tune:
            ends_us += tone.duration_ms * 1000
            if now_us < ends_us:
                return tone.pitch_hz if tone.pitch_hz in _PITCHES_HZ else 0
        return 0

    def debounce_due_us(self) -> int | None:
        return min((at.due_us for at in self.contacts if at.due_us is not None), default=None)

    def debounce(self, now_us: int) -> None:
        for contact in self.contacts:
            due = contact.due_us is not None and contact.due_us <= now_us
            edge = contact.expire(now_us) if due else None
            if edge and self._hello.nonce and edge.paddle <= self._hello.paddles:
                if edge.down:
                    edge = edge._replace(span_us=self.late_us[edge.paddle])
                self._queue.append(edge)
                if len(self._queue) > QUEUE_EDGES:
                    self._hello, self._owes_hello = replace(self._idle, overflowed=True), True

    def hear(self, data: bytes, now_us: int) -> None:
        for message in self._decoder.feed(data):
            if isinstance(message, Connect):
                self._connect(message, now_us)
            elif isinstance(message, OtherConnect):
                self._owes_hello = True
            elif not self._hello.nonce:
                continue
            elif isinstance(message, Ack) and message.session == self._hello.session:
                self._acknowledge(message.next_edge, now_us)
            elif isinstance(message, Command) and message.session == self._hello.session:
                self._obey(message, now_us)

    def speech_due_us(self, now_us: int) -> int:
        if self._owes_hello:
            return now_us
        if not self._hello.nonce:
            return self._spoke_us + HELLO_US
        if self._owes_report or self._sent < len(self._queue):
            return now_us
        if self._uncovered_us is not None and self._horizon_us(now_us + 1) > self._uncovered_us:
            return self._uncovered_us + 1
        heartbeat_us = self._spoke_us + HEARTBEAT_US
        return min(heartbeat_us, self._resend_us) if self._queue else heartbeat_us

    def speak(self, now_us: int) -> bytes:
        self._spoke_us = now_us
        if self._owes_hello or not self._hello.nonce:
            self._owes_hello = False
            return encode(self._hello)
        return encode(self._report(now_us))

    def _report(self, now_us: int) -> Report:
        if self._sent == len(self._queue) and now_us >= self._resend_us:
            self._sent = 0
        first, edges = self._sent, self._queue[self._sent : self._sent + MOST_EDGES]
        if edges and not first:
            self._resend_us = now_us + RESEND_US
        self._sent += len(edges)
        self._owes_report = False
        unsent = self._queue[self._sent :]
        horizon_us = min([self._horizon_us(now_us), *(edge.time_us for edge in unsent)])
        stamps = [self._uncovered_us or -1, *(edge.time_us for edge in edges)]
        self._uncovered_us = max(stamps) if max(stamps) >= horizon_us else None
        return Report(
            self._hello.session,
            (self._oldest + first) % EDGE_NUMBERS,
            _clock(horizon_us),
            self._next_command,
            tuple(edge._replace(time_us=_clock(edge.time_us)) for edge in edges),
        )

    def _horizon_us(self, now_us: int) -> int:
        return min((at.first_us for at in self.contacts if at.state == "touched"), default=now_us)

    def _connect(self, connect: Connect, now_us: int) -> None:
        self._owes_hello = True
        if connect.protocol == PROTOCOL and connect.nonce not in (0, self._hello.nonce):
            paddles = min(self._paddles, connect.paddles)
            held = frozenset(n for n in range(paddles + 1) if self.contacts[n].state == "down")
            hardware = _PICO if self._paddles > UNO_PADDLES else _UNO
            opened_us = _clock(self._horizon_us(now_us))
            self._hello = Hello(FIRMWARE, paddles, False, connect.nonce, opened_us, held, hardware)
            self._open_queue()

    def _acknowledge(self, next_edge: int, now_us: int) -> None:
        count = (next_edge - self._oldest) % EDGE_NUMBERS
        if 0 < count <= len(self._queue):
            del self._queue[:count]
            self._oldest, self._sent = next_edge, max(0, self._sent - count)
            self._resend_us = now_us + RESEND_US

    def _obey(self, command: Command, now_us: int) -> None:
        self._owes_report = True
        if command.number == self._next_command:
            self._next_command = (command.number + 1) % COMMAND_NUMBERS
            self.lamps = command.lamps.intersection(range(self._hello.paddles + 1))
            if command.tune:
                self._tune, self._tune_began_us = command.tune, now_us


def _clock(since_boot_us: int) -> int:
    return (since_boot_us - FIRST_WRAP_US) % CLOCK_RANGE_US
