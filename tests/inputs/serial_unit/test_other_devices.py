"""A printer beside the unit, and programs that want the unit's port. In real time, on ptys."""

import errno
import fcntl
import json
import os
import struct
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
import serial
from typer import Exit

from slaptable.cli import boards
from slaptable.cli.doctor import doctor
from slaptable.cli.flash import flash
from slaptable.cli.monitor import monitor
from slaptable.errors import Fault
from slaptable.inputs.events import Lost
from slaptable.inputs.serial_unit import connection, holders, link, ports
from slaptable.inputs.serial_unit.connection import SerialUnit
from slaptable.inputs.serial_unit.watch import Watch, greet
from tests.support.daemon import Daemon, bearer
from tests.support.programs import FakePrograms
from tests.support.units import on_pty
from tests.support.usb_bus import CH340, Printer, UsbBus, program_with

TIOCGEXCL = 0x80045440
COMMANDS = {
    "doctor": lambda: doctor(paddles=0, as_json=True),
    "flash": lambda: flash(yes=True),
    "monitor": lambda: monitor(seconds=0.3),
}


@pytest.fixture
def undo():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def bus(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(link, "_BOOTLOADER_US", 100_000)
    monkeypatch.setattr(connection, "_SCAN_S", 0.05)
    return UsbBus(tmp_path).take_over(monkeypatch.setattr)


@pytest.fixture
def printer(bus, undo):
    printer = undo.enter_context(Printer())
    bus.plug(printer.port, CH340, "1-1")
    return printer


@pytest.fixture
def unit(bus, undo, tmp_path):
    unit = undo.enter_context(closing(on_pty("simulated", tmp_path)))
    unit.name = bus.plug(unit.port, CH340, "1-2")
    return unit


def say_at_the_terminal(monkeypatch, is_the_unit):
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda question, err: is_the_unit(question))


@pytest.mark.slow
def test_of_two_ch340s_the_table_opens_only_the_one_that_is_said_to_be_the_unit(
    bus, printer, unit, tmp_path
):
    def state_is(state):
        return table.wait_for(lambda view: view["unit"]["state"] == state)["unit"]

    with Daemon(tmp_path / "data", "--buttons", "browser", env=bus.environment()) as table:
        named = table.wait_for(lambda view: view["unit"]["question"])["unit"]["boards"]
        assert {board["port"] for board in named} == {printer.port, unit.name}
        yes = {"port": unit.name, "is_unit": True}
        by_a_seat = table.api.post("/api/unit/boards", json=yes, headers=bearer(table.join("Ana")))
        assert by_a_seat.status_code == 403
        assert table.api.post("/api/unit/boards", json=yes | {"port": "x"}).status_code == 404
        table.api.post("/api/unit/boards", json=yes).raise_for_status()
        assert state_is("ready")["port"] == unit.name

        bus.unplug(unit.name)
        unit.unplug()
        table.wait_for(lambda view: view["unit"]["boards"])
        unit.plug()
        name = bus.plug(unit.port, CH340, "1-2")
        assert state_is("ready")["port"] == name
        table.restart()
        assert state_is("ready")["port"] == name
    assert printer.is_untouched


@pytest.mark.parametrize("at_a_terminal", [False, True])
@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_opens_a_board_without_a_yes(
    command, at_a_terminal, printer, tmp_path, monkeypatch, capsys
):
    FakePrograms(tmp_path / "bin", monkeypatch).add("avrdude")
    if at_a_terminal:
        say_at_the_terminal(monkeypatch, lambda _question: False)
    with pytest.raises((Fault, Exit)) as refusal:
        COMMANDS[command]()
    said = str(refusal.value) + capsys.readouterr().out
    assert f"CH340 bridge on {printer.port}" in said
    assert "`--port" in said
    assert printer.is_untouched


def test_a_yes_to_the_doctor_holds_for_the_table(printer, unit, monkeypatch, capsys):
    say_at_the_terminal(monkeypatch, lambda question: f"{unit.name} " in question)
    COMMANDS["doctor"]()
    assert {at["level"] for at in json.loads(capsys.readouterr().out)["findings"]} == {"ok"}
    with Watch(SerialUnit(None, boards.known_here())) as table:
        assert (table.settle().state, table.status.port) == ("ready", unit.name)
    assert printer.is_untouched


