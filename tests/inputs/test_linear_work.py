"""Ten times the edges take about ten times the work, whatever their shape."""

from dataclasses import replace

import pytest

from slaptable.cli.judge import judge
from slaptable.cli.replay import replay
from slaptable.inputs.events import NEXT, UNIT, Edge, Horizon, Lost
from slaptable.inputs.presses import Listening, Presses
from slaptable.inputs.sources import OLDEST_TAP_US
from slaptable_engine.referee import Lineup, Referee
from tests.support.recording import written
from tests.support.trace_shapes import SEATS, SHAPES, lines_run, shaped

FEW_ROWS = 24
MOST_GROWTH = 13
BUTTON, BUTTONS_SEAT, PHONES_SEAT = "button", 7, 8
PADDLES = {UNIT: {seat: seat for seat in SEATS}}
EVERYBODY = frozenset({*SEATS, BUTTONS_SEAT, PHONES_SEAT})
MIXED = PADDLES | {BUTTON: {1: BUTTONS_SEAT}}
TABLES = {
    "paddles": Listening(Lineup(frozenset(SEATS), 1), PADDLES, chords=True),
    "mixed": Listening(Lineup(EVERYBODY, 1), MIXED, OLDEST_TAP_US, table_plays=True),
    "race": Listening(Lineup(EVERYBODY, race=True), MIXED, OLDEST_TAP_US),
}


def growth(work, shape, prepare=list):
    few, many = (prepare(shaped(shape, rows)) for rows in (FEW_ROWS, 10 * FEW_ROWS))
    work(few)  # This fills the caches, which would flatter the longer run.
    return lines_run(work, many) / lines_run(work, few)


def files_in(folder):
    return lambda rows: written(folder, rows).rename(folder / f"{len(rows)}.csv")


def a_tables_round(presses, now_us):
    while presses.settle(now_us):
        pass
    shown = presses.state, presses.pressed, presses.stuck, presses.restless, presses.in_contest
    return shown, presses.wake_us(now_us), presses.to_hurry(now_us)


def hear_live(listening, rows):
    """The button's horizon stands still until the end, while the turn moves and a phone taps."""
    presses = Presses()
    for source in listening.seats:
        presses.hear(source, Horizon(0, 0), 0)
    presses.listen(listening, 0)
    for index, (time_us, paddle, edge, uncertainty_us) in enumerate(rows):
        if edge == "lost":
            presses.hear(UNIT, Lost("reset"), time_us)
        else:
            presses.hear(UNIT, Edge(paddle, edge == "down", time_us, uncertainty_us), time_us)
        presses.hear(UNIT, Horizon(time_us, time_us), time_us)
        if listening.tap_delay_us and index % 4 == 0:
            presses.tap(PHONES_SEAT, time_us, 1_000, time_us)
            lineup = replace(listening.lineup, current=index % 3 + 1)
            presses.listen(replace(listening, lineup=lineup), time_us)
        a_tables_round(presses, time_us)
    end_us = time_us + 60_000_000
    for source in listening.seats:
        presses.hear(source, Horizon(end_us, end_us), end_us)
    a_tables_round(presses, end_us)


@pytest.mark.parametrize("shape", SHAPES)
def test_judge(tmp_path, shape):
    assert growth(lambda path: judge(path, 6, 1), shape, files_in(tmp_path)) < MOST_GROWTH


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("table", TABLES)
def test_live_presses(table, shape):
    assert growth(lambda rows: hear_live(TABLES[table], rows), shape) < MOST_GROWTH


@pytest.mark.parametrize("race", [False, True])
def test_the_public_referee(race):
    def referee_all(rows):
        referee = Referee(Lineup(frozenset(SEATS), race=race))
        for time_us, seat, edge, _ in rows:
            (referee.press if edge == "down" else referee.release)(seat, time_us)

    assert max(growth(referee_all, shape) for shape in SHAPES) < MOST_GROWTH


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_replay(tmp_path, shape):
    assert growth(lambda path: replay(path, 6), shape, files_in(tmp_path)) < MOST_GROWTH


@pytest.mark.parametrize("stuck", [NEXT, 1])
def test_a_played_silence_costs_little_though_a_switch_is_stuck(slaptable_table, tmp_path, stuck):
    def work(silence_s):
        rows = [(0, stuck, "down"), (silence_s * 1_000_000, stuck, "up")]
        return lines_run(slaptable_table.play, written(tmp_path, rows))

    slaptable_table.seat("Ana", "Ben")
    slaptable_table.start("free-referee")
    assert work(100) < 2 * work(10)
