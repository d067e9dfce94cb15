"""Whatever befalls a recording, what it has so far can be read."""

import resource
from contextlib import closing

import pytest

from slaptable.errors import Fault
from slaptable.inputs.events import Edge, Horizon
from slaptable.traces import trace
from slaptable.traces.recording import Recording

START = [Horizon(0, 0)]


def press(paddle):
    time_us = paddle * 1_000_000
    return [Edge(paddle, True, time_us), Horizon(time_us + 1, time_us + 1)]


def edges(path):
    return [(row.paddle, row.edge) for row in trace.read(path)]


def test_a_disk_that_fills_within_a_row_leaves_whole_rows_and_no_gap(tmp_path):
    path, usual = tmp_path / "game.csv", resource.getrlimit(resource.RLIMIT_FSIZE)
    with closing(Recording(path)) as recording:
        recording.hear([*START, *press(1)])
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 12, usual[1]))
        try:
            with pytest.raises(Fault, match="the disk is full"):
                recording.hear(press(2))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        recording.hear(press(3))
    assert edges(path) == [(1, "down")]


def test_two_tables_do_not_mix_their_rows(tmp_path):
    path = tmp_path / "game.csv"
    with closing(Recording(path, add=True)) as first:
        first.hear([*START, *press(1)])
        with closing(Recording(path, add=True)) as second:
            second.hear(START)
            with pytest.raises(Fault, match="something else has written"):
                first.hear(press(2))
            second.hear(press(3))
    assert edges(path) == [(1, "down"), (0, "restart"), (3, "down")]


def test_a_recording_whose_last_line_end_was_edited_away_is_added_to(tmp_path):
    path = tmp_path / "game.csv"
    path.write_text("time_us,paddle,edge,uncertainty_us\n500,1,down,0")
    with closing(Recording(path, add=True)) as recording:
        recording.hear([*START, *press(2)])
    assert edges(path) == [(1, "down"), (0, "restart"), (2, "down")]
