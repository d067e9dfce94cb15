import json
import os
import signal
from contextlib import contextmanager

import pytest

from tests.support.cli import running, slaptable
from tests.support.daemon import Daemon
from tests.support.recording import close_finish, written
from tests.support.units import KINDS, board

SLAP = [
    (0, 1, "down"),
    (250, 3, "down"),
    (12_000, 2, "down"),
    (80_000, 1, "up"),
    (105_000, 1, "down"),
    (150_000, 3, "up"),
    (160_000, 2, "up"),
    (200_000, 1, "up"),
]


@contextmanager
def sim_unit(path, *flags):
    with running("sim-unit", path, *flags) as process:
        assert str(path) in process.stdout.readline()
        yield process


@pytest.mark.parametrize("kind", KINDS)
def test_a_host_hears_the_trace_as_it_was_recorded(tmp_path, kind):
    board(kind).close()  # which says so if the emulator is missing
    port, flags = tmp_path / "unit", ["--emulated"] * (kind == "emulated")
    with (
        sim_unit(port, "--play", written(tmp_path, SLAP), *flags),
        running("monitor", "--port", port, "--json", "--seconds", 60) as monitor,
    ):
        heard = [json.loads(monitor.stdout.readline()) for _ in SLAP]
    assert [(edge["paddle"], edge["edge"]) for edge in heard] == [row[1:] for row in SLAP]
    for edge, (time_us, _, direction) in zip(heard, SLAP, strict=True):
        error_us = 5 if direction == "down" else 2_500  # the firmware polls for releases
        assert edge["time_us"] - heard[0]["time_us"] == pytest.approx(time_us, abs=error_us)


def test_a_picos_paddles_and_a_presss_uncertainty_reach_the_host(tmp_path):
    port, copy = tmp_path / "unit", tmp_path / "copy.csv"
    with (
        sim_unit(port, "--play", written(tmp_path, [(0, 8, "down", 750)])),
        running("monitor", "--port", port, "--record", copy) as monitor,
    ):
        assert "paddle 8  down" in monitor.stdout.readline()
    assert copy.read_text().endswith(",8,down,750\n")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(0, 8, "down")], "it uses paddle 8, and this unit has 6"),
        (close_finish(9), "uncertainties"),
    ],
)
def test_the_emulated_uno_refuses_a_trace_that_it_cannot_report(tmp_path, rows, message):
    board("emulated").close()
    refused = slaptable(
        "sim-unit", tmp_path / "unit", "--emulated", "--play", written(tmp_path, rows)
    )
    assert (refused.returncode, message in refused.stderr) == (2, True)


def test_a_lost_row_voids_the_contest_at_a_table(tmp_path):
    port = tmp_path / "unit"
    with Daemon(tmp_path, "--port", port) as table:
        table.seat("Ana", "Ben")
        table.begin("hands-down")
        trace = written(tmp_path, [(1_500_000, 1, "down"), (1_800_000, 0, "lost")])
        with sim_unit(port, "--play", trace):
            view = table.wait_for(lambda view: view["notice"])
    assert (view["notice"]["kind"], view["game"]["state"]["contest"]) == ("void", None)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_removes_the_link(tmp_path, stop):
    port = tmp_path / "unit"
    port.symlink_to(tmp_path / "a pty that is gone")
    with sim_unit(port) as process:
        assert port.is_char_device()
        process.send_signal(stop)
        assert process.wait(60) == 0
    assert not os.path.lexists(port)


def test_a_file_at_the_path_is_left_alone(tmp_path):
    (notes := tmp_path / "notes").write_text("Ours")
    refused = slaptable("sim-unit", notes)
    assert (refused.returncode, notes.read_text()) == (2, "Ours")
    assert f"{notes}: it exists already" in refused.stderr


def test_a_bad_trace_is_refused_before_anything_is_linked(tmp_path):
    trace = written(tmp_path, [(0, 1, "sideways")])
    refused = slaptable("sim-unit", tmp_path / "unit", "--play", trace)
    assert (refused.returncode, os.path.lexists(tmp_path / "unit")) == (2, False)
    assert f"{trace}, line 2" in refused.stderr
