"""A small sample of the benchmark `holds`, which asserts no time."""

import pytest

from tests.support.doors.calls import CALLS
from tests.support.doors.scene import scene
from tests.support.scripted_unit import ScriptedUnit
from tests.support.trials.holds.contests import ANNOUNCED, RIGHT
from tests.support.trials.holds.probe import Ledger, at_start
from tests.support.trials.holds.trial import Trial

READ, CHANGE, PAUSE = "GET /api/openapi.json", "PATCH /api/settings", "POST /api/menu"


@pytest.mark.slow
def test_only_a_request_that_pauses_the_game_may_void_a_contest(tmp_path):
    with scene(tmp_path, at_start=at_start(tmp_path / "beats")) as table, ScriptedUnit() as unit:
        trial = Trial(table, Ledger(tmp_path / "beats"))
        with trial.on_a_new_daemon(unit):
            for call in (call for call in CALLS if call.name in (READ, CHANGE, PAUSE)):
                trial.send(call)
    assert trial.outcomes[READ].keys() == trial.outcomes[CHANGE].keys() == {RIGHT}
    assert trial.outcomes[PAUSE].keys() <= {RIGHT, ANNOUNCED}
    assert not trial.never_accepted
