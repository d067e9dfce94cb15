import json
import os
import signal
import socket

import httpx
import pytest

from tests.support.cli import running, slaptable
from tests.support.daemon import PATIENCE_S, Daemon
from tests.support.programs import FakePrograms
from tests.support.units import wait_until


def test_ctrl_c_stops_the_table_tidily(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.seat("Ana")
        daemon.process.send_signal(signal.SIGINT)
        assert daemon.process.wait(PATIENCE_S) == 0
        assert "Every move is saved" in daemon.process.stdout.read()
    assert not (tmp_path / "slaptable.db-wal").exists()


def test_sigterm_leaves_every_game_in_the_database_itself(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.seat("Ana")
        daemon.process.terminate()
        assert daemon.process.wait(PATIENCE_S) == 0
    assert not (tmp_path / "slaptable.db-wal").exists()


def test_a_program_learns_the_chosen_port_from_json(tmp_path):
    flags = ("--no-browser", "--json", "--http-port", "0", "--data", tmp_path)
    with running("serve", *flags) as table:
        ready = json.loads(table.stdout.readline())
        health = httpx.get(f"http://127.0.0.1:{ready['port']}/api/health", trust_env=False)
        table.terminate()
        assert table.stdout.read() == ""
    assert (health.status_code, ready["url"]) == (200, f"http://localhost:{ready['port']}")


def test_the_table_is_opened_in_the_users_browser(tmp_path, monkeypatch):
    programs = FakePrograms(tmp_path / "bin", monkeypatch)
    programs.add("browser")
    desktop = os.environ | {"DISPLAY": ":0", "BROWSER": "browser"}
    with running("serve", "--json", "--http-port", 0, "--data", tmp_path, env=desktop) as table:
        url = json.loads(table.stdout.readline())["url"]
        assert wait_until(lambda: programs.calls) == [f"browser {url}"]


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = slaptable("serve", "--no-browser", "--data", tmp_path, "--http-port", port)
    assert result.returncode == 1
    assert result.stderr == (
        f"slaptable: Port {port} is in use, perhaps by a table that is running already. "
        "Choose another with --http-port.\n"
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--sim", "--port", "x"], "Give one of them"),
        (["--emulated"], "Give --sim too"),
        (["--allow-host", "table.test"], "Give --lan too"),
        (["--pace", "nan"], "--pace"),
    ],
)
def test_senseless_flags_are_refused_before_anything_is_written(tmp_path, flags, cause):
    result = slaptable("serve", "--data", tmp_path / "data", *flags)
    assert result.returncode == 2
    assert cause in result.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("compiler", "cause"),
    [(None, "'cc'"), ("b.c:7: fatal error: simavr/avr.h: No such file\n7 | #include", "avr.h")],
)
def test_without_the_emulator_one_line_says_what_to_install(tmp_path, compiler, cause):
    if compiler:
        (tmp_path / "cc").write_text(f"#!/bin/sh\necho '{compiler}' >&2; exit 1")
        (tmp_path / "cc").chmod(0o755)
    flags, environment = ["--data", tmp_path / "data"], os.environ | {"PATH": str(tmp_path)}
    result = slaptable("serve", "--sim", "--emulated", *flags, env=environment)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout, cause in line) == (1, "", True)
    assert "sudo apt install gcc libsimavr-dev" in line
    assert not (tmp_path / "data").exists()
