"""From contacts to verdicts: the link, the table's paddles and the referee together."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slaptable.inputs.events import Edge
from slaptable.inputs.presses import Presses
from slaptable.inputs.serial_unit.link import Link
from slaptable.sim import Noise
from slaptable.sim.board import SimulatedBoard
from slaptable_engine.referee import Lineup
from tests.suites import sample
from tests.support.trials.faults import Judged, fault_run

LAST_TAP_US = 6_000_000

moments_us = st.builds(
    sum,
    st.tuples(
        st.sampled_from([0, 400_000, 1_000_000, 2_100_000, 3_000_000, 5_000_000]),
        st.integers(0, 2_000) | st.integers(0, 500_000),
    ),
)
taps = st.lists(st.tuples(moments_us, st.integers(1, 4)), min_size=1, max_size=12)
lines = st.builds(
    Noise,
    echo=st.floats(0, 0.5),
    stall=st.floats(0, 1),
    stall_us=st.integers(0, 500_000),
    batch_us=st.integers(0, 100_000),
)


def verdicts(taps, noise, read_bytes):
    table = Judged(SimulatedBoard())
    cable = table.cable
    table.seat(Lineup(frozenset({1, 2, 3, 4}), 1))
    table.wait_until_armed(0)
    cable.rig.to_host.noise = cable.rig.to_board.noise = noise
    cable.read_bytes = read_bytes
    for after_us, paddle in sorted(taps):
        cable.tap(paddle, after_us)
    table.wait_until_armed(cable.now_us + LAST_TAP_US + 1_000_000)
    return [outcome for _, outcome in table.outcomes]


@given(taps, lines, st.integers(1, 100))
def test_verdicts_do_not_depend_on_how_bytes_are_batched_and_delayed(taps, noise, read_bytes):
    prompt = verdicts(taps, Noise(), None)
    assert prompt
    assert verdicts(taps, noise, read_bytes) == prompt


@pytest.mark.parametrize(
    ("kind", "contests"),
    [
        pytest.param("simulated", sample(600), marks=pytest.mark.sampled),
        pytest.param("emulated", 30, marks=pytest.mark.slow),
    ],
)
def test_a_bad_line_gives_no_wrong_verdict_and_no_unannounced_void(kind, contests):
    tally = fault_run(kind, contests)
    assert (tally["wrong"], tally["unannounced"]) == (0, 0)
    assert tally["right"] > 0.75 * contests
    assert tally["void"] > 0


def swallow(monkeypatch, owner, method, is_swallowed):
    sound = getattr(owner, method)
    monkeypatch.setattr(
        owner, method, lambda *given: [item for item in sound(*given) if not is_swallowed(item)]
    )


def test_the_check_notices_a_link_that_loses_one_press_in_twenty(monkeypatch):
    def is_unlucky(event):
        return isinstance(event, Edge) and event.down and event.time_us % 20 == 0

    swallow(monkeypatch, Link, "receive", is_unlucky)
    assert fault_run("simulated", 30)["wrong"] > 0


def test_the_check_notices_a_void_that_is_not_announced(monkeypatch):
    hear = Presses.hear
    monkeypatch.setattr(Presses, "hear", lambda *given: hear(*given) and None)
    assert fault_run("simulated", 30)["unannounced"] > 0
