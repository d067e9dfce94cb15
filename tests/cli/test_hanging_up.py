"""Closing the terminal leaves the hardware at rest."""

import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from tests.support.button_daemon import ButtonDaemon
from tests.support.cli import SLAPTABLE, running
from tests.support.daemon import PATIENCE_S, Daemon
from tests.support.needs import program
from tests.support.units import on_pty, wait_until
from tests.support.usb_buttons import BUZZ

RED = 0x2C0

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")


@pytest.fixture
def unit(tmp_path):
    with closing(on_pty("simulated", tmp_path)) as unit:
        yield unit


def test_serve_puts_out_its_lamps_and_closes_its_store(unit, tmp_path):
    with Daemon(tmp_path, "--port", unit.port) as daemon:
        daemon.wait_for(lambda view: view["unit"]["state"] == "ready")
        daemon.seat("Ana")
        wait_until(lambda: unit.lamps == {1})
        daemon.process.send_signal(signal.SIGHUP)
        assert daemon.process.wait(PATIENCE_S) == 0
    wait_until(lambda: not unit.lamps)
    assert not (tmp_path / "slaptable.db-wal").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="evdev is Linux's")
def test_serve_puts_out_a_buzz_sets_lamps(tmp_path):
    with ButtonDaemon(tmp_path, BUZZ) as daemon:
        daemon.learn(1, RED)
        wait_until(lambda: daemon.device.lamps == {1})
        daemon.process.send_signal(signal.SIGHUP)
        daemon.process.wait(PATIENCE_S)
    assert daemon.device.lamps == set()


def test_monitor_ends_its_recording_and_exits_as_at_ctrl_c(unit, tmp_path):
    trace, errors = tmp_path / "trace.csv", tmp_path / "errors"
    flags = ("--port", unit.port, "--record", trace)
    with errors.open("w") as stderr, running("monitor", *flags, stderr=stderr) as monitor:
        wait_until(lambda: "Listening" in errors.read_text())
        unit.tap(2)
        assert "paddle 2" in monitor.stdout.readline()
        monitor.send_signal(signal.SIGHUP)
        assert monitor.wait(PATIENCE_S) == 0
    assert ",down," in trace.read_text()


@pytest.mark.slow
def test_doctor_puts_out_its_lamp_when_its_terminal_is_closed(unit, tmp_path):
    window, terminal = os.openpty()
    command = [program("setsid"), "--ctty", *SLAPTABLE, "doctor", "--port", unit.port]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    with subprocess.Popen(command, env=os.environ | home, **streams) as doctor:
        os.close(terminal)
        with os.fdopen(window, "rb", buffering=0) as shown:
            next(line for line in shown if b"Slap paddle 1" in line)
            wait_until(lambda: unit.lamps == {1})
        doctor.send_signal(signal.SIGHUP)  # as the shell does too
    wait_until(lambda: not unit.lamps)


@pytest.mark.slow
def test_under_nohup_the_table_plays_on(tmp_path):
    def as_nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with Daemon(tmp_path, "--sim", preexec_fn=as_nohup) as daemon:
        daemon.process.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            daemon.process.wait(1)
        daemon.seat("Ana")
