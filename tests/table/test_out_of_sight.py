"""Nobody loses a contest of a dealt game that they could not see."""

import pytest

from slaptable.table.seating.viewer import Viewer
from slaptable.table.table import Table
from tests.support.table import request


@pytest.fixture
def table(slaptable_table):
    """A bot is on turn, against Ana on a phone."""
    slaptable_table.change_place(1, bot="expert")
    slaptable_table.ana = slaptable_table.join("Ana")
    slaptable_table.start("hands-down-dealt")
    return slaptable_table


def report(table, in_sight):
    pages = {} if in_sight == "closed" else {Viewer.holding(table.ana).token_hash: in_sight}
    request(table, Table.see_pages, pages)


def wait_for(table, condition):
    for _ in range(500):
        if condition():
            return
        table.wait(20)
    raise AssertionError(table.state())


def test_a_program_that_never_reports_counts_as_watching(table):
    report(table, None)
    report(table, "closed")
    table.wait(10_000)
    assert table.verdicts()


@pytest.mark.parametrize("page", [False, "closed", "closed, and then a restart"])
def test_the_bots_wait_and_the_table_says_for_whom(table, page):
    report(table, True)
    report(table, page and "closed")
    if page and "restart" in page:
        table.restart()
    table.wait(10_000)
    assert (table.verdicts(), table.view()["waiting_for"]) == ([], [2])
    report(table, True)
    table.wait(900)
    assert (table.state()["lunge"], table.view()["waiting_for"]) == (None, [])
    table.wait(5000)
    assert table.verdicts()


def test_a_seat_that_is_changing_phones_is_waited_for(table):
    table.free_phone(2)
    table.wait(10_000)
    assert (table.verdicts(), table.view()["waiting_for"]) == ([], [2])


@pytest.mark.parametrize("stage", ["reaching", "landed"])
def test_looking_away_during_a_slap_voids_it(table, stage):
    report(table, True)
    wait_for(table, lambda: (table.state()["lunge"] or {}).get("stage") == stage)
    report(table, False)
    table.wait(10_000)
    assert (table.verdicts(), table.state()["lunge"]) == ([], None)


def test_whoever_has_pressed_cannot_void_the_contest_by_looking_away(table):
    report(table, True)
    wait_for(table, lambda: table.view()["referee"]["state"] == "armed")
    table.tap(table.ana)
    report(table, False)
    table.wait(10_000)
    assert len(table.verdicts()) == 1
    assert table.view()["waiting_for"] == [2]


@pytest.mark.parametrize("remedy", [{"bot": "casual"}, {"paddle": 2}], ids=str)
def test_a_bot_or_a_real_paddle_lets_the_game_go_on(table, remedy):
    report(table, False)
    table.wait(5000)
    table.change_place(2, **remedy)
    table.wait(10_000)
    assert table.verdicts()


def test_a_slap_that_the_bots_are_shown_too_late_is_void(table):
    table.change_place(2, paddle=2)
    wait_for(table, lambda: table.view()["referee"]["state"] == "armed")
    table.stall(600)
    table.pulse(2, 60, after_ms=1)
    table.wait(1500)
    assert (table.verdicts(), "held up" in table.view()["notice"]["text"]) == ([], True)
