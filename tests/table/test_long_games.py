"""A game is played again a slice at a time, and the table carries on between the slices."""

import pytest

from slaptable.errors import Missing, Stale
from slaptable.table.actions import game_actions, people_actions, seat_actions
from slaptable.table.runner import answering
from tests.support.table import inside

ENTRIES = 12


@pytest.fixture
def table(slaptable_table):
    """Game 1 is a long quiz that is put aside, and game 2 is on the table."""
    table = slaptable_table
    table.seat("Ana", "Ben")
    table.start("quiz")
    for number in range(ENTRIES):
        adjust(table, -1 if number % 2 else 1)
    table.start("free-referee")
    return table


@pytest.fixture
def begin(table, monkeypatch):
    """Makes a request, and returns its future. From then on, a slice is one entry."""

    def begin(request, *arguments):
        monkeypatch.setattr("slaptable.chores._SLICE_US", 0)
        answer, job = answering(lambda real: request(real, *arguments))
        table._run([], job)
        return answer

    return begin


def adjust(table, by):
    table.act({"type": "adjust", "team": 1, "by": by})


def teams(table):
    return [(team["name"], team["score"]) for team in table.state()["teams"]]


def rename(table, begin, name):
    return begin(people_actions.rename, table.view()["seats"][0]["person"], name)


def test_the_game_on_the_table_goes_on_while_another_is_being_resumed(table, begin):
    resumed = begin(game_actions.resume, 1)
    assert table.act({"type": "spotlight", "on": "first"}) == 1
    assert not resumed.done()
    table.wait(100)
    assert resumed.result(0) is None
    assert (table.view()["game"]["id"], table.view()["game"]["version"]) == (1, ENTRIES)


def test_a_game_that_is_started_meanwhile_stays_on_the_table(table, begin):
    resumed = begin(game_actions.resume, 1)
    table.start("hands-down")
    table.wait(100)
    assert isinstance(resumed.exception(0), Stale)
    assert table.view()["game"]["kind"] == "hands-down"


def test_a_game_that_is_binned_meanwhile_is_not_resumed(table, begin):
    resumed = begin(game_actions.resume, 1)
    inside(table).store.games.set_removed(1, True)
    table.wait(100)
    assert isinstance(resumed.exception(0), Missing)
    assert (table.view()["game"]["id"], table.view()["notice"]) == (2, None)


def test_the_screen_is_told_of_a_failure_that_no_request_waits_for(table, monkeypatch):
    monkeypatch.setattr("slaptable.chores._SLICE_US", 0)
    game_actions.resume(inside(table), 1)
    inside(table).store.games.set_removed(1, True)
    table.wait(100)
    assert table.view()["notice"]["text"] == "There is no game 1."


def test_a_resumed_game_is_never_shown_under_an_old_name(table, begin):
    resumed = begin(game_actions.resume, 1)
    renamed = rename(table, begin, "Anna")
    table.events.clear()
    table.wait(100)
    assert (resumed.result(0), renamed.result(0)) == (None, None)
    (scores,) = (event for event in table.events if event["type"] == "score")
    assert [side["name"] for side in scores["sides"]] == ["Anna", "Ben"]


def test_moves_and_renamings_that_come_during_a_renaming_are_kept(table, begin):
    table.resume(1)
    first = rename(table, begin, "Anna")
    adjust(table, 1)
    second = rename(table, begin, "Annie")
    assert (first.done(), teams(table)) == (False, [("Ana", 1), ("Ben", 0)])
    table.wait(100)
    assert (first.result(0), second.result(0)) == (None, None)
    assert teams(table) == [("Annie", 1), ("Ben", 0)]
    table.act({"type": "undo"})
    table.restart()
    assert teams(table) == [("Annie", 0), ("Ben", 0)]


def test_somebody_may_join_during_a_renaming(table, begin):
    table.resume(1)
    renamed = rename(table, begin, "Anna")
    joined = begin(seat_actions.change_place, 3, {"name": "Cy"})
    table.wait(100)
    assert (renamed.result(0), joined.result(0)) == (None, None)
    assert teams(table) == [("Anna", 0), ("Ben", 0), ("Cy", 0)]
