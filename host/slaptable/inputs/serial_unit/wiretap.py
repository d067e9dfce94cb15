"""Reads the line as an onlooker would, for people who are debugging a unit. No I/O."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from slaptable.inputs.serial_unit.frames import LONGEST_FRAME, Damaged, checked_body
from slaptable.inputs.serial_unit.messages import (
    EDGE_NUMBERS,
    Hello,
    Message,
    OtherHello,
    Report,
    ahead,
    unpack,
)

Sender = Literal["host", "unit"]
_REMEMBERED = 8  # more than pass between a frame and its repeat, and fewer than wrap a number


@dataclass(frozen=True)
class Frame:
    sender: Sender
    data: bytes  # as it stood between the zeros
    message: Message | None = None
    resent: bool = False
    damage: str | None = None  # why there is no message


class Wiretap:
    """Of one direction."""

    def __init__(self, sender: Sender) -> None:
        self._sender = sender
        self._unfinished = b""
        self._is_too_long = False
        self._recent: deque[Message] = deque(maxlen=_REMEMBERED)
        self._session = self._next_edge = 0

    def feed(self, data: bytes) -> Iterator[Frame]:
        *finished, self._unfinished = (self._unfinished + data).split(b"\0")
        for stuffed in finished:
            if stuffed:
                yield self._read(stuffed)
            self._is_too_long = False
        # A sketch that prints text may never send a zero.
        if len(self._unfinished) > LONGEST_FRAME:
            yield from self.finish()
            self._is_too_long = True

    def finish(self) -> Iterator[Frame]:
        """The bytes that no zero has ended."""
        rest, self._unfinished = self._unfinished, b""
        if rest:
            yield Frame(self._sender, rest, damage="no zero ends it")

    def _read(self, stuffed: bytes) -> Frame:
        if self._is_too_long:
            return Frame(self._sender, stuffed, damage="no zero starts it")
        try:
            body = checked_body(stuffed)
        except Damaged as damage:
            return Frame(self._sender, stuffed, damage=str(damage))
        if message := unpack(body):
            return Frame(self._sender, stuffed, message, self._is_resent(message))
        cause = f"its CRC is right, but its body of {len(body)} bytes is no message of kind"
        return Frame(self._sender, stuffed, damage=f"{cause} {body[0]:02x}")

    def _is_resent(self, message: Message) -> bool:
        if isinstance(message, Report):
            return self._repeats_an_edge(message)
        if isinstance(message, OtherHello) or (isinstance(message, Hello) and not message.nonce):
            return False  # a unit with no session says the same hello again and again
        is_resent = message in self._recent
        self._recent.append(message)
        return is_resent

    def _repeats_an_edge(self, report: Report) -> bool:
        if report.session != self._session:
            self._session, self._next_edge = report.session, 0
        seen = ahead(self._next_edge, report.first, EDGE_NUMBERS)
        if seen < len(report.edges):
            self._next_edge = (report.first + len(report.edges)) % EDGE_NUMBERS
        return bool(report.edges) and seen > 0
