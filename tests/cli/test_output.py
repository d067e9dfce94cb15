"""Commands whose output is closed, full or unread."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest
from websockets import ConnectionClosed
from websockets.sync.client import connect

from slaptable.paths import PORT_FILE
from slaptable.testing import VirtualTable
from tests.support.cli import SLAPTABLE
from tests.support.daemon import PATIENCE_S, Daemon
from tests.support.units import wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def closed():
    reading, writing = os.pipe()
    os.close(reading)
    yield {"stdout": writing}
    os.close(writing)


@pytest.fixture
def absent():
    return {"preexec_fn": lambda: os.close(1)}


@pytest.fixture
def unread():
    """A pipe that is full already, for the log too."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, b"x")
    os.set_blocking(writing, True)
    yield {"stdout": writing, "stderr": writing}
    os.close(reading)
    os.close(writing)


@contextmanager
def started(*arguments, **streams):
    streams = {"stderr": subprocess.PIPE} | streams
    with subprocess.Popen([*SLAPTABLE, *map(str, arguments)], text=True, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    """Its status and its complaints."""
    complaints = process.communicate(timeout=PATIENCE_S)[1]
    return process.returncode, complaints or ""


def serving(folder, **streams):
    return started("serve", "--lan", "--no-browser", "--http-port", 0, "--data", folder, **streams)


def port_of(folder):
    file = folder / PORT_FILE
    return wait_until(lambda: file.exists() and file.read_text())


def cause_a_traceback(port):
    """uvicorn logs one for text that is not UTF-8."""
    with connect(f"ws://127.0.0.1:{port}/api/socket", proxy=None) as socket:
        socket.send(b"\xff", text=True)
        with pytest.raises(ConnectionClosed):
            socket.recv(PATIENCE_S)


@pytest.mark.parametrize("output", ["closed", "absent", "unread"])
def test_the_table_serves_and_stops_tidily(tmp_path, output, request):
    with serving(tmp_path, **request.getfixturevalue(output)) as table:
        port = port_of(tmp_path)
        if output == "unread":
            cause_a_traceback(port)
        health = httpx.get(f"http://127.0.0.1:{port}/api/health", trust_env=False, timeout=30)
        table.send_signal(signal.SIGINT)
        assert (health.status_code, *ending(table)) == (200, 0, "")


def test_its_reader_may_leave_after_the_first_line(tmp_path):
    with serving(tmp_path, stdout=subprocess.PIPE) as table:
        assert "The table is at" in table.stdout.readline()
        table.stdout.close()
        table.terminate()
        assert (table.wait(PATIENCE_S), table.stderr.read()) == (0, "")


def test_a_table_that_cannot_start_ends_though_nobody_reads_why(tmp_path, unread):
    (tmp_path / "file").touch()
    with serving(tmp_path / "file", **unread) as table:
        assert table.wait(PATIENCE_S) == 1


def test_a_tables_last_words_are_not_lost(tmp_path):
    (tmp_path / "file").touch()
    with serving(tmp_path / "file") as table:
        status, complaint = ending(table)
    assert (status, str(tmp_path / "file") in complaint) == (1, True)


def test_callers_cannot_fill_the_log(tmp_path):
    with serving(tmp_path, stdout=subprocess.DEVNULL) as table:
        for _ in range(60):
            cause_a_traceback(port_of(tmp_path))
        table.terminate()
        _, log = ending(table)
    assert log.count("Invalid UTF-8") < 25
    assert "More like this are left out" in log


@pytest.mark.parametrize(
    ("command", "output"),
    [("rules", "closed"), ("export --json", "closed"), ("export --json", "absent")],
)
def test_a_command_ends_quietly(tmp_path, command, output, request):
    VirtualTable(tmp_path).close()
    data = ("--data", tmp_path) if "export" in command else ()
    with started(*command.split(), *data, **request.getfixturevalue(output)) as process:
        assert ending(process) == (0, "")


def test_a_command_with_work_to_do_finishes_it_and_keeps_its_status(tmp_path, closed):
    with started("doctor", "--port", tmp_path / "no-such-port", **closed) as process:
        assert ending(process) == (1, "")


def test_a_command_without_an_end_stops(tmp_path, closed):
    with Daemon(tmp_path) as daemon:
        daemon.seat("Ana", "Ben")
        daemon.begin("hands-down")
        with started("watch", "--http-port", daemon.port, **closed) as process:
            assert ending(process) == (0, "")


def test_a_full_disk_is_no_reader_leaving():
    with open("/dev/full", "w") as full, started("rules", stdout=full) as process:  # noqa: PTH123
        status, complaint = ending(process)
    assert status == 1
    assert complaint == "slaptable: The output cannot be written: No space left on device.\n"
