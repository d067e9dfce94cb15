"""The host's end of the serial protocol: bytes and time in, events and bytes out. No I/O.

    closed     --open-->                                         listening
    listening  --any frame, or 2 s-->                            asking
    asking     --a hello with our nonce-->                       ready
    asking     --another protocol, or no answer-->               failed
    ready      --reset, overflow or the host's sleep: `Lost`-->  asking
    ready      --silence, perhaps a bootloader's: `Lost`-->      listening
    any        --close (`Lost` if it was ready)-->               closed

Every loss opens a new session under a new nonce, and the unit empties its queue when it opens
one. So nothing from before a loss can arrive after it.
"""

from collections.abc import Sequence
from random import Random
from typing import Literal

from slaptable.inputs.events import Health, Held, Lost, Status, Tone, UnitEvent
from slaptable.inputs.serial_unit.frames import Decoder, encode
from slaptable.inputs.serial_unit.messages import (
    BOARD_NAMES,
    FIRMWARE,
    MOST_TONES,
    PROTOCOL,
    Connect,
    Hardware,
    Hello,
    Message,
    OtherHello,
    Report,
    dotted,
)
from slaptable.inputs.serial_unit.session import ClockJumped, HostSlept, Inbox, Outbox
from slaptable.inputs.serial_unit.uncertainty import Uncertainty
from slaptable.inputs.serial_unit.usb_boards import FLASH, UsbBoard

TICK_US = 125_000  # Call `receive` at least this often, with or without bytes.

_BOOTLOADER_US = 2_000_000  # opening the port resets the board, and a bootloader listens first
_ASK_EVERY_US = 200_000
_GIVE_UP_US = 2_000_000
_SILENCE_US = 750_000
_LARGEST_FIELD = 0xFFFF

_Phase = Literal["closed", "listening", "asking", "ready", "failed"]


