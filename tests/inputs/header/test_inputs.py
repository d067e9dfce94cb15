import gc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slaptable.inputs.events import NEXT, Bounce, Edge, Held, Horizon, Lost, Shutdown
from slaptable.inputs.header.inputs import Inputs
from tests.suites import sample
from tests.support.mock_pi import PINS, SHUTDOWN, MockPi


class Header:
    """Reads the inputs on a virtual clock, and holds them to what a horizon promises."""

    def __init__(self):
        self.pi = MockPi()
        self.start_us = self.horizon_us = self.pi.now_us
        self.inputs = Inputs(PINS, self.pi)
        self.inputs.begin()

    def move(self, number, closed, *times_us):
        """Change over at each of these times."""
        for index, time_us in enumerate(times_us):
            self.pi.move(number, closed == (index % 2 == 0), self.start_us + time_us)

    def read(self, until_us, deliver=True):
        if deliver:
            self.pi.deliver()
        self.pi.now_us = self.start_us + until_us
        news = []
        for event in self.inputs.read(self.pi.now_us):
            if isinstance(event, Horizon | Edge):
                assert event.time_us >= self.horizon_us
            if isinstance(event, Horizon):
                self.horizon_us = event.time_us
            elif isinstance(event, Edge):
                news.append(Edge(event.paddle, event.down, event.time_us - self.start_us))
            else:
                news.append(event)
        return news


@pytest.fixture
def header():
    return Header()


def test_a_press_that_bounces_for_12_ms_is_one_press_at_its_first_edge(header):
    header.move(1, True, 1_000, 1_020, 5_000, 5_030, 13_000)
    assert header.read(8_000) == []
    assert header.read(20_000) == [Edge(1, True, 1_000)]
    header.move(1, False, 100_000, 101_000, 104_000)
    assert header.read(200_000) == [Bounce(1, 12_000), Edge(1, False, 134_000)]


def test_a_5_ms_tap_counts_and_a_lone_glitch_does_not(header):
    header.move(1, True, 1_000, 6_000)
    header.move(2, True, 1_000, 1_099)
    assert header.read(30_000) == [Edge(1, True, 1_000)]


def test_a_first_touch_that_the_kernel_saw_only_end_still_stamps_the_press(header):
    header.pi.switch(1).deliver((header.start_us + 1_000) / 1e6, 1)
    header.move(1, True, 1_400)
    assert header.read(10_000) == [Edge(1, True, 1_000)]


def test_an_edge_on_its_way_holds_back_later_ones(header):
    header.move(1, True, 1_000)
    header.move(2, True, 1_007)
    header.pi.deliver(2)
    assert header.read(100_000, deliver=False) == []
    assert header.read(105_000) == [Edge(1, True, 1_000), Edge(2, True, 1_007)]


def test_a_tap_that_comes_after_its_time_was_judged_is_a_loss(header):
    header.move(1, True, 1_000, 7_000)
    header.move(2, True, 2_000)
    header.pi.deliver(2)
    assert header.read(20_000, deliver=False) == [Edge(2, True, 2_000)]
    assert header.read(25_000) == [Lost("overflow"), Held(frozenset({2}))]


def test_a_press_that_never_comes_is_a_loss_and_play_goes_on(header):
    header.move(1, True, 1_000)
    header.pi.undelivered.clear()
    assert header.read(10_000) == []
    assert header.read(300_000) == [Lost("overflow"), Held(frozenset({1}))]
    header.move(2, True, 310_000)
    assert header.read(320_000) == [Edge(2, True, 310_000)]


def test_a_release_that_never_comes_is_made_up_from_the_level(header):
    header.move(1, True, 1_000)
    header.read(50_000)
    header.move(1, False, 60_000)
    header.pi.undelivered.clear()
    news = [event for until_us in (70_000, 400_000, 405_000) for event in header.read(until_us)]
    assert news == [Bounce(1, 0), Edge(1, False, 80_000)]


def test_a_chattering_paddle_does_not_hold_up_another(header):
    header.move(2, True, 1_000)
    header.move(1, True, *range(0, 20_000, 200))
    header.pi.deliver()
    header.move(1, True, 20_000)
    assert Edge(2, True, 1_000) in header.read(21_000, deliver=False)


@settings(max_examples=sample(40))
@given(st.lists(st.integers(0, 3_000), min_size=6, max_size=6), st.permutations(range(1, 7)))
def test_stamps_do_not_depend_on_the_order_of_arrival(times_us, arrivals):
    header = Header()
    for paddle, time_us in enumerate(times_us, 1):
        header.pi.rattle(paddle, True, header.start_us + time_us)
    news = []
    for turn, paddle in enumerate(arrivals, 1):
        header.pi.deliver(paddle)
        news += header.read(turn * 10_000, deliver=False)
    assert set(news) == {Edge(paddle, True, at_us) for paddle, at_us in enumerate(times_us, 1)}


def test_the_weakly_held_callbacks_survive_and_lgpio_does_no_debouncing(header):
    gc.collect()
    header.move(NEXT, True, 1_000)
    assert header.read(10_000) == [Edge(NEXT, True, 1_000)]
    assert (header.pi.switch(NEXT).bounce, header.pi.switch(NEXT).pull) == (None, "up")


def test_shutdown_takes_a_hold_of_three_seconds(header):
    header.move(SHUTDOWN, True, 0, 2_900_000, 4_000_000)
    assert header.read(6_999_000) == []
    assert header.read(7_000_000) == [Shutdown()]
    assert header.read(20_000_000) == []


def test_buttons_found_down_are_not_presses(header):
    for number in (3, SHUTDOWN):
        header.move(number, True, 0)
    header.pi.undelivered.clear()
    assert header.inputs.begin()[1:] == [Held(frozenset({3}))]
    assert header.read(10_000_000) == []
