"""Messages to bytes on the line and back: a zero, COBS of the body and its CRC-32, a zero."""

from zlib import crc32

from cobs import cobs

from slaptable.inputs.serial_unit.messages import Message, pack, unpack

BAUD = 115_200
LONGEST_FRAME = 64  # bytes between the zeros
_CRC_BYTES = 4


def frame(body: bytes) -> bytes:
    # The leading zero ends any noise before it, which would otherwise spoil this frame too.
    return b"\0%b\0" % cobs.encode(body + _crc(body))


def encode(message: Message) -> bytes:
    return frame(pack(message))


class Damaged(Exception):
    """Says why some bytes are no frame."""


class Decoder:
    """Finds the messages in a stream, however it is cut up and whatever else it holds."""

    def __init__(self) -> None:
        self.frames = 0
        self.damaged_frames = 0
        self._unfinished = b""

    def feed(self, data: bytes) -> list[Message]:
        *finished, unfinished = (self._unfinished + data).split(b"\0")
        self._unfinished = unfinished[: LONGEST_FRAME + 1]
        messages = []
        for stuffed in filter(None, finished):
            try:
                body = checked_body(stuffed)
            except Damaged:
                self.damaged_frames += 1
                continue
            self.frames += 1
            if message := unpack(body):
                messages.append(message)
        return messages


def checked_body(stuffed: bytes) -> bytes:
    if len(stuffed) > LONGEST_FRAME:
        raise Damaged(f"it is over {LONGEST_FRAME} bytes")
    try:
        plain: bytes = cobs.decode(stuffed)
    except cobs.DecodeError:
        raise Damaged("it is not COBS") from None
    body, crc = plain[:-_CRC_BYTES], plain[-_CRC_BYTES:]
    if not body:
        raise Damaged("it is too short for a body and a CRC")
    if crc != _crc(body):
        raise Damaged(f"its CRC is {crc.hex(' ')}, and should be {_crc(body).hex(' ')}")
    return body


def _crc(body: bytes) -> bytes:
    return crc32(body).to_bytes(_CRC_BYTES, "little")
