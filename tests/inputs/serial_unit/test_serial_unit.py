"""The shell around the link, in real time, on ptys and on fakes of what real ports do."""

import errno
import os
import termios
import threading
import tty
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import serial

from slaptable.inputs.events import Edge, Horizon, Lost, Status, Tone
from slaptable.inputs.serial_unit import ports
from slaptable.inputs.serial_unit.connection import SerialUnit
from slaptable.inputs.serial_unit.frames import encode
from slaptable.inputs.serial_unit.messages import OtherHello
from slaptable.sim import SimulatedUnit, protocol_sim
from tests.support import units
from tests.support.units import wait_until
from tests.support.usb_bus import PICO, UsbBus


class Host:
    def __init__(self, port, also=lambda batch: None):
        self.unit, self.events = SerialUnit(port), []
        self.unit.start(lambda batch: (self.events.extend(batch), also(batch)))

    def of(self, kind):
        return [event for event in list(self.events) if isinstance(event, kind)]

    def status(self, state):
        return wait_until(lambda: [at for at in self.of(Status)[-1:] if at.state == state])[0]


@pytest.fixture
def undo():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def host(undo):
    def start(*arguments):
        host = Host(*arguments)
        undo.callback(host.unit.stop)
        return host

    return start


@pytest.fixture
def simulated(undo):
    unit = SimulatedUnit()
    undo.callback(unit.close)
    return unit


@pytest.fixture
def pty(undo):
    near, far = os.openpty()
    tty.setraw(far)
    undo.callback(os.close, near)
    undo.callback(os.close, far)
    return SimpleNamespace(near=near, name=os.ttyname(far))


@pytest.mark.parametrize("kind", ["url", *units.KINDS])
def test_a_unit_is_heard_obeyed_unplugged_and_found_again(kind, host, undo, tmp_path):
    unit = SimulatedUnit() if kind == "url" else units.on_pty(kind, tmp_path)
    undo.callback(unit.close)
    table = host(unit.url if kind == "url" else unit.port)
    table.unit.light(frozenset({2}))
    wait_until(lambda: unit.lamps == {2} and table.unit.health().round_trip_us)
    table.unit.play([Tone(440, 60_000)])
    wait_until(lambda: abs(unit.pitch_hz - 440) < 5)
    unit.slap({1: 0, 2: 40})
    wait_until(lambda: len(table.of(Edge)) == 4)
    stamps_us = {edge.paddle: edge.time_us for edge in table.of(Edge) if edge.down}
    assert stamps_us[2] - stamps_us[1] == pytest.approx(40, abs=5)

    unit.unplug()
    assert "Plug" in table.status("searching").message
    assert table.of(Lost)[-1] == Lost("unplugged")
    assert unit.lamps == set()
    unit.plug()
    wait_until(lambda: unit.lamps == {2})
    unit.tap(0)
    wait_until(lambda: len(table.of(Edge)) == 6)
    horizons_us = [horizon.time_us for horizon in table.of(Horizon)]
    assert horizons_us == sorted(horizons_us)

    table.unit.stop()
    wait_until(lambda: unit.lamps == set())


def test_quick_taps_of_one_paddle_are_each_heard(host, simulated):
    table = host(simulated.url)
    table.status("ready")
    for _ in range(3):
        simulated.press(1)
        simulated.release(1)
    wait_until(lambda: len(table.of(Edge)) == 6)


def test_a_pico_is_found_under_whichever_name_it_comes_back(host, undo, tmp_path, monkeypatch):
    usb = UsbBus(tmp_path).take_over(monkeypatch.setattr)
    table = host(None)
    assert "some only charge" in table.status("searching").message
    for _ in range(2):
        unit = SimulatedUnit()
        undo.callback(unit.close)
        usb.plug(unit.url, PICO, product="Slaptable")
        assert table.status("ready").port == unit.url
        usb.unplug(unit.url)
        unit.unplug()
        table.status("searching")