class Link:
    def __init__(self, chance: Random) -> None:
        self.phase: _Phase = "closed"
        self._chance = chance
        self._port = ""
        self._board: UsbBoard | None = None
        self._decoder = Decoder()
        self._events: list[UnitEvent] = []
        self._lamps: frozenset[int] = frozenset()
        self._nonce = self._session = self._paddles = 0
        self._last_hello: Hello | None = None
        self._inbox: Inbox | None = None  # It is kept after a loss, so that time never goes back.
        self._outbox = Outbox(0)
        self._now_us = 0
        self._waited_us = 0
        self._asked_us: int | None = None
        self._heard_noise = False
        self._resent_frames = 0
        self._round_trip_us: int | None = None

    def open(self, port: str, now_us: int, board: UsbBoard | None = None) -> list[UnitEvent]:
        self._port, self._now_us, self._board = port, now_us, board
        self._heard_noise = False
        self._enter("listening")
        return [Status("connecting", f"Waiting for the unit on {port} to say hello.", port)]

    def close(self) -> list[UnitEvent]:
        was_ready = self.phase == "ready"
        self._enter("closed")
        return [Lost("unplugged")] if was_ready else []

    def receive(self, data: bytes, now_us: int) -> list[UnitEvent]:
        # A stall of the host does not count towards the unit's time limits.
        self._waited_us += min(now_us - self._now_us, TICK_US)
        self._now_us = now_us
        self._heard_noise |= bool(data)
        for message in self._decoder.feed(data):
            self._hear(message)
        self._time_out()
        events, self._events = self._events, []
        return events

    def to_send(self) -> bytes:
        """Returns what should go on the line after `receive`, `light` or `play`."""
        if self.phase == "asking":
            if self._asked_us is None or self._now_us - self._asked_us >= _ASK_EVERY_US:
                self._asked_us = self._now_us
                return encode(Connect(self._nonce))
        elif self.phase == "ready" and self._inbox:
            lamps = self._lamps.intersection(range(1, self._paddles + 1))
            command = self._outbox.due_command(lamps, self._now_us)
            if command and self._outbox.sendings > 1:
                self._resent_frames += 1
            return b"".join(encode(due) for due in (self._inbox.due_ack(), command) if due)
        return b""

    @property
    def awaits_an_answer(self) -> bool:
        """True while no further command can be sent."""
        return self._outbox.unanswered is not None

    def last_words(self) -> bytes:
        """Returns the bytes that put the lamps out, to be sent before closing the port."""
        if self.phase != "ready":
            return b""
        return b"".join(map(encode, self._outbox.last_commands()))

    def light(self, paddles: frozenset[int]) -> None:
        self._lamps = frozenset(paddles)

    def play(self, tune: Sequence[Tone]) -> None:
        """A tune is dropped if there is no session, since it would be late in the next one."""
        self._outbox.tune = tuple(
            Tone(_fit(tone.pitch_hz), _fit(tone.duration_ms))
            for tone in tune[:MOST_TONES] or [Tone(0, 0)]
        )

    def hurry(self) -> None:
        self._outbox.hurried = True

    def health(self) -> Health:
        frames, damaged_frames = self._decoder.frames, self._decoder.damaged_frames
        return Health(frames, damaged_frames, self._resent_frames, self._round_trip_us)

    def _enter(self, phase: _Phase) -> None:
        self.phase = phase
        self._waited_us = 0
        if phase == "asking":
            self._nonce = self._chance.randrange(1, 1 << 32)
            self._asked_us = self._last_hello = None

    def _hear(self, message: Message) -> None:
        if self.phase in ("closed", "failed"):
            return
        if not isinstance(message, Hello | OtherHello | Report):
            return  # The device has echoed one of the host's own frames.
        if self.phase == "listening":
            self._enter("asking")
        if isinstance(message, OtherHello):
            self._refuse(message)
        elif self.phase == "asking":
            if isinstance(message, Hello):
                self._consider(message)
        elif message.session != self._session:
            overflowed = isinstance(message, Hello) and message.overflowed
            self._lose(Lost("overflow" if overflowed else "reset"))
        elif isinstance(message, Report):
            self._take(message)

    def _consider(self, hello: Hello) -> None:
        self._last_hello = hello
        if hello.hardware and hello.nonce == self._nonce:
            self._begin(hello, hello.hardware)

    def _begin(self, hello: Hello, hardware: Hardware) -> None:
        start_us = 0
        if old := self._inbox:
            start_us = old.latest_us + max(1, self._now_us - old.horizon.table_us)
        self._session, self._paddles = hello.session, hello.paddles
        uncertainty = Uncertainty(hardware, hello.firmware)
        self._inbox = Inbox(hello, uncertainty, start_us, self._now_us)
        self._outbox = Outbox(hello.session)
        self._enter("ready")
        board = BOARD_NAMES.get(hardware.board)
        unit = (dotted(hello.firmware), hello.paddles, board, uncertainty.resolution_ns)
        ready = Status("ready", "The unit is ready.", self._port, *unit)
        self._events += [ready, self._inbox.horizon]
        if hello.held:
            self._events.append(Held(hello.held))

    def _take(self, report: Report) -> None:
        assert self._inbox
        self._waited_us = 0
        self._resent_frames += self._inbox.repeats(report)
        self._round_trip_us = self._outbox.answer(report, self._now_us) or self._round_trip_us
        try:
            self._events += self._inbox.take(report, self._now_us)
        except ClockJumped:
            self._lose(Lost("reset"))
        except HostSlept:
            self._lose(Lost("held up"))

    def _time_out(self) -> None:
        if self.phase == "listening" and self._waited_us >= _BOOTLOADER_US:
            self._enter("asking")
        elif self.phase == "ready" and self._waited_us >= _SILENCE_US:
            self._lose(Lost("unplugged"))
        elif self.phase == "asking" and self._waited_us >= _GIVE_UP_US:
            self._give_up()

    def _give_up(self) -> None:
        hello = self._last_hello
        # A unit that has overflowed did open a session, so its firmware is not the cause.
        if hello and hello.firmware < FIRMWARE and not hello.overflowed:
            version = dotted(hello.firmware)
            self._fail(
                f"The unit on {self._port} has old firmware ({version}), and does not connect. "
                "Run `slaptable flash` to update it.",
                version,
            )
        else:
            problem = "is not a Slaptable unit" if self._heard_noise else "does not answer"
            name, step = (self._board.name, self._board.step) if self._board else ("device", FLASH)
            self._fail(f"The {name} on {self._port} {problem}. {step}")

    def _lose(self, lost: Lost) -> None:
        self._enter("listening" if lost.reason == "unplugged" else "asking")
        self._heard_noise = False
        self._events += [lost, Status("connecting", "Lost the unit. Reconnecting.", self._port)]

    def _refuse(self, hello: OtherHello) -> None:
        if self.phase == "ready":
            self._events.append(Lost("reset"))
        upgrade = "Upgrade Slaptable, or run" if hello.protocol > PROTOCOL else "Run"
        self._fail(
            f"The unit on {self._port} speaks protocol {hello.protocol}, and this Slaptable speaks "
            f"{PROTOCOL}. {upgrade} `slaptable flash` to give it matching firmware.",
            dotted(hello.firmware),
        )

    def _fail(self, message: str, firmware: str | None = None) -> None:
        self._enter("failed")
        self._events.append(Status("failed", message, self._port, firmware))


def _fit(field: int) -> int:
    return max(0, min(field, _LARGEST_FIELD))
