import json
import os
import signal
from contextlib import closing

import pytest

from tests.support import units
from tests.support.cli import running, slaptable
from tests.support.daemon import PATIENCE_S


def await_line(stream, words):
    assert any(words in line for line in stream)


def test_what_it_shows_and_records_can_be_judged(tmp_path):
    record = tmp_path / "table.csv"
    record.write_text("last week's\n")
    reading, writing = os.pipe()
    with (
        closing(units.on_pty("simulated", tmp_path, resets_on_open=False)) as unit,
        os.fdopen(reading) as said,
        os.fdopen(writing, "w") as stderr,
        running(
            "monitor", "--port", unit.port, "--json", "--record", record, stderr=stderr
        ) as monitor,
    ):
        stderr.close()  # so that what is said ends when the monitor does
        await_line(said, "Listening")
        unit.slap({1: 0, 3: 20, 2: 5_000})
        shown = [json.loads(monitor.stdout.readline()) for _ in range(6)]
        unit.press(4)
        assert json.loads(monitor.stdout.readline())["paddle"] == 4
        unit.reset()
        await_line(said, "Presses may be missing")
        await_line(said, "Already down: paddle 4")
        monitor.send_signal(signal.SIGINT)
        assert (monitor.stdout.read(), monitor.wait(PATIENCE_S)) == ("", 0)

    start_us = shown[0]["time_us"]
    assert shown[:3] == [
        {"paddle": paddle, "edge": "down", "time_us": start_us + offset_us}
        for paddle, offset_us in ((1, 0), (3, 20), (2, 5_000))
    ]
    lines = record.read_text().splitlines()
    assert lines[:2] == ["time_us,paddle,edge,uncertainty_us", f"{start_us},1,down,0"]
    assert [line.partition(",")[2] for line in lines[8:]] == ["0,lost,0", "0,lost,0", "4,down,0"]
    verdicts = slaptable("judge", record, "--players", 3, "--current", 1, "--json").stdout
    assert json.loads(verdicts) == {"kind": "slap", "order": [1, 3, 2], "last": [2]}


def test_it_stops_by_itself_after_so_many_seconds():
    result = slaptable("monitor", "--port", "sim://slaps", "--seconds", 2.4)
    assert result.returncode == 0
    assert result.stdout.splitlines()[0].endswith("paddle 1  down")


def test_an_old_recording_is_kept_if_no_unit_answers(tmp_path):
    record = tmp_path / "table.csv"
    record.write_text("last week's\n")
    result = slaptable("monitor", "--port", "sim://absent", "--seconds", 1, "--record", record)
    assert (result.returncode, record.read_text()) == (1, "last week's\n")
    assert "Nothing is on sim://absent" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--port", "sin://"], 1, "Cannot use sin://"),
        (["--port", "sim://", "--seconds", 0], 2, "--seconds must be more than 0"),
        (["--port", "sim://", "--record", "no/such.csv"], 2, "no/such.csv: cannot record there"),
    ],
)
def test_a_failure_names_its_cause(arguments, status, message, tmp_path):
    result = slaptable("monitor", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (status, "")
    assert message in result.stderr.splitlines()[-1]