def test_a_unit_with_another_protocol_is_reported_and_let_go(host, pty):
    table = host(pty.name)
    table.status("connecting")
    os.write(pty.near, encode(OtherHello(0, (0, 9, 0))))
    assert "Run `slaptable flash`" in table.status("failed").message
    table.unit.stop()
    ports.open_port(pty.name).close()


def test_a_port_that_another_program_holds_is_taken_once_it_is_free(host, undo, tmp_path):
    unit = units.on_pty("simulated", tmp_path)
    undo.callback(unit.close)
    with serial.Serial(unit.port, exclusive=True):
        table = host(unit.port)
        assert "held by another program" in table.status("failed").message
    table.status("ready")


def test_a_port_without_permission_names_the_group(host, monkeypatch):
    def refuse(port):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(protocol_sim.Serial, "open", refuse)
    assert "usermod -aG dialout" in host("sim://").status("failed").message


def test_a_file_is_not_a_port(host, tmp_path):
    (tmp_path / "notes.txt").touch()
    assert "as a serial port" in host(str(tmp_path / "notes.txt")).status("failed").message


@pytest.mark.parametrize("refusal", [ValueError, NotImplementedError, AttributeError])
def test_it_asks_for_low_latency_and_does_without(refusal, monkeypatch):
    asked = []

    def refuse(port, wanted):
        asked.append(wanted)
        raise refusal

    monkeypatch.setattr(protocol_sim.Serial, "set_low_latency_mode", refuse, raising=False)
    with ports.open_port("sim://") as port:
        assert (asked, port.baudrate) == ([True], 115_200)


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("read", OSError(errno.EIO, "Input/output error")),
        ("read", termios.error(errno.EIO, "Input/output error")),
        ("write", serial.SerialTimeoutException("Write timeout")),
    ],
)
def test_every_way_that_a_port_dies_is_a_loss(call, error, host, simulated, monkeypatch):
    def die(*_):
        raise error

    table = host(simulated.url)
    table.status("ready")
    with monkeypatch.context() as patch:
        patch.setattr(protocol_sim.Serial, call, die)
        table.unit.light(frozenset({1}))
        assert wait_until(lambda: table.of(Lost)) == [Lost("unplugged")]
    wait_until(lambda: simulated.lamps == {1})


def test_a_port_that_takes_no_bytes_times_out(pty):
    with ports.open_port(pty.name) as port, pytest.raises(serial.SerialTimeoutException):
        port.write(bytes(1_000_000))


def test_a_host_that_stalls_for_a_second_loses_nothing(host, undo, tmp_path):
    unit = units.on_pty("simulated", tmp_path)
    undo.callback(unit.close)

    def stall_at_next(batch):
        if any(isinstance(event, Edge) and event.paddle == 0 and event.down for event in batch):
            threading.Event().wait(1.2)

    table = host(unit.port, stall_at_next)
    wait_until(lambda: table.unit.health().round_trip_us)
    unit.slap({0: 0, 1: 300_000, 2: 600_000})
    wait_until(lambda: len(table.of(Edge)) == 6)
    assert table.of(Lost) == []


def test_a_line_that_takes_no_bytes_holds_up_no_caller(host, simulated, undo, monkeypatch):
    is_stuck, may_go_on = threading.Event(), threading.Event()
    table = host(simulated.url)
    undo.callback(may_go_on.set)
    wait_until(lambda: table.unit.health().round_trip_us)
    monkeypatch.setattr(protocol_sim.Serial, "write", lambda *_: is_stuck.set() or may_go_on.wait())
    table.unit.light(frozenset({1}))
    wait_until(is_stuck.is_set)
    table.unit.light(frozenset({2}))
    table.unit.hurry()


def test_a_listener_that_fails_does_not_end_the_link(host, simulated, caplog):
    table = host(simulated.url, lambda batch: 1 / 0)
    table.status("ready")
    simulated.tap(1)
    wait_until(lambda: len(table.of(Edge)) == 2)
    assert "ZeroDivisionError" in caplog.text
