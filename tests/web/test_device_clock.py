from slaptable.web.device_clock import DeviceClock
from tests.bench.phones import measure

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


def test_a_claim_is_believed_only_within_bounds():
    clock = learned((5, 5))
    assert clock.stamp(0, arrived_us=2_000_000).time_us == 1_700_000
    assert clock.stamp(1e12, arrived_us=2_000_000).time_us == 2_000_000


def test_a_phone_whose_clock_stood_still_while_it_slept_is_learned_again():
    clock = learned((5, 5), (5, 5))
    clock.learn(60_000_000, AHEAD_MS + 3005, 60_010_000)
    assert abs(clock.stamp(AHEAD_MS + 4000, arrived_us=61_200_000).time_us - 61_000_000) < 100


def test_a_press_before_any_ping_is_as_uncertain_as_it_can_be():
    assert DeviceClock().stamp(123, arrived_us=1_000_000) == (850_000, 150_000)


def test_presses_30_ms_apart_on_slow_wifi_are_ordered_rightly():
    counts, _ = measure(games=4)
    assert counts["right"] >= 0.99 * counts["contests"]
    assert counts["right by arrival"] < 0.5 * counts["contests"]
