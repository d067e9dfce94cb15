import asyncio
import socket
import sys
import tempfile

import pytest

from slaptable.appliance import notify
from slaptable.progress import unseen
from tests.support.daemon import Daemon

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture
def systemd(request, monkeypatch):
    """Our own notify socket, in a short path or the abstract namespace."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener,
    ):
        address = f"{getattr(request, 'param', '')}{folder}/notify"
        listener.bind(address.replace("@", "\0"))
        listener.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", address)
        monkeypatch.setenv("WATCHDOG_USEC", "150000")
        monkeypatch.delenv("WATCHDOG_PID", raising=False)
        yield listener


def pings(systemd, *alive):
    asyncio.run(notify.keep_watchdog(iter(alive).__next__))
    notify.stopping()
    return list(iter(lambda: systemd.recv(100), b"STOPPING=1"))


def test_the_real_table_says_ready_keeps_the_watchdog_and_says_stopping(systemd, tmp_path):
    no_unit = ("--port", tmp_path / "no-unit")
    with Daemon(tmp_path, *no_unit) as daemon:
        assert systemd.recv(100).startswith(b"EXTEND_TIMEOUT_USEC=")  # The games have upgrades.
        assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        assert daemon.api.get("/api/health").status_code == 200
        daemon.process.terminate()
        assert set(iter(lambda: systemd.recv(100), b"STOPPING=1")) <= {b"WATCHDOG=1"}


def test_an_upgrade_asks_for_more_time_for_as_long_as_it_goes_on(systemd, monkeypatch):
    minutes = 0
    monkeypatch.setattr(notify, "now_us", lambda: minutes * 60_000_000)
    for _game in notify.extending_the_start(unseen)(range(5), "Upgrading"):
        minutes += 50
    notify.ready()
    asked = list(iter(lambda: systemd.recv(100), b"READY=1"))
    assert asked == [b"EXTEND_TIMEOUT_USEC=3600000000"] * 6


@pytest.mark.parametrize("systemd", ["", "@"], indirect=True)
def test_pings_end_when_the_table_is_no_longer_alive(systemd):
    assert pings(systemd, True, True, False) == [b"WATCHDOG=1"] * 2


@pytest.mark.parametrize(("name", "value"), [("WATCHDOG_USEC", ""), ("WATCHDOG_PID", "0")])
def test_no_pings_unless_this_process_is_watched(systemd, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert pings(systemd, True, False) == []


def test_a_missing_socket_is_logged_and_stops_nothing(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    notify.ready()
    assert "Could not tell systemd READY=1" in caplog.text
