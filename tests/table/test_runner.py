"""The table's thread, on a clock that jumps as it does over a suspension."""

from types import SimpleNamespace

import pytest

from slaptable.catalog import installed
from slaptable.errors import Stale
from slaptable.store.store import Store
from slaptable.table import gestures
from slaptable.table.actions import game_actions, seat_actions
from slaptable.table.loop import Loop
from slaptable.table.runner import Runner
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable.table.views.build import view_for
from tests.support.table import StandInUnit


@pytest.fixture
def time():
    """`web_behind_us` is for how long the web's thread has read nothing."""
    return SimpleNamespace(now_us=10**9, web_behind_us=0, asleep_us=0)


@pytest.fixture
def runner(tmp_path, time, monkeypatch):
    monkeypatch.setattr("slaptable.table.runner.asleep_us", lambda: time.asleep_us)
    with Store(tmp_path) as store:
        table = Table(store, installed().kinds, clock=lambda: time.now_us)
        for place in (1, 2, 3):
            seat_actions.change_place(table, place, {})
        game_actions.start(table, "hands-down", {})
        loop = Loop(table, StandInUnit())
        runner = Runner(loop, lambda _news: None, lambda: time.now_us - time.web_behind_us)
        runner.start()
        view(runner)
        yield runner
        runner.stop()


def view(runner):
    return runner.submit(lambda table: view_for(table, SCREEN)).result()


def tap_pass(runner):
    runner.submit_tap(lambda table: gestures.press_next(table, hold=False)).result()


def test_a_suspension_is_said_though_no_press_has_come(runner, time):
    time.now_us += 60_000_000
    assert "held up" in view(runner)["notice"].text


@pytest.mark.parametrize("clock", ["now_us", "asleep_us"], ids=["stopped", "asleep"])
@pytest.mark.parametrize(("after_us", "unread_us"), [(0, 0), (1_900_000, 0), (4_000_000,) * 2])
def test_a_tap_that_waited_through_a_suspension_does_nothing(
    runner, time, clock, after_us, unread_us
):
    vars(time)[clock] += 60_000_000
    view(runner)
    time.now_us += after_us
    time.web_behind_us = unread_us
    with pytest.raises(Stale, match="held up"):
        tap_pass(runner)
    assert "that tap did nothing" in view(runner)["notice"].text
    time.now_us += 2_000_000
    time.web_behind_us = 0
    tap_pass(runner)
    assert view(runner)["game"]["version"] == 1


def test_a_tap_outlives_a_short_stall(runner, time):
    time.now_us += 4_000_000
    tap_pass(runner)
    assert (view(runner)["game"]["version"], view(runner)["notice"]) == (1, None)
