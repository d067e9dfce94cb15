from contextlib import closing

import pytest

from slaptable.doctor.walk import walk
from slaptable.sim import SimulatedUnit
from slaptable.unit.events import Edge, Status
from slaptable.unit.serial_unit import SerialUnit
from slaptable.unit.watch import Watch
from tests.support.mock_pi import SerialStandIn
from tests.support.units import wait_until


@pytest.fixture
def sim():
    with closing(SimulatedUnit()) as sim:
        yield sim


def texts(sim, paddles, hand, wait_s=60):
    with Watch(SerialUnit(sim.url)) as watch:
        assert watch.settle().state == "ready"
        return [finding.text for finding in walk(watch, paddles, hand, wait_s)]


def test_each_paddle_is_asked_for_by_its_own_lamp(sim):
    def hand(paddle):
        wait_until(lambda: sim.lamps == {paddle})
        sim.tap(paddle)

    assert [text[:18] for text in texts(sim, [1, 2], hand)] == ["Works, and bounces"] * 2


def test_a_paddle_that_was_down_all_along_is_stuck(sim):
    sim.press(2)
    assert texts(sim, [2], lambda _: None) == ["Stuck down."]


def test_a_dead_paddle(sim):
    assert texts(sim, [1], lambda _: None, wait_s=0.1) == ["No press arrived."]


def test_swapped_plugs():
    unit = SerialStandIn()
    with Watch(unit) as watch:
        unit.tell([Status("ready", "Ready.")])
        (finding,) = walk(watch, [1], lambda _: unit.tell([Edge(4, True, 0)]), wait_s=0)
    assert (finding.topic, finding.text) == ("Paddle 1", "Paddle 4 answered instead.")


def test_unplugging_ends_the_walk_and_blames_no_paddle(sim):
    assert texts(sim, [1, 2], lambda _: sim.unplug()) == []
