"""The C and Python frame code, held to one set of frames and fuzzed against each other."""

import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.inputs.events import Tone
from slaptable.inputs.serial_unit.frames import LONGEST_FRAME, Decoder, encode, frame
from slaptable.inputs.serial_unit.messages import (
    Ack,
    Command,
    Connect,
    Hardware,
    Hello,
    OtherHello,
    RawEdge,
    Report,
    pack,
)
from tests.support.trials.frame_fuzz import InC, fuzz

ROOT = Path(__file__).parents[2]
FRAMES = tomllib.loads((ROOT / "tests/fixtures/frames.toml").read_text())
AROUND_THE_LONGEST = [(LONGEST_FRAME - 5, 1), (LONGEST_FRAME - 4, 0)]
SESSION = 0x12345678 ^ 1_000_000
MESSAGES = {
    "boot": Hello((1, 1, 0)),
    "connect": Connect(0x12345678),
    "welcome": Hello(
        (1, 1, 0), 8, False, 0x12345678, 1_000_000, frozenset({8}), Hardware(2, 1_200)
    ),
    "press": Report(SESSION, 0, 1_205_100, 0, (RawEdge(3, True, 1_204_551),)),
    "ack": Ack(SESSION, 1),
    "command": Command(SESSION, 0, frozenset({1, 3}), (Tone(440, 200),)),
    "heartbeat": Report(SESSION, 1, 1_212_000, 1),
    "release": Report(SESSION, 1, 1_300_100, 1, (RawEdge(3, False, 1_300_000, 1_600),)),
    "overflow": Hello((1, 1, 0), overflowed=True),
    "future": OtherHello(2, (2, 1, 0)),
    "wide_command": Command(SESSION, 0, frozenset({1, 8})),
}


@pytest.fixture(scope="module")
def in_c(tmp_path_factory):
    return InC(tmp_path_factory.mktemp("c"))


def agreed(name):
    """Returns the example's body and its frame."""
    return (bytes.fromhex(FRAMES[name][part]) for part in ("body", "frame"))


def spoilt(framed):
    """Copies of the frame with one bit flipped, or one byte dropped or repeated, in every way."""
    copies = []
    for at in range(1, len(framed) - 1):
        before, byte, after = framed[:at], framed[at], framed[at + 1 :]
        copies += [before + bytes([byte ^ 1 << bit]) + after for bit in range(8)]
        copies += [before + after, before + bytes([byte, byte]) + after]
    return b"".join(copies)


@pytest.mark.parametrize("name", FRAMES)
def test_the_host_reads_and_writes_the_agreed_frames(name):
    body, framed = agreed(name)
    assert pack(MESSAGES[name]) == body
    assert encode(MESSAGES[name]) == framed
    assert Decoder().feed(framed) == [MESSAGES[name]]


@pytest.mark.slow
@pytest.mark.parametrize("name", FRAMES)
def test_the_firmware_reads_and_writes_the_agreed_frames(name, in_c):
    body, framed = agreed(name)
    assert in_c("seal", body) == [framed]
    assert in_c("decode", framed) == [body]


def test_the_protocol_page_shows_the_agreed_frames():
    page = (ROOT / "docs/protocol.md").read_text()
    assert [name for name, example in FRAMES.items() if example["body"] not in page] == []
    assert FRAMES["connect"]["frame"] in page


def test_no_flipped_dropped_or_repeated_byte_makes_another_message_for_the_host():
    for message in MESSAGES.values():
        assert set(Decoder().feed(spoilt(encode(message)))) <= {message}


@pytest.mark.slow
def test_no_flipped_dropped_or_repeated_byte_makes_another_message_for_the_firmware(in_c):
    for message in MESSAGES.values():
        assert set(in_c("decode", spoilt(encode(message)))) <= {pack(message)}


@pytest.mark.slow
def test_both_decoders_find_the_same_frames_in_nonsense_and_both_links_survive_them(in_c):
    tally = fuzz(in_c, streams=1)
    assert tally["frames"] > 5_000
    assert tally["edges"] > 20


@given(st.binary(), st.lists(st.sampled_from(list(MESSAGES.values()))), st.integers(1, 70))
def test_messages_are_found_after_any_noise_however_the_stream_is_cut(noise, messages, size):
    stream, decoder = noise + b"".join(map(encode, messages)), Decoder()
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    assert [message for piece in pieces for message in decoder.feed(piece)] == messages


@pytest.mark.parametrize(("length", "sound"), AROUND_THE_LONGEST)
def test_a_frame_has_a_longest_length_for_the_host(length, sound):
    framed, decoder = frame(b"\x7f" * length), Decoder()
    for byte in framed:
        decoder.feed(bytes([byte]))
    assert decoder.frames == sound


@pytest.mark.slow
@pytest.mark.parametrize(("length", "sound"), AROUND_THE_LONGEST)
def test_a_frame_has_a_longest_length_for_the_firmware(in_c, length, sound):
    assert len(in_c("decode", frame(b"\x7f" * length))) == sound
