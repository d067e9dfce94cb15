"""A view only reads the table, and every change reaches the screen without being reported."""

from contextlib import suppress
from random import Random

import pytest

from slaptable.errors import Refusal
from slaptable.inputs.serial_unit.link import Link
from slaptable.store.games import Games
from slaptable.store.keeper import Keeper
from slaptable.table.loop import Loop
from slaptable.table.seating.viewer import SCREEN
from slaptable.table.table import Table
from slaptable.table.views.build import Views, view_for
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


def test_a_verdict_is_stored_then_lit_then_shown_with_no_chore_between(
    slaptable_table, monkeypatch
):
    table, steps = slaptable_table, []

    def note(owner, name):
        done = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: steps.append(name) or done(*given))

    table.seat("Ana", "Ben", "Cy")
    table.start("hands-down")
    table.press(1)
    table.wait(100)
    for step in (
        (Games, "append"),
        (Link, "light"),
        (Views, "of_all"),
        (Keeper, "note_small_files"),
    ):
        note(*step)
    table.wait(5000)  # Nobody follows the slap, so a look at the data folder is overdue by its end.
    assert steps[steps.index("append") :][:4] == ["append", "light", "of_all", "note_small_files"]


def without_clocks(view):
    return view | {"game": view["game"] and view["game"] | {"waited_ms": None}}
