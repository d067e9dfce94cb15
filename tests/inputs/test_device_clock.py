from random import Random

import pytest

from slaptable.inputs.device_clock import DeviceClock
from tests.suites import sample
from tests.support.trials.phones import measure

AHEAD_MS = 5_000  # of the phone's clock


def learned(*trips_ms):
    """A clock that has had one ping a second, with these times out and back."""
    clock = DeviceClock()
    for second, (out_ms, back_ms) in enumerate(trips_ms):
        sent_ms = second * 1000
        clock.learn(
            sent_ms * 1000, sent_ms + out_ms + AHEAD_MS, (sent_ms + out_ms + back_ms) * 1000
        )
    return clock


def test_the_quickest_trips_out_and_back_need_not_be_of_one_ping():
    stamp = learned((5, 150), (150, 5)).stamp(AHEAD_MS + 2000, arrived_us=2_100_000)
    assert abs(stamp.time_us - 2_000_000) < 100
    assert 5_000 <= stamp.uncertainty_us < 5_200


def test_an_old_claim_gains_300_ms_at_most_and_its_uncertainty_says_so():
    stamp = learned((5, 5)).stamp(AHEAD_MS + 1600, arrived_us=2_000_000)
    assert stamp.time_us == 1_700_000
    assert stamp.time_us - stamp.uncertainty_us < 1_600_000


@pytest.mark.parametrize("time_ms", [0, -4e9, AHEAD_MS + 2100, 1e300])
def test_an_impossible_time_is_ranked_by_arrival_and_marked_uncertain(time_ms):
    assert learned((2, 2)).stamp(time_ms, arrived_us=2_000_000) == (2_000_000, 150_000)


def test_the_truth_is_within_the_uncertainty_when_the_tables_clock_moves_in_steps():
    step_us, chance = 15_625, Random(1)
    for _phone in range(60):
        clock, now_us = DeviceClock(step_us), chance.randrange(10**9)
        for _ping in range(50):
            out_us, back_us = chance.randint(1000, 4000), chance.randint(1000, 4000)
            answered_us = now_us + out_us + back_us
            readings = [us - us % step_us for us in (now_us, answered_us)]
            clock.learn(readings[0], (now_us + out_us) / 1000 + AHEAD_MS, readings[1])
            now_us += chance.randint(100_000, 120_000)
        arrived_us = now_us + 2000
        stamp = clock.stamp(now_us / 1000 + AHEAD_MS, arrived_us - arrived_us % step_us)
        assert abs(stamp.time_us - now_us) <= stamp.uncertainty_us < 2 * step_us


def test_a_phone_whose_clock_stood_still_while_it_slept_is_learned_again():
    clock = learned((5, 5), (5, 5))
    clock.learn(60_000_000, AHEAD_MS + 3005, 60_010_000)
    assert abs(clock.stamp(AHEAD_MS + 4000, arrived_us=61_200_000).time_us - 61_000_000) < 100


def test_a_press_before_any_ping_is_as_uncertain_as_it_can_be():
    assert DeviceClock().stamp(123, arrived_us=1_000_000) == (850_000, 150_000)


@pytest.mark.sampled
def test_presses_30_ms_apart_on_slow_wifi_are_ordered_rightly():
    counts, _ = measure(games=sample(4))
    assert counts["right"] >= 0.99 * counts["contests"]
    assert counts["right by arrival"] < 0.5 * counts["contests"]
