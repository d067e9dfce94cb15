import pytest

from tests.support.trials.soak import simulated_hours


@pytest.mark.slow
def test_once_warm_more_play_keeps_no_more_objects():
    _, (before, _, earlier_moves), (after, _, moves) = simulated_hours(3, minutes_an_hour=5)
    assert moves - earlier_moves > 100
    assert after - before < 1000  # a few bounded caches are still filling
