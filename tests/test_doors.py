"""The benchmarks must have a trial of every way in, so that a new one cannot be left out."""

import pytest

from tests.support.doors import door_of
from tests.support.doors.calls import CALLS
from tests.support.doors.commands import RUNS, commands
from tests.support.doors.engine_uses import ENGINE_USES
from tests.support.doors.host_uses import HOST_USES
from tests.support.doors.names import working_names
from tests.support.doors.routes import routes, send
from tests.support.doors.scene import scene

USES = [*ENGINE_USES, *HOST_USES]


@pytest.mark.parametrize(
    ("find", "trials"),
    [(commands, RUNS), (routes, CALLS), (working_names, USES)],
    ids=["commands", "routes", "Python names"],
)
def test_every_door_has_a_trial(find, trials):
    assert set(map(door_of, trials)) == set(find())


@pytest.mark.slow
def test_the_trials_of_a_class_call_all_its_methods():
    uncalled = []
    for name, functions in working_names().items():
        run = {code for use in USES if door_of(use) == name for code in use.code_run(2, seed=1)}
        uncalled += [each.__qualname__ for each in functions if each.__code__ not in run]
    assert uncalled == []


@pytest.mark.slow
def test_every_call_of_a_route_succeeds(tmp_path):
    with scene(tmp_path) as table:
        for call in CALLS:
            send(table, call.route, call.prepare(table))
