import pytest

from slaptable.store.store import Store
from slaptable.testing import VirtualTable
from tests.suites import sample
from tests.support.trials.kills import kill_run, losses


@pytest.mark.sampled
def test_kills_at_random_moments_lose_nothing_that_was_shown():
    faults, _tally = kill_run(sample(12), seed=1)
    assert faults == []


def test_the_check_notices_a_move_that_was_shown_and_not_stored(tmp_path):
    with VirtualTable(tmp_path) as table:
        table.seat("Ana", "Ben")
        table.start("hands-down")
        table.act({"type": "pass"})
        shown = table.view()
    assert list(losses(tmp_path, shown)) == []
    with Store(tmp_path) as store, store.database.write() as sql:
        sql.execute("DELETE FROM entries")
    assert list(losses(tmp_path, shown)) == ["version 1 of hands-down is not stored"]