def test_flash_with_yes_does_not_overwrite_a_printer_in_the_units_socket(
    bus, unit, undo, tmp_path, monkeypatch
):
    assert greet(unit.name, boards.known_here()).state == "ready"
    bus.unplug(unit.name)
    bus.plug(undo.enter_context(Printer()).port, CH340, "1-2")
    monkeypatch.setattr(link, "_GIVE_UP_US", 200_000)
    programs = FakePrograms(tmp_path / "bin", monkeypatch)
    programs.add("avrdude")
    with pytest.raises(Fault, match="left as it is"):
        COMMANDS["flash"]()
    assert programs.calls == []


def test_a_yes_opens_a_printer_once(printer, monkeypatch):
    monkeypatch.setattr(link, "_GIVE_UP_US", 200_000)
    with Watch(table := SerialUnit()) as watch:
        table.answer(watch.settle().boards[0].port, True)
        assert any(watch.status.state == "failed" for _ in watch.events(30))
        list(watch.events(0.3))
    assert printer.opens == 1


def test_a_port_that_another_program_has_open_is_never_opened_even_by_name(printer):
    with program_with(printer.port) as program:
        assert f"(process {program.pid})" in greet(printer.port).message
    assert printer.opens == 1


def test_nor_is_one_whose_holder_is_hidden_but_has_a_lock(printer):
    with serial.Serial(printer.port, exclusive=True):
        assert "held by another program" in greet(printer.port).message
    assert printer.opens == 1


@pytest.mark.parametrize(("pid", "is_held"), [(1, True), (2**22 + 1, False), ("x", False)])
def test_a_lock_file_counts_while_its_program_lives(tmp_path, pid, is_held):
    (tmp_path / "run/lock").mkdir(parents=True)
    (tmp_path / "run/lock/LCK..ttyUSB7").write_text(f"{pid:>10}\n")
    assert bool(holders.anybody("/dev/ttyUSB7", tmp_path)) == is_held


@pytest.mark.parametrize(("sharing", "barred"), [(False, 1), (True, 0)])
def test_the_kernel_is_told_to_keep_every_other_program_out(printer, monkeypatch, sharing, barred):
    monkeypatch.setattr(holders, "is_pty", lambda _port: False)
    with ports.open_port(printer.port, sharing) as port:
        assert struct.unpack("i", fcntl.ioctl(port.fileno(), TIOCGEXCL, bytes(4))) == (barred,)


def test_a_monitor_that_gets_in_is_named_and_the_unit_comes_back(unit):
    with Watch(SerialUnit(unit.port)) as watch:
        assert watch.settle().state == "ready"
        with program_with(unit.port, "while True: os.read(port, 99)") as program:
            assert next(at for at in watch.events(30) if isinstance(at, Lost)) == Lost("taken")
            assert any(watch.status.state == "failed" for _ in watch.events(30))
            assert f"(process {program.pid})" in watch.status.message
        assert any(watch.status.state == "ready" for _ in watch.events(30))


def test_one_that_is_hidden_is_known_by_the_bytes_that_it_takes(unit, monkeypatch):
    with Watch(SerialUnit(unit.port)) as watch:
        assert watch.settle().state == "ready"
        too_late = SimpleNamespace(**vars(os) | {"read": lambda *_: b""})
        monkeypatch.setattr(serial.serialposix, "os", too_late)
        assert next(at for at in watch.events(30) if isinstance(at, Lost)) == Lost("taken")
        assert any("held by another program" in watch.status.message for _ in watch.events(30))


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        (PermissionError(errno.EACCES, "Access is denied."), "COM3 is held by another program"),
        (FileNotFoundError(errno.ENOENT, "Der Pfad fehlt."), "Nothing is on COM3"),
    ],
)
def test_windows_is_understood_though_it_gives_no_errno(monkeypatch, cause, words):
    def refuse(name, *_, **__):
        raise serial.SerialException(f"could not open port {name!r}: {cause!r}")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert words in greet("COM3").message
