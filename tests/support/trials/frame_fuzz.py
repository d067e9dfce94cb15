"""Nonsense through the C and Python frame decoders, and on into the link code behind each.

The C side is built for this computer with AddressSanitizer and UBSan. Both decoders must find the
same frames, and whatever the host's link makes of them must keep its promises.
"""

import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from types import SimpleNamespace

from slaptable.inputs.events import MOST_PADDLES, Edge, Horizon
from slaptable.inputs.serial_unit.frames import Damaged, checked_body, frame
from slaptable.inputs.serial_unit.link import Link
from slaptable.inputs.serial_unit.messages import (
    Ack,
    Command,
    Connect,
    Hardware,
    Hello,
    RawEdge,
    Report,
    pack,
)
from tests.support.needs import program
from tests.support.units import FIRMWARE

INPUTS_A_STREAM = 20_000
NONCES = (1,) * 30 + (0, 2)  # so that most messages belong to the open session


class InC:
    """tests/firmware/harness.c, built in `folder`."""

    def __init__(self, folder):
        self._harness = Path(folder, "harness")
        sources = [FIRMWARE / "core" / name for name in ("frame.c", "link.c", "debounce.c")]
        sources.append(Path(__file__).parents[2] / "firmware/harness.c")
        flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g", "-O1"]
        command = [program("gcc"), *flags, f"-I{FIRMWARE}/core", *sources, "-o", self._harness]
        subprocess.run(command, check=True)

    def __call__(self, mode, data):
        no_leak_check = {"ASAN_OPTIONS": "detect_leaks=0"}  # nothing allocates
        result = subprocess.run(
            [self._harness, mode], input=data, capture_output=True, env=no_leak_check
        )
        assert result.returncode == 0, result.stderr.decode()
        return [bytes.fromhex(line) for line in result.stdout.decode().split()]


def plausible(chance):
    nonce, number = chance.choice(NONCES), chance.choice((0, 0, 0, 1, 2, 4, 7))
    time_us = chance.getrandbits(chance.choice((1, 12, 24, 32)))
    edges = (RawEdge(chance.randrange(10), chance.random() < 0.5, time_us),) * chance.randrange(6)
    return chance.choice(
        (
            Hello((1, 0, 0), nonce=nonce, hardware=chance.choice((None, Hardware(1, 4_000)))),
            Report(nonce, number, time_us, number, edges),
            Connect(nonce, paddles=chance.choice((0, 3, 8, 255))),
            Ack(nonce, number),
            Command(nonce, number, frozenset({number, chance.randrange(9)})),
        )
    )


def spoil(chance, data):
    data = bytearray(data)
    for _ in range(chance.choice((0, 0, 0, 1, 5))):
        at = chance.randrange(len(data) + 1)
        data[at : at + chance.randrange(2)] = chance.randbytes(chance.randrange(3))
    return bytes(data)


def nonsense(chance):
    """Noise, or a message damaged before its CRC (so that it reaches the link), after, or both."""
    if chance.random() < 0.05:
        return chance.randbytes(chance.randrange(400))
    tail = bytes(chance.choices((0, 1, 7, 255), k=chance.choice((0, 0, 0, 0, 4, 20, 50, 300))))
    return spoil(chance, frame(spoil(chance, pack(plausible(chance)) + tail)))


def through_the_link(stream, chance):
    """Returns how many sound frames the link found, and how many edges it believed."""
    link = Link(SimpleNamespace(randrange=lambda *_: NONCES[0]))
    at = horizon_us = edges = 0
    while at < len(stream):
        if link.phase in ("closed", "failed"):
            link.open("the cable", at)
        data = stream[at : at + chance.randint(1, 100)]
        at += len(data)
        for event in link.receive(data, at):
            if isinstance(event, Edge | Horizon):
                assert event.time_us >= horizon_us
            if isinstance(event, Horizon):
                horizon_us = event.time_us
            elif isinstance(event, Edge):
                assert 0 <= event.paddle <= MOST_PADDLES
                edges += 1
        link.to_send()
    return link.health().frames, edges


def sound_bodies(stream):
    for stuffed in stream.split(b"\0"):
        with suppress(Damaged):
            yield checked_body(stuffed)


def fuzz(in_c, streams):
    tally = Counter()
    for seed in range(streams):
        chance = Random(seed)
        stream = b"".join(nonsense(chance) for _ in range(INPUTS_A_STREAM)) + b"\0"
        bodies = list(sound_bodies(stream))
        assert in_c("decode", stream) == bodies, f"the decoders differ on seed {seed}"
        frames, edges = through_the_link(stream, chance)
        assert frames == len(bodies), f"cutting up the stream of seed {seed} changed its frames"
        tally.update(inputs=INPUTS_A_STREAM, bytes=len(stream), frames=frames, edges=edges)
    return tally
