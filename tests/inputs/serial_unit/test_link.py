"""The pure link, against made-up devices and a recording of a real conversation."""

import json
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from slaptable.inputs.events import Edge, Held, Horizon, Lost, Status, Tone
from slaptable.inputs.serial_unit.frames import Decoder, encode
from slaptable.inputs.serial_unit.link import TICK_US, Link
from slaptable.inputs.serial_unit.messages import (
    FIRMWARE,
    Ack,
    BoardKind,
    Command,
    Connect,
    Hardware,
    Hello,
    OtherHello,
    RawEdge,
    Report,
)
from slaptable.sim import Noise
from slaptable.sim.board import SimulatedBoard
from tests.support.virtual_link import VirtualLink

RECORDING = Path(__file__).parents[2] / "fixtures/firmware-1.1.json"
UNO = Hardware(BoardKind.UNO, 4_000)


class Script:
    """A link whose other end is the test."""

    def __init__(self):
        self.link, self.now_us = Link(Random(0)), 0
        self.link.open("COM3", 0)

    def hear(self, *messages, after_us=1_000):
        self.now_us += after_us
        return self.link.receive(b"".join(map(encode, messages)), self.now_us)

    def connect(self, firmware=FIRMWARE, hardware=UNO):
        self.hear(Hello(firmware))
        (connect,) = Decoder().feed(self.link.to_send())
        self.hear(Hello(firmware, nonce=connect.nonce, hardware=hardware))
        return connect.nonce

    def wait(self, for_us, noise=b""):
        events = []
        for _ in range(for_us // TICK_US):
            self.now_us += TICK_US
            events += self.link.receive(noise, self.now_us)
        return events


def test_it_stays_silent_while_a_bootloader_may_be_listening():
    cable = VirtualLink(SimulatedBoard(boot_us=1_500_000))
    cable.run(1_500_000)
    assert cable.bytes_out == 0
    cable.run(20_000)
    assert cable.link.phase == "ready"


def test_a_unit_is_asked_to_light_only_the_lamps_that_it_has():
    script = Script()
    script.link.light(frozenset({2, 8}))
    session = script.connect()
    assert script.link.to_send() == encode(Command(session, 0, frozenset({2})))


def test_a_running_unit_is_asked_for_all_eight_paddles_at_once():
    script = Script()
    script.hear(Report(1, 0, 0, 0))
    (connect,) = Decoder().feed(script.link.to_send())
    assert connect.paddles == 8


@pytest.mark.parametrize("firmware", [(0, 1, 0), (7, 0, 0)])
def test_another_makers_unit_may_have_any_version(firmware):
    script = Script()
    script.connect(firmware)
    assert script.link.phase == "ready"


def test_a_unit_that_does_not_say_what_board_it_is_gets_no_session():
    script = Script()
    script.connect(hardware=None)
    (status,) = script.wait(2_000_000)
    assert status.state == "failed"


def test_old_firmware_that_drops_the_connect_is_named_with_a_remedy():
    (status,) = Script().wait(2_125_000, encode(Hello((1, 0, 0))))
    assert (status.state, status.firmware) == ("failed", "1.0.0")
    assert "old firmware (1.0.0), and does not connect. Run `slaptable flash`" in status.message


@pytest.mark.parametrize("hello", [Hello(FIRMWARE), Hello((1, 2, 0), overflowed=True)])
def test_firmware_is_not_called_old_when_a_sketch_may_be_at_fault(hello):
    """`flash` overwrites a board without asking if its status has a version."""
    (status,) = Script().wait(2_125_000, encode(hello))
    assert (status.state, status.firmware) == ("failed", None)


def test_it_asks_for_a_hello_after_two_seconds():
    script = Script()
    script.wait(1_875_000)
    assert script.link.to_send() == b""
    script.wait(125_000)
    assert [type(message) for message in Decoder().feed(script.link.to_send())] == [Connect]


def test_it_takes_over_a_running_board_without_its_old_presses():
    cable = VirtualLink(SimulatedBoard()).connect()
    cable.link.close()
    cable.tap(3)
    cable.run(500_000)
    cable.link = Link(Random(1))
    cable.link.open("the cable", cable.now_us)
    cable.run(200_000)
    cable.tap(4)
    cable.run(200_000)
    assert [press.paddle for press in cable.presses] == [4]


@pytest.mark.parametrize(
    ("noise", "problem"),
    [
        (b"", "does not answer"),
        (b"ok T:21.3 /0.0\n", "is not a Slaptable unit"),
        (encode(Connect(5)), "is not a Slaptable unit"),  # a loopback plug
    ],
)
def test_a_foreign_device_is_named_with_a_remedy(noise, problem):
    (status,) = Script().wait(5_000_000, noise)
    assert (status.state, status.firmware) == ("failed", None)
    assert f"COM3 {problem}" in status.message
    assert "slaptable flash" in status.message


def test_another_protocol_is_named_with_a_remedy():
    (status,) = Script().hear(OtherHello(2, (2, 1, 0)))
    assert (status.state, status.firmware) == ("failed", "2.1.0")
    assert "speaks protocol 2, and this Slaptable speaks 1. Upgrade Slaptable" in status.message


def test_a_silent_line_is_lost_within_a_second():
    script = Script()
    script.connect()
    assert script.wait(625_000) == []
    assert script.wait(125_000)[0] == Lost("unplugged")


def test_a_host_that_was_stalled_does_not_blame_the_unit():
    script = Script()
    session = script.connect()
    assert script.hear(after_us=20_000_000) == []
    press, _ = script.hear(Report(session, 0, 900, 0, (RawEdge(1, True, 300),)))
    assert press == Edge(1, True, 300)


def test_a_horizon_that_follows_a_missing_report_is_not_believed():
    script = Script()
    session = script.connect()
    assert script.hear(Report(session, 1, 80_000, 0)) == []


def test_times_and_edge_numbers_never_wrap():
    script = Script()
    session = script.connect()
    for number in range(0, 70_000, 4):  # 19 hours
        time_us = number * 1_000_000
        edges = (RawEdge(1, True, time_us % 2**32),) * 4
        report = Report(session, number % 2**16, (time_us + 1) % 2**32, 0, edges)
        events = script.hear(report, after_us=4_000_000)
        assert events[:4] == [Edge(1, True, time_us)] * 4


def test_a_host_that_slept_through_half_the_clock_starts_again():
    script = Script()
    session = script.connect()
    assert script.hear(Report(session, 0, 3_000_000_000, 0))[0] == Lost("reset")


@pytest.mark.parametrize("drift", [-0.005, 0, 0.005])
@pytest.mark.parametrize("batch_us", [4_001, 15_991])
def test_the_clock_fit_follows_a_resonator_through_usb_batching(drift, batch_us):
    noise = Noise(batch_us=batch_us, stall=0.2, stall_us=100_000)
    cable = VirtualLink(SimulatedBoard(drift), noise=noise).connect()
    cable.run(15_000_000)
    for _ in range(10):
        true_us = cable.now_us
        cable.tap(1)
        cable.run(7_000_000)
        press, horizon = cable.presses[-1], cable.of(Horizon)[-1]
        table_us = horizon.table_us - (horizon.time_us - press.time_us) / (1 + drift)
        assert 0 < table_us - true_us < 4_000  # a report is 1.6 ms long


def test_impossible_lamps_and_tones_do_no_harm():
    cable = VirtualLink(SimulatedBoard()).connect()
    cable.link.light(frozenset({-1, 0, 3, 9}))
    cable.link.play([Tone(10**6, 10), Tone(-5, -5), *[Tone(440, 10**9)] * 5])
    cable.run(50_000)
    assert (cable.board.lamps, cable.board.pitch_hz) == ({3}, 440)


def test_it_reads_the_recording_of_firmware_1_1():
    recording = json.loads(RECORDING.read_text())
    nonces = iter(recording["nonces"])
    link = Link(SimpleNamespace(randrange=lambda *_: next(nonces)))
    events = link.open("the cable", 0)
    for time_us, sender, data in recording["line"]:
        if sender == "unit":
            events += link.receive(bytes.fromhex(data), time_us)

    def of(kind):
        return [event for event in events if isinstance(event, kind)]

    assert [[edge.paddle, edge.down] for edge in of(Edge)] == recording["edges"]
    slap = [edge for edge in of(Edge) if edge.down][:8]
    first_us = min(press.time_us for press in slap)
    offsets_us = {str(press.paddle): press.time_us - first_us for press in slap}
    assert offsets_us == recording["slap_offsets_us"]
    assert of(Lost) == [Lost("reset")]
    assert of(Held) == [Held({8})]
    ready = of(Status)[-1]
    assert (ready.firmware, ready.paddles, ready.board) == ("1.1.0", 8, "Raspberry Pi Pico")


def test_it_reads_the_recorded_host_too():
    line = json.loads(RECORDING.read_text())["line"]
    said = b"".join(bytes.fromhex(data) for _, sender, data in line if sender == "host")
    messages = Decoder().feed(said)
    assert {type(message) for message in messages} == {Connect, Ack, Command}
    assert b"".join(map(encode, messages)) == said
