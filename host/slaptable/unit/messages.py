"""What the two ends say to each other, and its layout in bytes. See docs/protocol.md."""

from collections.abc import Iterable
from dataclasses import dataclass
from struct import Struct
from struct import error as wrong_size
from typing import NamedTuple

from slaptable.unit.events import NEXT, PADDLES, Tone

PROTOCOL = 1
FIRMWARE = (1, 0, 0)  # the version of the shipped .hex
MOST_EDGES = 4  # in one report
MOST_TONES = 4  # in one command
CLOCK_RANGE_US = 1 << 32
EDGE_NUMBERS = 1 << 16
COMMAND_NUMBERS = 1 << 8


@dataclass(frozen=True)
class Hello:
    firmware: tuple[int, int, int]
    paddles: int = PADDLES
    overflowed: bool = False  # why there is no session, if there is none
    nonce: int = 0  # of the `Connect` that opened the session, or 0 for no session
    opened_us: int = 0
    held: frozenset[int] = frozenset()

    @property
    def session(self) -> int:
        # The unit's clock goes in too, so that a repeated `Connect` cannot revive a session.
        return self.nonce ^ self.opened_us


@dataclass(frozen=True)
class OtherHello:
    """As much of a hello as every version of the protocol shares."""

    protocol: int
    firmware: tuple[int, int, int]


class RawEdge(NamedTuple):
    paddle: int
    down: bool
    time_us: int
    bounce_us: int = 0  # a release tells how long its press rattled


@dataclass(frozen=True)
class Report:
    session: int
    first: int  # the number of the first edge here, or of the next one to come
    horizon_us: int
    next_command: int
    edges: tuple[RawEdge, ...] = ()


@dataclass(frozen=True)
class Connect:
    nonce: int
    protocol: int = PROTOCOL


@dataclass(frozen=True)
class Ack:
    session: int
    next_edge: int


@dataclass(frozen=True)
class Command:
    session: int
    number: int
    lamps: frozenset[int]
    tune: tuple[Tone, ...] = ()


Message = Hello | OtherHello | Report | Connect | Ack | Command

_HELLO, _REPORT, _CONNECT, _ACK, _COMMAND = b"\x01SLAP", b"\x02", b"\x81", b"\x82", b"\x83"
_VERSIONS = Struct("<4B")
_SESSION = Struct("<B?IIB")
_REPORT_HEAD = Struct("<IHIB")
_EDGE = Struct("<BIH")
_CONNECT_BODY = Struct("<BI")
_ACK_BODY = Struct("<IH")
_COMMAND_HEAD = Struct("<IBB")
_TONE = Struct("<HH")
_DOWN = 0x80


def pack(message: Message) -> bytes:
    match message:
        case Report(session, first, horizon_us, next_command, edges):
            head = _REPORT_HEAD.pack(session, first, horizon_us, next_command)
            rest = (_EDGE.pack(paddle | _DOWN * down, *times) for paddle, down, *times in edges)
            return _REPORT + head + b"".join(rest)
        case Ack(session, next_edge):
            return _ACK + _ACK_BODY.pack(session, next_edge)
        case Command(session, number, lamps, tune):
            tones = (_TONE.pack(tone.pitch_hz, tone.duration_ms) for tone in tune)
            return _COMMAND + _COMMAND_HEAD.pack(session, number, _mask(lamps)) + b"".join(tones)
        case Connect(nonce, protocol):
            return _CONNECT + _CONNECT_BODY.pack(protocol, nonce)
        case Hello(firmware, paddles, overflowed, nonce, opened_us, held):
            opening = _SESSION.pack(paddles, overflowed, nonce, opened_us, _mask(held))
            return _HELLO + _VERSIONS.pack(PROTOCOL, *firmware) + opening
        case OtherHello(protocol, firmware):
            return _HELLO + _VERSIONS.pack(protocol, *firmware)


def unpack(body: bytes) -> Message | None:
    """None if the body is of an unknown kind, or is not well formed."""
    kind, rest = body[:1], body[1:]
    try:
        if kind == _REPORT:
            return _unpack_report(rest)
        if kind == _ACK:
            return Ack(*_ACK_BODY.unpack(rest))
        if kind == _COMMAND:
            return _unpack_command(rest)
        if kind == _CONNECT:
            protocol, nonce = _CONNECT_BODY.unpack(rest)
            return Connect(nonce, protocol)
        if body.startswith(_HELLO):
            return _unpack_hello(body.removeprefix(_HELLO))
    except wrong_size:
        pass
    return None


def ahead(number: int, of: int, modulus: int) -> int:
    """How far a wrapping count is ahead of another; negative if it is behind."""
    return (number - of + modulus // 2) % modulus - modulus // 2


def _unpack_hello(rest: bytes) -> Hello | OtherHello:
    protocol, major, minor, patch = _VERSIONS.unpack_from(rest)
    if protocol != PROTOCOL:
        return OtherHello(protocol, (major, minor, patch))
    paddles, overflowed, nonce, opened_us, held = _SESSION.unpack(rest[_VERSIONS.size :])
    return Hello((major, minor, patch), paddles, overflowed, nonce, opened_us, _paddles(held))


def _unpack_report(rest: bytes) -> Report | None:
    session, first, horizon_us, next_command = _REPORT_HEAD.unpack_from(rest)
    edges = tuple(
        RawEdge(what & ~_DOWN, what >= _DOWN, time_us, bounce_us)
        for what, time_us, bounce_us in _EDGE.iter_unpack(rest[_REPORT_HEAD.size :])
    )
    if len(edges) > MOST_EDGES or any(edge.paddle > PADDLES for edge in edges):
        return None
    return Report(session, first, horizon_us, next_command, edges)


def _unpack_command(rest: bytes) -> Command | None:
    session, number, lamps = _COMMAND_HEAD.unpack_from(rest)
    tune = tuple(Tone(*tone) for tone in _TONE.iter_unpack(rest[_COMMAND_HEAD.size :]))
    if len(tune) > MOST_TONES:
        return None
    return Command(session, number, _paddles(lamps) - {NEXT}, tune)


def _mask(paddles: Iterable[int]) -> int:
    return sum(1 << paddle for paddle in paddles)


def _paddles(mask: int) -> frozenset[int]:
    return frozenset(paddle for paddle in range(PADDLES + 1) if mask >> paddle & 1)
