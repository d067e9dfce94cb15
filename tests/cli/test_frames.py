"""`monitor --frames`"""

import json
import os
from contextlib import closing, contextmanager
from select import select

import pytest

from slaptable.inputs.debounce import RawEdge
from slaptable.inputs.serial_unit.frames import Decoder, encode, frame
from slaptable.inputs.serial_unit.messages import Hello, OtherHello, Report
from tests.support.cli import running
from tests.support.daemon import PATIENCE_S
from tests.support.scripted_unit import Line
from tests.support.units import KINDS, on_pty


def until(monitor, **wanted):
    """The frames up to the first that has these fields."""
    frames = []
    while not (frames and wanted.items() <= frames[-1].items()):
        frames.append(json.loads(monitor.stdout.readline()))
    return frames


@contextmanager
def own_unit(*flags):
    """Gives a line on which the test is the unit, the monitor, and the first connect's nonce."""
    with Line() as line, running("monitor", "--port", line.port, "--frames", *flags) as monitor:
        while not select([line.near], [], [], 0.02)[0]:
            line.write(encode(Hello((1, 1, 0))))
        assert select([line.near], [], [], PATIENCE_S)[0]
        yield line, monitor, Decoder().feed(os.read(line.near, 4096))[0].nonce


@pytest.mark.parametrize("kind", KINDS)
def test_a_handshake_and_a_press_are_shown_in_both_directions(tmp_path, kind):
    with (
        closing(on_pty(kind, tmp_path)) as unit,
        running("monitor", "--port", unit.port, "--frames", "--json") as monitor,
    ):
        frames = until(monitor, kind="report")
        unit.press(3)
        frames += until(monitor, kind="ack")
    if frames[0]["damaged"]:  # Opening a port empties it, which can cut the first hello in two.
        tail = frames.pop(0)
        assert frames[0]["bytes"].endswith(tail["bytes"])
    assert list(dict.fromkeys((each["from"], each["kind"]) for each in frames)) == [
        *(("unit", "hello"), ("host", "connect"), ("host", "command")),
        *(("unit", "report"), ("host", "ack")),
    ]
    connect = next(each for each in frames if each["kind"] == "connect")
    opened = next(each for each in frames if each["kind"] == "hello" and each["nonce"])
    assert (opened["nonce"], opened["resolution_ns"]) == (connect["nonce"], 4_000)
    (edge,) = next(each["edges"] for each in frames if each.get("edges"))
    assert (edge["paddle"], edge["edge"], frames[-1]["next_edge"]) == (3, "down", 1)


def test_what_is_sent_again_is_marked():
    with own_unit("--json") as (line, monitor, nonce):
        assert until(monitor, kind="connect")[-1]["resent"] is False
        assert until(monitor, kind="connect")[-1]["resent"] is True
        one, two = RawEdge(1, True, 10), RawEdge(2, True, 20)
        for first, edges in ((0, (one,)), (0, (one, two)), (2, ()), (2, (one._replace(paddle=3),))):
            line.write(encode(Report(nonce, first, 30, 0, edges)))
        marks = [until(monitor, kind="report")[-1]["resent"] for _ in range(4)]
    assert marks == [False, True, False, False]


def test_each_kind_of_damage_is_named():
    sound = encode(Report(1, 0, 30, 0))
    causes = {
        sound.replace(b"\x1e", b"\x1f"): "its CRC is d3 ae b0 89, and should be 63 87 d0 b4",
        b"\0\x09abc\0": "it is not COBS",
        b"\0\x03ab\0": "too short",
        frame(b"\x02short"): "body of 6 bytes is no message of kind 02",
        b"Hello, world! " * 5: "no zero ends it",
        sound[1:]: "no zero starts it",
    }
    with own_unit("--json") as (line, monitor, _):
        for data, cause in causes.items():
            line.write(data)
            shown = until(monitor, kind="damaged")[-1]
            assert (shown["from"], shown["damaged"]) == ("unit", True)
            assert cause in shown["cause"]


def test_a_unit_that_will_not_shake_hands_is_shown_in_words_before_the_refusal():
    with own_unit() as (line, monitor, nonce):
        line.write(b"ready\r\n\0\x1b[2J" + encode(OtherHello(2, (2, 1, 0))) + b"bye")
        shown = [text.partition(" s  ")[2] for text in monitor.stdout.read().splitlines()]
        assert monitor.wait(PATIENCE_S) == 1
    assert f"host  connect  nonce={nonce:08x} protocol=1 paddles=8" in shown
    assert [text for text in shown if text.startswith("unit")][-4:] == [
        r"unit  DAMAGED  it is not COBS: 'ready\r\n'",
        "unit  DAMAGED  it is not COBS: 1b 5b 32 4a",
        "unit  hello    protocol=2 firmware=2.1.0",
        "unit  DAMAGED  no zero ends it: 'bye'",
    ]
