"""What goes wrong in flashing, with a stand-in for avrdude. tests/cli has the real one."""

import errno
import os
import subprocess
import sys
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest
import serial
from typer import Typer
from typer.testing import CliRunner

from slaptable.cli.flash import flash as flash_command
from slaptable.errors import Fault
from slaptable.inputs.events import Status
from slaptable.inputs.serial_unit import flashing, ports, wrong_clock
from slaptable.inputs.serial_unit.flashing import flash_board
from slaptable.inputs.serial_unit.known_boards import KnownBoards
from slaptable_engine import BadInput
from tests.support.programs import FakePrograms
from tests.support.usb_bus import UNO, UsbBus

OURS = Status("ready", "Ready.", firmware="1.1.0")
SILENT = Status("failed", "The device does not answer.")
NO_ANSWER = "echo 'avrdude error: programmer is not responding'; echo avrdude done.; exit 1"
BROKEN_OFF_IN_8 = """case "$*" in *" -v "*) echo 'Device signature = 1E 95 0F (ATmega328P)';; esac
echo 'Error: not in sync'; exit 1"""


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    programs = FakePrograms(tmp_path / "bin", monkeypatch)
    programs.add("avrdude")
    return programs


@pytest.fixture(autouse=True)
def bus(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return UsbBus(tmp_path).take_over(monkeypatch.setattr)


@pytest.fixture
def port(bus):
    """Plugs in the only board, and gives its port."""
    near, far = os.openpty()
    name = os.ttyname(far)
    yield bus.plug(name, UNO)
    os.close(near)
    os.close(far)


def answer_greetings(monkeypatch, *statuses):
    answers = iter(statuses)
    monkeypatch.setattr(flashing, "greet", lambda _port, _known: next(answers))


@pytest.fixture
def flash(monkeypatch):
    def flash(before=SILENT, after=OURS, may_overwrite=True):
        answer_greetings(monkeypatch, before, after)
        owner = SimpleNamespace(vouches_for=bool, may_overwrite=lambda _port: may_overwrite)
        flash_board(None, KnownBoards(), owner, print)

    return flash


def tried(programs, flag):
    return [call.split()[call.split().index(flag) + 1] for call in programs.calls]


def test_the_old_nano_bootloader_is_tried_second(flash, port, programs):
    programs.add("avrdude", f'case "$*" in *115200*) {NO_ANSWER};; esac')
    flash()
    assert tried(programs, "-b") == ["115200", "57600"]
    assert tried(programs, "-P") == [port, port]


@pytest.mark.parametrize("signature", ["0x1e9516 (probably m328pb)", "1E 95 16 (ATmega328PB)"])
def test_a_clone_is_known_by_either_way_that_avrdude_prints_it(flash, port, programs, signature):
    programs.add(
        "avrdude", f"[ $2 = m328pb ] || {{ echo 'Device signature = {signature}'; exit 1; }}"
    )
    flash()
    assert tried(programs, "-p") == ["m328p", "m328pb"]


def test_a_board_that_is_not_ours_is_left_alone_unless_allowed(flash, port, programs):
    with pytest.raises(Fault, match=r"left as it is\. `--yes`"):
        flash(may_overwrite=False)
    assert programs.calls == []


@pytest.mark.parametrize(("typed", "is_flashed"), [("y\n", True), ("\n", False), ("", False)])
def test_the_command_asks_and_only_a_yes_allows_it(port, programs, monkeypatch, typed, is_flashed):
    answer_greetings(monkeypatch, SILENT, OURS)
    monkeypatch.setattr("slaptable.cli.flash.unit_from_the_service", nullcontext)
    app = Typer()
    app.command()(flash_command)
    ran = CliRunner().invoke(app, ["--port", port], input=typed)
    assert "Overwrite it?" in ran.stdout
    assert (ran.exit_code == 0, bool(programs.calls)) == (is_flashed, is_flashed)


def test_a_sketch_on_the_library_is_somebodys_own_work(flash, port, programs):
    sketch = Status("ready", "Ready.", firmware="1.1.0", board="Arduino running the library")
    with pytest.raises(Fault, match="left as it is"):
        flash(before=sketch, may_overwrite=False)


@pytest.mark.parametrize("before", [OURS, Status("failed", "Protocol 9.", firmware="9.0.0")])
def test_our_board_needs_no_permission_whatever_its_protocol(flash, port, programs, before):
    flash(before=before, may_overwrite=False)
    assert len(programs.calls) == 1


def test_a_table_cannot_take_the_port_in_mid_flash(flash, port, programs):
    table = f"import serial; serial.Serial('{port}', exclusive=True)"
    programs.add("avrdude", f'"{sys.executable}" -c "{table}" 2>"$0.refusal"; exit 0')
    flash()
    assert "Could not exclusively lock" in (programs.folder / "avrdude.refusal").read_text()


@pytest.mark.parametrize(
    ("avrdude", "remedy"),
    [
        (NO_ANSWER, "No answer from a bootloader.*reset button.*programmer is not responding"),
        ("echo device signature = 0x1e9406; exit 1", "not an ATmega328.*--library"),
        ("echo device signature = 0x1e950f; exit 1", "Writing broke off.*shorter cable"),
        (BROKEN_OFF_IN_8, "Writing broke off.*not in sync"),
    ],
)
def test_avrdudes_failures_name_their_remedies(flash, port, programs, avrdude, remedy):
    programs.add("avrdude", avrdude)
    with pytest.raises(Fault, match=remedy):
        flash()


def test_a_write_is_no_success_without_a_hello(flash, port, monkeypatch):
    monkeypatch.setattr(wrong_clock, "diagnose", lambda _port: None)
    with pytest.raises(Fault, match=r"does not say hello.*slaptable doctor.*LGT8F328P"):
        flash(after=SILENT)


def test_no_avrdude(flash, port, programs):
    (programs.folder / "avrdude").unlink()
    with pytest.raises(Fault, match="install avrdude"):
        flash()


@pytest.mark.parametrize(
    ("boards", "error", "remedy"),
    [([], Fault, "No board found.*another cable"), (["/a", "/b"], BadInput, "/a, /b.*`--port`")],
)
def test_no_board_or_several(flash, bus, boards, error, remedy):
    for board in boards:
        bus.plug(board, UNO)
    with pytest.raises(error, match=remedy):
        flash()


def test_no_permission(flash, port, monkeypatch):
    def refuse(*_, **__):
        raise serial.SerialException(errno.EACCES, "Permission denied")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(Fault, match="usermod -aG dialout"):
        flash()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who holds a port")
def test_a_held_port_names_its_holder(flash, port, programs):
    with closing(ports.open_port(port)) as held:
        wait = [sys.executable, "-c", "import sys; sys.stdin.read()"]
        with (
            subprocess.Popen(wait, stdin=subprocess.PIPE, pass_fds=[held.fileno()]) as table,
            pytest.raises(Fault, match=rf"process {table.pid}\).*systemctl stop slaptable"),
        ):
            flash()
    assert programs.calls == []
