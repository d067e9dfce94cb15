"""A view only reads the table, and every change reaches the screen without being reported."""

from contextlib import suppress
from random import Random

import pytest

from slaptable.errors import Refusal
from slaptable.table.loop import Loop
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable.table.views.build import view_for
from slaptable_engine import IllegalMove
from tests.support.table import inside, request


def do_something(table, rng):
    steps = [
        lambda: table.press_next(),
        lambda: table.press_next(),
        lambda: table.press_next(hold=True),
        lambda: table.press_next(hold=True),
        lambda: table.slap({rng.randint(1, 4): rng.randrange(300) for _ in range(2)}),
        lambda: table.open_menu(),
        lambda: table.become_host(),
        lambda: table.wait(rng.choice([100, 3000])),
        lambda: (table.unplug(), table.plug()),
    ]
    with suppress(IllegalMove, Refusal):
        rng.choice(steps)()


@pytest.mark.parametrize("seed", range(3))
def test_building_a_view_runs_no_sql(slaptable_table, seed):
    table, rng, statements = slaptable_table, Random(seed), []
    table.seat("Ana", "Ben", "Cy")
    for _ in range(40):
        do_something(table, rng)
        with inside(table).store.database.read() as sql:
            sql.set_trace_callback(statements.append)
            assert table.view() == table.view()
            sql.set_trace_callback(None)
    assert statements == []


@pytest.mark.parametrize("seed", range(3))
def test_the_screen_is_never_stale(slaptable_table, monkeypatch, seed):
    table, rng, on_screen = slaptable_table, Random(seed), {}
    run_once = Loop.run_once

    def run_and_compare(loop, *arguments):
        output = run_once(loop, *arguments)
        on_screen.update(output.views)
        assert without_clocks(on_screen[SCREEN]) == without_clocks(view_for(loop.table, SCREEN))
        return output

    monkeypatch.setattr(Loop, "run_once", run_and_compare)
    request(table, Table.watch, {SCREEN})
    table.seat("Ana", "Ben", "Cy")
    for _ in range(25):
        do_something(table, rng)
    table.wait(61_000 * (seed == 0))  # A forgotten menu closes, and an unanswered phone gives up.


def without_clocks(view):
    return view | {"game": view["game"] and view["game"] | {"waited_ms": None}}
